import { SettingError } from '../../src/errors';
import { checkMarkdownOptions } from '../../src/page/page';
import { fieldsOf, markdown, open } from '../support/markdown';

const page = `<nav><a href="/">Home</a></nav><main><h1>Kale</h1>
	<p>Sow <a href="/may">in <b>May</b></a>.<span class="ad"> Buy now!</span></p>
	<p><a href="/big"><img src="k.jpg" alt="Leaf"></a> See <a href="/may">May</a></p></main>`;

describe('selectors', () => {
	test('include selectors narrow the Markdown, in page order and once, but not the links', () => {
		const fields = fieldsOf(page, { includeSelectors: 'main > p:first-of-type, b\nh1' });
		expect(fields.raw_markdown).toBe(
			'# Kale\n\nSow [in **May**](https://example.com/may). Buy now!',
		);
		expect(fields.links.internal[0]).toEqual({ href: 'https://example.com/', text: 'Home' });
	});

	test('exclude selectors win over include selectors, and reach into sentences, code and tables', () => {
		const html = `<div class=x><p>gone</div><p>a<i class=x>b</i><pre>c<i class=x>d</i></pre>
			<table><tr><th>e<th>f<tr class=x><td>g<td>h</table>`;
		expect(markdown(html, { includeSelectors: 'p, pre, table', excludeSelectors: '.x' })).toBe(
			'a\n\n```\nc\n```\n\n| e | f |\n| --- | --- |',
		);
	});

	test('a hidden element is read when a selector asks for it', () => {
		expect(markdown('<p>a<p hidden id=b>b', { includeSelectors: '#b' })).toBe('b');
	});

	test('selected list items keep their numbers', () => {
		expect(
			markdown('<ol start=3><li>a<li class=x>b<li class=x>c</ol>', { includeSelectors: '.x' }),
		).toBe('4. b\n5. c');
	});

	test('an include selector that matches nothing gives a warning that names it', () => {
		const { page: read } = open(page, { includeSelectors: 'h1\n.missing' });
		expect(read.warnings).toEqual(['Include Selectors: ".missing" matches nothing on this page.']);
	});

	test('a bad selector is an error of its setting, before any page is read', () => {
		const check = () => checkMarkdownOptions({ includeSelectors: [], excludeSelectors: ['div['] });
		expect(check).toThrow(SettingError);
		expect(check).toThrow(/^Exclude Selectors: /);
	});
});

test('links can be left out of the Markdown, keeping their text', () => {
	expect(markdown(page, { ignoreLinks: true })).toBe(
		'Home\n\n# Kale\n\nSow in **May**. Buy now!\n\n![Leaf](https://example.com/docs/k.jpg) See May',
	);
});

test('images can be left out, with the links and spaces that only they needed', () => {
	expect(markdown(page, { ignoreImages: true })).toMatch(/now!\n\nSee \[May\]/);
	expect(markdown('<ul><li><img src=a></ul><h2><img src=a></h2>', { ignoreImages: true })).toBe('');
});

test('citations number each address once', () => {
	const fields = fieldsOf(page, { citations: true, ignoreImages: true });
	expect(fields.markdown_with_citations).toBe(
		'Home⟨1⟩\n\n# Kale\n\nSow in **May**⟨2⟩. Buy now!\n\nSee May⟨2⟩',
	);
	expect(fields.references_markdown).toBe(
		'## References\n\n⟨1⟩ https://example.com/: Home  \n⟨2⟩ https://example.com/may: in May',
	);
});

test('only the fields asked for are there', () => {
	expect(Object.keys(fieldsOf(page))).toEqual(['raw_markdown', 'fit_markdown', 'links']);
	const fields = fieldsOf(page, { omitFields: 'raw_markdown, links', extraFields: 'html' });
	expect(fields).toEqual({ fit_markdown: expect.stringContaining('# Kale'), html: page });
});

test('media lists real, absolute addresses once', () => {
	const html = `<figure><img data-src="a.jpg" alt="A" width="60"><figcaption>Bed</figcaption></figure>
		<img src="a.jpg"><img src="p.gif" width=1 height=1><video><source src="/v.mp4"></video>
		<iframe src="//player.example.net/1" allowfullscreen></iframe><iframe src="/ad"></iframe><audio src="/s.mp3"></audio>`;
	const { images, videos, audios } = fieldsOf(html, { extraFields: 'media' }).media;
	expect(images).toEqual([
		{ src: 'https://example.com/docs/a.jpg', alt: 'A', desc: 'Bed', width: 60, height: null },
	]);
	expect([...videos, ...audios].map(({ src }) => src)).toEqual([
		'https://example.com/v.mp4',
		'https://player.example.net/1',
		'https://example.com/s.mp3',
	]);
});

test('tables lists data tables with their spans filled in', () => {
	const html = `<table><tr><td><table><caption>Trays</caption><tr><th>House<th>Crop
		<tr><th rowspan=2>East<td>Chard<tr><td>Kale</table></table>`;
	expect(fieldsOf(html, { extraFields: 'tables' }).tables).toEqual([
		{
			caption: 'Trays',
			headers: ['House', 'Crop'],
			rows: [
				['East', 'Chard'],
				['East', 'Kale'],
			],
		},
	]);
});
