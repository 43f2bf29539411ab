// The nodes in the real n8n, with the packed package. Times are those that n8n records for a node.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { logIn, restApi } from '../scripts/n8n/api.mjs';
import { installPackage } from '../scripts/n8n/community-package.mjs';
import { startN8n } from '../scripts/n8n/server.mjs';
import { n8nClient } from '../test/support/n8n-client.ts';
import { connect, LOCAL, node } from '../test/support/workflow.ts';

const CONCURRENCY = 5;
const here = (file) => join(import.meta.dirname, file);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const timeOf = (run, name) => run.runData[name][0].executionTime;

/** A workflow of nodes in a row, after a trigger. */
function chain(...nodes) {
	const all = [node('Start', 'n8n-nodes-base.manualTrigger'), ...nodes];
	const rows = nodes.map(({ name }, index) => [all[index].name, name]);
	return { nodes: all, connections: connect(...rows) };
}

async function wholeSite(n8n, origin, latency) {
	const url = `${origin}/index.html`;
	const options = { ...LOCAL, concurrency: CONCURRENCY };
	const run = await n8n.run(chain(node('Crawl', 'crawlSite', { url, maxPages: 5000, options })));
	const read = run.json('Crawl').filter((page) => page.success);
	const ours = { ms: timeOf(run, 'Crawl'), lengths: read.map((page) => page.fit_markdown.length) };
	const peer = [here('n8n-crawlee.mjs'), url, String(CONCURRENCY)];
	const theirs = JSON.parse((await promisify(execFile)(process.execPath, peer)).stdout);
	const rate = ({ ms, lengths }) => (lengths.length / ms) * 1000;
	const describe = (side) =>
		`${rate(side).toFixed(1)} pages/s (${side.lengths.length} pages, ${side.lengths.filter((length) => length >= 200).length} with content)`;
	console.log(
		`Python docs, ${latency} ms latency: ours ${describe(ours)}, Crawlee ${describe(theirs)}: ${(rate(ours) / rate(theirs)).toFixed(1)}x`,
	);
}

async function smallPage(n8n, origin) {
	const url = `${origin}/about.html`;
	const ours = await n8n.save(chain(node('Read', 'crawl4aiMarkdown', { url, options: LOCAL })));
	const theirs = await n8n.save(
		chain(
			node('Get', 'n8n-nodes-base.httpRequest', { url }, { typeVersion: 4.2 }),
			node('Convert', 'n8n-nodes-base.markdown', { html: '={{ $json.data }}' }),
		),
	);
	const [ourTimes, theirTimes] = [[], []];
	for (let round = 0; round < 60; round++) {
		const [a, b] = [await n8n.run(ours), await n8n.run(theirs)];
		const texts = [a.json('Read')[0].fit_markdown, b.json('Convert')[0].data];
		if (!texts.every((text) => text.includes('reStructuredText')))
			throw new Error('A side gave no content');
		if (round < 20) continue;
		ourTimes.push(timeOf(a, 'Read'));
		theirTimes.push(timeOf(b, 'Get') + timeOf(b, 'Convert'));
	}
	console.log(
		`One small page, warm: ours ${median(ourTimes)} ms, HTTP Request + Markdown ${median(theirTimes)} ms`,
	);
}

async function twentyAtOnce(n8n, origin) {
	const crawl = node('Crawl', 'crawlSite', {
		url: `${origin}/library/`,
		maxPages: 40,
		options: LOCAL,
	});
	const workflow = await n8n.save(chain(crawl));
	const ids = await Promise.all(Array.from({ length: 20 }, () => n8n.start(workflow)));
	const seconds = [];
	for (const id of ids) seconds.push(timeOf(await n8n.finished(id), 'Crawl') / 1000);
	console.log(
		`20 crawls of 40 pages at once: each took ${Math.min(...seconds)} to ${Math.max(...seconds)} s`,
	);
}

/** Through a webhook, since n8n's API does not hand out an execution of this size. */
async function tenThousand(n8n, origin) {
	for (const maxOutputMb of [100, 1000]) {
		const path = `crawl-${maxOutputMb}`;
		const options = { ...LOCAL, maxOutputMb };
		const hook = { httpMethod: 'POST', path, responseMode: 'lastNode' };
		const workflow = await n8n.save({
			nodes: [
				node('Hook', 'n8n-nodes-base.webhook', hook, { typeVersion: 2, webhookId: path }),
				node('Crawl', 'crawlSite', { url: `${origin}/`, maxPages: 10_000, options }),
				node('Summary', 'n8n-nodes-base.noOp'),
			],
			connections: connect(['Hook', 'Crawl'], ['Crawl', 'Summary', 1]),
		});
		await n8n.publish(workflow, `/webhook/${path}`);
		const response = await fetch(`${n8n.url}/webhook/${path}`, { method: 'POST' });
		const { pages, duration_ms, stop_reason, resume } = await response.json();
		console.log(
			`10,000 pages of 20 KB, limit ${maxOutputMb} MB: ${pages} in ${duration_ms / 1000} s, ${stop_reason}, resume of ${resume?.length} characters`,
		);
	}
}

const sites = spawn(process.execPath, [here('n8n-sites.mjs')], {
	stdio: ['ignore', 'pipe', 'inherit'],
});
const home = mkdtempSync(join(tmpdir(), 'crawl4ai-bench-'));
let server;
try {
	const { docs, slowDocs, endless } = JSON.parse((await once(sites.stdout, 'data'))[0]);
	installPackage(home);
	server = await startN8n(home);
	const n8n = n8nClient(server, restApi(server.url, await logIn(server.url, 'Bench-password-1')));
	await wholeSite(n8n, docs, 0);
	await wholeSite(n8n, slowDocs, 50);
	await smallPage(n8n, docs);
	await twentyAtOnce(n8n, docs);
	await tenThousand(n8n, endless);
} finally {
	sites.kill();
	await server?.stop();
	rmSync(home, { recursive: true, force: true });
}
