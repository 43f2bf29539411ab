// The nodes in the real n8n, with the packed package. Times are those that n8n records for a node.
// Usage: node bench/n8n.mjs [first small rested features site slow twenty large]
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { connect, LOCAL, node } from '../test/support/workflow.ts';
import { firstRuns, restedRuns, warmRuns } from './n8n-small-page.mjs';
import { chain, withSites } from './n8n-support.mjs';
import { workloads } from './workloads.mjs';

const CONCURRENCY = 5;
const here = (file) => join(import.meta.dirname, file);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const timeOf = (run, name) => run.runData[name][0].executionTime;

const manual = (main) => chain([node('Start', 'n8n-nodes-base.manualTrigger'), main]);

async function wholeSite(n8n, origin, latency) {
	const url = `${origin}/index.html`;
	const options = { ...LOCAL, concurrency: CONCURRENCY };
	const run = await n8n.run(manual(node('Crawl', 'crawlSite', { url, maxPages: 5000, options })));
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

async function twentyAtOnce(n8n, origin) {
	const crawl = node('Crawl', 'crawlSite', {
		url: `${origin}/library/`,
		maxPages: 40,
		options: LOCAL,
	});
	const workflow = await n8n.save(manual(crawl));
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

/** Each feature's first run comes after those above it, on a worker that has read a page. */
async function features(n8n, origins) {
	for (const [
		name,
		{
			node: [type, parameters],
		},
	] of Object.entries(workloads(origins))) {
		const workflow = await n8n.save(manual(node('Node', type, parameters)));
		const times = [];
		while (times.length < 6) {
			const run = await n8n.run(workflow);
			if (run.json('Node')[0].success === false) throw new Error(`${name} failed`);
			times.push(timeOf(run, 'Node'));
		}
		console.log(`${name}: ${times[0]} ms at first, then ${median(times.slice(1))} ms`);
	}
}

const wanted = process.argv.slice(2);
await withSites(async (origins, inN8n) => {
	const { docs, slowDocs, endless } = origins;
	const parts = {
		small: (n8n) => warmRuns(n8n, docs),
		rested: (n8n) => restedRuns(n8n, docs),
		features: (n8n) => features(n8n, origins),
		site: (n8n) => wholeSite(n8n, docs, 0),
		slow: (n8n) => wholeSite(n8n, slowDocs, 50),
		twenty: (n8n) => twentyAtOnce(n8n, docs),
		large: (n8n) => tenThousand(n8n, endless),
	};
	const names = wanted.length > 0 ? wanted : ['first', ...Object.keys(parts)];
	if (names.includes('first')) await firstRuns(inN8n, docs);
	const others = names.filter((name) => name !== 'first');
	if (others.length === 0) return;
	await inN8n({}, async (n8n) => {
		for (const name of others) await parts[name](n8n);
	});
});
