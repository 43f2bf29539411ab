import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { closeLater, startSite } from './site';

const { DEMO_ORIGIN, demoSite } = globalThis.nodeRequire('../../scripts/demo-site.mjs');

/** The demo site, served from a copy that the test may edit. */
export async function startDemoSite() {
	const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-demo-'));
	closeLater(() => rmSync(folder, { recursive: true }));
	cpSync(join(__dirname, '../../fixtures/demo-site'), folder, { recursive: true });
	const serve = demoSite(folder);
	const handle = (request, response) => void serve(request, response);
	return { ...(await startSite({ '*': handle, '/robots.txt': handle })), folder };
}

/** A workflow of examples/, pointed at `site`, whose nodes may then reach it on loopback. */
export function example(name, site) {
	const text = readFileSync(join(__dirname, `../../examples/${name}.json`), 'utf8');
	const workflow = JSON.parse(text.replaceAll(DEMO_ORIGIN, site.origin));
	const ours = workflow.nodes.filter(({ type }) => type.startsWith('n8n-nodes-crawl4ai'));
	if (!text.includes(DEMO_ORIGIN)) {
		for (const { parameters } of ours) parameters.options.allowPrivateNetwork = true;
	}
	return { ...workflow, node: (wanted) => workflow.nodes.find((node) => node.name === wanted) };
}
