import { compilePattern } from '../../src/extract/regex';

function find(source, text, group = '0') {
	const { regex, groups } = compilePattern(source);
	return regex.exec(text)?.[groups.get(group)] ?? null;
}

// Each expected value is what Python 3.11's re.search gives.
test.each([
	['(?P<n>\\d+)-(?P=n)', '1-2 33-33', '33-33'],
	['(a)(b)\\2', 'abb', 'abb'],
	['(?i)straße \\d', 'STRAßE 5', 'STRAßE 5'],
	['(?i:price): [a-z]+', 'PRICE: lowUP', 'PRICE: low'],
	['(?i)a(?-i:b)[c-e]', 'ABD AbD', 'AbD'],
	['(?s)a.b', 'a\nb', 'a\nb'],
	['a.b', 'a\nb', null],
	['(?m)^b$', 'a\nb\nc', 'b'],
	['b$', 'ab\n', 'b'],
	['\\Aa\\Z', 'a\n', null],
	['(?x) \\d+ \\  [ ]  # the count\n x', '12  x', '12  x'],
	['a(?#note)b', 'ab', 'ab'],
	['\\w+', 'Müller 東京', 'Müller'],
	['(?a)\\w+', 'Müller', 'M'],
	['\\bber\\b', 'über', null],
	['[^\\W\\d]+', '12Émile3', 'Émile'],
	['[\\W_]+', 'a_-b', '_-'],
	['[\\w.-]+', 'a.b-c d', 'a.b-c'],
	['[]x]+', 'a]x', ']x'],
	['\\d{,2}x', '123x', '23x'],
	['{"id": \\d+}', '{"id": 7}', '{"id": 7}'],
	['\\#\\-\\ \\"\\€\\/', '#- "€/', '#- "€/'],
	['\\x41\\101\\u00e9\\U0001F600', 'AAé😀', 'AAé😀'],
	['a++a', 'aaa', null],
	['(?>a|ab)c', 'abc', null],
	['(?<=\\$)\\d+?', '$45', '4'],
])('the Python pattern %j finds in %j: %j', (source, text, expected) => {
	expect(find(source, text)).toBe(expected);
});

test('groups keep their numbers and names around atomic parts', () => {
	const source = '(a)++(?>-)(?P<last>b)';
	expect(['1', '2', 'last'].map((group) => find(source, 'aa-b', group))).toEqual(['a', 'b', 'b']);
});

test('JavaScript’s named groups and Unicode properties work too', () => {
	expect(find('(?<c>\\p{Lu})\\k<c>', 'aÉÉ', 'c')).toBe('É');
});

test.each(['(a', 'a)', '[a', '*a', 'a\\', '\\q', '\\2(a)', '[z-a]'])('%j is refused', (source) => {
	expect(() => compilePattern(source)).toThrow(SyntaxError);
});
