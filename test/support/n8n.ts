import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { n8nClient } from './n8n-client';
import { closeLater } from './site';

const load = globalThis.nodeRequire;
const { logIn, restApi } = load('../../scripts/n8n/api.mjs');
const { startN8n } = load('../../scripts/n8n/server.mjs');

export { INPUT_CONNECTIONS, startingWith } from './n8n-client';

const client = (n8n) => n8nClient(n8n, restApi(n8n.url, n8n.cookie));

/** The n8n that all test files share. */
export const n8n = client(JSON.parse(process.env.SHARED_N8N));

/** Another n8n with the package installed, for a test that needs its own environment. */
export async function startOwnN8n(env) {
	const home = mkdtempSync(join(tmpdir(), 'crawl4ai-n8n-'));
	cpSync(join(n8n.home, '.n8n/nodes'), join(home, '.n8n/nodes'), { recursive: true });
	let server = await startN8n(home, { env });
	const { url, log } = server;
	closeLater(() => server.stop().then(() => rmSync(home, { recursive: true, force: true })));
	return {
		...client({ url, log, home, cookie: await logIn(url, 'Test-password-1') }),
		/** Kills n8n, runs `meanwhile`, and starts it again at the same address. */
		async restart(meanwhile) {
			await server.stop('SIGKILL');
			await meanwhile();
			server = await startN8n(home, { env, port: Number(new URL(url).port) });
		},
		/** A queue worker with the same database and environment. */
		async startWorker() {
			const worker = await startN8n(home, { env, command: 'worker' });
			closeLater(worker.stop);
			return { ...worker, log: () => readFileSync(worker.log, 'utf8') };
		},
	};
}
