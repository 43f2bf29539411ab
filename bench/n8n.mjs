// The nodes in the real n8n, with the packed package. Times are those that n8n records for a node.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { connect, LOCAL, node } from '../test/support/workflow.ts';
import { withSites } from './n8n-support.mjs';
import { workloads } from './workloads.mjs';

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
	async function round() {
		const [a, b] = [await n8n.run(ours), await n8n.run(theirs)];
		const texts = [a.json('Read')[0].fit_markdown, b.json('Convert')[0].data];
		if (!texts.every((text) => text.includes('reStructuredText')))
			throw new Error('A side gave no content');
		return [timeOf(a, 'Read'), timeOf(b, 'Get') + timeOf(b, 'Convert')];
	}
	const report = (when, [a, b]) =>
		console.log(`One small page, ${when}: ours ${a} ms, HTTP Request + Markdown ${b} ms`);
	report('the first since n8n started', await round());
	const rounds = [];
	while (rounds.length < 60) rounds.push(await round());
	report(
		'warm',
		[0, 1].map((side) => median(rounds.slice(20).map((times) => times[side]))),
	);
	await sleep(65_000);
	report("after a minute's rest", await round());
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

/** Each feature's first run comes after those above it, on a worker that has read a page. */
async function features(n8n, origins) {
	for (const [
		name,
		{
			node: [type, parameters],
		},
	] of Object.entries(workloads(origins))) {
		const workflow = await n8n.save(chain(node('Node', type, parameters)));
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
await withSites((origins, inN8n) =>
	inN8n({}, async (n8n) => {
		const { docs, slowDocs, endless } = origins;
		const parts = {
			small: () => smallPage(n8n, docs),
			features: () => features(n8n, origins),
			site: () => wholeSite(n8n, docs, 0),
			slow: () => wholeSite(n8n, slowDocs, 50),
			twenty: () => twentyAtOnce(n8n, docs),
			large: () => tenThousand(n8n, endless),
		};
		for (const name of wanted.length > 0 ? wanted : Object.keys(parts)) await parts[name]();
	}),
);
