import { page, startSite } from '../../support/site';
import { anchors, crawl, linking, redirect, sitemap, startTable, tagged } from '../support';

const range = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const LONG = 'Beans want a warm bed, steady water and something to climb. '.repeat(5);
const archive = (title, paths) =>
	page(
		title,
		paths
			.map((path) => `<article><h2><a href="${path}">${path}</a></h2><p>It begins…</p></article>`)
			.join(''),
	);
const withFooter = (html, ...hrefs) =>
	html.replace('</main>', `</main><footer>${anchors(...hrefs)}</footer>`);
const withHead = (html, head) => html.replace('</head>', `${head}</head>`);

const posts = range(30, (at) => `/posts/p${at}`);
const tags = range(25, (at) => `/tag/t${at}`);

/** Each post stands under a tag and on one of three pages of the list. */
const blog = (more = {}) =>
	startSite({
		'/': withFooter(archive('Blog', posts.slice(0, 10)), ...tags, '/page/2'),
		'/page/2': withFooter(archive('Page 2', posts.slice(10, 20)), '/page/3'),
		'/page/3': archive('Page 3', posts.slice(20)),
		...Object.fromEntries(tags.map((tag, at) => [tag, tagged(archive(tag, [posts[at % 10]]))])),
		...Object.fromEntries(posts.map((post) => [post, tagged(withFooter(page(post), ...tags))])),
		...more,
	});

test.each([
	['with a sitemap', { '/sitemap.xml': sitemap(...tags, ...posts) }],
	['without one', {}],
])('a blog %s gives its posts, for few requests more, in one order', async (_, more) => {
	const site = await blog(more);
	const { paths, pages, summary } = await crawl(site.url(), { concurrency: 20 });
	expect(paths.toSorted()).toEqual(['/', ...posts].sort());
	expect(pages.slice(0, 2).map((it) => it.page_type)).toEqual(['archive', 'content']);
	expect(site.pageRequests().length).toBeLessThan(40);
	expect(summary.found).toBe(1 + 2 + 25 + 30);
	expect(summary.message).toMatch(/^Read 31 pages\. Left out \d+ archive pages and \d+ pages like/);
	expect((await crawl(site.url(), { concurrency: 1 })).paths).toEqual(paths);
});

test('what a crawl has learned lasts through its resume strings', async () => {
	const site = await blog();
	const whole = await crawl(site.url());
	const legs = [await crawl(site.url(), { maxPages: 7 })];
	for (let resume; (resume = legs.at(-1).summary.resume); )
		legs.push(await crawl(site.url(), { maxPages: 7, resume }));
	expect(legs.flatMap((leg) => leg.paths)).toEqual(whole.paths);
});

test.each([
	{ includeArchives: true },
	{ checkAllLinks: true },
	{ schema: { baseSelector: 'article', fields: [{ name: 'a', type: 'text' }] } },
])('with %j archives are returned', async (options) => {
	expect((await crawl((await blog()).url(), options)).paths).toHaveLength(58);
});

test('an archive that is known stays, and one that is not still leads to a new post behind 304s', async () => {
	const site = await blog();
	const { night } = startTable(site.url());
	await night();
	Object.assign(site.routes, {
		'/tag/t20': archive('New', ['/posts/new']),
		'/posts/new': page('New'),
	});
	expect((await night()).paths).toEqual(['/posts/new']);
	await night({ includeArchives: true });
	expect((await night()).change['/tag/t3']).toBe('unchanged');
});

test('a shape is taken up again when a sample of it gives content', async () => {
	const all = range(30, (at) => `/docs/p${at}`);
	const hidden = (path) => `<meta name="robots" content="noindex">${page(path)}`;
	const site = await startSite({
		'/': linking('Home', ...all),
		'*': ({ url }) => (all.indexOf(url) < 17 ? hidden(url) : page(url)),
	});
	expect((await crawl(site.url(), { discovery: 'links' })).paths.sort()).toEqual([
		'/',
		...all.slice(17),
	]);
});

