import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { readResume } from '../../../src/site/frontier/resume';
import { readState, writeState } from '../../../src/site/changes/state';
import { page, startSite } from '../../support/site';
import { crawl, linking, redirect, sitemap, startTable } from '../support';

const stored = JSON.parse(readFileSync('fixtures/site-strings.json', 'utf8'));

const mixedSite = () =>
	startSite({
		'/': linking('Home', '/a', '/b', '/old', '/c', '/gone', '/d'),
		'/a': linking('A', '/e', '/f', '/g'),
		'/old': redirect('/h'),
		'/gone': 404,
		'/g': page('/b'),
		'/sitemap.xml': sitemap('/a', '/i', '/j'),
		'*': ({ url }) => page(url),
	});

const placed = ({ pages }) => pages.map(({ url, depth, parent_url }) => [url, depth, parent_url]);

test('a crawl that is stopped and resumed five times equals one that is not', async () => {
	const site = await mixedSite();
	const whole = placed(await crawl(site.url()));
	const asked = site.pageRequests().length;
	const legs = [await crawl(site.url(), { maxPages: 2 })];
	for (let resume; (resume = legs.at(-1).summary.resume); ) {
		legs.push(await crawl(site.url(), { maxPages: 2, resume: ` "${resume}"\n` }));
	}
	expect(legs).toHaveLength(6);
	expect(legs.flatMap(placed)).toEqual(whole);
	expect(site.pageRequests()).toHaveLength(2 * asked);
});

test('the time limit ends a crawl in the middle of a request, and that page is not lost', async () => {
	const site = await startSite({
		'/': linking('Home', '/a', '/b'),
		'/a': () => {},
		'/b': page('B'),
	});
	const first = await crawl(site.url(), { maxSeconds: 0.5 });
	expect(first.summary.stop_reason).toBe('time_limit');
	site.routes['/a'] = page('A');
	const second = await crawl(site.url(), { resume: first.summary.resume });
	expect([...first.paths, ...second.paths]).toEqual(['/', '/a', '/b']);
});

test('a start URL that did not answer in time is where the crawl resumes', async () => {
	const site = await startSite({ '/': () => {} });
	const { summary } = await crawl(site.url(), { maxSeconds: 0.05 });
	expect(summary).toMatchObject({ stop_reason: 'time_limit', pages: 0, queued: 1 });
	site.routes['/'] = page('Home');
	expect((await crawl(site.url(), { resume: summary.resume })).paths).toEqual(['/']);
});

test('the output limit is never passed, except by a first page', async () => {
	const site = await mixedSite();
	const limited = (left, resume = '') =>
		crawl(site.url(), { resume, allowance: { left, weigh: () => 10 } });
	const first = await limited(25);
	expect(first).toMatchObject({ paths: ['/', '/a'], summary: { stop_reason: 'output_limit' } });
	expect((await limited(1, first.summary.resume)).paths).toEqual(['/b']);
});

test('a site that asks for a long pause ends the crawl, with the rest still queued', async () => {
	const site = await startSite({
		'/': linking('Home', '/a', '/b', '/c', '/d'),
		'/b': { status: 429, headers: { 'retry-after': '3600' } },
		'*': ({ url }) => page(url),
	});
	const { pages, summary } = await crawl(site.url(), { concurrency: 1 });
	expect(pages).toMatchObject([{}, { title: '/a' }, { status: 429, retry_after: 3600 }]);
	expect(summary).toMatchObject({ stop_reason: 'rate_limited', queued: 3 });
	const { frontier } = await readResume(summary.resume, site.url());
	expect([...frontier].map(({ url }) => url)).toEqual(['/c', '/d', '/b'].map(site.url));
});

test('a resumed crawl obeys the patterns that are set now', async () => {
	const site = await mixedSite();
	const { resume } = (await crawl(site.url(), { maxPages: 1 })).summary;
	expect((await crawl(site.url(), { resume, includeUrls: '/c' })).paths).toEqual(['/c']);
});

test('a limit removes nothing, and known pages go on where they stopped', async () => {
	const site = await mixedSite();
	const { table, night } = startTable(site.url());
	await night();
	const size = table.size;
	const first = await night({ ignoreLinks: true, allowance: { left: 30, weigh: () => 10 } });
	const second = await night({ ignoreLinks: true, resume: first.summary.resume });
	expect(first.paths).toHaveLength(3);
	expect([...first.paths, ...second.paths].map(site.url).sort()).toEqual([...table.keys()].sort());
	expect(table.size).toBe(size);
});

describe('a resume string is refused with its cause', () => {
	const START = 'https://example.com/docs';
	const packed = (text) => `r1.${deflateSync(text).toString('base64url')}`;
	const rows = (...more) => packed(`${JSON.stringify([['start', START], ...more])}\n`);
	const root = ['bearings', 'https://example.com', '/', false];

	test.each([
		['some other text', 'undefined', /must be the "resume" field/],
		['a later version', 'r9.abc', /later version/],
		['cut short', stored.resume.r1.slice(0, -5), /damaged/],
		['changed', stored.resume.r1.replace(/(?<=^.{60})./, '0'), /damaged/],
		['empty inside', packed(''), /damaged/],
		[
			'for another site',
			packed('[["start","https://other.test/"]]\n'),
			/belongs to a crawl of https:\/\/other/,
		],
		[
			'with a file in its queue',
			rows(root, ['queued', 'file:///a', 'page', 1, 0, null]),
			/damaged/,
		],
		['with rows of the wrong shape', rows(root, ['done', 5]), /damaged/],
		[
			'of endless empty batches',
			packed(`[["start","${START}"]]\n${'[]\n'.repeat(1e6)}`),
			/damaged/,
		],
	])('%s', async (_, resume, reason) => {
		await expect(readResume(resume, START)).rejects.toThrow(reason);
	});
});

test('a resume string of the first format is still read', async () => {
	const { root, frontier, originals } = await readResume(
		stored.resume.r1,
		'https://example.com/docs',
	);
	expect(root).toMatchObject({ origin: 'https://example.com', folder: '/docs/' });
	expect([...frontier]).toMatchObject([
		{
			url: 'https://example.com/docs/b',
			kind: 'page',
			depth: 1,
			parent: 'https://example.com/docs/',
		},
		{ kind: 'robots' },
	]);
	expect(frontier.has('https://example.com/docs/a')).toBe(true);
	expect(originals.get('Zm9vYmFyYmE')).toBe('https://example.com/docs/a');
});

test('a state of the first format is still read', () => {
	const state = readState(stored.state.s1);
	expect(state).toMatchObject({
		etag: 'W/"5f-1a"',
		modified: 'Mon, 01 Jan 2024 00:00:00 GMT',
		depth: 2,
		pending: ['/docs/gone'],
	});
	expect(readState(writeState(state))).toEqual(state);
});
