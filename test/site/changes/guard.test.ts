import { page, startSite } from '../../support/site';
import { linking, redirect, sitemap, startTable, tagged, text } from '../support';

const names = Array.from({ length: 11 }, (_, at) => `page-${'abcdefghijk'[at]}`);
const manual = (folder) => ({
	[folder]: tagged(linking('Manual', ...names)),
	...Object.fromEntries(names.map((name) => [folder + name, tagged(page(name))])),
});
const paths = Object.keys(manual('/docs/'));

/** Twelve known pages under /docs/, on a site that has others. */
async function trackedManual(start = '/docs/', more = {}) {
	const site = await startSite({
		...manual('/docs/'),
		'/docs': redirect('/docs/'),
		'/': linking('Home', '/shop'),
		'/shop': page('Shop'),
		...more,
	});
	const { table, night } = startTable(site.url(start));
	await night();
	const set = (which, reply) => which.forEach((path) => (site.routes[path] = reply(path)));
	return { site, table, night, set };
}

const noindex = (path) => `<meta name="robots" content="noindex">${page(path)}`;
const maintenance = (path) =>
	page(
		'Maintenance',
		`<p>Back soon. Request ${'0a1b2c3d4e5f'}${path.charCodeAt(11)}. <a href="${path}">Retry</a></p>`,
	);

test.each([
	['a site-wide 404', paths, () => 404, /could not be read, so its 12 known pages.*404/],
	['an outage', ['/docs/'], () => 500, /could not be read.*500.*when the site is back/],
	[
		'404 for all but the start',
		paths.slice(1),
		() => 404,
		/11 of 12 .* removed. They are not found/,
	],
	['a staging noindex', paths, noindex, /11 of 12 .* marked noindex/],
	['a maintenance page', paths, maintenance, /1\d of 12 .* same text \("Maintenance"\)/],
	['a maintenance page on a section', paths.slice(8), maintenance, /4 of 12 .* same text/],
	['a 301 of everything to the home page', paths, () => redirect('/'), /have not moved with it/],
	['a 301 of the start alone to the home page', ['/docs/'], () => redirect('/'), /not moved/],
	[
		'a 302 of the start to a notice',
		['/docs/'],
		() => redirect('/shop', 302),
		/redirects to .*shop/,
	],
	[
		'a 301 of all pages to the start',
		paths.slice(1),
		() => redirect('/docs/'),
		/11 of 12 .* redirect/,
	],
	['a robots.txt that is down', ['/robots.txt'], () => 500, /robots\.txt answered 500/],
	['Disallow: /', ['/robots.txt'], () => text('User-agent: *\nDisallow: /'), /robots\.txt/],
	[
		'a robots.txt that leaves only the start open',
		['/robots.txt'],
		() => text('User-agent: *\nDisallow: /docs/page'),
		/11 of 12 .* closed by robots\.txt/,
	],
])('%s fails the run, and the next good night has no news', async (_, which, reply, message) => {
	for (const start of ['/docs/', '/docs']) {
		const { site, night, set } = await trackedManual(start);
		const routes = { '/robots.txt': 404, ...site.routes };
		set(which, reply);
		await expect(night()).rejects.toThrow(message);
		Object.assign(site.routes, routes);
		expect((await night()).summary).toMatchObject({ pages: 0, changes: { unchanged: 12 } });
	}
});

test('a third of the pages may go, and one more may not until that is accepted', async () => {
	const { table, night, set } = await trackedManual();
	set(paths.slice(7), () => 404);
	await expect(night()).rejects.toThrow(/5 of 12 .*"Accept Large Changes"/);
	set([paths[7]], () => page(names[6]));
	expect((await night()).summary.changes.removed).toBe(4);
	set(paths.slice(1), () => 410);
	await night({ acceptLargeChanges: true });
	expect(table.size).toBe(1);
});

test('a run that a limit cuts short is judged by the pages that it reached', async () => {
	const { night, set } = await trackedManual();
	set(paths.slice(1, 5), () => 404);
	set([paths[5]], () => () => {});
	await expect(night({ maxSeconds: 1.5 })).rejects.toThrow(/4 of 5 known/);
});

test.each([
	['into a wider folder', '/', 100],
	['into another folder', '/guide/', 100],
	['with more pages than Max Pages', '/guide/', 4],
])('a site that moves page for page %s is followed', async (_, folder, maxPages) => {
	const { site, table, night, set } = await trackedManual();
	set(paths, (path) => redirect(path.replace('/docs/', folder)));
	Object.assign(site.routes, manual(folder));
	for (let nights = 0; nights < 3; nights++) await night({ maxPages });
	expect([...table.keys()].sort()).toEqual(Object.keys(manual(folder)).map(site.url));
});

test('pages that are renamed without redirects are a move too', async () => {
	const { site, night, set } = await trackedManual();
	set(paths.slice(1), () => 404);
	for (const name of names) site.routes[`/docs/new/${name}`] = page(name);
	site.routes['/docs/'] = linking('Manual', ...names.map((name) => `new/${name}`));
	expect((await night()).summary.changes).toMatchObject({ removed: 11, new: 11 });
});

test('a start that always redirects does not widen the scope by redirecting elsewhere', async () => {
	const { site, night } = await trackedManual('/help', { '/help': redirect('/docs/', 302) });
	site.routes['/help'] = redirect('/', 302);
	await expect(night()).rejects.toThrow(/12 known pages were not checked/);
	expect(site.timesAsked('/shop')).toBe(0);
});

test('a sitemap that is down fails the run, and a root that never had a page does not', async () => {
	const map = sitemap(...paths);
	const listed = await trackedManual('/map.xml', { '/map.xml': map });
	listed.site.routes['/map.xml'] = 404;
	await expect(listed.night()).rejects.toThrow(/map\.xml could not be read/);
	const rootless = await trackedManual('/', { '/': 404, '/sitemap.xml': map });
	expect((await rootless.night()).summary.changes.unchanged).toBe(12);
});

test('offers may expire night after night, but not most of them at once', async () => {
	const jobs = Array.from({ length: 60 }, (_, at) => `/job-${at}`);
	let expired = 0;
	const site = await startSite({
		'/': linking('Jobs', ...jobs),
		'*': ({ url }) => page(jobs.indexOf(url) < expired ? 'This position is filled' : url),
	});
	const { night } = startTable(site.url());
	const after = (count) => ((expired += count), night({ discovery: 'links' }));
	await after(0);
	expect((await after(5)).summary.changes.changed).toBe(5);
	expect((await after(12)).summary.changes.changed).toBe(12);
	await expect(after(30)).rejects.toThrow(/30 of 61 .* same text/);
});

test('a maintenance page on a small section of a large site fails the run', async () => {
	const all = Array.from({ length: 150 }, (_, at) => `/item-${at}`);
	const site = await startSite({ '/': linking('Shop', ...all), '*': ({ url }) => page(url) });
	const { night } = startTable(site.url());
	await night({ maxPages: 200 });
	for (const path of all.slice(0, 10)) site.routes[path] = page('Maintenance');
	await expect(night()).rejects.toThrow(/10 of 151 .* same text/);
});

test('a resumed run is judged by the pages that were left to it', async () => {
	const { site, night, set } = await trackedManual();
	const routes = { ...site.routes };
	set([paths[8]], () => () => {});
	const { resume } = (await night({ maxSeconds: 2 })).summary;
	set(Object.keys(routes), () => 404);
	await expect(night({ resume })).rejects.toThrow(/4 of 4 known/);
});