test("the navigation's and the sitemap's pages come before other links", async () => {
	const others = range(30, (at) => `/other-${at}`);
	const site = await startSite({
		'/': page('Home', `<p>${LONG}</p>${anchors(...others, '/both')}`).replace(
			'</main>',
			'</main><nav><a href="/menu">Menu</a></nav>',
		),
		'/sitemap.xml': sitemap('/listed', '/both'),
		'*': ({ url }) => page(url),
	});
	expect((await crawl(site.url(), { maxPages: 5 })).paths).toEqual([
		'/',
		'/menu',
		'/both',
		'/listed',
		'/other-0',
	]);
});

test('links that edit, print or show a history are not requested', async () => {
	const tools = ['/w?title=A&action=edit', '/a?printable=yes', '/w?title=A&oldid=3'];
	const site = await startSite({
		'/': linking('Home', '/a', '/?action=history'),
		'/a': linking('A', ...tools),
		'*': ({ url }) => page(url),
	});
	site.routes['/?action=history'] = page('Our history');
	const { paths, summary } = await crawl(site.url(), { discovery: 'links' });
	expect(paths).toEqual(['/', '/a', '/?action=history']);
	expect(summary.skipped.tool.count).toBe(3);
});

describe('pages with the same main content', () => {
	const post = (footer, canonical) =>
		withHead(
			withFooter(page('Post', `<p>${LONG}</p>`), footer),
			canonical ? `<link rel="canonical" href="${canonical}">` : '',
		);

	test('are one page under the canonical address, whichever is met first', async () => {
		const site = await startSite({
			'/': linking('Home', '/x?a', '/y', '/post'),
			'*': ({ url }) => post(`#${url}`, '/post').replace('More', url),
		});
		const { paths, summary } = await crawl(site.url(), { discovery: 'links' });
		expect(paths).toEqual(['/', '/post']);
		expect(summary.duplicate_count).toBe(2);
	});

	test.each(['/', '/missing', '/b'])(
		'and a wrong canonical address, %s, loses nothing',
		async (canonical) => {
			const wrong = (title) => withHead(page(title), `<link rel="canonical" href="${canonical}">`);
			const site = await startSite({
				'/': linking('Home', '/a', '/b'),
				'/a': wrong('A'),
				'/b': wrong('B'),
			});
			expect((await crawl(site.url())).paths.sort()).toEqual(['/', '/a', '/b']);
		},
	);
});

test('frames, embedded documents and documents elsewhere on the host are reached, and stay known', async () => {
	const csv = { headers: { 'content-type': 'text/plain' }, body: 'Prices of beans' };
	const site = await startSite({
		'/docs/': page(
			'Docs',
			`<p>${LONG}</p><iframe src="rota"></iframe><object data="plan"></object>${anchors('/uploads/a.csv', '/shop')}`,
		),
		'/uploads/a.csv': csv,
		'*': ({ url }) => page(url),
	});
	const { night } = startTable(site.url('/docs/'));
	expect((await night()).paths.sort()).toEqual([
		'/docs/',
		'/docs/plan',
		'/docs/rota',
		'/uploads/a.csv',
	]);
	site.routes['/uploads/a.csv'] = 404;
	expect(await night()).toMatchObject({ paths: [], change: { '/uploads/a.csv': 'removed' } });
});

test.each(['#/', '#!/'])('the %s routes of an app are its pages', async (prefix) => {
	const show = `root.innerHTML = '<nav><a href="${prefix}a">A</a> <a href="${prefix}b">B</a></nav><main><h1>At ' + location.hash + '</h1><p>${LONG}</p></main>'`;
	const site = await startSite({ '/': `<div id="root"></div><script>${show}</script>` });
	expect((await crawl(site.url(), { render: 'auto' })).paths).toEqual([
		'/',
		`/${prefix}a`,
		`/${prefix}b`,
	]);
});

test('documents of two types are both returned, though they say the same', async () => {
	const prices = { headers: { 'content-type': 'text/plain' }, body: 'Prices of beans' };
	const files = ['/a.csv', '/b.csv', '/a.tsv'];
	const site = await startSite({ '/': linking('Home', ...files), '*': prices });
	expect((await crawl(site.url(), { discovery: 'links' })).paths).toEqual([
		'/',
		'/a.csv',
		'/a.tsv',
	]);
});

