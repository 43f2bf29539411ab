import { run } from '../run';

const HTML = `<main id="m"><section class="s"><h2>A</h2><p class="x">1</p><p>2 <b>two
	words</b></p><span>3</span><p class="x" data-k="a/b">4</p></section><aside>after</aside>
	<table><tr><td>r1</td></tr><tr><td>r2</td></tr></table>
	<template><p>unused</p></template></main>`;

function find(selector, baseSelector = 'section', selectorLanguage = 'css') {
	const schema = { baseSelector, fields: [{ name: 'all', type: 'list', selector }] };
	return run(HTML, { method: 'schema', schema, selectorLanguage }).data[0].all.join('|');
}

test.each([
	['main .s > .x', '1|4'],
	[':scope > h2 ~ .x', '1|4'],
	['> h2 + p', '1'],
	[':scope + aside', 'after'],
	['~ table td', 'r1|r2'],
	['p:nth-of-type(2n+1)', '1|4'],
	['p:nth-last-child(1)', '4'],
	[':nth-child(2 of .x)', '4'],
	['p:first-of-type, span:only-of-type', '1|3'],
	['p:has(+ span)', '2 two words'],
	['p:has(~ span)', '1|2 two words'],
	['p:not(:has(b), [data-k])', '1'],
	[':is(h2, span)', 'A|3'],
	['p:-soup-contains("1", \'4\')', '1|4'],
	['p:-soup-contains("two words")', '2 two words'],
	[':-soup-contains-own(two)', 'two words'],
	['p:contains("4")', '4'],
	['P[DATA-K^="A/" i]', '4'],
])('the CSS selector %s finds %s', (selector, expected) => expect(find(selector)).toBe(expected));

test('rows match with and without tbody, and templates only when named', () => {
	for (const rows of [
		'table > tr',
		'#m > table > tbody > tr',
		'.//table/tr',
		'.//table/tbody/tr',
	]) {
		expect(find(rows, 'main')).toBe('r1|r2');
	}
	expect(find('> tr:nth-child(2)', 'table')).toBe('r2');
	expect(find('p:last-child', 'main')).toBe('4');
	expect(find('template p', 'main')).toBe('unused');
});

test.each([
	['.//p[contains(text(), "2")]', '2 two words'],
	['./p[last()]', '4'],
	['p[position() > 1][1]', '2 two words'],
	['(//p)[2]/b', 'two words'],
	['//span | //h2', 'A|3'],
	['p[@data-k="a/b"]', '4'],
	['p > b', 'two words'],
	['p[not(@class)] b', 'two words'],
	['@data-k', 'a/b'],
	['./p/text()', '1|2|4'],
	['following-sibling::*[1]', 'after'],
	['./span/preceding-sibling::p[1]', '2 two words'],
	['./span/preceding::*[self::h2 or self::b]', 'A|two words'],
	['./span/following::td[2]', 'r2'],
	['.//b/ancestor::*[@id]/@id', 'm'],
	['../aside', 'after'],
	['/html/body/main/aside', 'after'],
	['./p[. = 4 or . < 2]', '1|4'],
	['./*[contains(concat(" ", normalize-space(@class), " "), " x ")]', '1|4'],
	['count(./p) * 2 - -1', '7'],
	['substring-after(translate(.//@data-k, "ab", "AB"), "/")', 'B'],
	['normalize-space(//b)', 'two words'],
	['id("m")/aside', 'after'],
])('the XPath %s finds %s', (selector, expected) => {
	expect(find(selector, '//section', 'xpath')).toBe(expected);
});
