import fc from 'fast-check';
import { textOf } from '../../src/page/text';
import { bodyOf, parseTree } from '../../src/page/tree';
import { ourOutline, standardOutline } from './outline';

test.each([
	['nothing at all', ''],
	['no html, head or body', '<meta charset=utf-8><title>A &amp; <b></title><h1>Hi'],
	['an element before <html>', '<div>a</div><html lang=en><body class=x><p>b'],
	['content after </html>', '<p>a</p></body></html><p>b'],
	['upper-case names and a repeated attribute', '<A HREF=/a Href=/b CLASS>x</A>'],
	['entities', '<p title="a&amp;b" id="?a&copy=1">&lt;&#x1F600;&nbsp;&copy 1 &#150;&bogus;'],
	['Windows line ends', '<pre>\r\na\r\nb\rc</pre>'],
	['omitted end tags', '<ul><li><p>a<li>b</ul><dl><dt>c<dd>d<dt>e</dl><p>f<p>g<h2>h</h3>i'],
	['a table without tbody or end tags', '<table><col><tr><td><span>a<td>b<tr><th>c</table>d'],
	['content between rows', '<table>a<tr><div>b</div><td>c</td>d</table>'],
	['a form around rows', '<table><form><tr><td><input></td></tr></form></table>'],
	['a link in a link', '<a href=1>a<a href=2>b</a>c'],
	['formatting across paragraphs', '<p><b>a<p>b</b>c<i>d<div>e</i>f</div>'],
	['a stray end tag', '<div><table><tr><td>a</div>b</table></p></br></span>c'],
	['self-closed HTML elements', '<div/>a<span/>b<br/>c'],
	['markup in scripts', '<script>a<b && "</p>&amp;"</script><style>a>b{}</style><textarea><b>&lt;'],
	['SVG and MathML', '<svg viewBox="0 1"><path/><title>a</title><a>b</a></svg><math><mi>x</math>c'],
	['an unclosed SVG', '<svg><g><p>a'],
	['options', '<select><option>a<option>b<optgroup><option>c</select>d'],
	['a template', '<p>a<template><p>b</template>c'],
	['CDATA', '<body><![CDATA[ <div>a</div><p>b]]>c<svg><![CDATA[<d>]]></svg>'],
	['comments', '<p>a<!-- b -->c<?d?><![endif]>e'],
	['a tag cut off by the end of the file', '<p>a<a href="/b'],
	['an end tag cut off by the end of the file', '<p>a</p '],
])('the tree is the standard one for %s', (_, html) => {
	expect(ourOutline(html)).toBe(standardOutline(html));
});

test('the tree is the standard one for any soup of tags', () => {
	const names =
		'div p span a b i font ul li dl dd dt h1 h2 pre button table tr td th tbody caption';
	const tags = `${names} br img hr section blockquote`.split(' ');
	const token = fc.constantFrom('x', ' ', ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]));
	const soup = fc.array(token, { maxLength: 24, size: 'max' }).map((tokens) => tokens.join(''));
	// We put a space where the standard ignores a cell, and reopen more than three equal elements.
	const loose = (outline) => outline.replace(/ /g, '').replace(/""/g, '');
	const comparable = (html) =>
		![/<a>/g, /<b>/g, /<i>/g, /<font>/g].some((tag) => html.match(tag)?.length > 3) &&
		!/(?:^|<\/table>)(?:(?!<table>).)*<(?:t[rdh]|tbody|caption)>/.test(html);
	fc.assert(
		fc.property(fc.constantFrom('', '<table>', '<table><td>'), soup, (start, rest) => {
			const html = start + rest;
			fc.pre(comparable(html));
			expect(loose(ourOutline(html))).toBe(loose(standardOutline(html)));
		}),
		{ seed: Number(process.env.SEED ?? 3), numRuns: Number(process.env.RUNS ?? 3000) },
	);
});

test('cells without a table keep their words apart', () => {
	expect(textOf(parseTree('<tr><td>Basil</td><td>18</td></tr>'))).toBe('Basil 18');
});

test('a tracking pixel in the head does not push the rest of the head into the body', () => {
	const tree = parseTree('<head><noscript><img src=p></noscript><title>T</title></head><p>a');
	expect(bodyOf(tree).children.map(({ name }) => name)).toEqual(['p']);
});

test.each([
	'<div>',
	'<b>',
	'<ul><li>',
	'<table><tr><td>',
	'<svg><foreignObject>',
	'<form><div></form>',
	'<b><div></b>',
	'<a><table><td>',
])('thousands of unclosed %s stay shallow enough to recurse over', (unit) => {
	const depth = (node) =>
		1 + (node.children ?? []).reduce((most, c) => Math.max(most, depth(c)), 0);
	expect(depth(parseTree(`${unit}x`.repeat(3000)))).toBeLessThan(1100);
});

test('end tags past the depth limit do not close the elements around', () => {
	const html = `<div id=a>${'<div>'.repeat(2000)}x${'</div>'.repeat(2000)}<p>in</p></div><p>out`;
	expect(bodyOf(parseTree(html)).children.map(textOf)).toEqual(['x in', 'out']);
});
