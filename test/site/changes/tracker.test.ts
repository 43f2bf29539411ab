import { page, startSite } from '../../support/site';
import { crawl, linking, redirect, sitemap, startTable, tagged, text } from '../support';

/** A site with ETags whose first night is over. */
async function trackedSite(more = {}, start = '/') {
	const site = await startSite({
		'/': tagged(linking('Home', '/a', '/b')),
		'/a': tagged(linking('A', '/deep')),
		'/b': tagged(page('B')),
		'/deep': tagged(page('Deep')),
		...more,
	});
	const { table, night } = startTable(site.url(start));
	return { site, table, night, first: await night() };
}

const valuesOf = (byPath) => [...new Set(Object.values(byPath))];

test('the second night downloads nothing, returns nothing and saves nothing', async () => {
	const { night, first } = await trackedSite();
	expect(first.pages.map(({ change }) => change)).toEqual(['new', 'new', 'new', 'new']);
	expect(valuesOf(first.action)).toEqual(['save']);
	expect(first.changes[0].state).toMatch(/^[\w.-]{1,200}$/);
	const { pages, changes, summary } = await night();
	expect(pages).toEqual([]);
	expect(changes).toMatchObject(
		Array(4).fill({ change: 'unchanged', action: 'none', status: 304, outdated: false }),
	);
	expect(summary).toMatchObject({ bytes: 0, known_pages: 4, changes: { unchanged: 4 } });
});

test('an edit behind a 304, an addition and a deletion are exactly what comes out', async () => {
	const { site, night } = await trackedSite();
	Object.assign(site.routes, {
		'/deep': tagged(linking('Deeper', '/c')),
		'/c': tagged(page('C')),
		'/b': 410,
	});
	const { paths, change, action } = await night();
	expect(paths).toEqual(['/deep', '/c']);
	expect(change).toEqual({
		'/': 'unchanged',
		'/a': 'unchanged',
		'/b': 'removed',
		'/deep': 'changed',
		'/c': 'new',
	});
	expect(action).toMatchObject({ '/a': 'none', '/b': 'delete', '/deep': 'save', '/c': 'save' });
	expect((await night()).paths).toEqual([]);
	expect(await night()).toMatchObject({ summary: { bytes: 0 }, change: { '/b': null } });
});

test('Last-Modified alone is enough for a 304', async () => {
	const modified = 'Mon, 01 Jan 2024 00:00:00 GMT';
	const dated = ({ headers }) =>
		headers['if-modified-since'] === modified
			? 304
			: { headers: { 'last-modified': modified }, body: page('B') };
	const { night } = await trackedSite({ '/b': dated });
	expect((await night()).summary.bytes).toBe(0);
});

test("a footer's timestamp is no change, and only new validators are saved", async () => {
	const stamped = (title, time) =>
		page(title).replace('</main>', `</main><footer>Built at ${time}</footer>`);
	const { site, night } = await trackedSite({
		'/b': tagged(stamped('B', '10:00')),
		'/deep': stamped('Deep', '10:00'),
	});
	Object.assign(site.routes, {
		'/b': tagged(stamped('B', '11:00')),
		'/deep': stamped('Deep', '11:00'),
	});
	const { change, action } = await night();
	expect(valuesOf(change)).toEqual(['unchanged']);
	expect(action).toMatchObject({ '/b': 'save', '/deep': 'none' });
});

test.each([
	[{ ignoreLinks: true }, 'changed'],
	[{ output: 'chunks' }, 'changed'],
	[{ concurrency: 1, chunkTokens: 50, maxPages: 1, excludeUrls: '/x' }, 'unchanged'],
])('with the options %j the pages are %s', async (options, expected) => {
	const { night } = await trackedSite();
	expect(valuesOf((await night(options)).change)).toEqual([expected]);
});

test('a header that changes what the site answers is not hidden by a 304', async () => {
	const byLanguage = ({ headers }) =>
		headers['if-none-match']
			? 304
			: { headers: { etag: '"1"' }, body: page(headers['accept-language'] ?? 'en') };
	const { night } = await trackedSite({ '/b': byLanguage });
	expect((await night({ headers: 'Accept-Language: de' })).paths).toEqual(['/b']);
});

