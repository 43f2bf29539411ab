// The peak memory of the real n8n, with default options, on servers of several sizes. Linux only.
// Usage: node bench/memory.mjs [SERVER...]
// A server's memory is only told to the process, not enforced, so that a peak above it shows as a number.
import { readdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { PYTHON_DOCS } from '../scripts/programs.mjs';
import { connect, LOCAL, node } from '../test/support/workflow.ts';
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
	const url = '={{ $json.url }}';
	const crawl = (start, maxPages) => [
		node('Node', 'crawlSite', { url, maxPages, options: LOCAL }),
		[start],
	];
	const read = (urls, output = 'page') => [
		node('Node', 'crawl4aiMarkdown', { url, output, options: LOCAL }),
		urls,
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

/** Publishes a workflow that gives the node a list of URLs. The function runs it until n8n has saved it. */
async function published(n8n, main) {
	const path = main.id;
	const hook = { httpMethod: 'POST', path };
	const workflow = await n8n.save({
		nodes: [
			node('Hook', 'n8n-nodes-base.webhook', hook, { typeVersion: 2, webhookId: path }),
			node('Split', 'n8n-nodes-base.splitOut', {
				fieldToSplitOut: 'body.url',
				options: { destinationFieldName: 'url' },
			}),
			main,
		],
		connections: connect(['Hook', 'Split'], ['Split', 'Node']),
	});
	await n8n.publish(workflow, `/webhook/${path}`);
	const filter = encodeURIComponent(JSON.stringify({ workflowId: workflow.id }));
	return async (url) => {
		const headers = { 'content-type': 'application/json' };
		await fetch(`${n8n.url}/webhook/${path}`, {
			method: 'POST',
			headers,
			body: JSON.stringify({ url }),
		});
		for (;;) {
			await sleep(1000);
			// A busy n8n may drop a connection that was kept alive.
			const list = await n8n.rest('GET', `/executions?filter=${filter}`).catch(() => null);
			if (!statusMb(n8n.pid, 'VmRSS')) throw new Error('n8n has ended');
			if (list?.results[0]?.stoppedAt) return list.results[0].id;
		}
	};
}

function outcomeOf(run) {
	const counts = {};
	for (const { error_code } of run.json('Node')) {
		counts[error_code ?? 'read'] = (counts[error_code ?? 'read'] ?? 0) + 1;
	}
	const mb = (Buffer.byteLength(JSON.stringify(run.json('Node'))) / 2 ** 20).toFixed(1);
	return `${JSON.stringify(counts)}, ${mb} MB in ${run.runData.Node[0].executionTime} ms`;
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
	console.log('| Server | Work | Before, MB | Peak, MB | When opened, MB | Items |');
	for (const server of names) {
		await inN8n({ NODE_OPTIONS: nodeOptions(SERVERS[server]) }, async (n8n) => {
			// n8n loads much of itself for its first execution.
			await (
				await published(n8n, node('Node', 'n8n-nodes-base.noOp'))
			)(['']);
			for (const [work, [main, urls]] of Object.entries(workloads(origins))) {
				const run = await published(n8n, main);
				const [before, peak, id] = await withPeak(n8n.pid, () => run(urls));
				// As the editor does when someone opens the execution.
				const [, opened, result] = await withPeak(n8n.pid, () => n8n.finished(id));
				console.log(
					`| ${server} | ${work} | ${before} | ${peak} | ${opened} | ${outcomeOf(result)} |`,
				);
			}
		});
	}
});
