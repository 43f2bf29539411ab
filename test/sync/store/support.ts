import { checkOptions } from '../../../src/scrape/job';
import { planCrawl } from '../../../src/site/plan';
import { StoreWriter } from '../../../src/sync/store/store-writer';
import { SiteSync } from '../../../src/sync/store/sync-site';
import { crawl, tagged } from '../../site/support';
import { startCrawler } from '../../support/crawler';
import { page } from '../../support/site';
import { LOCAL } from '../../support/workflow';

/** A page with a chunk for each of its parts, which are given as `{ heading: edition }`. */
export const guide = (title, parts = {}) => {
	const sections = Object.entries({ Soil: 1, Water: 1, Light: 1, ...parts })
		.filter(([, edition]) => edition)
		.map(([part, edition]) => {
			const filler = `Of ${title} they say that it's ${part} that counts. `.repeat(30);
			return `<h2>${part}</h2><p>Edition ${edition}. ${filler}</p>`;
		});
	return tagged(page(title, sections.join('')));
};

const inOrder = (chunks) =>
	chunks.map(({ url, position, text }) => `${url} ${position} ${text}`).sort();

/** Compares `{ text, metadata }` rows with what a fresh crawl gives. */
export async function expectEqualToSite(rows, url, settings = {}) {
	const { pages } = await crawl(url, { output: 'chunks', ...settings });
	const chunks = pages.flatMap(({ final_url, chunks = [] }) =>
		chunks.map((chunk) => ({ ...chunk, url: final_url })),
	);
	expect(chunks).not.toEqual([]);
	expect(inOrder(rows.map(({ text, metadata }) => ({ ...metadata, text })))).toEqual(
		inOrder(chunks),
	);
}

/**
 * A store in memory that writes one row at a time, and dies when `writesLeft` is used up.
 * `onWrite` is called after each row.
 */
export function memoryStore() {
	let lastId = 0;
	const rows = new Map();
	const write = (change) => (item) => {
		if (store.writesLeft-- <= 0) throw new Error('killed');
		store.writes++;
		const result = change(item);
		store.onWrite();
		return result;
	};
	const store = {
		name: 'The store',
		rows,
		embedded: [],
		writes: 0,
		writesLeft: Infinity,
		onWrite() {},
		all: () => [...rows.values()],
		async *scan() {
			yield [...rows].map(([id, { metadata }]) => ({ ...metadata, id }));
		},
		insert: async (added) => added.map(write((row) => (rows.set(++lastId, row), lastId))),
		update: async (updates) =>
			updates.forEach(
				write(({ id, metadata }) => Object.assign(rows.get(id)?.metadata ?? {}, metadata)),
			),
		delete: async (ids) => ids.forEach(write((id) => rows.delete(id))),
	};
	return store;
}

/** One run. `settings` holds options of any table. */
export async function sync(
	store,
	url,
	{ model = 'small', embed = undefined, allowance = undefined, ...settings } = {},
) {
	Object.assign(store, { embedded: [], writes: 0 });
	embed ??= async (texts) => (store.embedded.push(...texts), texts.map(() => [model.length]));
	const writer = await StoreWriter.open(store, { model, embed });
	const options = checkOptions({ ...LOCAL, maxRetries: 0, render: 'never', ...settings });
	const { known } = writer;
	const plan = await planCrawl({ url, output: 'vectorStore', options, settings, known, allowance });
	const crawler = startCrawler({ concurrency: options.concurrency });
	return await new SiteSync(writer, plan, url).run(crawler).finally(() => crawler.close());
}
