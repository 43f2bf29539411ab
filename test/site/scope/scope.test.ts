import { chooseFolder } from '../../../src/site/scope/folder';
import { normalizeUrl } from '../../../src/site/scope/normalize-url';
import { urlMatcher } from '../../../src/site/scope/url-patterns';
import { Scope } from '../../../src/site/scope/scope';
import { page, startSite } from '../../support/site';
import { crawl, linking, redirect, sitemap } from '../support';

const NAV = ['/docs/intro.html', '/docs/setup', '/docs/api/', '/docs-old/a', '/blog/a'];

const docsSite = (more = {}) =>
	startSite({
		'*': (request) => linking(request.url, ...NAV),
		'/sitemap.xml': 404,
		'/docs/sitemap.xml': 404,
		...more,
	});

test.each(['/docs', '/docs/', '/docs/intro.html', '/docs/setup'])(
	'a crawl from %s reads the documentation and nothing else',
	async (start) => {
		const site = await docsSite();
		const { paths, summary } = await crawl(site.url(start));
		expect(paths).toEqual([...new Set([start, ...NAV.slice(0, 3)])]);
		expect(summary.scope).toBe(site.url('/docs/'));
		expect(site.timesAsked('/blog/a') + site.timesAsked('/docs-old/a')).toBe(0);
	},
);

test('a start without a slash is a folder when only the sitemap shows pages below it', async () => {
	const site = await startSite({
		'/docs': linking('Docs', '/blog'),
		'/docs/a': linking('A'),
		'/blog': linking('Blog'),
		'/sitemap.xml': sitemap('/docs/a', '/blog'),
	});
	expect((await crawl(site.url('/docs'))).paths).toEqual(['/docs', '/docs/a']);
});

test('the scope is taken after the redirects of the start', async () => {
	const home = await docsSite();
	const old = await startSite({ '/manual': redirect(home.url('/docs/')) });
	const { pages, paths } = await crawl(old.url('/manual'));
	expect(pages[0]).toMatchObject({ url: old.url('/manual'), depth: 0, parent_url: null });
	expect(paths).toEqual(['/docs/', ...NAV.slice(0, 3)]);
});

test.each([
	['/docs', '/docs/', { folder: '/docs/', wider: '/' }],
	['/docs/intro', '/docs/intro/', { folder: '/docs/intro/', wider: '/docs/' }],
	['/docs/intro/', '/docs/intro/', { folder: '/docs/intro/', wider: '/docs/' }],
	['/docs', '/docs/start/install', { folder: '/docs/' }],
	['/docs/', '/docs/en/v2.1/start/', { folder: '/docs/en/v2.1/' }],
	['/', '/index.php?title=Main', { folder: '/' }],
	['/', '/home/', { folder: '/home/', wider: '/' }],
	['/docs/3.11', '/docs/3.11', { folder: '/docs/3.11/', wider: '/docs/' }],
	['/old/a.html', '/new/a.html', { folder: '/new/' }],
])('a start at %s that ends at %s means %j', (typed, final, choice) => {
	const [from, to] = [new URL(`http://a.test${typed}`), new URL(`https://www.a.test${final}`)];
	expect(chooseFolder(from, to)).toEqual(choice);
});

test('Whole Host leaves the folder, and patterns narrow it again', async () => {
	const site = await docsSite();
	const paths = async (options) =>
		(await crawl(site.url('/docs/'), { scope: 'host', ...options })).paths;
	expect(await paths({})).toEqual(['/docs/', ...NAV]);
	expect(await paths({ includeUrls: '/blog/*, *.html' })).toEqual(['/docs/', NAV[0], '/blog/a']);
	expect(await paths({ excludeUrls: '/docs' })).toEqual(['/docs/', '/docs-old/a', '/blog/a']);
});

test('other spellings of the host are in scope, and subdomains only when asked for', () => {
	const filter = { isIncluded: () => true, isExcluded: () => false };
	const scopeOf = (origin, reach) => new Scope({ origin, folder: '/' }, reach, filter);
	const host = scopeOf('https://www.example.com', 'host');
	expect(host.keyOfLink(new URL('http://example.com/a'))).toBe('https://www.example.com/a');
	const urls = [
		'http://example.com',
		'https://a.b.example.com',
		'https://notexample.com',
		'https://example.com:8443',
	];
	const within = (scope) => urls.map((url) => scope.has(new URL(url)));
	expect(within(host)).toEqual([true, false, false, false]);
	expect(within(scopeOf('https://www.example.com', 'domain'))).toEqual([true, true, false, false]);
	expect(scopeOf('https://a.github.io', 'domain').has(new URL('https://b.github.io'))).toBe(false);
});

