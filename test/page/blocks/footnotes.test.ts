import { expectMarkdown, markdown } from '../../support/markdown';

test.each([
	[
		'Pandoc',
		'<p>Claim<a href="#fn1" class="footnote-ref" id="fnref1"><sup>1</sup></a></p><ol><li id="fn1"><p>The note.<a href="#fnref1" class="footnote-back">↩︎</a></ol>',
	],
	[
		'GitHub',
		'<p>Claim<sup><a href="#user-content-fn-1" id="r">1</a></sup></p><ol><li id="user-content-fn-1"><p>The note. <a href="#r">↩</a></ol>',
	],
	[
		'MediaWiki',
		'<p>Claim<sup id="cite_ref-1"><a href="#cite_note-1">[1]</a></sup></p><ol><li id="cite_note-1"><span class="mw-cite-backlink"><a href="#cite_ref-1">^</a></span> The note.</ol>',
	],
	[
		'Sphinx',
		'<p>Claim<a class="footnote-reference" href="#f" id="r"><span>[</span>1<span>]</span></a></p><aside id="f"><span class="label">[<a href="#r">1</a>]</span><p>The note.</aside>',
	],
	[
		'Word',
		'<p>Claim<a href="#_ftn1" name="_ftnref1">[1]</a></p><div><p><a href="#_ftnref1" name="_ftn1">[1]</a> The note.</div>',
	],
])('a footnote from %s is a GFM footnote', (_, html) => {
	expect(markdown(html)).toBe('Claim[^1]\n\n[^1]: The note.');
});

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
