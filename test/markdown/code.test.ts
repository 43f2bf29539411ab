import { fenced, markdown } from '../support/markdown';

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
