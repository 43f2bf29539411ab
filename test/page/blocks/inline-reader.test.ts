import { expectMarkdown, expectWritten, markdown } from '../../support/markdown';

test.each([
	['<span class="author">Ann Lee</span><time>May 2</time>', 'Ann Lee May 2'],
	['<span class="a">2026</span><span class="a">1h 47m</span>', '2026 1h 47m'],
	['<span class="a">$</span><span class="b">19</span><span class="c">.99</span>', '$19.99'],
	['<span class="a">green</span><span class="b">house</span>', 'greenhouse'],
	['<div class="flex"><span>one</span><span>two</span></div>', 'one two'],
	['<span style="display:block">one</span><span>two</span><button>go</button>', 'one two go'],
	['green&shy;house<wbr>s', 'greenhouses'],
	['<h1><div>One</div><div>two<br>three</div></h1>', '# One two three'],
	[
		'<span class="flex"><span>$</span><span>19</span><span>.99</span><span>each</span></span>',
		'$19.99 each',
	],
	['<span style="display:inline-block">H</span><span style="display:inline-block">i</span>', 'Hi'],
	['<button>1</button><button>2</button>', '1 2'],
	['<p style="white-space:pre-line">a\nb\n\nc</p>', 'a  \nb\n\nc'],
	[
		'Now <span class="a-offscreen">$19.99</span><span aria-hidden="true">$19<sup>99</sup></span>',
		'Now $19.99',
	],
	['<span aria-hidden="true">★★☆</span> <span class="sr-only">2 of 3</span>', '2 of 3'],
	['<b>Size:</b><span class="value">large</span><p>\u200b</p>', '**Size:** large'],
	['a<br><br>b', 'a\n\nb'],
	['<select><option>S<option>M</select>', 'S / M'],
])('words stay apart, and whole: %s', expectWritten);

test.each([
	['an icon between them', 'Windproof<svg></svg>6/6', 'Windproof 6/6'],
	['an empty box between them', 'control<span class="br"></span>Meditation', 'control Meditation'],
	['a label and its value', '<div><span>Price</span><span>10</span></div>', 'Price 10'],
	['a brand in capitals', '<span class="a">ACME</span><span class="b">Boots</span>', 'ACME Boots'],
	['a credit', 'Frost<span class="credit">Archive</span>', 'Frost Archive'],
	['a name in two colours', 'Git<span class="accent">Hub</span>', 'GitHub'],
	['web components', '<x-card>one</x-card><x-card>two</x-card>', 'one two'],
	['touching styles', '<i> it</i><b></b><b>a</b><b>b</b>', '*it***ab**'],
	['an exponent in code', '<code>2<sup>8</sup></code>', '`2^8`'],
	['a price named as old', '<span class="old-price">€49</span> €35', '~~€49~~ €35'],
	['both prices in a box named as old', '<span class="old-price">€49 €35</span>', '€49 €35'],
	[
		'a struck price that is also spoken',
		'<del aria-hidden="true">$20</del> <span class="sr-only">Was $20.</span><ins>$10</ins>',
		'~~$20~~ $10',
	],
])('words and prices read right with %s', expectMarkdown);

test('a price does not run into the count beside it', () => {
	const html =
		'<div><span class="price">$200</span><span class="count">2<!-- --> bids</span></div>';
	expect(markdown(html)).toBe('$200 2 bids');
});
