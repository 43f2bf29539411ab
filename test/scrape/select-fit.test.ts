import { createHash } from 'node:crypto';
import { convert, fit, LANGUAGES, repeat, SURROUNDINGS, themed } from '../fit/pages';

const { first, second } = LANGUAGES.English;
const ARTICLE =
	themed(`<h1>Frost</h1><div class="byline">By Ann Lee</div><div class="entry-content"><p>${first}</p><p>${second}</p></div>
	<div class="promo"><p>Our members read every story a day early, and get a bag of seeds each spring.</p></div>
	<ul class="related">${repeat(4, (n) => `<li><a href="/n/${n}">Story ${n} about the weather</a></li>`)}</ul>`);

describe.each(['fixed', 'dynamic'])('a %s threshold', (thresholdType) => {
	test('keeps less as it rises, from everything at 0', () => {
		const lengths = [0, 0.01, 0.2, 0.48, 0.8, 1].map(
			(threshold) => fit(ARTICLE, { threshold, thresholdType }).length,
		);
		expect(lengths[0]).toBe(convert(ARTICLE).raw_markdown.length);
		expect(lengths).toEqual(lengths.toSorted((one, other) => other - one));
		expect(new Set(lengths).size).toBeGreaterThan(2);
	});

	test.each([0.4, 0.48])('of %s keeps the article and drops the menu', (threshold) => {
		const markdown = fit(ARTICLE, { threshold, thresholdType });
		expect(markdown).toContain(`${first}\n\n${second}`);
		expect(markdown).not.toMatch(/Menu|Story/);
	});
});

test('a threshold outside 0 to 1 is refused by name', () => {
	expect(() => fit(ARTICLE, { threshold: 48 })).toThrow(
		'Pruning Threshold: must be a number from 0 to 1',
	);
});

test('without pruning, fit is the whole page', () => {
	expect(fit(ARTICLE, { pruning: false })).toBe(convert(ARTICLE).raw_markdown);
});

test('what an include selector chose is not pruned, and a selector without a match is reported', () => {
	const { fit_markdown, warnings } = convert(ARTICLE, {
		includeSelectors: ['.related', '.absent'],
	});
	expect(fit_markdown.match(/Story/g)).toHaveLength(4);
	expect(warnings).toEqual([expect.stringContaining('.absent')]);
});

test.each(Object.entries(LANGUAGES))(
	'minimum words drops short paragraphs only, in %s',
	(_, text) => {
		const html = `<main><h1>${text.title}</h1><p>${text.first}</p><p>${text.caveat}</p><ul><li>${text.items[0]}</li></ul></main>`;
		expect(fit(html, { minWords: 8 })).toBe(
			`# ${text.title}\n\n${text.first}\n\n- ${text.items[0]}`,
		);
	},
);

test('minimum words that leaves nothing says so', () => {
	expect(convert('<p>Closed today.</p>', { minWords: 5 })).toMatchObject({
		fit_markdown: '',
		warnings: [expect.stringContaining('Minimum Words')],
	});
});

test('the content hash is the SHA-256 of fit_markdown', () => {
	const { fit_markdown, content_hash } = convert(ARTICLE);
	expect(content_hash).toBe(createHash('sha256').update(fit_markdown).digest('hex'));
});

describe('a query', () => {
	const SHOP = `<nav><a href="/r">Refund desk</a></nav><main><h1>Shop help</h1>
		<h2>Delivery</h2><p>Parcels leave the nursery on the next working day.</p><p>Trees travel by freight.</p>
		<h2>Money</h2><p>We take cards and cash.</p><p>Refunds reach your card within five days.</p>
		<h2>Tools</h2><p>To list your orders, run:</p><pre>shop ls</pre><p>The output is plain text.</p></main>`;

	test('keeps the matching passage under its heading, whatever the form of the word', () => {
		expect(fit(SHOP, { query: 'How is it REFUNDED?' })).toBe(
			'## Money\n\nRefunds reach your card within five days.',
		);
	});

	test('that matches a heading keeps its section', () => {
		expect(fit(SHOP, { query: 'delivery' })).toMatch(
			/^## Delivery\n\nParcels.*\n\nTrees travel by freight\.$/,
		);
	});

	test('keeps the code that a matching sentence introduces', () => {
		expect(fit(SHOP, { query: 'orders' })).toBe(
			'## Tools\n\nTo list your orders, run:\n\n```\nshop ls\n```',
		);
	});

	test('searches the whole page when pruning is off', () => {
		expect(fit(SHOP, { query: 'refund', pruning: false })).toContain('Refund desk');
	});

	test('keeps fewer passages at a higher threshold', () => {
		const at = (queryThreshold) => fit(SHOP, { query: 'refund card', queryThreshold });
		expect(at(0)).toContain('We take cards');
		expect(at(2)).toBe('## Money\n\nRefunds reach your card within five days.');
		expect(at(50)).toBe('');
	});

	test.each(['the zebra of Mars', '???'])(
		'without a match gives an empty fit and a warning: %s',
		(query) => {
			const { fit_markdown, raw_markdown, warnings } = convert(SHOP, { query });
			expect(fit_markdown).toBe('');
			expect(raw_markdown).toContain('Parcels');
			expect(warnings).toEqual([expect.stringContaining(query)]);
		},
	);

	test('finds a word on a page of one paragraph', () => {
		expect(fit('<p>Basil likes sun.</p>', { query: 'basil' })).toBe('Basil likes sun.');
	});

	test.each([
		['Spanish', 'es', 'ventana'],
		['Russian', 'ru', 'датчики'],
		['German', 'de-AT', 'Fenstern'],
		['Japanese', 'ja', '天窓の温度'],
		['English', 'not a language', 'sensors'],
	])('works in %s', (language, tag, query) => {
		const text = LANGUAGES[language];
		expect(fit(`<html lang="${tag}"><p>${text.first}</p><p>${text.second}</p>`, { query })).toBe(
			text.first,
		);
	});
});

