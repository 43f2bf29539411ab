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
export const example = (name, site) => workflowIn('examples', name, site);

/** The same for an example of release 0.1.0. `edit` changes its text first. */
export const released = (name, site, edit = undefined) =>
	workflowIn('fixtures/releases/0.1.0/workflows', name, site, edit);

/** For `describe.each`. */
export const VERSIONS = [
	['of today', example],
	['of 0.1.0', released],
];

function workflowIn(folder, name, site, edit = (text) => text) {
	const text = edit(readFileSync(join(__dirname, '../..', folder, `${name}.json`), 'utf8'));
	const workflow = JSON.parse(text.replaceAll(DEMO_ORIGIN, site.origin));
	const ours = workflow.nodes.filter(({ type }) => type.startsWith('n8n-nodes-crawl4ai'));
	if (!text.includes(DEMO_ORIGIN)) {
		for (const { parameters } of ours) parameters.options.allowPrivateNetwork = true;
	}
	return { ...workflow, node: (wanted) => workflow.nodes.find((node) => node.name === wanted) };
}
