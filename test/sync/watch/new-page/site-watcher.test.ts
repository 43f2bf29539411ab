import { setTimeout as sleep } from 'node:timers/promises';
import { linking, pathOf, redirect, sitemap, tagged, text, xml } from '../../../site/support';
import { page, startSite } from '../../../support/site';
import { startTrigger } from '../../../support/trigger';

const paths = (items) => items?.map(({ final_url }) => pathOf(final_url)) ?? [];
const post = ({ url }) => page(`Post ${url}`);
const dated = (date) => (request) =>
	post(request).replace(
		'</head>',
		`<meta property="article:published_time" content="${date}"></head>`,
	);
const feed = (...items) =>
	xml(
		`<rss version="2.0"><channel>${items
			.map((item) => [item].flat())
			.map(
				([url, date]) =>
					`<item><link>${url}</link>${date ? `<pubDate>${date}</pubDate>` : ''}</item>`,
			)
			.join('')}</channel></rss>`,
	);
const withFeed = (html) =>
	html.replace(
		'</head>',
		'<link rel="alternate" type="application/rss+xml" href="/posts.rss"></head>',
	);
const teasers = (...hrefs) =>
	page(
		'Blog',
		hrefs
			.map(
				(href) =>
					`<article><h2><a href="${href}">The story of ${href}</a></h2><p>How it all began … <a href="${href}">Read more</a></p></article>`,
			)
			.join(''),
	);

