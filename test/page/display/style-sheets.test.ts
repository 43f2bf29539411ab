import { markdown } from '../../support/markdown';

const BODY =
	'<div class="shop sold"><p id="old" class="k7 note">Sold out</p><p>Ships today</p></div>';
const styled = (css, body = BODY) => markdown(`<style>${css}</style>${body}`);

test.each([
	'.k7{display:none}',
	'#old { color: red; visibility : hidden }',
	'h1, p.k7.note{display:none!important}',
	'.sold > .k7{display:none}',
	'body .shop .k7{display:none}',
	'/* } */ a{color:red} @media print{a{display:none}} .k7{display:none}',
	'@media screen and (min-width: 48em){.k7{display:none}}',
	'.k7{display:none} @media (max-width:600px){.k7{display:block}}',
	'.note{display:block} .k7{display:none}',
	'.k7{display:none} .sale .k7{display:block}',
])('%s hides its element', (css) => {
	expect(styled(css)).toBe('Ships today');
});

test.each([
	'@media print{.k7{display:none}}',
	'@media (max-width:600px){.k7{display:none}}',
	'@media (prefers-color-scheme:dark){.k7{display:none}}',
	'@supports (x:y){.k7{display:none}}',
	'.k7{display:none} @media (min-width:800px){.k7{display:block}}',
	'.k7{display:none} .sold .k7{display:block}',
	'.k7{display:none} .k7.active{display:block}',
	'.k7{display:none} input:checked ~ .k7{display:block}',
	'.k7::before{display:none}',
	'.k7:empty{display:none}',
	'.k7 a{display:none}',
	'body > .k7{display:none}',
	'/* .k7{display:none} */',
	'.k7{display:none',
])('%s leaves it shown', (css) => {
	expect(styled(css)).toBe('Sold out\n\nShips today');
});

test('a rule that hides passage after passage waits for a script', () => {
	const passage = `<div><p class="x">${'A long paragraph. '.repeat(9)}</p></div>`;
	expect(styled('.x{display:none}', passage.repeat(3)).match(/^A long/gm)).toHaveLength(3);
});

test.each([
	['an answer', '<div>Is it heavy?</div><div class="x">kept</div>'],
	[
		'an accordion',
		'<button>Care</button><div class="x">kept</div><button>Size</button><div class="x">b</div>',
	],
	[
		'a tab',
		'<div><button>A</button><button>B</button></div><div class="p">a</div><div class="p x">kept</div>',
	],
	['a part that a link opens', '<a href="#t">Terms</a><p>a</p><div id="t" class="x">kept</div>'],
])('%s stays, whatever its names', (_, html) => {
	expect(styled('.x{display:none}', html)).toContain('kept');
});

test('a notice after a button does not pass for an accordion', () => {
	const html = '<div><h2>Lamp</h2><button>Buy</button><div class="x">Sold out</div></div>';
	expect(styled('.x{display:none}', html)).not.toContain('Sold out');
});
