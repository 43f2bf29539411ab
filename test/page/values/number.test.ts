import fc from 'fast-check';
import { readLocale } from '../../../src/page/values/locale';
import { readNumber } from '../../../src/page/values/number';
import { anyLocale, outcome } from './support';

const number = (text, tag?) => outcome(readNumber(text, readLocale(tag)?.decimalMark));

describe('numbers', () => {
	test.each([
		['1.234,56 €', 1234.56],
		['$1,234.56', 1234.56],
		['1 234,56', 1234.56],
		['1\u202f234\u202f567', 1234567],
		["1'234.50", 1234.5],
		['12,34,567', 1234567],
		['1.234.567', 1234567],
		['0,125', 0.125],
		['1234.567', 1234.567],
		['4,5 von 5', 4.5],
		['(87 reviews)', 87],
		['It costs 12.', 12],
		['.5', 0.5],
		['No.5', 5],
		['−3.5 °C', -3.5],
		['-$5', -5],
		['SKU-12', 12],
		['10-12', 10],
		['1.2k stars', 1200],
		['3 million', 3e6],
		['5km', 5],
		['6.02e23', 6.02e23],
		['１２３', 123],
		['2024 100', 2024],
		['1,234', 'ambiguous'],
		['1.234', 'ambiguous'],
		['1.2.3', 'unreadable'],
		['12345678901234567890', 'unreadable'],
		['none', 'unreadable'],
	])('%s reads as %s with no language', (text, expected) => expect(number(text)).toBe(expected));

	test.each([
		['1 1/2 cups', 1.5],
		['2¾ in', 2.75],
		['½ tsp', 0.5],
		['4/5 stars', 4],
	])('the fraction in %j is read', (text, value) => {
		expect(number(text)).toBe(value);
	});

	test('the language settles only what is ambiguous', () => {
		const read = (tag) => ['1,234', '1.234', '1,5', '1.5'].map((text) => number(text, tag));
		expect(read('de')).toEqual([1.234, 1234, 1.5, 1.5]);
		expect(read('en_GB')).toEqual([1234, 1.234, 1.5, 1.5]);
		expect(number('1,234', '{{ lang }}')).toBe('ambiguous');
	});

	test('a number reads back from any locale’s spelling', () => {
		const readsBack = fc.property(fc.integer(), anyLocale, (thousandths, tag) => {
			const value = thousandths / 1000;
			expect(number(value.toLocaleString(tag), tag)).toBe(value);
		});
		fc.assert(readsBack, { seed: 1, numRuns: 500 });
	});
});
