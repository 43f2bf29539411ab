import { chunkRows } from '../../../src/sync/store/chunk-rows';
import { linking, pathOf, redirect, tagged } from '../../site/support';
import { page, startSite } from '../../support/site';
import { expectEqualToSite, guide, memoryStore, sync } from './support';

const PLANTS = ['beans', 'peas', 'kale', 'leeks', 'chard', 'maize'];

async function startGarden(plants = PLANTS) {
	const site = await startSite({
		'/docs/': tagged(linking('Index', ...plants)),
		...Object.fromEntries(plants.map((name) => [`/docs/${name}`, guide(name)])),
	});
	const store = memoryStore();
	const url = site.url('/docs/');
	return {
		site,
		store,
		night: (settings = {}) => sync(store, url, settings),
		expectInStep: (settings = {}) => expectEqualToSite(store.all(), url, settings),
		rowsOf: (name) => store.all().filter(({ metadata }) => metadata.url.endsWith(name)),
	};
}

async function syncedGarden(plants = PLANTS) {
	const garden = await startGarden(plants);
	await garden.night();
	return garden;
}

test('a first run fills the store, and a second downloads, embeds and writes nothing', async () => {
	const { store, night, expectInStep } = await startGarden();
	const first = await night();
	expect(first.summary.message).toBe('19 chunks were embedded. Read 7 pages: 7 new.');
	expect(first.summary.warnings).toEqual([]);
	await expectInStep();
	const second = await night();
	expect(second).toMatchObject({ summary: { bytes: 0, known_pages: 7 }, changes: [] });
	expect([store.embedded, store.writes]).toEqual([[], 0]);
});

test('an edit embeds its own chunk, and the page is whole at every moment', async () => {
	const { site, store, night, expectInStep, rowsOf } = await syncedGarden();
	site.routes['/docs/peas'] = guide('peas', { Water: 2 });
	store.onWrite = () => expect(rowsOf('peas').length).toBeGreaterThanOrEqual(3);
	expect((await night()).changes).toEqual([
		{
			url: site.url('/docs/peas'),
			title: 'peas',
			change: 'changed',
			chunks: { embedded: 1, updated: 0, deleted: 1 },
			status: 200,
			error_code: null,
		},
	]);
	expect(store.embedded).toEqual([expect.stringContaining('Edition 2')]);
	await expectInStep();
});

test('a chunk that only has another place is not embedded again, and keeps what was added to it', async () => {
	const { site, store, night, expectInStep, rowsOf } = await syncedGarden();
	for (const { metadata } of rowsOf('peas')) metadata.team = 'garden';
	site.routes['/docs/peas'] = guide('peas', { Water: 0 });
	expect((await night()).summary.chunks).toEqual({ embedded: 0, updated: 1, deleted: 1 });
	expect(store.embedded).toEqual([]);
	expect(rowsOf('peas').map(({ metadata }) => metadata.team)).toEqual(['garden', 'garden']);
	await expectInStep();
});

test('a new title reaches the store', async () => {
	const { site, night, rowsOf } = await startGarden();
	site.routes['/docs/peas'] = page('Peas');
	await night();
	site.routes['/docs/peas'] = page('Peas').replace('<title>Peas', '<title>Growing pulses');
	await night();
	expect(rowsOf('peas')).toMatchObject([{ metadata: { title: 'Growing pulses' } }]);
});

test('a page that has moved goes only when its successor is there', async () => {
	const { site, store, night, expectInStep, rowsOf } = await syncedGarden();
	site.routes['/docs/peas'] = redirect('/docs/sweet-peas');
	site.routes['/docs/sweet-peas'] = guide('peas');
	store.onWrite = () => expect(rowsOf('peas').length).toBeGreaterThanOrEqual(3);
	const { changes } = await night();
	expect(changes.map(({ url, change }) => [pathOf(url), change])).toEqual([
		['/docs/peas', 'removed'],
		['/docs/sweet-peas', 'new'],
	]);
	await expectInStep();
});

test('a page that is down keeps its chunks', async () => {
	const { site, night, rowsOf } = await syncedGarden();
	site.routes['/docs/peas'] = 500;
	expect((await night()).changes).toMatchObject([{ change: 'unknown', status: 500 }]);
	expect(rowsOf('peas')).toHaveLength(3);
});

