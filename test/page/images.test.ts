import { expectMarkdown, expectWritten } from '../support/markdown';

test.each([
	'<img alt="A" src="/blank.gif" data-lazy-src="/a.jpg">',
	'<img alt="A" srcset="/s.jpg 300w, /a.jpg 900w,/m.jpg 600w">',
	'<img alt="A" src="data:," data-srcset="/s.jpg, /a.jpg 2x">',
	'<picture><source srcset="/a.jpg"><img alt="A"></picture>',
	'<img alt="A" data-src="/a.jpg"> <noscript><img alt="A" src="/a.jpg"></noscript>',
	'<noscript><img alt="A" src="/a.jpg"></noscript><img alt="A" src="data:," data-src="/a.jpg">',
	'<noscript><img alt="A" src="/a.jpg"></noscript><img alt="A" src="data:,">',
	'<span><img alt="A" src="data:,"></span><noscript><img alt="A" src="/a.jpg"></noscript>',
	'<img alt="A" src="/a.jpg"><img alt="A" src="/a.jpg"><img src="/p" width="1" height="1">',
	'<img alt="A" src="/a.jpg" data-url="/article" data-pin-url="/article">',
])('the real image is written once: %s', (html) => {
	expectWritten(`<p>${html}</p>`, '![A](https://example.com/a.jpg)');
});

test('an address in srcset may hold commas', () => {
	expectWritten(
		'<img srcset="/w_1,h_1/a 1x, /w_2,h_2/a 2x">',
		'![](https://example.com/w_2,h_2/a)',
	);
});

test('an emoji image is its character', () => {
	expectWritten('Hi <img class="emoji" alt="🙂" src="/e.png">', 'Hi 🙂');
});

test.each([
	[
		'a width to fill in',
		'<img data-src="/p_{width}x.jpg" data-widths="[180, 360]" alt="P">',
		'![P](https://example.com/p_360x.jpg)',
	],
	[
		'a spinner',
		'<img src="/loader.gif" data-url="/p.jpg" alt="P">',
		'![P](https://example.com/p.jpg)',
	],
	[
		'a fallback after its wrapper',
		'<picture><img data-src="/p.jpg" alt="P"></picture><noscript><img src="/big.jpg" alt="P"></noscript>',
		'![P](https://example.com/p.jpg)',
	],
])('a lazy image is written once with %s', expectMarkdown);
