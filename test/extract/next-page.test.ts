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
