// What the benchmarks in the real n8n share.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { logIn, restApi } from '../scripts/n8n/api.mjs';
import { installPackage } from '../scripts/n8n/community-package.mjs';
import { startN8n } from '../scripts/n8n/server.mjs';
import { n8nClient } from '../test/support/n8n-client.ts';

/** Gives `work` the sites' origins, and a function that runs something in a new n8n with the packed package. */
export async function withSites(work) {
	const sites = spawn(process.execPath, [join(import.meta.dirname, 'n8n-sites.mjs')], {
		stdio: ['ignore', 'pipe', 'inherit'],
	});
	const home = mkdtempSync(join(tmpdir(), 'crawl4ai-bench-'));
	async function inN8n(env, use) {
		const server = await startN8n(home, { env });
		try {
			const rest = restApi(server.url, await logIn(server.url, 'Bench-password-1'));
			await use({ ...n8nClient(server, rest), pid: server.pid });
		} catch (error) {
			console.error(readFileSync(server.log, 'utf8').slice(-3000));
			throw error;
		} finally {
			await server.stop();
		}
	}
	try {
		const origins = JSON.parse((await once(sites.stdout, 'data'))[0]);
		installPackage(home);
		await work(origins, inN8n);
	} finally {
		sites.kill();
		rmSync(home, { recursive: true, force: true });
	}
}
