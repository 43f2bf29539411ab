import { markdown } from './convert';

const expectMarkdown = (_, html, expected) => expect(markdown(html)).toBe(expected);

test.each([
	[
		'a gutter in a box beside it',
		'<div><div><span>1</span><br><span>2</span></div><div><pre>a\nb</pre></div></div>',
		'```\na\nb\n```',
	],
	[
		'a gutter in a listing beside it',
		'<div><pre class="lineno">1\n2</pre><pre>a\nb</pre></div>',
		'```\na\nb\n```',
	],
	['a gutter in a bare cell', '<table><tr><td>1<br>2<td><pre>a\nb</pre></table>', '```\na\nb\n```'],
	[
		'a numbered row for each line',
		'<table><tr><td class="line-number"><td class="line-content">a<tr><td class="line-number"><td class="line-content">  b</table>',
		'```\na\n  b\n```',
	],
	[
		'numbers hidden from screen readers',
		'<pre><span aria-hidden="true">1</span>a\n<span class="lineNumber_x">2</span>b</pre>',
		'```\na\nb\n```',
	],
	[
		'a bar before it',
		'<div><div><span>Bash</span> <span>Copy</span></div><pre>ls</pre></div>',
		'```bash\nls\n```',
	],
	[
		'a bar inside it',
		'<pre><div><div><span>python</span><button>Copy code</button></div><div><code class="language-python">a</code></div></div></pre>',
		'```python\na\n```',
	],
	[
		'a toolbar after it',
		'<div><pre class="language-js">a</pre><div class="toolbar">JavaScript</div><span>Copied!</span></div>',
		'```js\na\n```',
	],
	['a button after its code', '<pre><code>a</code><a class="btn">Run</a></pre>', '```\na\n```'],
	[
		'spans styled as lines',
		'<pre><span style="display:block">a</span><span style="display:block"> b</span></pre>',
		'```\na\n b\n```',
	],
	[
		"an editor's lines",
		'<div class="CodeMirror-code"><div><div class="CodeMirror-gutter-wrapper">1</div><pre>a</pre></div><div><pre> b</pre></div></div>',
		'```\na\n b\n```',
	],
	[
		"Doxygen's lines",
		'<div class="fragment"><div class="line"><span class="lineno"> 1</span>a</div><div class="line"> *b*</div></div>',
		'```\na\n *b*\n```',
	],
	['a newline after each <br>', '<div class="code">a<br>\n&nbsp; b</div>', '```\na\n  b\n```'],
	[
		'a diagram as its source',
		'<div class="mermaid">graph\n A-->B</div>',
		'```\ngraph\n A-->B\n```',
	],
	['an exponent', '<pre>2<sup>8</sup></pre>', '```\n2^8\n```'],
	[
		'its language as a bare class',
		'<pre><code class="makeup elixir">a</code></pre>',
		'```elixir\na\n```',
	],
	[
		"its language in Confluence's parameters",
		'<pre data-syntaxhighlighter-params="brush: sql; gutter: false">a</pre>',
		'```sql\na\n```',
	],
])('a listing comes out whole and alone with %s', expectMarkdown);

test.each([
	[
		'a paragraph that names a language',
		'<div><p>Python</p><pre>a</pre></div>',
		'Python\n\n```\na\n```',
	],
	[
		'output that counts',
		'<div><pre>1\n2</pre><pre>a\nb</pre></div>',
		'```\n1\n2\n```\n\n```\na\nb\n```',
	],
	['a file name', '<div><div>main.py</div><pre>a</pre></div>', 'main.py\n\n```\na\n```'],
])('%s before a listing is kept', expectMarkdown);

test.each([
	[
		'names beside blocks and no header',
		'<table><tr><td>Install<td><pre>npm i</pre><tr><td>Needs<td><ul><li>a<li>b</ul></table>',
		'|  |  |\n| --- | --- |\n| Install | `npm i` |\n| Needs | - a<br>- b |',
	],
	[
		'a menu beside blocks',
		'<table><tr><td><a href="/">Home</a><td><pre>a</pre><tr><td>x<td>y</table>',
		'[Home](https://example.com/)\n\n```\na\n```\n\nx\n\ny',
	],
	[
		'a title above its header',
		'<table><tr><td colspan=2>Title<tr><th>A<th>B<tr><td>1<td>2</table>',
		'Title\n\n| A | B |\n| --- | --- |\n| 1 | 2 |',
	],
	[
		'an empty corner',
		'<table><tr><td><td>X<td>Y<tr><th>r<td>1<td>2</table>',
		'|  | X | Y |\n| --- | --- | --- |\n| r | 1 | 2 |',
	],
])('a table is understood with %s', expectMarkdown);

