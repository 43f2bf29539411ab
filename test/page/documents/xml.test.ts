import { markdownOf, readFile } from '../../support/documents';

test('an RSS feed gives a section for each entry, and an open tag stays in its own', async () => {
	const feed = `<rss version="2.0"><channel><title>Garden &amp; shed</title><description>News</description>
		<item><title>Frost</title><link>https://garden.example/frost</link><pubDate>4 Mar 2031</pubDate>
			<description>Short</description><content:encoded><![CDATA[<p>Cover the <b>beans]]></content:encoded></item>
		<item><title>*Thaw*</title><description>&lt;p&gt;Dig.&lt;/p&gt;</description></item></channel></rss>`;
	expect((await markdownOf('a.rss', feed)).split('\n\n')).toEqual([
		'# Garden & shed',
		'News',
		'## [Frost](https://garden.example/frost)',
		'4 Mar 2031',
		'Cover the **beans**',
		'## \\*Thaw\\*',
		'Dig.',
	]);
});

test('an Atom feed says which of its texts are HTML', async () => {
	const feed = `<feed xmlns="http://www.w3.org/2005/Atom"><title>Log</title>
		<entry><title>A</title><link rel="edit" href="https://a.example/edit"/><link href="https://a.example/a"/><summary>Use &lt;b&gt;</summary></entry>
		<entry><title>B</title><content type="xhtml"><div><p>Use <b>this</b></p></div></content></entry></feed>`;
	expect(await markdownOf('a.atom', feed)).toBe(
		'# Log\n\n## [A](https://a.example/a)\n\nUse \\<b>\n\n## B\n\nUse **this**',
	);
});

test('other XML is an outline, with its records as a table', async () => {
	const xml = `<?xml version="1.0" encoding="ISO-8859-1"?><shop open="yes"><name>Café</name>
		<stock><tool id="1"><name>Rake</name><price currency="EUR">9</price></tool><tool id="2"><name>Hoe</name></tool></stock></shop>`;
	expect((await markdownOf('a.xml', Buffer.from(xml, 'latin1'))).split('\n\n')).toEqual([
		'# shop',
		'open: yes',
		'- name: Café',
		'## stock',
		'tool:',
		'| id | name | price |\n| --- | --- | --- |\n| 1 | Rake | 9 (currency: EUR) |\n| 2 | Hoe |  |',
	]);
});

test('entities are not expanded, and deep nesting loses no text', async () => {
	const entities = '<!DOCTYPE a [<!ENTITY x "long text">]><a>&x;</a>';
	expect(await markdownOf('a.xml', entities)).not.toContain('a: long text');
	expect(await markdownOf('a.xml', `${'<a>'.repeat(500)}word`)).toContain('word');
	expect((await readFile('a.xml', 'no tags')).error_message).toMatch(/XML file is damaged/);
});
