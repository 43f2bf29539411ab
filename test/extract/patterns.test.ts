import { run } from './run';

const find = (html, patterns, customPatterns?) =>
	run(html, { method: 'patterns', patterns, customPatterns });
const values = (html, kind) => find(html, [kind]).data.map(({ value }) => value);

test('emails come from text and links, once each, and never from markup', () => {
	const html = `<p>Write to Ada@shop.test.</p><p>ada@shop.test or <b>o'neil+x</b>@mail.shop.test, not logo@2x.png</p>
		<a href="mailto:sales%40shop.test?subject=Hi">Mail</a><script>"no@shop.test"</script>`;
	expect(values(html, 'email')).toEqual([
		'Ada@shop.test',
		"o'neil+x@mail.shop.test",
		'sales@shop.test',
	]);
});

test.each([
	'+1 (415) 555-0132',
	'(415) 555-0132',
	'415.555.0132',
	'1-800-555-0199',
	'+44 20 7946 0958',
	'+49 (0)30 1234567',
	'+33 1 23 45 67 89',
	'+14155550132',
	'020 7946 0958',
	'030 / 1234567',
])('%s is a phone number', (number) => {
	expect(values(`<p>We are at ${number}.</p>`, 'phone')).toEqual([number]);
});

test('dates, prices and order numbers are no phone numbers, and two spellings are one', () => {
	const html = `<p>On 2024-03-05 10:30 or 05.03.2024, order 123456789012 cost 1 234 567,89 € at 192.168.100.200.</p>
		<p>Tel. 4155550132</p><a href="tel:+1-415-555-0132">Call</a>`;
	expect(values(html, 'phone')).toEqual(['4155550132']);
});

test('URLs lose the punctuation around them', () => {
	const html =
		'<p>See https://a.test/x_(y), (www.b.test/z). <a href="/c">C</a> <a href="https://a.test/x_(y)">A</a>';
	expect(values(html, 'url')).toEqual([
		'https://a.test/x_(y)',
		'www.b.test/z',
		'https://shop.test/c',
	]);
});

test('dates and prices come with their values, and doubt with a warning', () => {
	const html = '<p>5 March 2024 (2024-03-05) or 03/04/2024: $1,234.56 and 20 €, 3 cups</p>';
	expect(find(html, ['date', 'price'])).toMatchObject({
		data: [
			{ label: 'date', value: '5 March 2024', date: '2024-03-05' },
			{ label: 'date', value: '03/04/2024', date: null },
			{ label: 'price', value: '$1,234.56', amount: 1234.56, currency: 'USD' },
			{ label: 'price', value: '20 €', amount: 20, currency: 'EUR' },
		],
		warnings: [expect.stringContaining('03/04/2024')],
	});
});

test('a custom pattern gives whole matches and its named groups', () => {
	const custom = [{ name: 'order', pattern: 'ord-(?P<n>\\d+)' }];
	expect(find('<p>ORD-7, ORD-7</p>', [], custom).data).toEqual([
		{ label: 'order', value: 'ORD-7', groups: { n: '7' } },
	]);
});

test('a bad pattern, or none at all, is refused', () => {
	expect(() => find('', [], [{ name: 'order', pattern: '(' }])).toThrow(/"order"/);
	expect(() => find('', [])).toThrow(/at least one/);
});

test('raised cents stay cents', () => {
	expect(values('<p>Now <b>$19<sup>99</sup></b>, or $5', 'price')).toEqual(['$19.99', '$5']);
});

test('a Brazilian phone number is known by its shape', () => {
	expect(values('<p>Loja: (11) 91234-5678', 'phone')).toEqual(['(11) 91234-5678']);
});
