import cases from '../../../fixtures/schema-cases.json';
import { planExtraction } from '../../../src/extract/plan';
import { run } from '../run';

const runSchema = (html, schema, more = {}) => run(html, { method: 'schema', schema, ...more });
const inDiv = (html, fields, more?) =>
	runSchema(`<div>${html}</div>`, { baseSelector: 'div', fields }, more);
const valueOf = (html, field, more?) => inDiv(html, [{ name: 'v', ...field }], more).data[0]?.v;

describe('Crawl4AI’s schemas', () => {
	test.each(cases.filter(({ error }) => !error))('$name', ({ html, schema, kind, expected }) => {
		const settings = { selectorLanguage: kind };
		expect(runSchema(html, schema, settings).data).toEqual(expected);
		expect(runSchema(html, JSON.stringify(schema), settings).data).toEqual(expected);
	});

	test.each(cases.filter(({ error }) => error))('$name', ({ schema, error }) => {
		expect(() => planExtraction({ method: 'schema', schema })).toThrow(error);
	});

	test('a schema pasted from Python code runs as it is', () => {
		const schema = String.raw`schema = {
			'baseSelector': "p",  # each line
			"fields": [
				{"name": "raw", "type": "regex", "pattern": r"\b(\d+)\s", "default": None},
				{"name": "plain", "type": "regex", "pattern": "\$(\d+)", "optional": True},
			],
		}`;
		expect(runSchema('<p>12 for $30</p>', schema).data).toEqual([{ raw: '12', plain: '30' }]);
	});

	test('a list without fields gives values, of any type', () => {
		const html = '<a href="a">One</a><a>Two</a>';
		expect(valueOf(html, { type: 'list', selector: 'a' })).toEqual(['One', 'Two']);
		expect(valueOf(html, { type: 'list', selector: 'a', attribute: 'href' })).toEqual(['a']);
		expect(valueOf(html, { type: 'list', selector: 'a', of: 'url' })).toEqual([
			'https://shop.test/teas/a',
		]);
	});

	test('source works in baseFields and inside a list', () => {
		const meaning = { name: 'means', type: 'text', source: '+ dd' };
		const html = '<dl><dt>a<dd>1<dt>b<dt>c<dd>2</dl>';
		const expected = [{ means: '1' }, { means: '2' }, { means: '2' }];
		expect(runSchema(html, { baseSelector: 'dt', baseFields: [meaning] }).data).toEqual(expected);
		expect(valueOf(html, { type: 'list', selector: 'dt', fields: [meaning] })).toEqual(expected);
	});

	test('a default is any JSON value, and is not transformed', () => {
		for (const fallback of [0, false, '', 'NONE', { a: [] }]) {
			const field = { selector: 'b', type: 'text', transform: 'lowercase', default: fallback };
			expect(valueOf('', field)).toEqual(fallback);
		}
	});

	test('XPath may name the attribute itself, and take the first of the later siblings', () => {
		const html = '<a href="/x">A</a><i>1</i><i>2</i>';
		expect(valueOf(html, { selector: './a/@href', type: 'attribute' })).toBe('/x');
		expect(valueOf(html, { selector: './a/following-sibling::i' })).toBe('1');
	});

	test('preformatted text keeps its lines', () => {
		expect(valueOf('<pre>a\n  b</pre>', { selector: 'pre' })).toBe('a\n  b');
	});

	test('html keeps accents and escapes only what it must', () => {
		const html = '<p title="a &quot;b&quot;">café &lt; 5&nbsp;€</p>';
		expect(valueOf(html, { selector: 'p', type: 'html' })).toBe(html);
	});
});

describe('typed fields', () => {
	test.each([
		['<b><del>$30</del> $20</b>', 'price', { amount: 20, currency: 'USD' }],
		['<b>$19<sup>99</sup></b>', 'price', { amount: 19.99, currency: 'USD' }],
		['<b>1.299<sup>00</sup> €</b>', 'price', { amount: 1299, currency: 'EUR' }],
		['<b lang="de" content="1.250">1,25 €</b>', 'price', { amount: 1.25, currency: 'EUR' }],
		['<b lang="de">1.234</b>', 'number', 1234],
		['<b><time datetime="2024-03-05">yesterday</time></b>', 'date', '2024-03-05'],
		['<b><a href="../x?a=1">x</a></b>', 'url', 'https://shop.test/x?a=1'],
		['<a href="/around"><b>x</b></a>', 'url', 'https://shop.test/around'],
		['<b><img src="data:," data-src="/a.png"></b>', 'url', 'https://shop.test/a.png'],
		[
			'<b>See <a href="/x">this</a></b>',
			'markdown',
			expect.stringContaining('(https://shop.test/x)'),
		],
		['<b>New</b>', 'boolean', true],
		['<i>New</i>', 'boolean', false],
	])('%s as %s', (html, type, expected) => {
		expect(valueOf(html, { selector: 'b', type })).toEqual(expected);
	});

	test('they read an attribute or a pattern’s match when one is named', () => {
		const html = '<b data-n="7" data-to="/x">4.5 of 5, 120 votes</b>';
		const read = (field) => valueOf(html, { selector: 'b', ...field });
		expect(read({ type: 'number', attribute: 'data-n' })).toBe(7);
		expect(read({ type: 'number', pattern: '(\\d+) votes' })).toBe(120);
		expect(read({ type: ['attribute', 'url'], attribute: 'data-to' })).toBe('https://shop.test/x');
	});

	test('an ambiguous value is null with a warning, until a locale settles it', () => {
		const fields = [{ name: 'n', type: 'number', default: 0 }];
		expect(inDiv('1.234', fields)).toMatchObject({
			data: [{ n: null }],
			warnings: [expect.stringMatching(/"n".*"1.234" is ambiguous.*Locale/)],
		});
		expect(inDiv('1.234', fields, { locale: 'de' }).data).toEqual([{ n: 1234 }]);
	});

	test('text of another kind gives the default, or else null with a warning', () => {
		expect(valueOf('Call us', { type: 'price', default: 0 })).toBe(0);
		expect(inDiv('Call us', [{ name: 'p', type: 'price' }])).toMatchObject({
			data: [{ p: null }],
			warnings: [expect.stringContaining('"Call us" cannot be read as a price')],
		});
	});
});

