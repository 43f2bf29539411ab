// The peak memory of the real n8n, with default options, on servers of several sizes. Linux only.
// Usage: node bench/memory.mjs [SERVER...] [--work PATTERN]
// A server's memory is only told to n8n, not enforced, so that a peak above it shows as a number.
import { readdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { PYTHON_DOCS } from '../scripts/programs.mjs';
import { LOCAL, node } from '../test/support/workflow.ts';
import { published, warmUp, withSites } from './n8n-support.mjs';
import { descendantsOf, statusMb, workersOf } from './usage.mjs';

/**
 * The heap and the semi-space are those that Node 24 chooses in a container of that size.
 * `file` is the size of a table or text file that the manual says fits.
 */
const SERVERS = {
	'512mb-heap': { heap: 512, file: 3 },
	'512mb-heap-browser': { heap: 512, hasBrowser: true, only: /100 pages/ },
	'1gb': { heap: 512, semiSpace: 16, memory: 1024, file: 2 },
	'2gb': { heap: 1024, semiSpace: 32, memory: 2048, file: 8 },
	'4gb': { heap: 2048, semiSpace: 64, memory: 4096, file: 16 },
};

/** n8n and its task runner give back memory for a while after their start, which would hide some of ours. */
const SETTLE_MS = 30_000;

function environment({ heap, semiSpace, memory, hasBrowser }) {
	// With eight CPUs it is the memory that limits the workers.
	const preload = `process.constrainedMemory = () => ${memory * 2 ** 20};
		process.getBuiltinModule('os').availableParallelism = () => 8;`;
	const container = `--max-semi-space-size=${semiSpace} --import=data:text/javascript,${encodeURIComponent(preload)}`;
	return {
		NODE_OPTIONS: `--max-old-space-size=${heap} ${memory ? container : ''}`,
		// The official image has none.
		...(!hasBrowser && { CRAWL4AI_BROWSER_PATH: '/no-browser' }),
	};
}

function workloads({ docs, endless, large }, { file }) {
	const files = readdirSync(PYTHON_DOCS, { recursive: true }).filter((f) => f.endsWith('.html'));
	const url = '={{ $json.url }}';
	const site = (urls, parameters, options = {}) => [
		node('Node', 'crawlSite', { url, ...parameters, options: { ...LOCAL, ...options } }),
		urls,
	];
	const read = (urls, output = 'page') => [
		node('Node', 'crawl4aiMarkdown', { url, output, options: LOCAL }),
		urls,
	];
	const many = Array.from({ length: 5000 }, (_, at) => `${docs}/${files[at % files.length]}`);
	const search = { output: 'search', searchQuery: 'How do I pretty-print JSON?' };
	return {
		'A default crawl of 100 pages': site([`${docs}/index.html`], {}, { delayMs: undefined }),
		'A crawl to its limit': site([`${endless}/`], { maxPages: 10_000 }, { maxOutputMb: 1000 }),
		'5,000 URLs': read(many),
		'5,000 URLs as chunks': read(many, 'chunks'),
		'12 searches': site(Array(12).fill(`${docs}/index.html`), search),
		[`A table of ${file} MB`]: read([`${large}/${file}.html`]),
		[`A Markdown file of ${file} MB`]: read([`${large}/${file}.md`]),
		'A table of 15 MB': read([`${large}/15.html`]),
		'A Markdown file of 19 MB': read([`${large}/19.md`]),
	};
}

/**
 * Publishes a workflow that gives the node a list of URLs. The function runs it until n8n has saved it.
 * The workflow counts its items itself, since n8n does not hand out an execution above 100 MB.
 */
async function withUrls(n8n, main) {
	const split = { fieldToSplitOut: 'body.url', options: { destinationFieldName: 'url' } };
	const count = {
		fieldsToSummarize: { values: [{ aggregation: 'count', field: 'url' }] },
		fieldsToSplitBy: 'error_code',
		options: { outputFormat: 'singleItem' },
	};
	const nodes = [
		node('Split', 'n8n-nodes-base.splitOut', split),
		main,
		node('Count', 'n8n-nodes-base.summarize', count),
	];
	const { call, latest } = await published(n8n, nodes);
	return async (url) => {
		const counts = Object.entries(await call({ url }));
		const items = counts
			.map(
				([code, { count_url }]) =>
					`${count_url} ${/^(?:null|undefined)$/.test(code) ? 'read' : code}`,
			)
			.join(', ');
		for (;;) {
			await sleep(1000);
			// A busy n8n may drop a connection that was kept alive.
			const execution = await latest().catch(() => null);
			if (!statusMb(n8n.pid, 'VmRSS')) throw new Error('n8n has ended');
			if (execution?.stoppedAt) return { id: execution.id, items };
		}
	};
}

function sizeOfItems(run) {
	if (!run.runData.Node) return 'too large for n8n to show';
	return `${(Buffer.byteLength(JSON.stringify(run.json('Node'))) / 2 ** 20).toFixed(1)} MB`;
}

/** The peak of n8n with all that it has started: its task runner, the workers and a browser. */
async function withPeak(pid, work) {
	// Those of Node share the pages of its binary with n8n.
	const sizeOf = (pids) => pids.reduce((sum, other) => sum + statusMb(other, 'RssAnon'), 0);
	const peak = { total: 0, workers: 0, count: 0 };
	let [highest, others] = [0, 0];
	function sample() {
		const workers = workersOf(pid);
		const [earlierOthers, own] = [others, statusMb(pid, 'VmHWM')];
		others = sizeOf(descendantsOf(pid));
		// A peak of n8n between two samples is not missed.
		const now =
			own > highest ? own + Math.max(others, earlierOthers) : statusMb(pid, 'VmRSS') + others;
		highest = own;
		peak.total = Math.max(peak.total, Math.round(now));
		peak.workers = Math.max(peak.workers, Math.round(sizeOf(workers)));
		peak.count = Math.max(peak.count, workers.length);
	}
	// proc(5): this resets the peak.
	writeFileSync(`/proc/${pid}/clear_refs`, '5');
	sample();
	const before = peak.total;
	const sampler = setInterval(sample, 100);
	const result = await work().finally(() => clearInterval(sampler));
	sample();
	return { before, ...peak, result };
}

const { values, positionals } = parseArgs({
	options: { work: { type: 'string', default: '' } },
	allowPositionals: true,
});
await withSites(async (origins, inN8n) => {
	console.log('| Server | Work | Before, MB | Peak, MB | Workers, MB | When opened, MB | Items |');
	for (const name of positionals.length > 0 ? positionals : Object.keys(SERVERS)) {
		const server = SERVERS[name];
		await inN8n(environment(server), async (n8n) => {
			await warmUp(n8n);
			await sleep(SETTLE_MS);
			for (const [work, [main, urls]] of Object.entries(workloads(origins, server))) {
				if (!work.match(values.work) || !work.match(server.only)) continue;
				const run = await withUrls(n8n, main);
				const { before, total, workers, count, result } = await withPeak(n8n.pid, () => run(urls));
				// As the editor does when someone opens the execution.
				const opened = await withPeak(n8n.pid, () => n8n.finished(result.id));
				console.log(
					`| ${name} | ${work} | ${before} | ${total} | ${workers} in ${count} | ${opened.total} | ${result.items}; ${sizeOfItems(opened.result)} |`,
				);
			}
		});
	}
});
