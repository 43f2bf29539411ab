import fc from 'fast-check';
import { readLocale } from '../../../src/page/values/locale';
import { readPrice } from '../../../src/page/values/price';
import { anyLocale, outcome } from './support';

const price = (text, tag?, currency = null) =>
	outcome(readPrice(text, { locale: readLocale(tag), currency }));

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
		['€25 AED: 99', 25, 'EUR'],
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
