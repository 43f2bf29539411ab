import { markdown } from './convert';

const fenced = (language, source = 'a = 1\n\n  b = 2') => `\`\`\`${language}\n${source}\n\`\`\``;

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

test('a language cannot break out of the fence', () => {
	expect(markdown('<pre data-lang="x\n```\n# y">a</pre>')).toBe(fenced('', 'a'));
});

test('code stays inside the quote and the item that hold it', () => {
	expect(markdown('<blockquote><ul><li><pre>a\n\nb</pre></ul></blockquote>')).toBe(
		'> - ```\n>   a\n>\n>   b\n>   ```',
	);
});

test.each([
	['<code><span>a</span><b>.b</b></code>', '`a.b`'],
	['<code>Vec&lt;<a href="/t">T</a>&gt;</code>', '`Vec<`[`T`](https://example.com/t)`>`'],
	['<kbd>Ctrl</kbd>+<kbd>C</kbd>', '`Ctrl`+`C`'],
	['<code>a</code> <code>b</code>', '`a` `b`'],
	['<kbd><kbd>Ctrl</kbd> + <kbd>C</kbd></kbd>', '`Ctrl + C`'],
	['<code>`</code>', '`` ` ``'],
])('inline code %s is written as %s', (html, expected) => {
	expect(markdown(`<p>${html}</p>`)).toBe(expected);
});
