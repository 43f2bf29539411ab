import fc from 'fast-check';
import { readBoolean } from '../../src/page/values/boolean';
import { readDate } from '../../src/page/values/date';
import { readLocale } from '../../src/page/values/locale';
import { readNumber } from '../../src/page/values/number';
import { readPrice } from '../../src/page/values/price';

const outcome = (reading) => reading.value ?? reading.failure;
const number = (text, tag?) => outcome(readNumber(text, readLocale(tag)?.decimalMark));
const price = (text, tag?, currency = null) =>
	outcome(readPrice(text, { locale: readLocale(tag), currency }));
const date = (text, tag?) => outcome(readDate(text, readLocale(tag)));

const LOCALES = 'en-US en-IN de-DE de-CH fr-FR es-ES pt-BR sv-SE pl-PL ru-RU ja-JP ar-EG tr-TR';
const anyLocale = fc.constantFrom(...LOCALES.split(' '));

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

describe('prices', () => {
	test.each([
		['1.234,56 €', 1234.56, 'EUR'],
		['$1,234.56', 1234.56, 'USD'],
		['$1,299', 1299, 'USD'],
		['$.99', 0.99, 'USD'],
		['1 234,56', 1234.56, null],
		['2 for £5', 5, 'GBP'],
		['Pack of 2 $5', 5, 'USD'],
		['From$12', 12, 'USD'],
		['$10 - $20', 10, 'USD'],
		['-€5.00', -5, 'EUR'],
		['$ 19 . 99', 19.99, 'USD'],
		['19€99', 19.99, 'EUR'],
		['49,- €', 49, 'EUR'],
		['$25.00 CAD', 25, 'CAD'],
		['AUD $25', 25, 'AUD'],
		['R$ 1.299,90', 1299.9, 'BRL'],
		["CHF 1'299.–", 1299, 'CHF'],
		['Rs. 1,23,456', 123456, 'INR'],
		['Rs.499', 499, 'INR'],
		['¥1,200', 1200, 'JPY'],
		['税込1,200円です', 1200, 'JPY'],
		['129,99 zł', 129.99, 'PLN'],
		['$1.5M', 1.5e6, 'USD'],
		['99 kr', 99, null],
		['TOP 10 at 5 EUR', 5, 'EUR'],
	])('%s is %d %s', (text, amount, currency) => expect(price(text)).toEqual({ amount, currency }));

	test('a shared sign follows the page’s declared currency, then its region', () => {
		expect(price('$5', 'en-CA').currency).toBe('CAD');
		expect(price('$5', 'en-CA', 'USD').currency).toBe('USD');
		expect(price('99 kr', 'sv').currency).toBe('SEK');
		expect(price('€5', 'en-US', 'USD').currency).toBe('EUR');
	});

	test('an ambiguous amount needs a language', () => {
		expect(price('1.859 €')).toBe('ambiguous');
		expect(price('1.859 €', 'de').amount).toBe(1859);
	});

	test('a price reads back from any locale’s spelling', () => {
		const readsBack = fc.property(fc.nat(), anyLocale, (cents, tag) => {
			const text = (cents / 100).toLocaleString(tag, { style: 'currency', currency: 'EUR' });
			expect(price(text, tag)).toEqual({ amount: cents / 100, currency: 'EUR' });
		});
		fc.assert(readsBack, { seed: 1, numRuns: 500 });
	});
});

