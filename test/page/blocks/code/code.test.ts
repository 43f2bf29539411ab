import { expectMarkdown, fenced, markdown } from '../../../support/markdown';

test.each([
	[
		'Pygments with inline numbers',
		'<div class="highlight-python notranslate"><div class="highlight"><pre><span></span><span class="linenos">1</span>a = 1\n<span class="linenos">2</span>\n<span class="linenos">3</span>  b = 2\n</pre></div></div>',
		'python',
	],
	[
		'MkDocs Material',
		'<div class="language-py highlight"><table class="highlighttable"><tr><td class="linenos"><div class="linenodiv"><pre><span class="normal"><a href="#l1">1</a></span>\n2\n3</pre></div></td><td class="code"><div><pre><span></span><code><a id="l1" href="#l1"></a>a = 1\n\n  b = 2\n</code></pre></div></td></tr></table></div>',
		'py',
	],
	[
		'Docusaurus',
		'<div class="language-js codeBlockContainer_C"><div class="codeBlockContent_b"><pre class="prism-code language-js"><code><span class="token-line"><span>a = 1</span><br></span><span class="token-line"><span style="display:inline-block">\n</span><br></span><span class="token-line"><span>  b = 2</span><br></span></code></pre><div class="buttonGroup"><button aria-label="Copy code to clipboard">Copy</button></div></div></div>',
		'js',
	],
	[
		'Shiki without newlines',
		'<pre class="shiki" data-language="ts"><code><span class="line">a = 1</span><span class="line"></span><span class="line">  b = 2</span></code></pre>',
		'ts',
	],
	[
		'Expressive Code',
		'<pre data-language="ts"><code><div class="ec-line"><div class="gutter"><div class="ln">1</div></div><div class="code">a = 1</div></div><div class="ec-line"><div class="code">\n</div></div><div class="ec-line"><div class="code"><span class="indent">  </span>b = 2</div></div></code></pre>',
		'ts',
	],
	[
		'Hugo',
		'<pre class="chroma"><code class="language-go"><span class="line"><span class="ln">1</span><span class="cl">a = 1\n</span></span><span class="line"><span class="ln">2</span><span class="cl">\n</span></span><span class="line"><span class="ln">3</span><span class="cl">  b = 2\n</span></span></code></pre>',
		'go',
	],
	[
		'Hugo with inline styles',
		'<pre><code data-lang="go"><span style="display:flex"><span style="user-select:none">1</span><span>a = 1\n</span></span><span style="display:flex"><span>\n</span></span><span style="display:flex"><span>  b = 2\n</span></span></code></pre>',
		'go',
	],
	[
		'Rouge',
		'<div class="language-ruby highlighter-rouge"><div class="highlight"><pre class="highlight"><code><table class="rouge-table"><tbody><tr><td class="rouge-gutter gl"><pre class="lineno">1\n2\n3\n</pre></td><td class="rouge-code"><pre>a = 1\n\n  b = 2\n</pre></td></tr></tbody></table></code></pre></div></div>',
		'ruby',
	],
	[
		'highlight.js with numbered rows',
		'<pre><code class="hljs css"><table class="hljs-ln"><tr><td class="hljs-ln-numbers">1</td><td class="hljs-ln-code">a = 1</td></tr><tr><td class="hljs-ln-numbers">2</td><td class="hljs-ln-code"></td></tr><tr><td class="hljs-ln-numbers">3</td><td class="hljs-ln-code">  b = 2</td></tr></table></code></pre>',
		'css',
	],
	[
		'a GitHub gist',
		'<table class="highlight" data-tagsearch-lang="Python">\n <tr>\n  <td class="blob-num" data-line-number="1"></td>\n  <td class="blob-code">a = 1</td>\n </tr>\n <tr>\n  <td class="blob-num"></td>\n  <td class="blob-code">\n</td>\n </tr>\n <tr>\n  <td class="blob-num"></td>\n  <td class="blob-code">  b = 2</td>\n </tr>\n</table>',
		'python',
	],
	[
		'a GitHub README',
		'<div class="highlight highlight-source-shell"><pre>a = 1\n\n  b = 2</pre><clipboard-copy>Copy</clipboard-copy></div>',
		'shell',
	],
	[
		'Prism with its plugins',
		'<div class="code-toolbar"><pre class="line-numbers language-c"><code>a = 1\n\n  b = 2<span class="line-numbers-rows"><span></span></span></code></pre><div class="toolbar"><button class="copy-to-clipboard-button">Copy</button></div></div>',
		'c',
	],
	[
		'VitePress',
		'<div class="language-js line-numbers-mode"><button title="Copy Code" class="copy"></button><span class="lang">js</span><pre><code><span class="line">a = 1</span>\n<span class="line"></span>\n<span class="line">  b = 2</span></code></pre><div class="line-numbers-wrapper"><span class="line-number">1</span><br><span class="line-number">2</span></div></div>',
		'js',
	],
	[
		'Pandoc',
		'<pre class="sourceCode r"><code class="sourceCode r">a = 1\n\n  b = 2</code></pre>',
		'r',
	],
	['WordPress', '<pre class="brush: php; title: ;">a = 1<br><br>&nbsp; b = 2</pre>', 'php'],
	[
		'SyntaxHighlighter',
		'<div class="syntaxhighlighter java"><table><tr><td class="gutter"><div class="line">1</div><div class="line">2</div></td><td class="code"><div class="container"><div class="line"><code class="java plain">a = 1</code></div><div class="line">&nbsp;</div><div class="line"><code class="java spaces">&nbsp;&nbsp;</code><code>b = 2</code></div></div></td></tr></table></div>',
		'java',
	],
	[
		'MediaWiki',
		'<div class="mw-highlight mw-highlight-lang-c++ mw-content-ltr"><pre>a = 1\n\n  b = 2\n</pre></div>',
		'c++',
	],
	['old highlight.js', '<pre lang="en"><code class="sql">a = 1\n\n  b = 2</code></pre>', 'sql'],
	['a list of lines', '<pre><ol><li>a = 1</li><li></li><li>  b = 2</li></ol></pre>', ''],
	['lines in divs', '<pre>\n<div>a = 1</div>\n<div><br></div>\n<div>  b = 2</div>\n</pre>', ''],
	['<code> without <pre>', '<div><code class="language-sh">a = 1\n\n  b = 2</code></div>', 'sh'],
	[
		'a paste from an editor',
		'<div style="font-family:Menlo,monospace;white-space:pre"><div>a = 1</div><br><div>  b = 2</div></div>',
		'',
	],
	[
		'a class that names no language',
		'<pre class="language-none highlight-wrap">a = 1\n\n  b = 2</pre>',
		'',
	],
])('code from %s is one fenced block with its language and no gutter', (_, html, language) => {
	expect(markdown(html)).toBe(fenced(language));
});

test('a listing of numbers is not taken for a gutter', () => {
	expect(markdown('<pre class="line-numbers"><code class="line-numbers">1\n2</code></pre>')).toBe(
		fenced('', '1\n2'),
	);
});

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
