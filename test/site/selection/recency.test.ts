import { readSince } from '../../../src/site/selection/recency';
import { page, startSite } from '../../support/site';
import { crawl, linking, xml } from '../support';

const NOW = Date.UTC(2031, 2, 10, 12);
const HOUR = 3_600_000;
const ago = (hours) => new Date(Math.floor(Date.now() / 1000) * 1000 - hours * HOUR);

test.each([
	['24 hours', NOW - 24 * HOUR],
	['last week', NOW - 168 * HOUR],
	['2d ago', NOW - 48 * HOUR],
	['Yesterday', new Date(NOW - 24 * HOUR).setHours(0, 0, 0, 0)],
	['"2031-03-01T06:00:00.000+01:00"', Date.UTC(2031, 2, 1, 5)],
	['1 March 2031', Date.UTC(2031, 2, 1)],
	['', null],
])('"%s" is read as a moment', (typed, moment) => {
	expect(readSince(typed, NOW)).toBe(moment);
});

test.each([
	['01/02/2031', /either of two dates/],
	['soon', /is not a date/],
])('"%s" is refused', (typed, reason) => {
	expect(() => readSince(typed)).toThrow(reason);
});

const POSTS = { '/new': 2, '/newer': 1, '/old': 50, '/older': 500 };
const pages = {
	'/about': page('About'),
	...Object.fromEntries(Object.keys(POSTS).map((it) => [it, linking(it, '/about')])),
};
const entries = (write) =>
	Object.entries(POSTS)
		.map(([path, hours]) => write(path, ago(hours)))
		.join('');
const feed = () =>
	xml(
		`<rss><channel>${entries((path, date) => `<item><link>${path}</link><pubDate>${date.toUTCString()}</pubDate></item>`)}</channel></rss>`,
	);

test.each([
	[
		'a feed that the home page names',
		'<link rel="alternate" type="application/rss+xml" href="/news.rss">',
		{ '/news.rss': feed },
		'published',
	],
	['a feed in a usual place', '', { '/index.xml': feed }, 'published'],
	[
		'a sitemap',
		'<link rel="sitemap" href="/map.xml">',
		{
			'/map.xml': () =>
				xml(
					`<urlset>${entries((path, date) => `<url><loc>${path}</loc><lastmod>${date.toISOString()}</lastmod></url>`)}</urlset>`,
				),
		},
		'modified',
	],
])(
	'the dates of %s spare the requests for old pages, and fill the metadata',
	async (_, head, routes, field) => {
		const site = await startSite({
			'/': head + linking('Home', '/old', '/new'),
			...pages,
			...routes,
		});
		const { paths, pages: got, summary } = await crawl(site.url(), { modifiedSince: '24 hours' });
		expect(paths.sort()).toEqual(['/new', '/newer']);
		expect(Date.now() - Date.parse(got[0].metadata[field])).toBeLessThan(3 * HOUR);
		expect(['/old', '/older', '/about'].map(site.timesAsked)).toEqual([0, 0, 0]);
		expect(summary.skipped).toMatchObject({ too_old: { count: 2 }, undated: { count: 2 } });
	},
);

test("without either, each page's own date decides", async () => {
	const dated = (hours) =>
		`<meta property="article:published_time" content="${ago(hours).toISOString()}">${page(`After ${hours}`)}`;
	const site = await startSite({
		'/': linking('Home', '/a', '/b'),
		'/a': dated(100),
		'/b': dated(3),
	});
	expect((await crawl(site.url(), { modifiedSince: '1 day' })).paths).toEqual(['/b']);
});