test('a page whose script rewrites its address stays that page', async () => {
	const app = (name) =>
		`<div id="root"></div><script>history.replaceState(null, '', '/'); root.innerHTML = '<h1>${name}</h1><p>${LONG}</p>'</script>`;
	const site = await startSite({
		'/': linking('Home', '/a', '/b'),
		'/a': app('A'),
		'/b': app('B'),
	});
	expect((await crawl(site.url(), { render: 'auto' })).paths).toEqual(['/', '/a', '/b']);
});

test('a site that adds a slash to every link is spared those redirects', async () => {
	const site = await startSite({
		'/': linking('Home', ...posts),
		'*': ({ url }) => (url.endsWith('/') ? page(url) : redirect(`${url}/`)),
	});
	expect((await crawl(site.url(), { discovery: 'links' })).paths.slice(1)).toEqual(
		posts.map((it) => `${it}/`),
	);
	expect(site.pageRequests()).toHaveLength(33);
});

describe('a page with content of its own is never a trap', () => {
	const days = range(20, (at) => `/rates/2031-03-${String(at + 1).padStart(2, '0')}`);
	const hex = (at) => `9f86d081884c7d65${at}a`;
	test.each([
		['daily rates that stay the same', days, () => '<p>The rate is 4.25%.</p>'],
		['votes', range(20, (at) => `/votes?candidate=${at}`), (at) => `<p>${at * 7} votes</p>`],
		[
			'records with a long ID',
			range(31, (at) => `/record?sid=${hex(at)}`),
			(at) => `<p>Record ${at}</p>`,
		],
		['a place named thrice', ['/us/new-york/new-york/new-york/'], () => '<p>A city.</p>'],
	])('%s', async (_, paths, body) => {
		const chain = paths.map((path, at) => [
			path,
			withFooter(page('Entry', body(at) + `<p>${path}</p>`), ...paths.slice(at + 1, at + 2)),
		]);
		const site = await startSite({ '/': linking('Home', paths[0]), ...Object.fromEntries(chain) });
		expect((await crawl(site.url())).paths).toEqual(['/', ...paths]);
	});
});

test('a parameter is dropped as a session once the content has proved equal', async () => {
	const names = range(12, (at) => `/${'abcdefghijkl'[at]}`);
	const site = await startSite({
		'*': ({ url }) => {
			const [path] = url.split('?');
			return linking(
				path,
				...['/', names[names.indexOf(path) + 1] ?? '/'].map((it) => `${it}?sid=9f86d081884c7d65`),
			);
		},
	});
	const { paths } = await crawl(site.url(), { discovery: 'links' });
	expect(paths.slice(2)).toEqual(names.slice(1));
});

test('an audit names every page that has a dead link, and checks images', async () => {
	const site = await startSite({
		'/': linking('Home', '/gone', '/a'),
		'/a': linking('A', '/b') + '<img src="/lost.png"><img src="/there.png">',
		'/b': linking('B', '/gone'),
		'/there.png': { headers: { 'content-type': 'image/png' }, body: 'x' },
	});
	const { pages } = await crawl(site.url(), { checkAllLinks: true });
	expect(pages.filter((it) => !it.success)).toMatchObject([
		{ url: site.url('/gone'), found_on: [site.url(), site.url('/b')] },
		{ url: site.url('/lost.png'), found_on: [site.url('/a')] },
	]);
});

test("the Summary's counts add up, with Track Changes too", async () => {
	const site = await startSite({
		'/': linking('Home', '/a', '/b', '/c', '/gone', '/old', '/logo.png', '/logout'),
		'/old': redirect('/a'),
		'/gone': 404,
		'*': ({ url }) => page(url),
	});
	const { night } = startTable(site.url());
	const first = (await night({ maxPages: 3, discovery: 'links' })).summary;
	expect(first).toMatchObject({ found: 8, succeeded: 3, queued: 3, skipped_count: 2 });
	Object.assign(site.routes, { '/a': page('New A'), '/b': 410 });
	const { summary } = await night({ discovery: 'links' });
	expect(summary).toMatchObject({
		found: 8,
		succeeded: 3,
		failed: 2,
		duplicate_count: 1,
		known_pages: 3,
		unchecked: 0,
	});
	expect(Object.keys(summary)[0]).toBe('message');
	expect(summary.message).toMatch(
		/^Read 3 pages: 1 new, 1 changed and 1 unchanged\. 1 known page was removed\./,
	);
});