describe('a site that has changed', () => {
	test('no record gives no_match, which names the selector', () => {
		const result = runSchema('<p>x</p>', { baseSelector: '.tea', fields: [{ name: 'a' }] });
		expect(result).toMatchObject({ data: [], warnings: [], problem: { code: 'no_match' } });
		expect(result.problem.message).toContain('".tea"');
	});

	test('records with none of the fields give no_match', () => {
		expect(inDiv('x', [{ name: 'a', selector: 'b' }]).problem.code).toBe('no_match');
	});

	test('a field that is empty everywhere gives a warning, also behind a default or nested', () => {
		const { warnings, problem } = inDiv('<b>x</b>', [
			{ name: 'fine', selector: 'b' },
			{ name: 'gone', selector: 'i', default: '-' },
			{ name: 'by', selector: 'b', type: 'nested', fields: [{ name: 'who', selector: 'u' }] },
		]);
		expect(problem).toBeNull();
		expect(warnings.map((text) => /"(.*)" is empty/.exec(text)[1])).toEqual(['gone', 'by.who']);
	});
});

describe('mistakes', () => {
	test.each([
		[{ type: 'txet' }, /"price".*"txet"/],
		[{ type: 'attribute' }, /"price".*attribute/],
		[{ type: 'regex' }, /"price".*pattern/],
		[{ type: 'regex', pattern: '(' }, /"price".*regular expression/],
		[{ type: 'regex', pattern: '(a)', group: 2 }, /"price".*no group 2/],
		[{ type: ['text', 'html'] }, /"price".*html cannot come after text/],
		[{ type: 'nested', selector: 'b' }, /"price".*needs fields/],
		[{ type: 'list' }, /"price".*needs a selector/],
		[{ selector: 'a >' }, /"price".*not a valid CSS selector/],
		[{ selector: 'a:nope' }, /"price".*nope/],
		[{ selector: './/a[' }, /"price".*not valid XPath/],
		[{ selector: ['a'] }, /"price".*must be text/],
		[{ type: 'nested', fields: [{ name: 'x', selector: '[' }] }, /"price.x"/],
		[{ name: '' }, /field 1 has no name/],
	])('the field %j is refused by name', (field, message) => {
		expect(() => inDiv('', [{ name: 'price', ...field }])).toThrow(message);
	});

	test.each([
		['', /Schema: must be one object/],
		['{"baseSelector": "p",\n "fields": [', /Schema: is not valid JSON.* 2:/],
		[{ fields: [] }, /baseSelector/],
		[{ baseSelector: 'p' }, /no fields/],
		[{ baseSelector: 'p', fields: { a: 'b' } }, /fields: must be a list/],
	])('the schema %j is refused', (schema, message) => {
		expect(() => runSchema('', schema)).toThrow(message);
	});

	test('an unknown locale is refused', () => {
		expect(() => inDiv('', [{ name: 'a' }], { locale: 'German' })).toThrow(/^Locale/);
	});

	test('a runaway pattern or selector ends at the deadline and is named', () => {
		const nested = `${'<div>'.repeat(200)}<p>${'a'.repeat(60)}!</p>`;
		for (const field of [
			{ type: 'regex', pattern: '(a+)+$' },
			{ selector: `nav ${'div '.repeat(12)}p` },
			{ selector: `.//*${'[//*'.repeat(8)}${']'.repeat(8)}` },
		]) {
			const { problem } = inDiv(nested, [{ name: 'slow', ...field }], { extractionTimeoutMs: 300 });
			expect(problem).toEqual({ code: 'timeout', message: expect.stringContaining('"slow"') });
		}
	});

	test('a field called __proto__ is an ordinary key', () => {
		const fields = [{ name: '__proto__', type: 'nested', fields: [{ name: 'polluted' }] }];
		const [record] = inDiv('x', fields).data;
		expect(JSON.stringify(record)).toBe('{"__proto__":{"polluted":"x"}}');
		expect(record.polluted).toBeUndefined();
	});
});

describe('rows from the editor', () => {
	const html = '<h1>Teas</h1><li><b>Sencha</b><i>1</i><i>2</i></li>';
	const runRows = (baseSelector, fields) => run(html, { method: 'fields', baseSelector, fields });

	test('they run on the same engine, with lists', () => {
		const rows = [
			{ name: ' title ', selector: 'b', type: 'text' },
			{ name: 'sizes', selector: 'i', type: 'number', multiple: true },
		];
		expect(runRows('li', rows).data).toEqual([{ title: 'Sencha', sizes: [1, 2] }]);
	});

	test('with no record selector the page is one record, or no_match', () => {
		expect(runRows('', [{ name: 'h', selector: 'h1' }]).data).toEqual([{ h: 'Teas' }]);
		const missing = runRows('', [{ name: 'h', selector: 'h2', multiple: true }]);
		expect(missing.problem.code).toBe('no_match');
	});

	test('two rows with one name are refused', () => {
		expect(() => runRows('', [{ name: 'a' }, { name: 'a' }])).toThrow('two are called "a"');
	});
});