test.each([
	['404', 'removed', 404],
	['a permanent move', 'removed', redirect('/deep')],
	['a move off the site', 'removed', redirect('http://127.0.0.1:1/', 308)],
	['a refresh to another page', 'removed', '<meta http-equiv="refresh" content="0; url=/deep">'],
	['noindex', 'removed', `<meta name="robots" content="noindex">${page('B')}`],
	['500', 'unknown', 500],
	['403', 'unknown', 403],
	['429', 'unknown', 429],
	['a dropped connection', 'unknown', (request) => void request.destroy()],
	['an empty page', 'unknown', ''],
	['a temporary redirect', 'unknown', redirect('/deep', 302)],
	['a redirect to a login', 'unknown', redirect('/login', 302)],
	['a loop of permanent redirects', 'unknown', redirect('/loop')],
	['a move to a page that is down', 'unknown', redirect('/down')],
])('a known page that answers with %s is %s', async (_, expected, reply) => {
	const { site, table, night } = await trackedSite();
	const state = table.get(site.url('/b'));
	const login = `<meta name="robots" content="noindex">${page('Log in')}`;
	Object.assign(site.routes, {
		'/b': reply,
		'/login': login,
		'/loop': redirect('/b'),
		'/down': 500,
	});
	const { pages, change } = await night();
	expect(change['/b']).toBe(expected);
	expect(table.get(site.url('/b'))).toBe(expected === 'unknown' ? state : undefined);
	expect(pages).toEqual([]);
});

test('a page that robots.txt closes is removed', async () => {
	const { site, night } = await trackedSite();
	site.routes['/robots.txt'] = text('User-agent: *\nDisallow: /b');
	expect((await night()).change['/b']).toBe('removed');
});

test.each([redirect('/z'), 404])(
	'a page that moves, leaving %j, is new at its new address',
	async (reply) => {
		const { site, night } = await trackedSite();
		Object.assign(site.routes, {
			'/a': tagged(linking('A', '/deep', '/z')),
			'/z': site.routes['/b'],
			'/b': reply,
		});
		expect(await night()).toMatchObject({
			paths: ['/z'],
			change: { '/b': 'removed', '/z': 'new' },
		});
	},
);

test('a start URL that always redirects has no row and is never removed', async () => {
	const { night } = await trackedSite({ '/start': redirect('/') }, '/start');
	const { change, summary } = await night();
	expect(change).toEqual({
		'/': 'unchanged',
		'/a': 'unchanged',
		'/b': 'unchanged',
		'/deep': 'unchanged',
	});
	expect(summary.bytes).toBe(0);
});

test('when the whole site moves, the rows of the old host go', async () => {
	const { site, table, night } = await trackedSite();
	const next = await startSite({ ...site.routes });
	for (const path in site.routes) site.routes[path] = redirect(next.url(path));
	await night();
	expect([...table.keys()].sort()).toEqual(['/', '/a', '/b', '/deep'].map(next.url));
});

const manual = (folder) => ({
	[folder]: redirect(`${folder}/`),
	[`${folder}/`]: tagged(linking('Manual', 'a')),
	[`${folder}/a`]: tagged(page('First steps')),
});

test.each(['/docs', '/docs/'])(
	'when the folder of %s moves, its old rows go, even one that was down that night',
	async (start) => {
		const { site, table, night } = await trackedSite(manual('/docs'), start);
		for (const path in manual('/docs')) site.routes[path] = redirect(path.replace('docs', 'guide'));
		Object.assign(site.routes, manual('/guide'), { '/docs/a': 500 });
		expect((await night()).change).toMatchObject({ '/docs/': 'removed', '/docs/a': 'unknown' });
		site.routes['/docs/a'] = redirect('/guide/a');
		await night();
		expect([...table.keys()].sort()).toEqual(['/guide/', '/guide/a'].map(site.url));
	},
);

test('when a start page moves with the pages beside it, their old rows go', async () => {
	const pages = (folder) => ({
		[`${folder}/intro`]: linking('Intro', 'setup'),
		[`${folder}/setup`]: page('Setup'),
	});
	const { site, table, night } = await trackedSite(pages('/docs'), '/docs/intro');
	for (const path in pages('/docs')) site.routes[path] = redirect(path.replace('docs', 'guide'));
	Object.assign(site.routes, pages('/guide'));
	await night();
	expect([...table.keys()].sort()).toEqual(['/guide/intro', '/guide/setup'].map(site.url));
});

