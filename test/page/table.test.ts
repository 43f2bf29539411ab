import { expectMarkdown, markdown } from '../support/markdown';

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
		'names beside blocks and no header',
		'<table><tr><td>Install<td><pre>npm i</pre><tr><td>Needs<td><ul><li>a<li>b</ul></table>',
		'|  |  |\n| --- | --- |\n| Install | `npm i` |\n| Needs | - a<br>- b |',
	],
	[
		'a menu beside blocks',
		'<table><tr><td><a href="/">Home</a><td><pre>a</pre><tr><td>x<td>y</table>',
		'[Home](https://example.com/)\n\n```\na\n```\n\nx\n\ny',
	],
	[
		'a title above its header',
		'<table><tr><td colspan=2>Title<tr><th>A<th>B<tr><td>1<td>2</table>',
		'Title\n\n| A | B |\n| --- | --- |\n| 1 | 2 |',
	],
	[
		'an empty corner',
		'<table><tr><td><td>X<td>Y<tr><th>r<td>1<td>2</table>',
		'|  | X | Y |\n| --- | --- | --- |\n| r | 1 | 2 |',
	],
])('a table is understood with %s', expectMarkdown);

test('a listing in a cell keeps its indentation', () => {
	const html =
		'<table><tr><th>Case<th>Code<tr><td>Loop<td><pre>for a in b:\n    keep(a)</pre></table>';
	expect(markdown(html)).toContain('| Loop | `for a in b:`<br>`    keep(a)` |');
});
