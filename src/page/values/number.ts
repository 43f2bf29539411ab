import { AMBIGUOUS, plainDigits, UNREADABLE, type Parsed } from './parsed';

const SPACE = String.raw`[ \u00a0\u202f\u2009'’]`;

/** Digits with their separators. A space or an apostrophe joins only groups of three. */
export const DIGITS = String.raw`(?:\d{1,3}(?:${SPACE}\d{3}(?!\d)){1,6}(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\p{L}\p{N}.])\.\d+|(?<![^\s\p{Sc}]),\d\d?(?!\d))`;

/** A minus sign, as opposed to the hyphen in "SKU-12" or "10-12". */
export const MINUS = String.raw`(?:(?<![\p{L}\p{N}])[-−–])`;

/** The words and letters that multiply a number, by their power of ten. */
const SCALE_WORDS: Array<[number, string]> = [
	[
		3,
		'thousand tsd tausend mil mille mila tys tis tisíc bin тыс тис тысяч[аи]? ribu rb nghìn ngàn ألف',
	],
	[5, 'lakhs? lacs?'],
	[
		6,
		'mn mln mio millions? millionen mill[oó]n(?:es)? milh(?:ão|ões) milion[eiy]? miljoen miljoner milyon млн миллион(?:а|ов)? juta jt triệu مليون',
	],
	[7, 'crores? cr'],
	[
		9,
		'bn mrd mld billions? milliard(?:s|en?)? miliard[oi] miljard bilh(?:ão|ões) milyar miliar млрд миллиард(?:а|ов)? tỷ مليار',
	],
	[12, 'trillions? tn трлн'],
];
const SCALE_MARKS = {
	k: 3,
	K: 3,
	M: 6,
	B: 9,
	千: 3,
	천: 3,
	万: 4,
	萬: 4,
	만: 4,
	百万: 6,
	千万: 7,
	億: 8,
	亿: 8,
	억: 8,
	兆: 12,
};
const POWERS = SCALE_WORDS.map(
	([power, words]) => [power, new RegExp(`^(?:${words.replaceAll(' ', '|')})$`, 'u')] as const,
);
const eitherCase = (word: string): string => `[${word[0]}${word[0].toUpperCase()}]${word.slice(1)}`;
const ANY_SCALE_WORD = SCALE_WORDS.flatMap(([, words]) => words.split(' ').map(eitherCase)).join(
	'|',
);

export const SCALE = String.raw`(?:(?:[kKMB]|\s[kKM](?=\s?\p{Sc})|\s?(?:${ANY_SCALE_WORD}))(?![\p{L}\p{N}])(?:\.(?=\s?[\p{L}\p{Sc}]))?|[百千]万|[千천万萬만億亿억兆](?![克米瓦]))`;

/** 1万2000 and 1億2,000万. */
export const MYRIADS = String.raw`(?<![\d.,])(?:\d{1,4}[億亿억] ?\d[\d,]{0,4}[万萬만]|\d[\d,]{0,4}[万萬만] ?\d,?\d{3}(?!\d))`;

const COMPOUND = new RegExp(MYRIADS, 'g');

const RAISED = '[⁻⁺]?[⁰¹²³⁴-⁹]+';
const NUMBER = new RegExp(
	String.raw`(${MINUS}\p{Sc}?)?(${DIGITS})(?:[eE]([-+]?\d+)(?!\p{L})|\s?[×x·*]\s?10(${RAISED}|\^-?\d+)|(${SCALE})|(${RAISED}|\^-?\d+))?`,
	'u',
);

const exponentOf = (raised: string): number =>
	Number(raised.normalize('NFKC').replace('−', '-').replace('^', ''));