test('a new page that fails is listed in the Summary, and stored once it answers', async () => {
	const { site, night, expectInStep } = await startGarden();
	site.routes['/docs/peas'] = 403;
	expect((await night()).summary.failures).toMatchObject([
		{ url: site.url('/docs/peas'), status: 403 },
	]);
	site.routes['/docs/peas'] = guide('peas');
	expect((await night()).summary.failures).toEqual([]);
	await expectInStep();
});

test('characters that PostgreSQL refuses are not stored', async () => {
	const item = { final_url: 'https://example.com/', title: 'Half \ud83c a 🌱' };
	const [row] = await chunkRows({ item, chunks: [{ text: 'A\0 seed' }] } as never, 'small');
	expect(row).toMatchObject({ text: 'A seed', metadata: { title: 'Half  a 🌱' } });
});

describe('after a kill at any write', () => {
	const edit = (site) =>
		Object.assign(site.routes, {
			'/docs/': tagged(linking('Index', 'beans', 'peas', 'kale', 'okra')),
			'/docs/beans': guide('beans', { Soil: 2, Frost: 1 }),
			'/docs/peas': guide('peas', { Water: 0 }),
			'/docs/kale': 404,
			'/docs/okra': guide('okra'),
		});

	test.each(['stays edited', 'reverts'])('the next run heals a site that %s', async (then) => {
		const { site, store, night, expectInStep } = await syncedGarden(['beans', 'peas', 'kale']);
		const [routes, rows] = [
			{ ...site.routes, '/docs/okra': 404 },
			structuredClone([...store.rows]),
		];
		let kills = 0;
		for (let isKilled = true; isKilled; kills++) {
			store.rows.clear();
			for (const [id, row] of structuredClone(rows)) store.rows.set(id, row);
			edit(site);
			store.writesLeft = kills;
			isKilled = await night().then(
				() => false,
				({ message }) => /^The store could not be written: killed/.test(message),
			);
			const stored = store.all().map(({ text }) => text);
			store.writesLeft = Infinity;
			if (then === 'reverts') Object.assign(site.routes, routes);
			await night();
			expect(store.embedded.filter((text) => stored.includes(text))).toEqual([]);
			await expectInStep();
		}
		expect(kills).toBeGreaterThan(12);
	});
});

test('rows that were deleted or doubled by hand are put right, and an emptied store fills again', async () => {
	const { store, night, expectInStep } = await syncedGarden();
	const ids = [...store.rows.keys()];
	store.rows.delete(ids[1]);
	store.rows.delete(ids[5]);
	store.rows.set('copy', structuredClone(store.rows.get(ids[9])));
	expect((await night()).summary.chunks).toEqual({ embedded: 2, updated: 0, deleted: 1 });
	await expectInStep();
	store.rows.clear();
	await night();
	await expectInStep();
});

test('two runs at once leave no duplicates after the next', async () => {
	const { store, night, expectInStep } = await startGarden();
	await Promise.all([night(), night()]);
	await night();
	expect(store.embedded).toEqual([]);
	await expectInStep();
});

describe('a bad night writes nothing', () => {
	const long = '<p>We will be back shortly, and are sorry for the trouble.</p>'.repeat(300);
	const maintain = (site, names) => {
		for (const name of names) site.routes[`/docs/${name}`] = page('Our garden', long);
	};

	test('though its pages would fill many batches', async () => {
		const plants = Array.from({ length: 40 }, (_, at) => `plant-${'x'.repeat(at)}`);
		const { site, store, night } = await syncedGarden(plants);
		maintain(site, plants);
		await expect(night()).rejects.toThrow(/40 of 41 known pages .* the same text/);
		expect([store.embedded, store.writes]).toEqual([[], 0]);
	});

	test('not even its edited and new pages', async () => {
		const { site, store, night, expectInStep } = await syncedGarden();
		for (const name of PLANTS.slice(1)) site.routes[`/docs/${name}`] = 404;
		site.routes['/docs/'] = linking('Index', 'beans', 'okra');
		site.routes['/docs/beans'] = guide('beans', { Soil: 2 });
		const parts = Array.from({ length: 100 }, (_, at) => [`Part ${at}`, 1]);
		site.routes['/docs/okra'] = guide('okra', Object.fromEntries(parts));
		await expect(night()).rejects.toThrow(/5 of 7 known pages .* would be removed/);
		expect(store.writes).toBe(0);
		await night({ acceptLargeChanges: true });
		await expectInStep();
	});

	test('after a run that was killed before it saved any state', async () => {
		const { site, store, night } = await startGarden();
		store.writesLeft = 19;
		await expect(night()).rejects.toThrow(/killed/);
		store.writesLeft = Infinity;
		maintain(site, PLANTS);
		await expect(night()).rejects.toThrow(/the same text/);
		expect(store.writes).toBe(0);
	});
});

