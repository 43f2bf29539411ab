import { setTimeout as sleep } from 'node:timers/promises';
import { Fetcher } from '../../src/fetch/fetcher';
import { page, startSite } from '../support/site';
import { crawl, linking, pathOf, redirect, sitemap, text } from './support';

const range = (count, name) => Array.from({ length: count }, (_, at) => name(at));

/** A tree of pages that answer at uneven speeds. */
const unevenTree = () =>
	startSite({
		'*': async ({ url }) => {
			const number = Number(url.slice(1));
			if (Number.isNaN(number)) return 404;
			await sleep((number * 7) % 11);
			return linking(`Page ${number}`, ...range(3, (at) => `/${3 * number + at + 1}`));
		},
	});

test.each([1, 5, 20])(
	'with %i at once, Max Pages is exact and the order is breadth first',
	async (concurrency) => {
		const site = await unevenTree();
		const { pages, paths, summary } = await crawl(site.url(), { maxPages: 30, concurrency });
		expect(paths).toEqual(range(30, (at) => `/${at || ''}`));
		expect(pages[13]).toMatchObject({ depth: 3, parent_url: site.url('/4') });
		expect(site.pageRequests()).toHaveLength(30);
		expect(summary).toMatchObject({ pages: 30, stop_reason: 'max_pages', queued: 61 });
	},
);

test('the pages behind a slow one are fetched while it takes its time', async () => {
	const others = range(20, (at) => `/${at}`);
	let release;
	const held = new Promise((resolve) => (release = resolve));
	const site = await startSite({
		'/': linking('Home', '/slow', ...others),
		'/slow': () => held.then(() => page('Slow')),
		'*': ({ url }) => (url === '/19' && release(), page(url)),
	});
	expect((await crawl(site.url(), { discovery: 'links' })).paths).toEqual([
		'/',
		'/slow',
		...others,
	]);
});

test('a site with exactly Max Pages pages is finished', async () => {
	const site = await startSite({ '/': linking('Home', '/a'), '/a': page('A') });
	const { summary } = await crawl(site.url(), { maxPages: 2 });
	expect(summary).toMatchObject({ stop_reason: 'finished', resume: null, queued: 0, warnings: [] });
});

test('fragments and tracking parameters make no new page, but case and a slash do', async () => {
	const links = ['/a#x', '/a?utm_source=b', '/a', '/A', '/a/', 'mailto:a@b.test', '/logo.png'];
	const site = await startSite({ '/': linking('Home', ...links), '*': ({ url }) => page(url) });
	expect((await crawl(site.url(), { discovery: 'links' })).paths).toEqual(['/', '/a', '/A', '/a/']);
	expect(site.pageRequests()).toHaveLength(4);
});

test('redirects to a page give it once, and the summary lists them', async () => {
	const site = await startSite({
		'/': linking('Home', '/old', '/a', '/to-b', '/also-to-b', '/home'),
		'/old': redirect('/a'),
		'/to-b': () => sleep(30, redirect('/b', 302)),
		'/also-to-b': redirect('/b'),
		'/home': redirect('/'),
		'/a': linking('A', '/b'),
		'/b': page('B'),
	});
	const { paths, summary } = await crawl(site.url());
	expect(paths).toEqual(['/', '/a', '/b']);
	expect(site.timesAsked('/a')).toBe(1);
	expect(summary.duplicates.map(({ url, same_as }) => [url, same_as].map(pathOf))).toEqual([
		['/old', '/a'],
		['/to-b', '/b'],
		['/also-to-b', '/b'],
		['/home', '/'],
	]);
});

test('a loop of redirects between linked pages is reported', async () => {
	const site = await startSite({
		'/': linking('Home', '/a', '/b'),
		'/a': redirect('/b'),
		'/b': redirect('/a'),
	});
	expect((await crawl(site.url())).pages.map((item) => item.error_code)).toEqual([
		null,
		'too_many_redirects',
	]);
});

test('a redirect out of the scope is not followed', async () => {
	const other = await startSite({ '/': page('Other') });
	const site = await startSite({
		'/docs/': linking('Docs', 'away', 'blog'),
		'/docs/away': redirect(other.url(), 302),
		'/docs/blog': redirect('/blog'),
	});
	const { paths, summary } = await crawl(site.url('/docs/'));
	expect(paths).toEqual(['/docs/']);
	expect(summary.skipped.redirects_out_of_scope.count).toBe(2);
	expect(other.requests.length + site.timesAsked('/blog')).toBe(0);
});

