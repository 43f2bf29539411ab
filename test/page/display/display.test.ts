import { markdown } from '../../support/markdown';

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
