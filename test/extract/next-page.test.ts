import { run } from './run';

const next = (html, nextPageSelector?) =>
	run(html, { method: 'tables', followNextPage: true, nextPageSelector }).next;
const SECOND = 'https://shop.test/teas/?p=2';

test.each([
	['<link rel="next" href="?p=2">', undefined],
	['<a href="?p=9">Next steps</a><a href="?p=2">Next »</a>', undefined],
	['<a href="?p=2" aria-label="Next page">›</a>', undefined],
	['<li class="on"><a href="?p=2">2</a></li>', '.on'],
	['<a href="?p=2"><i class="arrow"></i></a>', '.arrow'],
	['<a href="?p=2">More</a>', '//a[.="More"]/@href'],
])('%s leads on, with the selector %s', (html, selector) => {
	expect(next(html, selector)).toBe(SECOND);
});

test.each([
	'<a rel="next" href="#">Next</a>',
	'<a rel="next" href="javascript:more()">Next</a>',
	'<li class="page disabled"><a href="?p=2">Next</a></li>',
	'<a href="https://advert.test/">Next</a>',
])('%s ends the list', (html) => expect(next(html)).toBeNull());

test.each([
	'<a href="?p=2">Next 20 results</a>',
	'<a href="?p=2">« Older Entries</a>',
	'<ul class="pagination"><li class="next"><a href="?p=2">»</a><li><a href="?p=9">»</a></ul>',
	'<div class="pager"><b>1</b> <a href="?p=2">2</a> <a href="?p=3">3</a></div>',
	'<ul class="pager"><li class="active"><a href="?p=1">1</a><li><a href="?p=2">2</a></ul>',
	'<a href="/story">Next</a><nav aria-label="Pagination"><a href="?p=2">Next</a></nav>',
])('a pager needs no selector: %s', (html) => {
	expect(next(html)).toBe(SECOND);
});

test('the last of the numbered pages has no next', () => {
	expect(next('<p class="pager"><a href="?p=1">1</a> <a href="?p=2">2</a> <b>3</b>')).toBeNull();
});

test.each([
	'<div>1 <a href="?p=2">2</a> <a href="?p=3">3</a></div>',
	'<p><a href="?p=1">1</a> | <a href="?p=2">2</a> | <a href="?p=3">3</a></p>',
	'<ul><li><span>1</span><li><a href="?p=2"><b>2</b></a></ul>',
	'<a href="/about">Show more</a><a href="?p=2">Load more</a>',
	'<a href="?p=2">Weitere Produkte laden</a>',
])('bare numbers and "Load more" lead on: %s', (html) => expect(next(html)).toBe(SECOND));

test('in a row with no mark, the address tells which page this is', () => {
	const html = [1, 2, 3].map((n) => `<a href="?p=${n}&s=a">${n}</a>`).join(' ');
	const from = (n) =>
		run(html, { method: 'tables', followNextPage: true }, `https://shop.test/?p=${n}`).next;
	expect([from(2), from(3)]).toEqual(['https://shop.test/?p=3&s=a', null]);
});

test.each([
	'<p><b>38</b> <a href="/shoe-39">39</a> <a href="/shoe-40">40</a></p>',
	'<p><b>1</b> <a href="?rating=2">2</a> <a href="?rating=3">3</a></p>',
	'<p>1 <a href="#note-2">2</a></p>',
])('other rows of numbers are no pager: %s', (html) => expect(next(html)).toBeNull());
