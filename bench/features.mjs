// Usage: node bench/features.mjs [cold] [sync] [loop] [options] [loading]
// Each feature and a sync from cold and warm, the event loop during a crawl, the options on a small
// and a large real page, and the cost of loading the package.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { crawlSite, extractJson, readPages } from '../dist/src/index.js';
import { PYTHON_DOCS } from '../scripts/programs.mjs';
import { MANIFEST, ROOT } from '../scripts/shell.mjs';
import { workloads } from './workloads.mjs';

const page = (path) => ({
	body: readFileSync(join(PYTHON_DOCS, path)),
	url: `https://example.com/${path}`,
});

async function medianMs(work) {
	const times = [];
	for (let round = 0; round < 9; round++) {
		const start = performance.now();
		await work();
		times.push(performance.now() - start);
	}
	return times.sort((a, b) => a - b)[4].toFixed(0);
}

async function features() {
	const pages = [page('library/colorsys.html'), page('library/stdtypes.html')];
	const markdown = (options) => (source) => readPages([source], options);
	const records = (options) => (source) => extractJson(source, options);
	const schema = {
		baseSelector: 'dl.py',
		fields: [{ name: 'name', selector: '.sig-name', type: 'text' }],
	};
	const work = {
		Markdown: markdown({}),
		chunks: markdown({ chunks: true }),
		BM25: markdown({ query: 'convert color values to bytes' }),
		'all optional fields': markdown({
			citations: true,
			extraFields: ['html', 'fit_html', 'media', 'tables'],
		}),
		schema: records({ schema }),
		...Object.fromEntries(
			['auto', 'structured', 'tables', 'patterns'].map((method) => [method, records({ method })]),
		),
	};
	console.log(
		`ms through the library, pages of ${pages.map(({ body }) => body.length >> 10).join(' and ')} KB:`,
	);
	for (const [name, run] of Object.entries(work)) {
		console.log(
			`  ${name}: ${await medianMs(() => run(pages[0]))}, ${await medianMs(() => run(pages[1]))}`,
		);
	}
}

async function startingUp() {
	const files = [...MANIFEST.n8n.nodes, ...MANIFEST.n8n.credentials].map((file) =>
		join(ROOT, file),
	);
	const program = `require('n8n-workflow'); gc();
		const [start, before] = [performance.now(), process.memoryUsage().rss];
		for (const file of ${JSON.stringify(files)}) new (Object.values(require(file))[0])();
		const ms = performance.now() - start; gc();
		console.log(ms.toFixed(0), 'ms and', ((process.memoryUsage().rss - before) / 2 ** 20).toFixed(1), 'MB');`;
	const cost = execFileSync(process.execPath, ['--expose-gc', '-e', program], { cwd: ROOT });
	console.log(`Loading the nodes and credentials: ${String(cost).trim()}`);
}

/** CPU time with the workers'. The library's is from loading it, and the command's from the start of Node. */
function coldAndWarm(origins) {
	console.log('| Work | Library, cold | Library, warm | Command |');
	for (const [name, { command }] of Object.entries(workloads(origins))) {
		const program = `import { createRequire } from 'node:module';
			import { cpuMs } from './bench/usage.mjs';
			import { workloads } from './bench/workloads.mjs';
			const { library } = workloads(${JSON.stringify(origins)})[${JSON.stringify(name)}];
			const times = [];
			while (times.length < 8) {
				const before = cpuMs();
				const result = await library(createRequire(import.meta.url)('./'));
				if (!result.length) throw new Error('It gave nothing');
				times.push(Math.round(cpuMs() - before));
			}
			console.log(times[0], '|', times.slice(1).sort((a, b) => a - b)[3]);`;
		const run = (...args) => execFileSync(process.execPath, args, { cwd: ROOT, stdio: 'pipe' });
		const library = String(run('--input-type=module', '-e', program)).trim();
		const report = `data:text/javascript,import { cpuMs } from '${import.meta.resolve('./usage.mjs')}';
			process.on('exit', () => console.log('', Math.round(cpuMs())))`;
		const printed = String(run('--import', report, MANIFEST.bin.crawl4ai, ...command));
		console.log(`| ${name} | ${library} | ${printed.trim().split(' ').pop()} |`);
	}
}

/** Only the node syncs. These are its modules, in CPU time with the workers'. */
function syncing({ docs, untaggedDocs }) {
	const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-sync-'));
	const sites = [
		['The how-tos', `${docs}/howto/`, 4],
		['The how-tos, from a server that never answers 304', `${untaggedDocs}/howto/`, 4],
		['The whole manual', `${docs}/`, 2],
	];
	console.log('| Sync | First run, cold | Warm | No change, cold | Warm |');
	try {
		for (const [at, [name, url, runs]] of sites.entries()) {
			const coldAndLater = () => {
				const call = [join(import.meta.dirname, 'sync.mjs'), url, join(folder, `${at}`), runs];
				const [cold, ...later] = JSON.parse(execFileSync(process.execPath, call));
				return `${cold} | ${later.sort((a, b) => a - b)[later.length >> 1]}`;
			};
			console.log(`| ${name} | ${coldAndLater()} | ${coldAndLater()} |`);
		}
	} finally {
		rmSync(folder, { recursive: true });
	}
}

async function eventLoop({ docs }) {
	const delay = monitorEventLoopDelay({ resolution: 1 });
	delay.enable();
	let events = 0;
	for await (const { page } of crawlSite(docs, {
		allowPrivateNetwork: true,
		delayMs: 0,
		maxPages: 5000,
	})) {
		if (page?.success) events++;
	}
	const ms = (nanoseconds) => (nanoseconds / 1e6).toFixed(0);
	console.log(
		`Event loop delay over ${events} pages at full speed: p99 ${ms(delay.percentile(99))} ms, longest ${ms(delay.max)} ms`,
	);
}

const sites = spawn(process.execPath, [join(import.meta.dirname, 'n8n-sites.mjs')]);
try {
	const origins = JSON.parse((await once(sites.stdout, 'data'))[0]);
	const parts = {
		cold: coldAndWarm,
		sync: syncing,
		loop: eventLoop,
		options: features,
		loading: startingUp,
	};
	const wanted = process.argv.slice(2);
	for (const name of wanted.length > 0 ? wanted : Object.keys(parts)) await parts[name](origins);
} finally {
	sites.kill();
}
