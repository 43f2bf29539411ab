import { gzipSync } from 'node:zlib';
import { page, startSite } from '../../support/site';
import { crawl, linking, pathOf, sitemap, text, xml } from '../support';

const anyPage = ({ url }) => (url.endsWith('.xml') ? 404 : linking(url, '/docs/linked'));
const gzipped = (body) => ({
	headers: { 'content-type': 'application/gzip' },
	body: gzipSync(body),
});

test("robots.txt's sitemaps are read through an index, gzip and CDATA, and scope-checked", async () => {
	const other = await startSite();
	const site = await startSite({ '*': anyPage });
	Object.assign(site.routes, {
		'/robots.txt': text(`Sitemap: ${site.url('/index.xml')}`),
		'/index.xml': xml(
			`\ufeff<?xml version="1.0"?><sitemapindex>${['/a.xml.gz', '/b.txt', '/index.xml', other.url('/c.xml')].map((loc) => `<sitemap><loc>${loc}</loc></sitemap>`).join('')}</sitemapindex>`,
		),
		'/a.xml.gz': gzipped(`<s:urlset xmlns:s="s">
			<s:url><s:loc> <![CDATA[${site.url('/docs/a?x=1&y=2')}]]> </s:loc></s:url>
			<s:url><image:image><image:loc>/docs/picture</image:loc></image:image><s:loc>/docs/b?x=1&amp;y=2</s:loc></s:url>
			<s:url><s:loc>/blog/c</s:loc></s:url><s:url><s:loc>${other.url('/docs/d')}</s:loc></s:url></s:urlset>`),
		'/b.txt': text(`${site.url('/docs/e')}\r\n${site.url('/docs/linked')}\r\n`),
	});
	const { paths, pages, summary } = await crawl(site.url('/docs/'));
	expect(paths).toEqual([
		'/docs/',
		'/docs/linked',
		'/docs/a?x=1&y=2',
		'/docs/b?x=1&y=2',
		'/docs/e',
	]);
	expect(pages[2]).toMatchObject({ depth: 1, parent_url: site.url('/a.xml.gz') });
	expect(summary.warnings).toEqual([]);
	expect(other.requests).toEqual([]);
});

test('a sitemap is looked for in the folder and at the root, as the option says', async () => {
	const site = await startSite({
		'*': anyPage,
		'/sitemap.xml': sitemap('/docs/a'),
		'/docs/sitemap.xml': sitemap('/docs/b'),
	});
	const paths = async (discovery) =>
		(await crawl(site.url('/docs/'), { discovery })).paths.slice(1);
	expect(await paths('auto')).toEqual(['/docs/linked', '/docs/b', '/docs/a']);
	expect(await paths('links')).toEqual(['/docs/linked']);
	expect(await paths('sitemaps')).toEqual(['/docs/b', '/docs/a']);
});

test('a declared sitemap that is missing, damaged or a bomb costs only a warning', async () => {
	const site = await startSite({
		'/robots.txt': text(
			['/gone.xml', '/cut.xml.gz', '/bomb.xml.gz', '/page.xml', '/good.xml']
				.map((path) => `Sitemap: ${path}`)
				.join('\n'),
		),
		'/cut.xml.gz': { body: gzipSync(sitemap('/x').body).subarray(0, 20) },
		'/bomb.xml.gz': gzipped(Buffer.alloc(65 * 1024 * 1024)),
		'/page.xml': page('Not found'),
		'/good.xml': xml('<urlset><url><loc>/a</loc></url><url><loc>http://[</loc></url><url><lo'),
		'/': page('Home'),
		'/a': page('A'),
	});
	const { paths, summary } = await crawl(site.url());
	expect(paths).toEqual(['/', '/a']);
	expect(summary.warnings).toHaveLength(4);
});

test.each([
	['/maps/pages.xml', sitemap('/a', '/docs/b')],
	['/sitemap', { body: sitemap('/a', '/docs/b').body }],
	['/sitemap.xml.gz', gzipped(sitemap('/a', '/docs/b').body)],
	[
		'/blog/feed/',
		xml(
			'<rss><channel><link>/</link><item><atom:link href="/no"/><link>/a</link></item><item><guid>ORIGIN/docs/b</guid></item></channel></rss>',
		),
	],
	[
		'/atom',
		xml(
			'<feed><link href="/"/><entry><link rel="edit" href="/no"/><link href="/a"/></entry><entry><source><link href="/no"/></source><link rel="alternate" href="docs/b"/></entry></feed>',
		),
	],
	[
		'/rdf',
		xml(
			'<rdf:RDF><channel><link>/</link></channel><item><link>/a</link></item><item><link>/docs/b</link></item></rdf:RDF>',
		),
	],
	['/docs/llms.txt', text('# Tool\n\n- [A](/a): first\n- [B](b)\n- [Away](http://127.0.0.1:1/c)')],
])('from %s the pages that it lists are read', async (path, reply) => {
	const site = await startSite({ '*': anyPage });
	const body =
		typeof reply.body === 'string' ? reply.body.replace('ORIGIN', site.origin) : reply.body;
	site.routes[path] = { ...reply, body };
	const { paths, summary } = await crawl(site.url(path));
	expect(paths).toEqual(['/a', '/docs/b']);
	expect(summary).toMatchObject({ success: true, stop_reason: 'finished' });
	expect(site.timesAsked(path)).toBe(1);
});

test('links are followed from the pages of a sitemap when the option asks for it', async () => {
	const site = await startSite({ '*': anyPage, '/map.xml': sitemap('/a') });
	expect((await crawl(site.url('/map.xml'), { discovery: 'both' })).paths).toEqual([
		'/a',
		'/docs/linked',
	]);
});

test('XML that lists nothing is read as a document, and a sitemap with nothing in scope says so', async () => {
	const site = await startSite({
		'/data.xml': xml('<data/>'),
		'/map.xml': sitemap('http://127.0.0.1:1/a'),
	});
	expect((await crawl(site.url('/data.xml'))).pages).toMatchObject([{ success: true }]);
	expect((await crawl(site.url('/map.xml'))).summary.skipped.out_of_scope.count).toBe(1);
});

test('a folder without an index page is read from its sitemap', async () => {
	const site = await startSite({
		'/docs/': 403,
		'/docs/a': page('A'),
		'/sitemap.xml': sitemap('/docs/a'),
	});
	expect((await crawl(site.url('/docs/'))).pages).toMatchObject([{ status: 403 }, { title: 'A' }]);
});

test("a list of URLs takes a sitemap's word, and reads pages only to find more", async () => {
	const listed = Array.from({ length: 50 }, (_, at) => `/docs/${at}`);
	const site = await startSite({
		'*': anyPage,
		'/robots.txt': text('User-agent: *\nDisallow: /docs/closed'),
		'/docs/': page('Docs'),
		'/sitemap.xml': sitemap('/docs/closed', ...listed),
	});
	const some = await crawl(site.url('/docs/'), { output: 'urls', maxPages: 51 });
	expect(some.paths).toEqual(['/docs/', ...listed]);
	expect(site.pageRequests().map(({ path }) => path)).toEqual(['/docs/', '/docs/sitemap.xml']);
	const all = await crawl(site.url('/docs/'), { output: 'urls' });
	expect(all.paths).toEqual(['/docs/', ...listed, '/docs/linked']);
	expect(pathOf(all.pages.at(-1).parent_url)).toBe('/docs/0');
});
