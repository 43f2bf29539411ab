import { expectWritten } from '../support/markdown';

test.each([
	'snake_case and _private, 2 * 3 * 4, a*b, ~5 to ~10',
	'C:\\Users\\me, a < b > c, AT&T, [1], [a] (b), #1, $5 or $10',
	'3.5 litres',
	'-5 degrees',
	'https://example.com/a_b_c?d=1&e=2',
])('text that is no markup gets no escapes: %s', (text) => {
	expectWritten(text.replace('<', '&lt;'), text);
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
])('text that would be markup is escaped: %s', expectWritten);