describe('dates', () => {
	test.each([
		['Posted 2024-03-05 by Ada', '2024-03-05'],
		['2024-03-05T14:30:00-05:00', '2024-03-05T14:30:00-05:00'],
		['2024-03-05T14:30:00.250Z', '2024-03-05T14:30:00.250Z'],
		['Tue, 05 Mar 2024 14:30:00 GMT', '2024-03-05T14:30:00Z'],
		['Tue, 05 Mar 2024 14:30:00 -0500', '2024-03-05T14:30:00-05:00'],
		['March 5th, 2024 at 3:30 pm', '2024-03-05T15:30:00'],
		['5 March 2024, 10:00-12:00', '2024-03-05T10:00:00'],
		['Sept. 5, 2024', '2024-09-05'],
		['5. März 2024', '2024-03-05'],
		['1er août 2024', '2024-08-01'],
		['5 de marzo de 2024', '2024-03-05'],
		['05-Mar-24', '2024-03-05'],
		['2024年3月5日', '2024-03-05'],
		['March 2024', '2024-03'],
		['25/03/2024', '2024-03-25'],
		['03/25/24', '2024-03-25'],
		['04.04.2024', '2024-04-04'],
		['03/04/2024', 'ambiguous'],
		['2023-02-29', 'unreadable'],
		['31 February 2024', 'unreadable'],
		['version 1.2.10', 'unreadable'],
		['3 days ago', 'unreadable'],
	])('%s reads as %s with no language', (text, expected) => expect(date(text)).toBe(expected));

	test('day and month follow a locale that has one order, and plain English has two', () => {
		const read = ['de', 'en-GB', 'en-US', 'en'].map((tag) => date('03/04/2024', tag));
		expect(read).toEqual(['2024-04-03', '2024-04-03', '2024-03-04', 'ambiguous']);
	});

	test('a date reads back from any locale’s spelling', () => {
		const days = fc.integer({ min: 0, max: 24_000 }).map((day) => new Date(day * 86_400_000));
		const styles = fc.constantFrom('short', 'medium', 'long', 'full');
		const readsBack = fc.property(days, anyLocale, styles, (day, tag, dateStyle) => {
			const text = day.toLocaleDateString(tag, { dateStyle, timeZone: 'UTC' });
			expect([text, date(text, tag)]).toEqual([text, day.toISOString().slice(0, 10)]);
		});
		fc.assert(readsBack, { seed: 1, numRuns: 500 });
	});
});

test.each([
	['Yes', 'wifi', true],
	['No', 'wifi', false],
	['✗', 'wifi', false],
	['', 'isNew', true],
	['In stock', 'inStock', true],
	['Out of stock', 'inStock', false],
	['Sold out', 'sold_out', true],
	['In stock', 'soldOut', false],
])('"%s" in a boolean field called %s is %s', (text, name, expected) => {
	expect(readBoolean(text, name)).toBe(expected);
});

test.each([
	['1万2000円', 'ja', 12000, 'JPY'],
	['1억 2,000만원', 'ko', 120000000, 'KRW'],
	['₹ 1.5 Lakh', 'en-IN', 150000, 'INR'],
	['R 1 299,00', 'en-ZA', 1299, 'ZAR'],
	['1 299:-', 'sv', 1299, 'SEK'],
	['S/. 45.90', 'es-PE', 45.9, 'PEN'],
	['١٢٠ ر.س', 'ar', 120, 'SAR'],
	['99¢', 'en', 0.99, 'USD'],
	['50p', 'en-GB', 0.5, 'GBP'],
	['Free', 'en', 0, null],
	['Was $20 Now $15', 'en', 15, 'USD'],
	['$5 off $15', 'en', 15, 'USD'],
	['UVP 49,99 € 39,99 €', 'de', 39.99, 'EUR'],
	['Regular price $30.00', 'en', 30, 'USD'],
])('the price in "%s" is what a buyer pays', (text, tag, amount, currency) => {
	expect(price(text, tag)).toEqual({ amount, currency });
});

test('a percentage is no price', () => {
	expect(price('20% off', 'en')).toBe('unreadable');
});

test.each([
	['March 5–7, 2024', 'en', '2024-03-05'],
	['5. bis 7. März 2024', 'de', '2024-03-05'],
	['Dec 30 - Jan 2, 2024', 'en', '2023-12-30'],
	['Part 2 - 5 March 2024', 'en', '2024-03-05'],
	['Issue 2 of May - 5 June 2024', 'en', '2024-06-05'],
	["Mar 5 '24", 'en', '2024-03-05'],
	['2024-Mar-05', 'en', '2024-03-05'],
	['Tue Mar 05 10:00:00 UTC 2024', 'en', '2024-03-05T10:00:00Z'],
	['Mar 5, 2024 at 3pm', 'en', '2024-03-05T15:00:00'],
	['5 fevrier 2024 à 14h30', 'fr', '2024-02-05T14:30:00'],
	['5. Jänner 2024', 'de-AT', '2024-01-05'],
	['2024. március 5.', 'hu', '2024-03-05'],
	['5 tháng 3, 2024', 'vi', '2024-03-05'],
	['5 มีนาคม 2567', 'th', '2024-03-05'],
])('the date in "%s" is read', (text, tag, expected) => {
	expect(date(text, tag)).toBe(expected);
});