test.each([
	['levels stated on its items', '<ul><li aria-level=1>a<li aria-level=2>b</ul>', '- a\n  - b'],
	[
		'a list for each stated level',
		'<ul><li data-aria-level=1>a</ul><ul><li data-aria-level=2>b</ul>',
		'- a\n  - b',
	],
	[
		'levels both stated and nested',
		'<ul><li aria-level=1>a<ul><li aria-level=2>b<li aria-level=2>c</ul></ul>',
		'- a\n  - b\n  - c',
	],
	['typed bullets', '<ul><li>• a<li><span>•</span> b</ul>', '- a\n- b'],
	[
		'labelled tasks',
		'<ul><li class="task-list-item"><input type=checkbox id=a checked> a</ul>',
		'- [x] a',
	],
])('a list is written as shown with %s', expectMarkdown);

test.each([
	[
		'buttons',
		'<div class="tab"><button>One</button><button>Two</button></div><div class="tabcontent">a</div><div class="tabcontent" hidden>b</div>',
		'**One**\n\na\n\n**Two**\n\nb',
	],
	[
		'links',
		'<div id="tabs"><ul><li><a href="#tabs-1">One</a><li><a href="#tabs-2">Two</a></ul><div id="tabs-1">a</div><div id="tabs-2" hidden>b</div></div>',
		'**One**\n\na\n\n**Two**\n\nb',
	],
	[
		'items',
		'<ul class="tabs__nav"><li>One<li>Two</ul><div class="tabs__content"><div class="tabs__panel">a</div><div class="tabs__panel">b</div></div>',
		'**One**\n\na\n\n**Two**\n\nb',
	],
])('home-made tabs of %s are each followed by their panel', expectMarkdown);

test.each([
	['words', '<h2>Setup<a href="#a">Link to this section</a></h2>', '## Setup'],
	['an image', '<h2>Setup<a href="#a"><img src="l.svg" alt="permalink"></a></h2>', '## Setup'],
	['a button', '<h2>Setup<button>#</button></h2>', '## Setup'],
	['a full address', '<h2>Setup<a href="/other#a">¶</a></h2>', '## Setup'],
])('a heading loses a permalink of %s', expectMarkdown);

test.each([
	[
		'an attribute',
		'<p>a <span class="math-inline" data-math="x_1"><span>x1</span></span></p>',
		'a $x_1$',
	],
	['marked code', '<p>a <code class="language-math math-inline">x_1</code></p>', 'a $x_1$'],
	["a renderer's image", '<p>a <img src="/latex.php?latex=x_1" alt="x_1"></p>', 'a $x_1$'],
])('a formula is found in %s', expectMarkdown);

test.each([
	['a <noscript> that never ends', '<head><noscript><link rel=x><h1>Hi</h1>', '# Hi'],
	[
		'a <noscript> that the head leaves open',
		'<head><noscript></head><body><p>Hi</p><noscript>x</noscript>',
		'Hi',
	],
	['loose words in MathML', '<math><mi>x</mi> is <mi>y</mi></math>', '$x\\text{is}y$'],
	[
		'surplus arguments in MathML',
		'<math><mfrac><mi>a</mi><mi>b</mi><mi>c</mi></mfrac></math>',
		'$a b c$',
	],
])('no text is lost to %s', expectMarkdown);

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

test.each([
	[
		'an encoded id',
		'<p>A<sup><a href="#fn%3A1">1</a></sup><p id="fn:1">Note',
		'A[^1]\n\n[^1]: Note',
	],
	[
		'a raised number',
		'<p>A<sup><a href="#n">1</a></sup><p id="n"><sup>1</sup> Note',
		'A[^1]\n\n[^1]: Note',
	],
	['a typed number', '<p>A<sup><a href="#n">1</a></sup><p id="n">1. Note', 'A[^1]\n\n[^1]: Note'],
])('a footnote is matched and numbered once with %s', expectMarkdown);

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