test('a start page that is one among its folder keeps that scope behind a 304', async () => {
	const { night } = await trackedSite(
		{ '/docs/intro': tagged(linking('Intro', 'setup')), '/docs/setup': tagged(page('Setup')) },
		'/docs/intro',
	);
	expect((await night()).summary).toMatchObject({ known_pages: 2, bytes: 0 });
});

test('Max Pages caps only new pages, and later nights find the rest behind 304s', async () => {
	const many = Array.from({ length: 30 }, (_, at) => `/a-rather-long-name-${at}`);
	const site = await startSite({
		'/': tagged(linking('Home', ...many)),
		...Object.fromEntries(many.map((path) => [path, tagged(page(path))])),
	});
	const { table, night } = startTable(site.url());
	for (const size of [10, 20, 30, 31]) {
		const { summary } = await night({ maxPages: 10 });
		expect(table.size).toBe(size);
		expect(summary.changes.removed).toBe(0);
	}
	expect((await night({ maxPages: 1 })).summary).toMatchObject({
		bytes: 0,
		changes: { unchanged: 31 },
	});
});

test.each([404, 500, `<meta name="robots" content="noindex">${page('B')}`, redirect('/a')])(
	'a link that first gave %j is found later, though the page with the link is unchanged',
	async (reply) => {
		const { site, night, first } = await trackedSite({ '/b': reply });
		expect(first.paths).toEqual(['/', '/a', '/deep']);
		site.routes['/b'] = page('B');
		expect((await night()).paths).toEqual(['/b']);
	},
);

test('a large page with many broken links is not downloaded again, and they are still tried', async () => {
	const broken = Array.from({ length: 40 }, (_, at) => `/missing-${at}`);
	const { site, night } = await trackedSite({
		'/b': tagged(`${linking('B', ...broken)}<!--${' '.repeat(100_000)}-->`),
	});
	const second = await night();
	expect(second.summary.bytes).toBe(0);
	expect(valuesOf(second.action)).toEqual(['none']);
	site.routes['/missing-39'] = page('Written at last');
	expect((await night()).paths).toEqual(['/missing-39']);
});

test('a page that was removed is found again when it comes back', async () => {
	const { site, night } = await trackedSite();
	const deep = site.routes['/deep'];
	site.routes['/deep'] = 404;
	expect((await night()).action).toEqual({
		'/': 'none',
		'/a': 'none',
		'/b': 'none',
		'/deep': 'delete',
	});
	site.routes['/deep'] = deep;
	expect((await night()).change['/deep']).toBe('new');
});

test('after a removal the other pages are downloaded once', async () => {
	const many = Array.from({ length: 30 }, (_, at) => `/leaf-${at}`);
	const { site, night } = await trackedSite({
		'/b': tagged(linking('B', ...many)),
		...Object.fromEntries(many.map((path) => [path, tagged(page(path))])),
	});
	site.routes['/leaf-7'] = 404;
	expect((await night()).change['/leaf-7']).toBe('removed');
	const downloaded = (await night()).changes.filter(({ status }) => status === 200);
	expect(downloaded.map(({ url }) => url)).toContain(site.url('/b'));
	expect(downloaded).toHaveLength(33);
	expect((await night()).summary.bytes).toBe(0);
	site.routes['/leaf-7'] = page('Back again');
	expect((await night()).paths).toEqual(['/leaf-7']);
});

test('a removed page that only redirects led to is found again when it comes back', async () => {
	const old = Array.from({ length: 12 }, (_, at) => `/a-former-name-of-it-${at}`);
	const { site, night } = await trackedSite({
		'/a': tagged(linking('A', ...old)),
		...Object.fromEntries(old.map((path) => [path, redirect('/deep')])),
	});
	Object.assign(site.routes, { '/deep': 404, '/b': tagged(page('New B')) });
	expect((await night()).change['/deep']).toBe('removed');
	site.routes['/deep'] = page('Deep');
	expect((await night()).paths).toEqual(['/deep']);
});

