import type { Locale } from './locale';
import { DIGITS, MINUS, powerOf, readDigits, readNumber, SCALE } from './number';
import { plainDigits, type Reading } from './reading';

export interface Price {
	amount: number;
	/** An ISO 4217 code, or null when the page does not tell. */
	currency: string | null;
}

export interface PriceContext {
	locale: Locale | null;
	/** The currency that the page declares in its metadata. */
	currency: string | null;
}

/** What each sign can stand for. The first is assumed when the page gives no hint, unless it is "?". */
const SIGNS = new Map(
	Object.entries({
		$: 'USD CAD AUD NZD MXN ARS CLP COP SGD HKD TWD UYU',
		'€': 'EUR',
		'£': 'GBP EGP',
		'¥': 'JPY CNY',
		'￥': 'JPY CNY',
		円: 'JPY',
		元: 'CNY TWD',
		'₹': 'INR',
		Rs: 'INR PKR LKR NPR',
		'₩': 'KRW',
		원: 'KRW',
		'₽': 'RUB',
		руб: 'RUB',
		'₴': 'UAH',
		грн: 'UAH',
		'₺': 'TRY',
		TL: 'TRY',
		'₪': 'ILS',
		'₫': 'VND',
		đ: 'VND',
		'฿': 'THB',
		'₱': 'PHP',
		'₦': 'NGN',
		zł: 'PLN',
		Kč: 'CZK',
		Ft: 'HUF',
		lei: 'RON',
		лв: 'BGN',
		kr: '? SEK NOK DKK ISK',
		Kr: '? SEK NOK DKK ISK',
		Fr: 'CHF',
		Rp: 'IDR',
		RM: 'MYR',
		R$: 'BRL',
		US$: 'USD',
		'US $': 'USD',
		C$: 'CAD',
		CA$: 'CAD',
		A$: 'AUD',
		AU$: 'AUD',
		NZ$: 'NZD',
		HK$: 'HKD',
		S$: 'SGD',
		MX$: 'MXN',
		NT$: 'TWD',
		Euro: 'EUR',
		euro: 'EUR',
		euros: 'EUR',
		dollars: 'USD CAD AUD NZD',
	}).map(([sign, codes]) => [sign, codes.split(' ')]),
);

// Some codes are also words that stand before numbers, as in "TOP 10".
const CODES = Intl.supportedValuesOf('currency').filter(
	(code) => !/^(ALL|TOP|CUP|MOP|SOS|BOB|GEL|AMD|SDD|MTP|ADP|ESP|SIT|DEM|LTL)$/.test(code),
);
const WITHOUT_CENTS = new Set(['JPY', 'KRW', 'VND', 'IDR', 'CLP', 'COP', 'HUF', 'ISK']);

const CODE = `(?:${CODES.join('|')})`;
const SIGN = [...SIGNS.keys()].sort((a, b) => b.length - a.length).join('|');
const CURRENCY = `(?:${CODE}|${SIGN.replaceAll('$', '\\$')})`;
const LETTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}]`;
const WORD_START = `(?<!${LETTER}(?=${LETTER}))`;
const WORD_END = `(?!(?<=${LETTER})${LETTER})`;
const AMOUNT = `(${DIGITS})(${SCALE})?`;

/** An amount with a currency before or after it. In "2 $5" the sign belongs to the 5. */
export const PRICE = new RegExp(
	String.raw`(${MINUS})?(?:${WORD_START}(${CURRENCY})(?:\.(?!\d)|(?<=${LETTER})\.)?\s?(?:\$\s?)?(-)?${AMOUNT}(?:\s?(${CODE})${WORD_END})?` +
		String.raw`|(?<!\d[.,]?)${AMOUNT}(?:[.,][-–—]{1,2})?\s?(${CURRENCY})${WORD_END}(?!\d)(?:\s?(${CODE})${WORD_END})?)`,
	'u',
);

/** The first amount that has a currency beside it, or else the first number. */
export function readPrice(text: string, context: PriceContext): Reading<Price> {
	// Shops set the cents in an element of their own, and "19€99" is French for 19,99 €.
	const joined = plainDigits(text)
		.replace(/(?<=\d)\s?([.,])\s?(?=\d\d(?!\d))/g, '$1')
		.replace(/(?<=\d)€(\d\d)(?![\d.,])/, ',$1 €');
	const match = PRICE.exec(joined);
	if (!match) return withCurrency(readNumber(text, context.locale?.decimalMark), context.currency);

	const [, minus, before, innerMinus] = match;
	const [digits, scale] = before ? match.slice(4, 6) : match.slice(7, 9);
	const currency = currencyOf(match[6] ?? match[10] ?? before ?? match[9], context);
	const power = powerOf(scale);
	const mark =
		(power ? null : certainMark(currency, before, digits)) ?? context.locale?.decimalMark;
	return withCurrency(readDigits(digits, mark, Boolean(minus ?? innerMinus), power), currency);
}

/** The decimal mark, where the currency leaves no doubt: ¥1.200 and $1,200 have no fraction. */
function certainMark(currency: string | null, before = '', digits: string): string | null {
	if (WITHOUT_CENTS.has(currency ?? '')) return 'none';
	return /^[$£₹]$/.test(before) && digits.includes(',') ? '.' : null;
}

function currencyOf(sign: string, { locale, currency }: PriceContext): string | null {
	const codes = SIGNS.get(sign) ?? [sign];
	// A currency's code starts with its country's.
	const local = codes.find((code) => code.slice(0, 2) === locale?.region);
	const chosen = codes.find((code) => code === currency) ?? local ?? codes[0];
	return chosen === '?' ? null : chosen;
}

function withCurrency(amount: Reading<number>, currency: string | null): Reading<Price> {
	return 'value' in amount ? { value: { amount: amount.value, currency } } : amount;
}
