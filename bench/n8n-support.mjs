// What the benchmarks in the real n8n share.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { logIn, restApi } from '../scripts/n8n/api.mjs';
import { installPackage } from '../scripts/n8n/community-package.mjs';
import { startN8n } from '../scripts/n8n/server.mjs';
import { n8nClient } from '../test/support/n8n-client.ts';
import { connect, node } from '../test/support/workflow.ts';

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

/** The nodes in a row. */
export function chain(nodes) {
	const rows = nodes.slice(1).map(({ name }, index) => [nodes[index].name, name]);
	return { nodes, connections: connect(...rows) };
}

/** Publishes the nodes in a row behind a webhook, which answers with their first item. `latest` gives its last execution. */
export async function published(n8n, nodes) {
	const path = randomUUID();
	const parameters = { httpMethod: 'POST', path, responseMode: 'lastNode' };
	const hook = node('Hook', 'n8n-nodes-base.webhook', parameters, {
		typeVersion: 2,
		webhookId: path,
	});
	const workflow = await n8n.save(chain([hook, ...nodes]));
	await n8n.publish(workflow, `/webhook/${path}`);
	const filter = encodeURIComponent(JSON.stringify({ workflowId: workflow.id }));
	const headers = { 'content-type': 'application/json' };
	return {
		async call(data = {}) {
			const request = { method: 'POST', headers, body: JSON.stringify(data) };
			return await (await fetch(`${n8n.url}/webhook/${path}`, request)).json();
		},
		latest: async () => (await n8n.rest('GET', `/executions?filter=${filter}&limit=1`)).results[0],
	};
}

/** n8n loads much of itself for its first execution, which is no node's cost. */
export async function warmUp(n8n) {
	const { call } = await published(n8n, [node('Nothing', 'n8n-nodes-base.noOp')]);
	await call();
}
