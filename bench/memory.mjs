// The peak memory of the real n8n, with default options, on servers of several sizes. Linux only.
// Usage: node bench/memory.mjs [SERVER...]
// A server's memory is only told to the process, not enforced, so that a peak above it shows as a number.
import { readdirSync, writeFileSync } from 'node:fs';
import { PYTHON_DOCS } from '../scripts/programs.mjs';
import { LOCAL } from '../test/support/workflow.ts';
import { withSites } from './n8n-support.mjs';
import { statusMb, workersOf } from './usage.mjs';

/** The heaps are those that Node 24 chooses in a container of that size. */
const SERVERS = {
	'512mb-heap': { heap: 512 },
	'1gb-heap': { heap: 1024 },
	'1gb': { heap: 512, memory: 1024 },
	'2gb': { heap: 1024, memory: 2048 },
	'4gb': { heap: 2048, memory: 4096 },
};

function nodeOptions({ heap, memory }) {
	const told = `--import=data:text/javascript,process.constrainedMemory=()=>${memory * 2 ** 20}`;
	return `--max-old-space-size=${heap} ${memory ? told : ''}`;
}

function workloads({ docs, endless, large }) {
	const files = readdirSync(PYTHON_DOCS, { recursive: true }).filter((f) => f.endsWith('.html'));
	const crawl = (url, maxPages) => ['crawlSite', { url, maxPages, options: LOCAL }];
	const read = (urls, output = 'page') => [
		'crawl4aiMarkdown',
		{ url: '={{ $json.url }}', output, options: LOCAL },
		{ items: urls.map((url) => ({ url })) },
	];
	const many = Array.from({ length: 5000 }, (_, at) => `${docs}/${files[at % files.length]}`);
	return {
		'A crawl of 100 pages': crawl(`${docs}/index.html`, 100),
		'A crawl to its limit': crawl(`${endless}/`, 10_000),
		'5,000 URLs': read(many),
		'5,000 URLs as chunks': read(many, 'chunks'),
		'A table of 3 MB': read([`${large}/3.html`]),
		'A table of 15 MB': read([`${large}/15.html`]),
		'A Markdown file of 19 MB': read([`${large}/19.md`]),
	};
}

function outcomeOf(run) {
	const counts = {};
	for (const { error_code } of run.json('Node')) {
		counts[error_code ?? 'read'] = (counts[error_code ?? 'read'] ?? 0) + 1;
	}
	const mb = (Buffer.byteLength(JSON.stringify(run.json('Node'))) / 2 ** 20).toFixed(1);
	return `${JSON.stringify(counts)}, ${mb} MB`;
}

/** n8n's own peak, or its memory together with its workers' where that was seen to be more. */
async function withPeak(pid, work) {
	// A worker shares the pages of Node's binary with n8n.
	const now = () =>
		workersOf(pid).reduce(
			(sum, worker) => sum + statusMb(worker, 'RssAnon'),
			statusMb(pid, 'VmRSS'),
		);
	// proc(5): this resets the peak.
	writeFileSync(`/proc/${pid}/clear_refs`, '5');
	const before = now();
	let peak = before;
	const sampler = setInterval(() => (peak = Math.max(peak, now())), 50);
	const result = await work().finally(() => clearInterval(sampler));
	return [Math.round(before), Math.round(Math.max(peak, statusMb(pid, 'VmHWM'))), result];
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SERVERS);
await withSites(async (origins, inN8n) => {
	console.log('| Server | Work | Before, MB | Peak, MB | Items |\n| --- | --- | --: | --: | --- |');
	for (const server of names) {
		await inN8n({ NODE_OPTIONS: nodeOptions(SERVERS[server]) }, async (n8n) => {
			// n8n loads much of itself for its first execution.
			await n8n.runNode('n8n-nodes-base.noOp', {});
			for (const [work, node] of Object.entries(workloads(origins))) {
				const [before, peak, run] = await withPeak(n8n.pid, () => n8n.runNode(...node));
				console.log(`| ${server} | ${work} | ${before} | ${peak} | ${outcomeOf(run)} |`);
			}
		});
	}
});