test('a site that sends each visitor out for a cookie first is read all the same', async () => {
	const gated =
		(body) =>
		({ headers, url }) =>
			headers.cookie ? body : redirect(`/consent?back=${url}`, 302);
	const site = await startSite({
		'/consent': ({ url }) => ({
			status: 302,
			headers: { location: url.split('=')[1], 'set-cookie': 'ok=1; Path=/' },
		}),
		'/docs/': gated(linking('Docs', 'a')),
		'/docs/a': gated(page('A')),
	});
	expect((await crawl(site.url('/docs/'))).paths).toEqual(['/docs/', '/docs/a']);
});

test('a copy is not returned, and its links are followed', async () => {
	const index = (nonce) => `${linking('Guide', 'notes')}<script nonce="${nonce}"></script>`;
	const site = await startSite({
		'/': linking('Home', '/v1/', '/v2/'),
		'/v1/': index(1),
		'/v2/': index(2),
		'/v1/notes': page('First notes'),
		'/v2/notes': page('Second notes'),
	});
	const { paths, summary } = await crawl(site.url());
	expect(paths).toEqual(['/', '/v1/', '/v1/notes', '/v2/notes']);
	expect(summary.duplicates).toEqual([
		{ url: site.url('/v2/'), same_as: site.url('/v1/'), reason: 'copy' },
	]);
});

test('pages that differ only in a link or a picture are no copies', async () => {
	const site = await startSite({
		'/': linking('Home', '/a', '/b', '/c'),
		'/a': page('Get it', '<a href="a.zip">Download</a>'),
		'/b': page('Get it', '<a href="b.zip">Download</a>'),
		'/c': page('Get it', '<a href="b.zip">Download</a><img src="c.png">'),
	});
	expect((await crawl(site.url())).paths).toHaveLength(4);
});

test('nofollow, noindex and robots.txt count only while robots are respected', async () => {
	const meta = (name, content, body) => `<meta name="${name}" content="${content}">${body}`;
	const site = await startSite({
		'/robots.txt': text('User-agent: *\nDisallow: /closed'),
		'/': `${linking('Home', '/hidden', '/end', '/header', '/theirs', '/closed')}<a rel="nofollow" href="/paid">Ad</a>`,
		'/hidden': meta('ROBOTS', 'NOINDEX, follow', linking('Hidden', '/behind')),
		'/end': meta('n8n-crawl4ai', 'nofollow', linking('End', '/beyond')),
		'/header': { headers: { 'x-robots-tag': 'max-snippet: 5, none' }, body: page('Header') },
		'/theirs': {
			headers: { 'x-robots-tag': 'otherbot: nofollow, noindex' },
			body: meta('robots', 'max-image-preview: none', meta('googlebot', 'noindex', page('Theirs'))),
		},
		'/sitemap.xml': 404,
		'*': ({ url }) => page(url),
	});
	const polite = await crawl(site.url());
	expect(polite.paths).toEqual(['/', '/end', '/theirs', '/behind']);
	expect(polite.summary.skipped).toMatchObject({
		noindex: { count: 2 },
		nofollow: { count: 2 },
		robots_disallowed: { count: 1 },
	});
	expect(site.timesAsked('/closed')).toBe(0);
	expect((await crawl(site.url(), { respectRobots: false })).paths).toHaveLength(9);
});

test('a broken link is a failed page that names where it was found', async () => {
	const site = await startSite({
		'/': linking('Home', '/a', '/script'),
		'/a': linking('A', '/gone', '/down'),
		'/down': 500,
		'/script': { headers: { 'content-type': 'text/x-python' }, body: 'pass' },
	});
	const { pages, summary } = await crawl(site.url());
	expect(pages.slice(2)).toMatchObject([
		{ url: site.url('/gone'), status: 404, success: false, parent_url: site.url('/a'), depth: 2 },
		{ url: site.url('/down'), status: 500, fit_markdown: '' },
	]);
	expect(summary).toMatchObject({
		pages: 4,
		succeeded: 2,
		failed: 2,
		success_rate: 0.5,
		errors: { not_found: 1, http_error: 1 },
		skipped: { file: { urls: [site.url('/script')] } },
	});
});

