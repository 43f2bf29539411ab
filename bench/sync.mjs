// Usage: node bench/sync.mjs URL FILE RUNS
// Syncs a site RUNS times, and prints each run's CPU time with the workers', from loading the package.
// Every run starts from the rows in FILE. If there is no such file, it starts from none and writes the file.
// The store and the embeddings model do no work, so this is the package's share of a sync.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT } from '../scripts/shell.mjs';
import { cpuMs } from './usage.mjs';

const load = (path) =>
	createRequire(import.meta.url)(join(process.env.BENCH_PACKAGE ?? ROOT, 'dist/src', path));
const MODEL = { model: 'none', embed: async (texts) => texts.map(() => [1]) };

/** `rows` holds each row's metadata, under its index. */
function storeOf(rows) {
	return {
		name: 'The store',
		async *scan() {
			yield rows.flatMap((metadata, id) => (metadata ? { ...metadata, id } : []));
		},
		insert: async (added) => added.map(({ metadata }) => rows.push(metadata) - 1),
		update: async (all) => all.forEach(({ id, metadata }) => Object.assign(rows[id], metadata)),
		delete: async (ids) => ids.forEach((id) => (rows[id] = null)),
	};
}

async function sync(url, rows) {
	const writer = await load('sync/store/store-writer').StoreWriter.open(storeOf(rows), MODEL);
	const options = load('scrape/job').checkOptions({ allowPrivateNetwork: true, delayMs: 0 });
	const plan = await load('site/plan').planCrawl({
		url,
		output: 'vectorStore',
		options,
		settings: { maxPages: 5000 },
		known: writer.known,
	});
	const { Crawler } = load('scrape/crawler');
	const { SiteSync } = load('sync/store/sync-site');
	const crawler = new Crawler({ concurrency: options.concurrency });
	return await new SiteSync(writer, plan, url).run(crawler).finally(() => crawler.close());
}

const [url, file, runs] = process.argv.slice(2);
const stored = existsSync(file) ? readFileSync(file, 'utf8') : null;
const times = [];
while (times.length < Number(runs)) {
	const rows = JSON.parse(stored ?? '[]');
	const before = cpuMs();
	const { summary } = await sync(url, rows);
	times.push(Math.round(cpuMs() - before));
	if (summary.chunks.embedded > 0 === Boolean(stored)) throw new Error(summary.message);
	if (!stored) writeFileSync(file, JSON.stringify(rows));
}
console.log(JSON.stringify(times));
await load('browser/pool/shared-browser').closeBrowsers();
