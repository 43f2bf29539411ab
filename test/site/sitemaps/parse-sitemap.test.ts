import { parseSitemap } from '../../../src/site/sitemaps/parse-sitemap';

const pagesOf = async (xml, encoding = 'utf8') =>
	(
		await parseSitemap({ bytes: Buffer.from(xml, encoding), url: 'https://a.test/feeds/all.xml' })
	).pages.split('\n');

test('xml:base holds for the element that has it and all inside', async () => {
	const feed = `<feed xml:base="https://a.test/blog/">
		<entry xml:base="2024/"><link href="one"/></entry>
		<entry><link xml:base="/news/" href="two"/></entry>
		<entry><content xml:base="/other/">Text</content><link href="three"/></entry></feed>`;
	expect(await pagesOf(feed)).toEqual(
		['blog/2024/one', 'news/two', 'blog/three'].map((path) => `https://a.test/${path}`),
	);
	const rss = '<rss xml:base="/blog/"><channel><item><link>one</link></item></channel></rss>';
	expect(await pagesOf(rss)).toEqual(['https://a.test/blog/one']);
});

test("a feed's declared encoding holds, whatever the HTML in it declares", async () => {
	const feed = `<?xml version="1.0" encoding="ISO-8859-15"?><rss><channel><item><title>5 \xa4</title>
		<description><![CDATA[<meta charset="utf-8">]]></description><link>/k\xf6ln</link></item></channel></rss>`;
	expect(await pagesOf(feed, 'latin1')).toEqual(['https://a.test/k%C3%B6ln\t\t\t5 €']);
});