test('Check All Links adds the broken links to files and to other sites', async () => {
	const other = await startSite({ '/fine': linking('Fine', '/deeper') });
	const site = await startSite({
		'/': linking('Home', other.url('/fine'), other.url('/gone'), '/a.zip', '/b.zip'),
		'/a.zip': { headers: { 'content-type': 'application/zip' }, body: 'PK' },
	});
	const { pages } = await crawl(site.url(), { checkAllLinks: true });
	expect(pages.slice(1)).toMatchObject([
		{ url: other.url('/gone'), status: 404, parent_url: site.url() },
		{ url: site.url('/b.zip'), status: 404 },
	]);
	expect(other.timesAsked('/deeper')).toBe(0);
});

test('keywords find their pages within five requests, among many that mention them', async () => {
	const posts = range(60, (at) => `/blog/why-our-pricing-is-fair-${at}`);
	const site = await startSite({
		'/': `${linking('Home', ...range(40, (at) => `/feature-${at}`), ...posts, '/prices')}<a href="/p/7">Contact us</a>`,
		'*': ({ url }) => page(url),
	});
	const { paths } = await crawl(site.url(), { keywords: 'Pricing, contact', maxPages: 5 });
	expect(paths).toEqual(['/', '/prices', '/p/7', posts[0], posts[1]]);
	expect(site.pageRequests()).toHaveLength(5);
});

test('keywords reach a page that only the sitemap names before ordinary pages', async () => {
	const site = await startSite({
		'/': linking('Home', '/a', '/b'),
		'/sitemap.xml': sitemap('/c', '/de/%C3%9Cber-uns'),
		'*': ({ url }) => page(url),
	});
	expect((await crawl(site.url(), { keywords: 'über', maxPages: 3 })).paths).toEqual([
		'/',
		'/de/%C3%9Cber-uns',
		'/a',
	]);
});

test('with keywords the order does not depend on concurrency', async () => {
	const site = await unevenTree();
	const order = async (concurrency) =>
		(await crawl(site.url(), { keywords: '7, 22, 68', maxPages: 25, concurrency })).paths;
	expect(await order(10)).toEqual(await order(1));
});

