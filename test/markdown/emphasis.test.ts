import { expectWritten } from '../support/markdown';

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
])('styles: %s', expectWritten);