test.each([
	['/blog/*', '/blog/2024/post', true],
	['/blog/**', '/blog', true],
	['/blog', '/blog/post', true],
	['/blog', '/blogroll', false],
	['blog', '/en/blog/post', true],
	['**/api/**', '/api/a', true],
	['/docs/**/*.html', '/docs/a.html', true],
	['*.{pdf,zip}', '/a/b.pdf?download=1', true],
	['.pdf', '/a/b.pdf', true],
	['*?print=*', '/a?print=1', true],
	['*?print=*', '/blueprint=1', false],
	['*example*', '/a', false],
	['https://www.Example.com/a/*', '/a/b', true],
	['other.com/a/*', '/a/b', false],
	['/über/*', '/%C3%BCber/uns', true],
	['index.php/Special:*', '/index.php/Special:Random', true],
	['install, limits', '/docs/limits.html', true],
	['install', '/docs/installer.html', false],
	['/Blog/*', '/blog/a', false],
])('the pattern %s on %s gives %s', (pattern, path, expected) => {
	expect(urlMatcher([pattern], 'Exclude URLs').matches(`https://example.com${path}`)).toBe(
		expected,
	);
});

test('a pattern that matches nothing gets a warning', async () => {
	const site = await docsSite();
	const { summary } = await crawl(site.url('/docs/'), { excludeUrls: 'setup, setpu' });
	expect(summary.warnings).toEqual([
		expect.stringMatching(/^Exclude URLs: "setpu" matched no URL/),
	]);
});

test('a page whose address ends in a slash, with nothing below it, crawls its manual', async () => {
	const site = await startSite({
		'/docs/intro/': linking('Intro', '../setup/', '/blog'),
		'/docs/setup/': page('Setup'),
	});
	expect((await crawl(site.url('/docs/intro/'))).paths).toEqual(['/docs/intro/', '/docs/setup/']);
	expect(site.timesAsked('/sitemap.xml')).toBe(1);
});

test('a regular expression as a pattern is an error, before any request', async () => {
	const site = await docsSite();
	await expect(crawl(site.url(), { excludeUrls: '^/blog/.*' })).rejects.toThrow(
		/^Exclude URLs: .*regular expression/,
	);
	expect(site.requests).toEqual([]);
});

test.each([
	['/A/b/?utm_source=x&id=3&fbclid=y#top', '/A/b/?id=3'],
	['/a;jsessionid=F00?PHPSESSID=1', '/a'],
	['/a?sid=9f86d081884c7d65&b', '/a?sid=9f86d081884c7d65&b'],
	['/app#/install?tab=2', '/app#/install?tab=2'],
	['/app#!/install#step', '/app#!/install'],
	['/app#/', '/app'],
	['/talk?session=12&sid=keynotes', '/talk?session=12&sid=keynotes'],
	['/%7euser/%c3%bc%2f?', '/~user/%C3%BC%2F'],
	['/a?ref=v2&q=a+b', '/a?ref=v2&q=a+b'],
])('the page at %s is known as %s', (written, key) => {
	expect(normalizeUrl(new URL(`https://me:pw@a.test${written}`))).toBe(`https://a.test${key}`);
});

test('Max Depth counts links, and a sitemap is no way around it', async () => {
	const site = await startSite({
		'/': linking('Home', '/1'),
		'/1': linking('One', '/2'),
		'/2': linking('Two'),
		'/sitemap.xml': sitemap('/2'),
	});
	expect((await crawl(site.url(), { maxDepth: 0 })).paths).toEqual(['/']);
	const { paths, summary } = await crawl(site.url(), { maxDepth: 1 });
	expect(paths).toEqual(['/', '/1']);
	expect(summary.skipped.too_deep.urls).toEqual([site.url('/2')]);
});

test("the user's headers reach the start's origin and no other", async () => {
	const cdn = await startSite({ '/map.xml': sitemap() });
	const site = await startSite({
		'/robots.txt': { body: `Sitemap: ${cdn.url('/map.xml')}` },
		'/': linking('Home', '/a', cdn.url('/map.xml')),
		'/a': linking('A'),
	});
	await crawl(site.url(), { headers: 'X-Key: 1', checkAllLinks: true });
	expect(site.pageRequests().map(({ headers }) => headers['x-key'])).toEqual(['1', '1']);
	expect(cdn.pageRequests().map(({ headers }) => headers['x-key'])).toEqual([undefined, undefined]);
});
