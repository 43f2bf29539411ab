import { currencyOf, SIGNS, unsignedCurrency, type PriceContext } from './currency';
import { DIGITS, MINUS, powerOf, readDigits, readNumber, SCALE, withoutMyriads } from './number';
import { plainDigits, type Parsed } from './parsed';

export interface Price {
	amount: number;
	/** An ISO 4217 code, or null when the page does not tell. */
	currency: string | null;
}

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
const AMOUNT = `(${DIGITS})(${SCALE})?`;

/** An amount with a currency before or after it. In "2 $5" the sign belongs to the 5. */
export const PRICE = new RegExp(
	String.raw`(${MINUS})?(?:${WORD_START}(${CURRENCY})(?:\.(?!\d)|(?<=${LETTER})\.)?\s?(?:\$\s?)?(-)?${AMOUNT}(?:\s?(${CODE})${WORD_END})?` +
		String.raw`|(?<!\d[.,]?)${AMOUNT}(?:[.,][-–—]{1,2})?\s?(${CURRENCY})${WORD_END}(?!\d)(?:\s?(${CODE})${WORD_END})?)`,
	'u',
);

export const PRICES = new RegExp(PRICE, 'gu');
/** Words before or after an amount that is not what the buyer pays. */
const NOT_PAID_BEFORE =
	/(?<!\p{L})(was|save|saving|[mr]s?rp|uvp|statt|vorher|sparen|avant|au lieu de|antes|(regular|list|original|old|retail) price( was)?|compare at)[:.]?\s*$/iu;
const NOT_PAID_AFTER = /^\s?(off|discount|rabatt|shipping|delivery|versand)(?![\p{L}:])/iu;
/** 99¢ and 50p are hundredths. */
const SMALL_CHANGE = /(?<![\p{L}\d.,])(\d\d?)(?:\s?¢|(p)(?!\p{L}))/u;

/** The first amount with a currency that is not called a former price, or else the first number. */
export function readPrice(text: string, context: PriceContext): Parsed<Price> {
	// Shops set the cents in an element of their own, and "19€99" is French for 19,99 €.
	const joined = withoutMyriads(plainDigits(text))
		.replace(/(?<=\d)\s?([.,])\s?(?=\d\d(?!\d))/g, '$1')
		.replace(/(?<=\d)€(\d\d)(?![\d.,])/, ',$1 €');
	const match = paidIn(joined);
	if (!match) return readUnsigned(text, context);

	const [, minus, before, innerMinus] = match;
	const [digits, scale] = before ? match.slice(4, 6) : match.slice(7, 9);
	const currency = currencyOf(match[6] ?? match[10] ?? before ?? match[9], context);
	const power = powerOf(scale);
	const mark =
		(power ? null : certainMark(currency, before, digits)) ?? context.locale?.decimalMark;
	return withCurrency(readDigits(digits, mark, Boolean(minus ?? innerMinus), power), currency);
}

function paidIn(text: string): RegExpExecArray | undefined {
	let first;
	for (let match, end = 0; ; first ??= match) {
		PRICES.lastIndex = end;
		match = PRICES.exec(text);
		if (!match) return first;
		end = PRICES.lastIndex;
		const before = text.slice(Math.max(0, match.index - 24), match.index);
		const after = text.slice(end, end + 12);
		if (!NOT_PAID_BEFORE.test(before) && !NOT_PAID_AFTER.test(after)) return match;
	}
}

function readUnsigned(text: string, context: PriceContext): Parsed<Price> {
	const [, hundredths, pence] = SMALL_CHANGE.exec(text) ?? [];
	if (hundredths) {
		const currency = currencyOf(pence ? '£' : '$', context);
		return { value: { amount: Number(hundredths) / 100, currency } };
	}
	if (/^\s*(free|gratis|gratuit|kostenlos|無料|免费)[.!]?\s*$/i.test(text)) {
		return withCurrency({ value: 0 }, context.currency);
	}
	const amounts = text.replace(/(?<![\d.,])[\d.,]+\s?%/g, '');
	const amount = readNumber(amounts, context.locale?.decimalMark);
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