/** The first number in the text. `decimalMark` settles "1,234" and "1.234" only. */
export function readNumber(given: string, decimalMark: string | undefined): Parsed<number> {
	const text = withoutFractions(withoutMyriads(plainDigits(given)));
	const match = NUMBER.exec(text);
	if (!match) return UNREADABLE;
	const [written, minus, digits, exponent, tens, scale, raised] = match;
	const read = (number: string, power: number): Parsed<number> =>
		readDigits(number, exponent ? '.' : decimalMark, Boolean(minus), power);
	if (!raised)
		return read(digits, exponent ? Number(exponent) : tens ? exponentOf(tens) : powerOf(scale));
	// Raised digits are cents or a footnote mark on money, and a power on ten. Elsewhere they may be either.
	const around = text.slice(Math.max(0, match.index - 2), match.index + written.length + 2);
	if (/\p{Sc}/u.test(around)) return read(withCents(digits + raised), 0);
	return digits === '10' ? read('1', exponentOf(raised)) : UNREADABLE;
}

/** Joins cents that are raised or set apart. Other raised digits on money are a footnote mark. */
export function withCents(written: string, given?: string): string {
	const [, whole, raised] = /^(.*?)([⁰¹²³⁴-⁹]*)$/s.exec(written.replace(/\s?([.,])\s?/g, '$1'))!;
	const cents = given ?? raised.normalize('NFKC');
	if (cents.length !== 2 || /[.,]\d\d?$/.test(whole)) return whole;
	return `${whole}${whole.includes('.') ? ',' : '.'}${cents}`;
}

/** Writes 1 1/2, 1½ and ½ with decimals. A bare 4/5 is left alone, being as often a rating. */
function withoutFractions(text: string): string {
	const spelled = text
		.replace(
			/(?<![\d.,/])(\d{1,9}) ([1-9]\d?)\/([1-9]\d?)(?![\d/])/g,
			(all, whole, above, below) =>
				Number(above) < Number(below) ? `${whole} ${above}⁄${below}` : all,
		)
		.replace(/ ?[¼-¾⅐-⅞]/g, (sign) => ` ${sign.trim().normalize('NFKC')}`);
	// Four places, since three would read as a thousands group.
	return spelled.replace(
		/(?<!\d)(?:(\d{1,9}) )?(\d{1,2})⁄([1-9]\d?)/g,
		(_, whole = 0, above, below) => (Number(whole) + above / below).toFixed(4),
	);
}

/** Writes 1万2000 and 1억 2,000만 as one number. */
export function withoutMyriads(text: string): string {
	return text.replace(COMPOUND, (written) => {
		const [high, mark, low] = written.replace(/[, ]/g, '').split(/(\D)/);
		return String(
			powerOf(mark) === 8
				? Number(high) * 1e8 + Number(low) * 1e4
				: Number(high) * 1e4 + Number(low),
		);
	});
}

export function powerOf(scale = ''): number {
	if (!scale) return 0;
	const word = scale.replace(/[\s.]/g, '');
	return (
		SCALE_MARKS[word as keyof typeof SCALE_MARKS] ??
		POWERS.find(([, words]) => words.test(word.toLowerCase()))?.[0] ??
		0
	);
}

export function readDigits(
	digits: string,
	decimalMark: string | undefined,
	negative: boolean,
	power: number,
): Parsed<number> {
	const marks: string[] = digits.match(/[.,]/g) ?? [];
	const last = marks.at(-1);
	let hasFraction = last !== undefined && marks.indexOf(last) === marks.length - 1;
	if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) {
		if (!decimalMark) return AMBIGUOUS;
		hasFraction = last === decimalMark;
	}
	const end = hasFraction ? digits.lastIndexOf(last!) : digits.length;
	const whole = digits.slice(0, end);
	// Groups of two are Indian. Anything else, such as 1.2.3, is no number.
	if (!/^(\d*|\d{1,3}(\D\d{2,3})*\D\d{3})$/.test(whole)) return UNREADABLE;
	const value = Number(`${whole.replace(/\D/g, '')}.${digits.slice(end + 1)}0e${power}`);
	const losesDigits = !Number.isFinite(value) || (power === 0 && value > Number.MAX_SAFE_INTEGER);
	return losesDigits ? UNREADABLE : { value: negative && value ? -value : value };
}
