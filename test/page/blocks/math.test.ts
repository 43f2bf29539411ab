import { expectMarkdown, expectWritten } from '../../support/markdown';

test.each([
	'<span class="math notranslate">\\(a_1 * b_2\\)</span>',
	'<span class="arithmatex">\\(a_1 * b_2\\)</span>',
	'\\(a_1 * b_2\\)',
	'<span class="MathJax_Preview">ab</span><span class="MathJax"><nobr>ab</nobr></span><script type="math/tex">a_1 * b_2</script>',
	'<span class="mwe-math-element"><span style="display:none"><math alttext="{\\displaystyle a_1 * b_2}"><mi>a</mi></math></span><img src="/m.svg" alt="a"></span>',
	'<math-renderer>$a_1 * b_2$</math-renderer>',
	'<img class="latex" src="/m.png" alt="a_1 * b_2">',
])('a formula is its TeX, once and unescaped: %s', (html) => {
	expectWritten(`<p>So ${html} holds.</p>`, 'So $a_1 * b_2$ holds.');
});

test.each([
	'<div class="math"><span class="eqno">(1)</span>\\[x^2\\]</div>',
	'<span class="katex-display"><span class="katex"><math display="block"><semantics><mi>x</mi><annotation encoding="application/x-tex">x^2</annotation></semantics></math><span class="katex-html">x2</span></span></span>',
	'<p>$$x^2$$</p>',
	'<p>$$<br>x^2<br>$$</p>',
	'<script type="math/tex; mode=display">x^2</script>',
])('a displayed formula is a block: %s', (html) => {
	expectWritten(`<body>${html}`, '$$\nx^2\n$$');
});

test('plain delimiters are a formula only on a page that typesets them', () => {
	expectWritten('<script src="/mathjax.js"></script>\\(n\\) costs $5 or 6$', '$n$ costs $5 or 6$');
	expectWritten('\\(n\\)', '\\\\(n\\\\)');
});

test('a TeX environment in the text is kept as it is', () => {
	const tex = '\\begin{align} a *&= b \\\\ c *&= d \\end{align}';
	expectWritten(`<p>${tex}</p>`, `$$\n${tex}\n$$`);
});

test('MathML without a source becomes TeX', () => {
	expectWritten(
		'<mjx-container><svg></svg><math><mfrac><msup><mi>x</mi><mn>2</mn></msup><msqrt><mi>y</mi></msqrt></mfrac></math></mjx-container>',
		'$\\frac{x^{2}}{\\sqrt{y}}$',
	);
});

test('a formula cannot carry a tag or a link', () => {
	expectWritten(
		'<span class="math">\\(&lt;img src=x> [a](javascript:b)\\)</span>',
		'$< img src=x> [a] (javascript:b)$',
	);
});

test.each([
	[
		'an attribute',
		'<p>a <span class="math-inline" data-math="x_1"><span>x1</span></span></p>',
		'a $x_1$',
	],
	['marked code', '<p>a <code class="language-math math-inline">x_1</code></p>', 'a $x_1$'],
	["a renderer's image", '<p>a <img src="/latex.php?latex=x_1" alt="x_1"></p>', 'a $x_1$'],
])('a formula is found in %s', expectMarkdown);
