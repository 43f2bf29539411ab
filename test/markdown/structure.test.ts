import { markdown, open } from './convert';

const expectMarkdown = (_, html, expected) => expect(markdown(html)).toBe(expected);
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

const rows = (...lines) =>
	lines
		.flatMap((line, place) => (place ? [line] : [line, line.map(() => '---')]))
		.map((line) => `| ${line.join(' | ')} |`)
		.join('\n');

test.each([
	[
		'stacked headers are joined',
		'<table><tr><th rowspan=2>Crop<th colspan=2>Yield<tr><th>May<th>June<tr><td>Kale<td colspan=2>9</table>',
		rows(['Crop', 'Yield / May', 'Yield / June'], ['Kale', '9', '9']),
	],
	[
		'a title row is said once',
		'<table><tr><th>a<th>b<tr><th colspan=100>Herbs<tr><td>1<td>2</table>',
		rows(['a', 'b'], ['Herbs', ''], ['1', '2']),
	],
	[
		'the footer comes last and ragged rows lose nothing',
		'<table><tfoot><tr><td>sum</tfoot><thead><tr><td>a<td>b</thead><tr><td>1<td>2<td>3</table>',
		rows(['a', 'b', ''], ['1', '2', '3'], ['sum', '', '']),
	],
	[
		'an empty corner and icons with hidden names',
		'<table><tr><td><th>Pro<tr><th>SSO<td><svg></svg><span class="sr-only">Yes</span></table>',
		rows(['', 'Pro'], ['SSO', 'Yes']),
	],
	[
		'a bold first row is the header',
		'<table><tr><td><p><b>a</b><td><b>b</b><tr><td>1<td>2</table>',
		rows(['a', 'b'], ['1', '2']),
	],
	[
		'code and tables in cells stay in their row',
		'<table><tr><th>a<th>b<tr><td><pre>x |\ny</pre><td><table><tr><td>1<td>2</table></table>',
		rows(['a', 'b'], ['`x \\|`<br>`y`', '1 2']),
	],
	[
		'list items in a cell keep their markers',
		'<table><tr><th>a<th>b<tr><td><ol><li>x<li>y</ol><td><ul><li><p>z</ul></table>',
		rows(['a', 'b'], ['1. x<br>2. y', '- z']),
	],
	[
		'empty spacer columns go',
		'<table><tr><td>a<td>&nbsp;<td>1<tr><td>b<td><td>2</table>',
		rows(['', ''], ['a', '1'], ['b', '2']),
	],
	[
		'ARIA roles make one',
		'<div role=table><div role=rowgroup><div role=row><span role=columnheader>a</span><span role=columnheader>b</span></div></div><div role=row><div role=cell>1</div><div role=cell>2</div></div></div>',
		rows(['a', 'b'], ['1', '2']),
	],
	[
		'ARIA roles with text between the rows do not',
		'<div role=table>a<div role=row><p role=columnheader>b<p role=columnheader>c</div></div>',
		'a\n\nb\n\nc',
	],
	[
		'icons say what they mean',
		'<table><tr><th>a<th>b<tr><td><i class="fa fa-check"></i><td><svg><title>No</title></svg></table>',
		rows(['a', 'b'], ['✓', 'No']),
	],
	['one cell is layout', '<table><tr><td><p>a<p>b</table>', 'a\n\nb'],
	[
		'a presentation role is layout',
		'<table role=presentation><tr><td>a<td>b<tr><td>c<td>d</table>',
		'a\n\nb\n\nc\n\nd',
	],
	[
		'headings in cells are layout',
		'<table><tr><td>a<td><h2>b</h2><tr><td>c<td>d</table>',
		'a\n\n## b\n\nc\n\nd',
	],
])('tables: %s', expectMarkdown);

test.each([
	[
		'Docusaurus',
		'<ul role=tablist><li role=tab>npm<li role=tab>yarn</ul><div><div role=tabpanel>a</div><div role=tabpanel hidden>b</div></div>',
	],
	[
		'MkDocs Material',
		'<input type=radio><div class="tabbed-labels"><label>npm</label><label>yarn</label></div><div class="tabbed-content"><div class="tabbed-block">a</div><div class="tabbed-block">b</div></div>',
	],
	[
		'Bootstrap',
		'<nav><ul class="nav nav-tabs"><li><a href="#a">npm</a><li><a href="#b">yarn</a></ul></nav><div class="tab-pane" id=a>a</div><div class="tab-pane" id=b style="display:none">b</div>',
	],
	[
		'VitePress',
		'<div class="vp-code-group"><div class="tabs"><input type=radio><label>npm</label><input type=radio><label>yarn</label></div><div class="blocks"><div>a</div><div>b</div></div></div>',
	],
	[
		'ids alone',
		'<div><button role=tab aria-controls=a>npm</button><button role=tab aria-controls=b>yarn</button></div><div id=a>a</div><div id=b hidden>b</div>',
	],
])('each tab of %s comes right before its panel', (_, html) => {
	expect(markdown(html)).toBe('**npm**\n\na\n\n**yarn**\n\nb');
});

