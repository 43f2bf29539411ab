import { expectMarkdown, markdown, open } from '../support/markdown';

const word = (level, marker, text) =>
	`<p style="mso-list:l0 level${level} lfo1"><![if !supportLists]><span style="mso-list:Ignore">${marker}<span>&nbsp;</span></span><![endif]>${text}</p>`;

test.each([
	['inside the item', '<ul><li>a<ul><li>b</ul><li>c</ul>'],
	['after the item', '<ul><li>a</li><ul><li>b</ul><li>c</ul>'],
	['in an empty item', '<ul><li>a</li><li style="list-style:none"><ul><li>b</ul></li><li>c</ul>'],
	['with paragraphs', '<ul><li><p>a</p><ul><li><p>b</p></ul><li><p>c</p></ul>'],
	[
		'by Quill',
		'<ol><li data-list="bullet">a<li data-list="bullet" class="ql-indent-1">b<li data-list="bullet">c</ol>',
	],
	['by Word', word(1, '·', 'a') + word(2, 'o', 'b') + word(1, '·', 'c')],
	[
		'by Google Docs',
		'<ul class="lst-kix_x-0"><li>a</ul><ul class="lst-kix_x-1"><li>b</ul><ul class="lst-kix_x-0"><li>c</ul>',
	],
])('a sublist written %s is nested', (_, html) => {
	expect(markdown(html)).toBe('- a\n  - b\n- c');
});

test.each([
	['value and reversed', '<ol reversed><li>a<li value=7>b<li>c</ol>', '3. a\n7. b\n6. c'],
	['numbers from Word', word(1, '4.', 'a') + word(1, '5.', 'b'), '4. a\n5. b'],
	['a sublist that starts at 3', '<ul><li>a<ol start=3><li>b</ol></ul>', '- a\n\n  3. b'],
	['text after a sublist', '<ol><li>a<ul><li>b</ul>c<li>d</ol>', '1. a\n   - b\n\n   c\n2. d'],
	['empty wrappers', '<ol><li>a<li><ol><li>b</ol><li>c</ol>', '1. a\n   1. b\n3. c'],
	[
		'tasks',
		'<ul><li><input type=checkbox checked disabled> a<li><input type=checkbox> b</ul>',
		'- [x] a\n- [ ] b',
	],
	[
		'quotes in quotes',
		'<blockquote><p>a</p><blockquote>b</blockquote>c</blockquote>',
		'> a\n>\n> > b\n>\n> c',
	],
	['details', '<details><summary>Why?</summary>Because.</details>', 'Why?\n\nBecause.'],
	['an ARIA heading', '<div role="heading" aria-level="3">a</div><hr>b', '### a\n\n---\n\nb'],
])('lists and quotes: %s', expectMarkdown);

test('a selection of blocks keeps the numbers and stays nested', () => {
	const { page, writer } = open('<ol><li>a<li><p>b<p>c<ul><li>d</ul><li>e</ol>');
	const write = (texts) => writer.write(page.blocks.filter(({ text }) => texts.includes(text)));
	expect(write('ce')).toBe('2. c\n3. e');
	expect(write('ad')).toBe('1. a\n2. - d');
});

test.each([
	['levels stated on its items', '<ul><li aria-level=1>a<li aria-level=2>b</ul>', '- a\n  - b'],
	[
		'a list for each stated level',
		'<ul><li data-aria-level=1>a</ul><ul><li data-aria-level=2>b</ul>',
		'- a\n  - b',
	],
	[
		'levels both stated and nested',
		'<ul><li aria-level=1>a<ul><li aria-level=2>b<li aria-level=2>c</ul></ul>',
		'- a\n  - b\n  - c',
	],
	['typed bullets', '<ul><li>• a<li><span>•</span> b</ul>', '- a\n- b'],
	[
		'labelled tasks',
		'<ul><li class="task-list-item"><input type=checkbox id=a checked> a</ul>',
		'- [x] a',
	],
])('a list is written as shown with %s', expectMarkdown);