describe('a trap leaves the budget to the real pages', () => {
	const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
	let serial = 0;
	const month = ({ url }) => {
		const [year, number] = url.match(/\d+/g).map(Number);
		const step = (by) => new Date(Date.UTC(year, number - 1 + by)).toISOString().slice(0, 7);
		const days = range(28, (at) => `/trap/${step(0)}-${at + 1}`);
		return linking(
			`Nothing in ${MONTHS[number - 1]} ${url}`,
			`/trap/${step(1)}`,
			`/trap/${step(-1)}`,
			...days,
		);
	};
	const token = () => `a1${String(++serial).padStart(20, '0')}`;
	const chain = range(8, (at) => `/real/${'abcdefgh'[at]}`);

	test.each([
		['a calendar', '/trap/2030-01', month, 20],
		[
			'a calendar in the query',
			'/trap?year=2030',
			({ url }) => linking(url, `/trap?year=${Number(url.slice(-4)) + 1}`),
			10,
		],
		[
			'a calendar with a short name',
			'/trap/cal?m=1',
			({ url }) => linking(url, `/trap/cal?m=${Number(url.split('=')[1]) + 1}`),
			10,
		],
		['relative links that nest', '/trap/', () => linking('Same', 'a/', 'b/'), 1],
		['a path that repeats', '/trap/', ({ url }) => linking(url, 'a/b/'), 10],
		[
			'a session ID in the path',
			'/trap/',
			() => linking('Same', `/trap/${token()}/`, `/trap/${token()}/`),
			1,
		],
		[
			'a session ID in the query',
			'/trap',
			() => linking('Same', `/trap?PHPSESSID=${token()}`, `/trap?u=${token()}`),
			1,
		],
	])('%s ends by itself', async (_, entrance, trap, most) => {
		const routes = Object.fromEntries(
			chain.map((path, at) => [path, linking(path, ...chain.slice(at + 1, at + 2))]),
		);
		const site = await startSite({
			...routes,
			'/': linking('Home', entrance, chain[0]),
			'*': trap,
		});
		const { paths, summary } = await crawl(site.url(), { discovery: 'links' });
		expect(paths).toEqual(expect.arrayContaining(chain));
		expect(paths.filter((path) => path.startsWith('/trap')).length).toBeLessThanOrEqual(most);
		expect(summary.stop_reason).toBe('finished');
	});

	test('a session ID that is only a counter makes no further pages', async () => {
		const menu = ({ url }) =>
			linking(url.split('?')[0], ...chain.map((path) => `${path}?sid=${++serial}`));
		const site = await startSite({ '*': menu });
		const { paths, summary } = await crawl(site.url(), { discovery: 'links' });
		expect(paths.map((path) => path.split('?')[0])).toEqual(['/', ...chain]);
		expect(summary.stop_reason).toBe('finished');
	});

	test('pages that a parameter named like a session tells apart are all read', async () => {
		const talks = range(12, (at) => `/talk?session=${at}`);
		const site = await startSite({
			'/': linking('Home', ...talks),
			'/talk': ({ url }) => page(url),
		});
		expect((await crawl(site.url())).paths).toEqual(['/', ...talks]);
	});

	test('endless filters wait until the rest is read', async () => {
		const routes = Object.fromEntries(
			chain.map((path, at) => [path, linking(path, ...chain.slice(at + 1, at + 2))]),
		);
		const filters = ({ url }) => linking(url, ...range(9, (at) => `${url}&f${at}=1`));
		const site = await startSite({
			...routes,
			'/': linking('Home', '/shop?all', chain[0]),
			'/shop': filters,
		});
		expect((await crawl(site.url(), { maxPages: 40 })).paths).toEqual(
			expect.arrayContaining(chain),
		);
	});

	test('endless noindex pages end the crawl, and it says so', async () => {
		const hidden = () => `<meta name="robots" content="noindex">${linking('Tag', `/${++serial}`)}`;
		const site = await startSite({ '*': hidden });
		const { summary } = await crawl(site.url(), { maxPages: 2, discovery: 'links' });
		expect(summary).toMatchObject({ stop_reason: 'too_many_skips', pages: 1 });
	});

	test('an archive whose months hold posts is no trap', async () => {
		const months = range(12, (at) => `/2020/${at + 1}/`);
		const site = await startSite({
			'/': linking('Home', months[0]),
			...Object.fromEntries(
				months.map((path, at) => [path, linking(path, 'post', ...months.slice(at + 1, at + 2))]),
			),
			'*': ({ url }) => page(url),
		});
		expect((await crawl(site.url(), { discovery: 'links' })).paths).toHaveLength(25);
	});
});

test('an unexpected error costs only its page', async () => {
	const site = await startSite({
		'/': linking('Home', '/a', '/b'),
		'/a': page('A'),
		'/b': page('B'),
	});
	const { fetch } = Fetcher.prototype;
	const faulty = jest.spyOn(Fetcher.prototype, 'fetch').mockImplementation(function (...args) {
		if (args[0].url.pathname === '/a') throw new TypeError('odd');
		return fetch.apply(this, args);
	});
	const { pages } = await crawl(site.url()).finally(() => faulty.mockRestore());
	expect(pages.map((item) => item.error_code)).toEqual([null, 'internal_error', null]);
});

test('a schema gives each page its records, and a page without any still succeeds', async () => {
	const site = await startSite({
		'/': linking('Home', '/shop'),
		'/shop': page('Shop', '<p class="item"><b>Tea</b></p>'),
	});
	const schema = { baseSelector: '.item', fields: [{ name: 'name', selector: 'b', type: 'text' }] };
	expect((await crawl(site.url(), { schema })).pages).toMatchObject([
		{ success: true, error_code: null, data: [] },
		{ success: true, data: [{ name: 'Tea' }] },
	]);
	const stale = await crawl(site.url(), { schema: { ...schema, baseSelector: '.product' } });
	expect(stale.summary.warnings).toEqual([expect.stringMatching(/matched nothing on any page/)]);
});

test.each([
	['', 'invalid_url'],
	['/missing', 'not_found'],
])('the start URL "%s" gives one failed page and a summary', async (path, error_code) => {
	const site = await startSite();
	const { pages, summary } = await crawl(path && site.url(path));
	expect(pages).toMatchObject([{ error_code, depth: 0 }]);
	expect(summary).toMatchObject({
		success: false,
		error_code,
		stop_reason: 'start_failed',
		success_rate: 0,
	});
});
