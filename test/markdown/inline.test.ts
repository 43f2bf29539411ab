import { markdown } from './convert';

const expectMarkdown = (html, expected) => expect(markdown(html)).toBe(expected);

test.each([
	['<b>a</b><strong>b</strong> <b><b>c</b></b>', '**ab** **c**'],
	['a<i> b </i>c<b></b>', 'a *b* c'],
	['un<i>believ</i>able', 'un*believ*able'],
	['<b>a <i>b</i> c</b> <i><b>d</b></i>', '**a *b* c** ***d***'],
	['<b>a <i>(b)</i>, c</b>', '**a *(b)*, c**'],
	['<b>Note:</b>text', '**Note**:text'],
	['<b>Note:</b> “<i>text</i>”.', '**Note:** “*text*”.'],
	['これは<b>「重要」</b>です', 'これは「**重要**」です'],
	['<b>注意。</b>次に', '**注意**。次に'],
	['<b>a<br>b</b>', '**a**  \n**b**'],
	['<b><p>a</p><p>b</p></b>', '**a**\n\n**b**'],
	[
		'<b><a href="/a">a</a></b> <a href="/b">b <i>c</i></a>',
		'**[a](https://example.com/a)** [b *c*](https://example.com/b)',
	],
	['<b style="font-weight:normal"><p>a <span style="font-weight:700">b</span></p></b>', 'a **b**'],
	['<s>$9</s><ins>$5</ins>', '~~$9~~ $5'],
	['<span style="text-decoration:line-through">9</span> 5', '~~9~~ 5'],
	['H<sub>2</sub>O on the 1<sup>st</sup>, Acme<sup>®</sup>', 'H<sub>2</sub>O on the 1st, Acme®'],
	['<ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp></ruby>字', '漢(かん)字'],
	['<q>Yes</q>', '“Yes”'],
	['<h2><b>All bold</b></h2>', '## All bold'],
])('styles: %s', expectMarkdown);

test.each([
	'snake_case and _private, 2 * 3 * 4, a*b, ~5 to ~10',
	'C:\\Users\\me, a < b > c, AT&T, [1], [a] (b), #1, $5 or $10',
	'3.5 litres',
	'-5 degrees',
	'https://example.com/a_b_c?d=1&e=2',
])('text that is no markup gets no escapes: %s', (text) => {
	expectMarkdown(text.replace('<', '&lt;'), text);
});

test.each([
	['*a* and __init__', '\\*a\\* and \\_\\_init\\_\\_'],
	['See [a](javascript:b)', 'See [a\\](javascript:b)'],
	['1986. A year<br>- b<br>===', '1986\\. A year  \n\\- b  \n\\==='],
	['<span>1</span><span>. a</span>', '1\\. a'],
	['&amp;copy; &lt;img src=x>', '\\&copy; \\<img src=x>'],
	['[a]: b', '\\[a]: b'],
	['Wow!<a href="/a">a</a>', 'Wow\\![a](https://example.com/a)'],
	['See https://example.com/_a_/b', 'See <https://example.com/_a_/b>'],
	['<h2>C #</h2>', '## C \\#'],
])('text that would be markup is escaped: %s', expectMarkdown);

test.each([
	['<a href="/a b(1">x]</a>', '[x\\]](https://example.com/a%20b\\(1)'],
	['<a href="/Fig_(tree)">[1]</a>', '[[1]](https://example.com/Fig_(tree))'],
	['<a href=" JaVa&#9;Script:x">a</a> <a href="data:text/html,x">b</a> <a href="#">c</a>', 'a b c'],
	['<a href="/a"><svg></svg></a><a name="b">b</a>', 'b'],
	[
		'<a href="/a">One</a><a href="/b">two</a>',
		'[One](https://example.com/a) [two](https://example.com/b)',
	],
	[
		'<a href="/a"><p>New</p><h3>Pump</h3><p>Quiet</p></a>',
		'New\n\n### [Pump](https://example.com/a)\n\nQuiet',
	],
	['<h2><a href="#a">Title</a><a href="#a" class="hash-link">\u200b</a></h2>', '## Title'],
	[
		'<h2>Title</h2><a class="anchor-link" href="#a"><svg></svg><span class="sr-only">Section</span></a>',
		'## Title',
	],
	['<h2><a href="#a" aria-hidden="true">#</a> Title</h2>', '## Title'],
	['<h2>Title<span class="mw-editsection">[<a href="?edit">edit</a>]</span></h2>', '## Title'],
])('links: %s', expectMarkdown);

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
	expectMarkdown(`<p>${html}</p>`, '![A](https://example.com/a.jpg)');
});

test('an address in srcset may hold commas', () => {
	expectMarkdown(
		'<img srcset="/w_1,h_1/a 1x, /w_2,h_2/a 2x">',
		'![](https://example.com/w_2,h_2/a)',
	);
});

test('an emoji image is its character', () => {
	expectMarkdown('Hi <img class="emoji" alt="🙂" src="/e.png">', 'Hi 🙂');
});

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
])('words stay apart, and whole: %s', expectMarkdown);

test.each([
	'<span class="math notranslate">\\(a_1 * b_2\\)</span>',
	'<span class="arithmatex">\\(a_1 * b_2\\)</span>',
	'\\(a_1 * b_2\\)',
	'<span class="MathJax_Preview">ab</span><span class="MathJax"><nobr>ab</nobr></span><script type="math/tex">a_1 * b_2</script>',
	'<span class="mwe-math-element"><span style="display:none"><math alttext="{\\displaystyle a_1 * b_2}"><mi>a</mi></math></span><img src="/m.svg" alt="a"></span>',
	'<math-renderer>$a_1 * b_2$</math-renderer>',
	'<img class="latex" src="/m.png" alt="a_1 * b_2">',
])('a formula is its TeX, once and unescaped: %s', (html) => {
	expectMarkdown(`<p>So ${html} holds.</p>`, 'So $a_1 * b_2$ holds.');
});

test.each([
	'<div class="math"><span class="eqno">(1)</span>\\[x^2\\]</div>',
	'<span class="katex-display"><span class="katex"><math display="block"><semantics><mi>x</mi><annotation encoding="application/x-tex">x^2</annotation></semantics></math><span class="katex-html">x2</span></span></span>',
	'<p>$$x^2$$</p>',
	'<p>$$<br>x^2<br>$$</p>',
	'<script type="math/tex; mode=display">x^2</script>',
])('a displayed formula is a block: %s', (html) => {
	expectMarkdown(`<body>${html}`, '$$\nx^2\n$$');
});

test('plain delimiters are a formula only on a page that typesets them', () => {
	expectMarkdown('<script src="/mathjax.js"></script>\\(n\\) costs $5 or 6$', '$n$ costs $5 or 6$');
	expectMarkdown('\\(n\\)', '\\\\(n\\\\)');
});

test('a TeX environment in the text is kept as it is', () => {
	const tex = '\\begin{align} a *&= b \\\\ c *&= d \\end{align}';
	expectMarkdown(`<p>${tex}</p>`, `$$\n${tex}\n$$`);
});

test('MathML without a source becomes TeX', () => {
	expectMarkdown(
		'<mjx-container><svg></svg><math><mfrac><msup><mi>x</mi><mn>2</mn></msup><msqrt><mi>y</mi></msqrt></mfrac></math></mjx-container>',
		'$\\frac{x^{2}}{\\sqrt{y}}$',
	);
});

test('a formula cannot carry a tag or a link', () => {
	expectMarkdown(
		'<span class="math">\\(&lt;img src=x> [a](javascript:b)\\)</span>',
		'$< img src=x> [a] (javascript:b)$',
	);
});