/** A site of posts, and a trigger that has recorded it. `routes` may be a function of the site. */
async function watch(routes, { start = '/', ...given } = {}) {
	const site = await startSite({
		'/': linking('Home', '/p/1'),
		'*': (request) => (/\/p\//.test(request.url) ? post(request) : 404),
	});
	Object.assign(site.routes, typeof routes === 'function' ? routes(site.url) : routes);
	const trigger = startTrigger(site.url(start), { event: 'newPage', ...given });
	expect(await trigger.poll()).toBeNull();
	return { site, trigger, url: site.url, routes: site.routes };
}

test("a post in the home page's feed comes once, with its Markdown, and no old one is requested", async () => {
	const { site, trigger, url, routes } = await watch((url) => ({
		'/': withFeed(linking('Home', '/p/1')),
		'/posts.rss': feed(url('/p/1')),
	}));
	routes['/posts.rss'] = feed(
		[url('/p/3'), 'Tue, 03 Mar 2020 10:00:00 GMT'],
		[url('/p/2'), 'Mon, 02 Mar 2020 10:00:00 GMT'],
	);
	trigger.restart();
	expect(await trigger.poll()).toMatchObject([
		{
			change: 'new',
			site: url(),
			url: url('/p/2'),
			fit_markdown: expect.stringMatching(/^# Post \/p\/2/),
			message: `New: Post /p/2\n${url('/p/2')}`,
		},
		{ url: url('/p/3'), metadata: { published: expect.stringMatching(/^2020-03-03/) } },
	]);
	routes['/posts.rss'] = feed(url('/p/1'), url('/p/2'));
	trigger.restart();
	expect(await trigger.poll()).toBeNull();
	expect(site.timesAsked('/p/1')).toBe(0);
});

test.each(['/', '/rss.xml'])('a feed that nothing points to is found from %s', async (start) => {
	const { trigger, url, routes } = await watch((url) => ({ '/rss.xml': feed(url('/p/1')) }), {
		start,
	});
	routes['/rss.xml'] = feed(url('/p/2'), url('/p/1'));
	expect(paths(await trigger.poll())).toEqual(['/p/2']);
});

test('a quiet poll asks for the home page, and whether the sitemap has changed', async () => {
	const { site, trigger, url, routes } = await watch((url) => ({
		'/sitemap.xml': tagged(sitemap(url('/p/1')).body),
	}));
	site.requests.length = 0;
	expect(await trigger.poll()).toBeNull();
	expect(site.requests.map(({ path, headers }) => [path, 'if-none-match' in headers])).toEqual([
		['/', false],
		['/sitemap.xml', true],
	]);
	routes['/sitemap.xml'] = sitemap(url('/p/1'), url('/p/2'));
	expect(paths(await trigger.poll())).toEqual(['/p/2']);
});

test('a sitemap that is new in an index holds new pages', async () => {
	const index = (...urls) =>
		xml(
			`<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`,
		);
	const { trigger, url, routes } = await watch((url) => ({
		'/robots.txt': text(`Sitemap: ${url('/all.xml')}`),
		'/all.xml': index(url('/may.xml')),
		'/may.xml': sitemap(url('/p/1')),
		'/june.xml': sitemap(url('/p/2')),
	}));
	routes['/all.xml'] = index(url('/may.xml'), url('/june.xml'));
	expect(paths(await trigger.poll())).toEqual(['/p/2']);
});

test('a sitemap that was down at first brings no flood of old pages', async () => {
	const { trigger, url, routes } = await watch({ '/sitemap.xml': 502 });
	const today = `<url><loc>${url('/p/9')}</loc><lastmod>${new Date().toISOString()}</lastmod></url></urlset>`;
	routes['/sitemap.xml'] = xml(sitemap(url('/p/2'), url('/p/3')).body.replace('</urlset>', today));
	expect(paths(await trigger.poll())).toEqual(['/p/9']);
	routes['/sitemap.xml'] = sitemap(url('/p/2'), url('/p/3'), url('/p/4'));
	expect(paths(await trigger.poll())).toEqual(['/p/4']);
});

describe('without a feed or a sitemap', () => {
	test('the links of the home page and of its sections are followed', async () => {
		const { trigger, routes } = await watch({
			'/': linking('Home', '/news/'),
			'/news/': teasers('/p/1'),
		});
		routes['/news/'] = teasers('/p/2', '/p/1');
		routes['/'] = linking('Home', '/news/', '/p/3');
		routes['/p/3'] = linking('Three', '/p/old');
		expect(paths(await trigger.poll())).toEqual(['/p/2', '/p/3']);
		expect(await trigger.poll()).toBeNull();
	});

	test('so they are when the sitemap names nothing in the folder', async () => {
		const { trigger, routes } = await watch(
			(url) => ({
				'/docs/': linking('Docs', '/docs/guides/'),
				'/docs/guides/': linking('Guides'),
				'/sitemap.xml': tagged(sitemap(url('/p/1')).body),
			}),
			{ start: '/docs/' },
		);
		routes['/docs/guides/'] = linking('Guides', '/docs/p/2');
		expect(paths(await trigger.poll())).toEqual(['/docs/p/2']);
	});

	test('an archive, an old page, a moved one and a broken or respelt link are no new pages', async () => {
		const { trigger, routes } = await watch({}, { options: { failuresBeforeReport: 1 } });
		Object.assign(routes, {
			'/': linking(
				'Home',
				'/p/1/',
				'/p/1?token=a1',
				'/tag/x/',
				'/p/old',
				'/moved',
				'/broken',
				'/p/2',
			),
			'/tag/x/': teasers('/p/1', '/p/5', '/p/6', '/p/7'),
			'/p/old': dated('2019-05-01'),
			'/moved': redirect('/p/1'),
		});
		expect(paths(await trigger.poll())).toEqual(['/p/2']);
	});
});

test('a blog in a folder keeps to it, unless its posts are elsewhere', async () => {
	const inFolder = await watch(
		(url) => ({ '/blog/': teasers('/blog/p/1'), '/sitemap.xml': sitemap(url('/blog/p/1')) }),
		{ start: '/blog/' },
	);
	inFolder.routes['/sitemap.xml'] = sitemap(
		...['/blog/p/1', '/blog/p/2', '/shop/p/1'].map(inFolder.url),
	);
	expect(paths(await inFolder.trigger.poll())).toEqual(['/blog/p/2']);

	const old = ['/p/1', '/p/2', '/p/3', '/p/4'];
	const elsewhere = await watch({ '/blog/': teasers(...old) }, { start: '/blog/' });
	elsewhere.routes['/blog/'] = teasers('/p/5', ...old);
	expect(paths(await elsewhere.trigger.poll())).toEqual(['/p/5']);
});

test('patterns and required phrases choose among the new pages', async () => {
	const options = { excludeUrls: '/p/draft*', requiredPhrases: 'ferns' };
	const { trigger, url, routes } = await watch((url) => ({ '/feed': feed(url('/p/1')) }), {
		options,
	});
	routes['/feed'] = feed(...['/p/draft-ferns', '/p/ferns', '/p/roses'].map(url));
	expect(paths(await trigger.poll())).toEqual(['/p/ferns']);
});

test('a new page that fails is reported once, and comes when it can be read, though its feed has dropped it', async () => {
	const { trigger, url, routes } = await watch((url) => ({
		'/feed': feed(url('/p/1')),
		'/p/2': 500,
	}));
	routes['/feed'] = feed(url('/p/2'));
	expect(await trigger.poll()).toBeNull();
	routes['/feed'] = feed(url('/p/1'));
	expect(await trigger.poll()).toBeNull();
	expect(await trigger.poll()).toMatchObject([
		{ change: 'failing', url: url('/p/2'), site: url() },
	]);
	expect(await trigger.poll()).toBeNull();
	routes['/p/2'] = post;
	expect(await trigger.poll()).toMatchObject([{ change: 'new', url: url('/p/2') }]);
});

test('a site that is down is reported once, and its pages are not new afterwards', async () => {
	const { trigger, routes } = await watch({}, { options: { failuresBeforeReport: 2 } });
	const home = routes['/'];
	routes['/'] = 500;
	expect([await trigger.poll(), await trigger.poll(), await trigger.poll()]).toMatchObject([
		null,
		[{ change: 'failing' }],
		null,
	]);
	routes['/'] = home;
	expect(await trigger.poll()).toEqual([]);
});

test('new pages that a poll has no time or room for come in the next ones, each once', async () => {
	const given = { budgetMs: 30_000, options: { concurrency: 2 } };
	const { trigger, url, routes } = await watch(
		(url) => ({ '/sitemap.xml': sitemap(url('/p/1')) }),
		given,
	);
	const all = Array.from({ length: 130 }, (_, n) => `/p/new-${n}`);
	routes['/sitemap.xml'] = sitemap(...all.map(url));
	routes['*'] = (request) => sleep(trigger.budgetMs < 30_000 ? 300 : 0).then(() => post(request));
	trigger.budgetMs = 2000;
	const first = paths(await trigger.poll());
	expect(first.length).toBeLessThan(15);
	trigger.budgetMs = 30_000;
	trigger.restart();
	const [second, third] = [paths(await trigger.poll()), paths(await trigger.poll())];
	expect(second).toHaveLength(100);
	expect([...first, ...second, ...third].sort()).toEqual(all.sort());
});

test('a test in the editor shows the newest page, or says that none was found', async () => {
	const { trigger, url, routes } = await watch((url) => ({
		'/feed': feed(
			[url('/p/2'), 'Mon, 02 Mar 2020 10:00:00 GMT'],
			[url('/p/3'), 'Tue, 03 Mar 2020 10:00:00 GMT'],
		),
	}));
	expect(await trigger.test()).toMatchObject([{ change: 'new', sample: true, url: url('/p/3') }]);
	Object.assign(routes, { '/': page('Home'), '/feed': 404 });
	await expect(trigger.test()).rejects.toThrow(/No page was found/);
});
