import { findLinks } from '../../../src/page/links/links';
import { fieldsOf, open } from '../../support/markdown';

const anchors = (...hrefs) => hrefs.map((href) => `<a href="${href}">x</a> `).join('');
const sorted = (html, url) => {
	const { internal, external } = fieldsOf(html, {}, url).links;
	return [internal, external].map((links) => links.map(({ href }) => href));
};

test('only web pages under the same registrable domain are internal', () => {
	const internal = ['http://example.co.uk/', 'https://shop.example.co.uk:8443/'];
	const external = [
		'https://notexample.co.uk/',
		'https://example.co.uk@other.co.uk/',
		'ftp://example.co.uk/',
		'mailto:a@example.co.uk',
	];
	expect(sorted(anchors(...internal, ...external), 'https://www.example.co.uk/')).toEqual([
		internal,
		external,
	]);
});

test.each([
	['https://a.github.io/', 'https://b.github.io/'],
	['http://127.0.0.1:81/', 'http://127.0.0.2:81/'],
	['http://intranet/', 'http://wiki/'],
])('%s and %s are two sites', (own, other) => {
	expect(sorted(anchors('/', other), own)).toEqual([[own], [other]]);
});

test('each address comes once, without its fragment, and scripts never', () => {
	const html = anchors('/a#1', '/a#2', '#top', '', 'javascript:go()', 'data:,x', 'http://[');
	expect(sorted(html, 'https://example.com/')).toEqual([['https://example.com/a'], []]);
});

test('with no URL known, relative addresses stay as written', () => {
	const html = anchors('../a b', 'https://example.com', '\x01javascript:go()');
	expect(sorted(html, null)).toEqual([['../a b'], ['https://example.com/']]);
	expect(fieldsOf(html, {}, null).raw_markdown).toBe('[x](../a%20b) [x](https://example.com/) x');
});

test('with no URL known, <base> says which site the page is on', () => {
	expect(sorted(`<base href="https://example.com/v2/">${anchors('a')}`, null)[0]).toEqual([
		'https://example.com/v2/a',
	]);
});

test('links in hidden menus and image maps count, with the best text there is', () => {
	const { page } = open(`<ul hidden><li><a href="/a"><img alt="Logo"></a></ul>
		<a href="/b" rel="nofollow"></a><a href="/b">B</a><map><area href="/c" alt="C" rel="ugc nofollow"></map>
		<template><a href="/{{id}}">T</a></template>`);
	expect(findLinks(page).map(({ text, nofollow }) => [text, nofollow])).toEqual([
		['Logo', false],
		['B', false],
		['C', true],
	]);
});