test.each([
	['an undeclared language', '', 'Возврат денег занимает пять дней.', 'возврата'],
	['a wrongly declared one', 'en', 'La devolución de los pedidos es lenta.', 'las devoluciones'],
	['accents left out', 'es', 'La devolución tarda cinco días.', 'devolucion'],
	['е for ё', 'ru', 'Всё о ёлках.', 'елка'],
	['a compound', 'de', 'Die Rückerstattungsfrist beträgt fünf Tage.', 'Rückerstattung'],
	['a possessive', 'en', 'A zebra grazes.', "zebra's"],
])('a query finds its word in spite of %s', (_, language, text, query) => {
	expect(fit(`<html lang="${language}"><p>${text}</p><p>It's 5.</p>`, { query })).toBe(text);
});

test('minimum words that leave only headings give a warning', () => {
	const { warnings } = convert('<h1>Vents</h1><p>Open them.</p>', { minWords: 50 });
	expect(warnings).toEqual([expect.stringContaining('Minimum Words')]);
});

describe('required phrases', () => {
	const check = (html, ...requiredPhrases) => convert(html, { requiredPhrases }).acceptance;
	const LIMITS = SURROUNDINGS['a bare page'](
		'<h1>Limits</h1><p><b>12</b>&nbsp;requests<br>per <a href="/d">day</a>.</p>',
	);

	test('add no field unless there are some', () => {
		expect(convert(LIMITS)).not.toHaveProperty('acceptance');
	});

	test('accept fit when it has them all', () => {
		expect(check(LIMITS, '12 requests per day.')).toEqual({
			accepted: 'fit',
			phrases: [{ phrase: '12 requests per day.', in_raw: true, in_fit: true }],
			missing: [],
		});
	});

	test('accept raw when pruning took one', () => {
		expect(check(LIMITS, 'Limits', 'All rights reserved').accepted).toBe('raw');
	});

	test('accept neither when the page lacks one', () => {
		expect(check(LIMITS, 'Limits', '20 requests')).toMatchObject({
			accepted: null,
			missing: ['20 requests'],
		});
	});

	test.each([
		['12 requests', '112 requests', false],
		['12 requests', '1.12 requests', false],
		['12 requests', '112 requests, or 12 requests', true],
		['costs 12', 'costs 12.50', false],
		['costs 12', 'It costs 12. Then more', true],
		['12 requests', 'or .12 requests', false],
		['500 requests', "1'500 requests", false],
		['十回', '一日二十回', false],
		['safe', 'unsafe', false],
		['5 °C', '-5 °C', false],
		['5 °C', '3-5 °C', true],
		["don't (ever)", 'Don’t (ever)', true],
		['**12** requests', '12 requests', true],
		['MAX_VENT * 2', 'MAX_VENT * 2', true],
		['一日12回まで', '上限は一日<br>１２回までです', true],
		['12回', '一日112回', false],
		['12 запросов', 'до 12 запросов в день', true],
		['Basil 4', '<table><tr><th>Herb<th>Beds<tr><td>Basil<td>4</table>', true],
	])('"%s" in "%s": %s', (phrase, html, found) => {
		expect(check(html, phrase).phrases[0].in_raw).toBe(found);
	});
});

test('a required phrase is not found inside a number whose thousands a space parts', () => {
	const accepted = (phrase) =>
		convert('<p>Since 2020 300 teams send 1 500 requests.</p>', { requiredPhrases: [phrase] })
			.acceptance.accepted;
	expect(['1 500 requests', '500 requests', 'send 1', '300 teams'].map(accepted)).toEqual([
		'fit',
		null,
		null,
		'fit',
	]);
});