test('Max Depth 0 is named as the reason for a lone page', async () => {
	const site = await startSite({ '/docs/': linking('Docs', 'a', '/blog') });
	const { summary } = await crawl(site.url('/docs/'), { maxDepth: 0 });
	expect(summary.warnings).toEqual([expect.stringContaining('raise "Max Depth"')]);
});

describe('lists are followed to the end', () => {
	test.each([
		['a forum with queries', (at) => `/forum.php?f=${at}`, (at, n) => `/topic.php?t=${at}0${n}`],
		['a shop', (at) => `/category/c${at}`, (at, n) => `/category/c${at}/item-${n}`],
		['a board with topics', (at) => `/tags/t${at}`, (at, n) => `/topics/${at}0${n}`],
		['long IDs', (at) => `/category/c${at}`, (at, n) => `/item/9f86d081884c7d65${at}a${n}`],
	])('in %s, in one run or several', async (_, listOf, itemOf) => {
		const items = range(9, (at) => range(9, (n) => itemOf(at + 1, n)));
		const site = await startSite({
			'/': linking('Home', ...range(9, listOf)),
			...Object.fromEntries(items.map((own, at) => [listOf(at), archive(`List ${at}`, own)])),
			...Object.fromEntries(items.flat().map((item) => [item, page(item)])),
		});
		const { paths } = await crawl(site.url(), { concurrency: 20 });
		expect(paths.toSorted()).toEqual(['/', ...items.flat()].sort());
		const legs = [await crawl(site.url(), { maxPages: 1 })];
		for (let resume; (resume = legs.at(-1).summary.resume); )
			legs.push(await crawl(site.url(), { maxPages: 20, resume, concurrency: 1 }));
		expect(legs.flatMap((leg) => leg.paths)).toEqual(paths);
	});
});

test('what one run has set aside, a resumed one takes up again', async () => {
	const all = range(20, (at) => `/tag/t${at}`);
	const site = await startSite({
		'/': linking('Home', ...all.slice(0, 5), '/tags/news', '/tags/more', ...all.slice(5)),
		'*': ({ url }) => (all.slice(0, 3).includes(url) ? archive(url, ['/']) : page(url)),
	});
	const first = await crawl(site.url(), { maxPages: 2, discovery: 'links' });
	expect(first.summary.skipped.nothing_new.count).toBe(2);
	const { paths } = await crawl(site.url(), { resume: first.summary.resume });
	expect(paths.toSorted()).toEqual(['/tags/more', ...all.slice(3)].sort());
});

test.each([
	['beside', range(5, (at) => `/docs/part-${at}`), ['/docs/faq']],
	['below', range(4, (at) => `/topics/part-${at}`), range(4, (at) => `/topics/part-${at}/text`)],
])('the texts %s the contents pages of a manual are read', async (_, lists, texts) => {
	const site = await startSite({
		'/': linking('Home', ...lists, ...texts),
		'/sitemap.xml': sitemap(...lists, ...texts),
		'*': ({ url }) =>
			lists.includes(url)
				? archive(url, ['/', ...texts, ...lists.filter((it) => it !== url)])
				: page(url),
	});
	expect((await crawl(site.url())).paths).toEqual(['/', ...texts]);
});

test('records with long IDs are read beyond a run of equal ones', async () => {
	const items = range(14, (at) => `/item/9f86d081884c7d65${at}`);
	const site = await startSite({
		'/': linking('Home', ...items),
		'*': ({ url }) => page(items.slice(2, 12).includes(url) ? 'Sold' : url),
	});
	expect((await crawl(site.url(), { discovery: 'links' })).paths.slice(-2)).toEqual(
		items.slice(-2),
	);
});

test('a page or a document that is only named like a tool is read', async () => {
	const pages = ['/shop.php?action=info&id=7', '/paper.php?mode=editorial&id=3', '/prices.csv'];
	const site = await startSite({
		'/':
			linking('Home', '/w?id=tea', pages[0], pages[1]) +
			'<a href="/prices.csv" rel="attachment">x</a>',
		'/w?id=tea': linking('Tea', '/w?id=tea&do=info'),
		'*': ({ url }) => page(url),
	});
	const { paths } = await crawl(site.url(), { discovery: 'links' });
	expect(paths).toEqual(['/', '/w?id=tea', ...pages]);
});