test.each([
	[
		'Pandoc',
		'<p>Claim<a href="#fn1" class="footnote-ref" id="fnref1"><sup>1</sup></a></p><ol><li id="fn1"><p>The note.<a href="#fnref1" class="footnote-back">↩︎</a></ol>',
	],
	[
		'GitHub',
		'<p>Claim<sup><a href="#user-content-fn-1" id="r">1</a></sup></p><ol><li id="user-content-fn-1"><p>The note. <a href="#r">↩</a></ol>',
	],
	[
		'MediaWiki',
		'<p>Claim<sup id="cite_ref-1"><a href="#cite_note-1">[1]</a></sup></p><ol><li id="cite_note-1"><span class="mw-cite-backlink"><a href="#cite_ref-1">^</a></span> The note.</ol>',
	],
	[
		'Sphinx',
		'<p>Claim<a class="footnote-reference" href="#f" id="r"><span>[</span>1<span>]</span></a></p><aside id="f"><span class="label">[<a href="#r">1</a>]</span><p>The note.</aside>',
	],
	[
		'Word',
		'<p>Claim<a href="#_ftn1" name="_ftnref1">[1]</a></p><div><p><a href="#_ftnref1" name="_ftn1">[1]</a> The note.</div>',
	],
])('a footnote from %s is a GFM footnote', (_, html) => {
	expect(markdown(html)).toBe('Claim[^1]\n\n[^1]: The note.');
});

test.each([
	['a hidden paragraph', '<p hidden>x</p><p style="color:red; DISPLAY: none">x</p>'],
	['text for screen readers beside visible text', '<span class="sr-only">x</span>'],
	['an icon font', '<i class="material-icons">home</i>'],
	['a request to turn scripts on', '<noscript><p>Turn on JavaScript</p></noscript>'],
	['fallbacks of players', '<video>x</video><iframe>x</iframe><canvas>x</canvas>'],
	['a streamed placeholder', '<!--$?--><template id="B:0"></template><p>Loading</p><!--/$-->'],
	['a long hidden dialog', `<div class="modal" hidden>${'x '.repeat(500)}</div>`],
	['a frame left open in <noscript>', '<noscript><iframe src="/t"></noscript>'],
])('%s is left out', (_, html) => {
	expect(markdown(`<body>${html}shown`)).toBe('shown');
});

test.each([
	['an accordion', '<h3><button aria-expanded="false">Q</button></h3><div hidden>kept</div>'],
	[
		'a panel far from its button',
		'<button aria-controls="p">Q</button><p>a</p><div id="p" hidden>kept</div>',
	],
	['a collapsed answer', '<div class="faq-answer" style="display:none">kept</div>'],
	['content to be found by search', '<div hidden="until-found">kept</div>'],
	['a page hidden until it has loaded', '<div style="visibility:hidden"><main>kept</main></div>'],
	['a long hidden section', `<div hidden>${'kept '.repeat(200)}</div>`],
	['a thread in <noscript>', `<body><noscript><p>${'kept '.repeat(200)}</p></noscript>`],
	[
		'a declared shadow tree',
		'<x-card><template shadowrootmode="open"><p>kept</p></template></x-card>',
	],
	['text after an XHTML script', '<script src="a.js"/><p>kept</p>'],
	['text in a diagram', '<svg><text>kept</text></svg>'],
])('%s is kept', (_, html) => {
	expect(markdown(html)).toContain('kept');
});

test('streamed parts are read where their script would put them', () => {
	const slot = (id) => `<!--$?--><template id="B:${id}"></template>Loading<!--/$-->`;
	const parts = `<div hidden id="S:1"><p>c</p>${slot(0)}</div><div hidden id="S:0"><p>b</p>${slot(1)}</div>`;
	expect(markdown(`<p>a</p>${slot(0)}<p>d</p>${parts}`)).toBe('a\n\nb\n\nc\n\nd');
});