test('pages are written while the crawl goes on', async () => {
	const names = Array.from(
		{ length: 400 },
		(_, at) => `plant-${at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`,
	);
	const { site, store, night } = await startGarden(names);
	await night({ maxPages: 5 });
	const asked = [];
	store.onWrite = () => asked.push(site.requests.length);
	await night({ maxPages: 1000 });
	expect(asked[0]).toBeLessThan(250);
	expect(asked.at(-1)).toBeGreaterThan(400);
});

test('rows of others, and of other sites and folders, are left alone', async () => {
	const { site, store, night } = await startGarden();
	const other = await startSite({ '/docs/': page('Elsewhere') });
	site.routes['/blog/'] = page('Blog');
	store.rows.set('own', { text: 'A note', metadata: { url: site.url('/docs/peas') } });
	await sync(store, other.url('/docs/'));
	await sync(store, site.url('/blog/'));
	const before = structuredClone(store.all());
	expect((await night()).summary.warnings).toEqual([]);
	site.routes['/docs/peas'] = 404;
	await night({ acceptLargeChanges: true });
	expect(store.all().slice(0, 3)).toEqual(before);
	expect(store.rows.size).toBe(3 + 16);
});

test('a wider start URL takes over the pages that are there', async () => {
	const { site, store } = await syncedGarden();
	site.routes['/'] = linking('Home', '/docs/');
	await sync(store, site.url());
	expect(store.embedded).toHaveLength(1);
	await expectEqualToSite(store.all(), site.url());
});

test('pages that an option now rules out are named, and deleted on request', async () => {
	const { night, expectInStep, rowsOf } = await syncedGarden();
	const excludeUrls = '/docs/peas';
	expect((await night({ excludeUrls })).summary.warnings).toContainEqual(
		expect.stringMatching(/One stored page, such as \S+peas.*Accept Large Changes/),
	);
	expect(rowsOf('peas')).toHaveLength(3);
	const { changes } = await night({ excludeUrls, acceptLargeChanges: true });
	expect(changes).toMatchObject([{ change: 'removed', chunks: { deleted: 3 } }]);
	await expectInStep({ excludeUrls });
});

test('pages without a chunk are no news, use up no Max Pages, and cost the others no 304', async () => {
	const { site, store, night, rowsOf } = await startGarden();
	const settings = { query: 'maize', queryThreshold: 0, maxPages: 2 };
	expect((await night(settings)).summary.skipped.no_text.count).toBe(6);
	expect(rowsOf('maize')).toHaveLength(store.rows.size);
	expect((await night(settings)).changes).toEqual([]);
	expect(site.requests.findLast(({ path }) => path === '/docs/maize').headers).toHaveProperty(
		'if-none-match',
	);
	site.routes['/docs/maize'] = guide('rye');
	expect((await night(settings)).changes).toMatchObject([{ change: 'removed' }]);
	expect(store.rows.size).toBe(0);
});

test('another model has everything embedded again', async () => {
	const { store, night, expectInStep } = await syncedGarden();
	await night({ model: 'x-large' });
	expect(new Set(store.all().map(({ vector }) => vector[0]))).toEqual(new Set([7]));
	await expectInStep();
});

test('pages that have always had one text do not look like a bad night when they are written again', async () => {
	const { site, night } = await startGarden();
	for (const name of PLANTS)
		site.routes[`/docs/${name}`] = page('Soon').replace('<title>Soon', `<title>${name}`);
	await night();
	expect((await night({ model: 'x-large' })).summary.changes.changed).toBe(7);
});

test('empty vectors are an error, and are not stored', async () => {
	const { store, night } = await startGarden();
	await expect(night({ embed: async (texts) => texts.map(() => []) })).rejects.toThrow(
		/^The embeddings model failed: 19 texts gave 0 vectors/,
	);
	expect(store.rows.size).toBe(0);
});