test('an alphabetical index is not downloaded each night', async () => {
	const terms = ['/a', '/b', '/deep'].map((path) => `<p><a href="${path}">Term ${path}</a></p>`);
	const { night, first } = await trackedSite({
		'/b': tagged(linking('B', '/genindex.html')),
		'/genindex.html': page('Index', terms.join('')),
	});
	expect(first.summary.skipped.archive.count).toBe(1);
	expect((await night()).summary.bytes).toBe(0);
});

test('a page whose row was lost is found again, and then the 304s are back', async () => {
	const { site, table, night } = await trackedSite();
	table.delete(site.url('/deep'));
	expect((await night()).paths).toEqual(['/deep']);
	expect((await night()).summary.bytes).toBe(0);
});

test('a wider scope finds the pages that unchanged ones link to', async () => {
	const { site } = await trackedSite();
	const { night } = startTable(site.url());
	await night({ excludeUrls: '/deep' });
	expect((await night()).paths).toEqual(['/deep']);
});

test('a copy of a page behind a 304 stays a copy, and a known page is never dropped as one', async () => {
	const { site, night } = await trackedSite({ '/deep': page('B') });
	expect((await night()).paths).toEqual([]);
	site.routes['/a'] = site.routes['/b'];
	expect((await night()).change).toMatchObject({ '/a': 'changed', '/b': 'unchanged' });
});

test('an empty, damaged or later state counts as changed, and odd rows are passed over', async () => {
	const { site, table } = await trackedSite();
	const row = (path, change = (state) => state) => ({
		url: site.url(path),
		state: change(table.get(site.url(path))),
	});
	const rows = [
		row('/'),
		row('/'),
		row('/a', () => null),
		row('/b', (state) => state.slice(0, -9)),
		row('/deep', (state) => state.replace('s1', 's9')),
		{},
		{ url: 7 },
		{ url: 'file:///a' },
		{ url: 'http://127.0.0.1:1/a', state: '' },
	];
	const { pages, summary } = await crawl(site.url(), { rows });
	expect(pages.map(({ change }) => change)).toEqual(['changed', 'changed', 'changed']);
	expect(summary).toMatchObject({ known_pages: 4, changes: { unchanged: 1 } });
});

test('a page that drops out of a feed is still checked, and stays', async () => {
	const { site, night } = await trackedSite({ '/map.xml': sitemap('/a', '/b') }, '/map.xml');
	site.routes['/map.xml'] = sitemap('/deep');
	expect((await night()).change).toEqual({ '/a': 'unchanged', '/b': 'unchanged', '/deep': 'new' });
});

test("a 304 for an app's shell is not taken for its rendered content", async () => {
	const script = `fetch('/news').then((reply) => reply.text()).then((html) => (root.innerHTML = html))`;
	const site = await startSite({
		'/': tagged(`<div id="root"></div><script>${script}</script>`),
		'/news': '<h1>News</h1><p>The beans are up.</p>',
	});
	const { night } = startTable(site.url());
	expect((await night({ render: 'auto' })).pages).toMatchObject([{ fetched_with: 'browser' }]);
	site.routes['/news'] = '<h1>News</h1><p>The peas are up too.</p>';
	expect((await night({ render: 'auto' })).change).toEqual({ '/': 'changed' });
});

test('a page that stays down after a removal costs the others one download, not one each night', async () => {
	const { site, night } = await trackedSite();
	const [a, deep] = [site.routes['/a'], site.routes['/deep']];
	Object.assign(site.routes, { '/deep': 404, '/a': 500 });
	await night();
	expect((await night()).summary.bytes).toBeGreaterThan(0);
	expect((await night()).summary.bytes).toBe(0);
	Object.assign(site.routes, { '/deep': deep, '/a': a });
	expect((await night()).paths).toEqual(['/deep']);
});

test('a removed page is found again although the write that noted its link was lost', async () => {
	const { site, table, night } = await trackedSite();
	const [deep, before] = [site.routes['/deep'], table.get(site.url('/a'))];
	site.routes['/deep'] = 404;
	await night();
	site.routes['/b'] = tagged(page('New B'));
	await night();
	table.set(site.url('/a'), before);
	site.routes['/deep'] = deep;
	expect((await night()).paths).toEqual(['/deep']);
});
