import { currencyOf, SIGNS, unsignedCurrency, type Price, type PriceContext } from './currency';
import {
	DIGITS,
	MINUS,
	MYRIADS,
	powerOf,
	readDigits,
	SCALE,
	withCents,
	withoutMyriads,
} from './number';
import { plainDigits, UNREADABLE, type Parsed } from './parsed';
import { choosePrice, labelsInWords } from './price-roles';

// Some codes are also words that stand before numbers, as in "TOP 10".
const CODES = Intl.supportedValuesOf('currency').filter(
	(code) => !/^(ALL|TOP|CUP|MOP|SOS|BOB|GEL|AMD|SDD|MTP|ADP|ESP|SIT|DEM|LTL)$/.test(code),
);
const WITHOUT_CENTS = new Set(['JPY', 'KRW', 'VND', 'IDR', 'CLP', 'COP', 'HUF', 'ISK']);

const CODE = `(?:${CODES.join('|')})`;
const SIGN = [...SIGNS.keys()].sort((a, b) => b.length - a.length).join('|');
const CURRENCY = `(?:${CODE}|${SIGN.replace(/[$.]/g, '\\$&')})`;
const LETTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}]`;
const WORD_START = `(?<!${LETTER}(?=${LETTER}))`;
const WORD_END = `(?!(?<=${LETTER})${LETTER})`;
/** Shops set the cents apart from the rest, or raise them. In "$5, 10 left" they are no cents. */
const CENTS = String.raw`(?:\s?[.,]\s?\d\d(?![\d%]| \p{Ll}{4})|[⁰¹²³⁴-⁹]{2}(?![⁰¹²³⁴-⁹]))`;
const AMOUNT = `(${MYRIADS}|${DIGITS}${CENTS}?)(${SCALE})?`;

/** An amount with a currency before or after it. In "2 $5" the sign belongs to the 5. */
const PRICE = new RegExp(
	String.raw`(${MINUS})?(?:${WORD_START}(${CURRENCY})(?:\.(?!\d)|(?<=${LETTER})\.)?\s?(?:\$\s?)?(-)?${AMOUNT}(?:\s?(${CODE})${WORD_END}(?!\s?[\d:]))?` +
		String.raw`|(?<!\d[.,]?)${AMOUNT}(?:[.,][-–—]{1,2}|[⁰¹²³⁴-⁹*]|\[[\d, ]{1,9}\])?\s?(${CURRENCY})${WORD_END}(?:(?<=\d€)(\d\d)(?![\d.,])|(?!\d))(?:\s?(${CODE})${WORD_END})?)`,
	'gu',
);
/** Most lines of a page have no currency, and this tells so quickly. */
const HAS_CURRENCY = new RegExp(`[A-Z]{3}|${SIGN.replace(/[$.]/g, '\\$&')}`);
const BARE_AMOUNT = new RegExp(`(${MINUS})?${AMOUNT}`, 'gu');
/** In "Only 3 left" and "Ships in 2 days", the number counts something else. */
const COUNTED =
	/\p{L}\s\d+\s\p{L}{4}|^\W*\d+\s\p{L}+\s\p{L}|\d\s(reviews?|left|sold|days?|items?)\b/iu;
/** 99¢ and 50p are hundredths. */
const SMALL_CHANGE = /(?<![\p{L}\d.,])(\d\d?)(?:\s?¢|(p)(?!\p{L}))/u;

export const isFree = (text: string): boolean =>
	/^\s*(free|gratis|gratuit|kostenlos|無料|免费)[.!]?\s*$/i.test(text);

export const hasPrice = (text: string): boolean =>
	HAS_CURRENCY.test(text) && text.search(PRICE) >= 0;

export interface WrittenPrice {
	start: number;
	end: number;
	parsed: Parsed<Price>;
}

/** Every amount with a currency, in text that has been through `plainDigits`. */
export function findPrices(text: string, context: PriceContext): WrittenPrice[] {
	const found: WrittenPrice[] = [];
	if (!HAS_CURRENCY.test(text)) return found;
	PRICE.lastIndex = 0;
	for (let match; (match = PRICE.exec(text)); ) {
		found.push({ start: match.index, end: PRICE.lastIndex, parsed: priceOf(match, context) });
	}
	return found;
}

function priceOf(match: RegExpExecArray, context: PriceContext): Parsed<Price> {
	const [, minus, before, innerMinus] = match;
	const [written, scale] = before ? match.slice(4, 6) : match.slice(7, 9);
	// "19€99" is French for 19,99 €.
	const digits = withCents(withoutMyriads(written), match[10]);
	const currency = currencyOf(match[6] ?? match[11] ?? before ?? match[9], context);
	const power = powerOf(scale);
	const mark =
		(power ? null : certainMark(currency, before, digits)) ?? context.locale?.decimalMark;
	return withCurrency(readDigits(digits, mark, Boolean(minus ?? innerMinus), power), currency);
}

/** The price that a buyer pays, of the amounts in a text. With no currency, the text's one number. */
export function readPrice(given: string, context: PriceContext): Parsed<Price> {
	const text = plainDigits(given);
	const amounts = findPrices(text, context).map(({ start, end, parsed }, at, all) => {
		const gap = text.slice(all[at - 1]?.end ?? 0, start);
		const labels = labelsInWords(gap, text.slice(end, all[at + 1]?.start));
		return { parsed, price: 'value' in parsed ? parsed.value : null, gap, ...labels };
	});
	return choosePrice(amounts).paid?.parsed ?? readUnsigned(text, context);
}

function readUnsigned(text: string, context: PriceContext): Parsed<Price> {
	const [, hundredths, pence] = SMALL_CHANGE.exec(text) ?? [];
	if (hundredths) {
		const currency = currencyOf(pence ? '£' : '$', context);
		return { value: { amount: Number(hundredths) / 100, currency } };
	}
	if (isFree(text)) return withCurrency({ value: 0 }, context.currency);
	// A percentage is no price, and the second number of a range is not needed.
	const rest = text.replace(/(?<![\d.,])[\d.,]+\s?%|(?<=\d)\s?[-–]\s?\d[\d.,]*\s*$/g, '');
	const [number, ...others] = rest.matchAll(BARE_AMOUNT);
	if (!number || others.length > 0 || COUNTED.test(rest)) return UNREADABLE;
	const [, minus, written, scale] = number;
	const digits = withCents(withoutMyriads(written));
	const amount = readDigits(digits, context.locale?.decimalMark, Boolean(minus), powerOf(scale));
	return withCurrency(amount, unsignedCurrency(text, context));
}

/** The decimal mark, where the currency leaves no doubt: ¥1.200 and $1,200 have no fraction. */
function certainMark(currency: string | null, before = '', digits: string): string | null {
	if (WITHOUT_CENTS.has(currency ?? '')) return 'none';
	return /^[$£₹]$/.test(before) && digits.includes(',') ? '.' : null;
}

function withCurrency(amount: Parsed<number>, currency: string | null): Parsed<Price> {
	return 'value' in amount ? { value: { amount: amount.value, currency } } : amount;
}
