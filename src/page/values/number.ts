import { AMBIGUOUS, plainDigits, UNREADABLE, type Parsed } from './parsed';

const SPACE = String.raw`[ \u00a0\u202f\u2009'’]`;

/** Digits with their separators. A space or an apostrophe joins only groups of three. */
export const DIGITS = String.raw`(?:\d{1,3}(?:${SPACE}\d{3}(?!\d)){1,6}(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\p{L}\p{N}.])\.\d+)`;

/** A minus sign, as opposed to the hyphen in "SKU-12" or "10-12". */
export const MINUS = String.raw`(?:(?<![\p{L}\p{N}])[-−–])`;

export const SCALE = String.raw`(?:(?:[kKMB]|\s?(?:bn|[Mm]io|[Mm]rd|[Tt]housand|[Mm]illion(?:s|en)?|[Bb]illion|[Tt]rillion|[Ll]a(?:kh|c)s?|[Cc]rores?|Cr))(?![\p{L}\p{N}])|[万萬만億亿억])`;

const POWERS: Array<[RegExp, number]> = [
	[/^(k|thousand)/i, 3],
	[/^[万萬만]/, 4],
	[/^l/i, 5],
	[/^c/i, 7],
	[/^[億亿억]/, 8],
	[/^(b|mrd)/i, 9],
	[/^m/i, 6],
	[/^t/i, 12],
];

const NUMBER = new RegExp(
	String.raw`(${MINUS}\p{Sc}?)?(${DIGITS})(?:[eE]([-+]?\d+)(?!\p{L})|(${SCALE}))?`,
	'u',
);

/** The first number in the text. `decimalMark` settles "1,234" and "1.234" only. */
export function readNumber(text: string, decimalMark: string | undefined): Parsed<number> {
	const match = NUMBER.exec(withoutFractions(withoutMyriads(plainDigits(text))));
	if (!match) return UNREADABLE;
	const [, minus, digits, exponent, scale] = match;
	const power = exponent ? Number(exponent) : powerOf(scale);
	return readDigits(digits, exponent ? '.' : decimalMark, Boolean(minus), power);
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
	const compound =
		/(?<![\d.,])(?:(\d{1,4})[億亿억] ?(\d[\d,]{0,4})[万萬만]|(\d[\d,]{0,4})[万萬만] ?(\d,?\d{3})(?!\d))/g;
	const value = (digits: string): number => Number(digits.replace(',', ''));
	return text.replace(compound, (_, hundredMillions, myriads, onlyMyriads, units) =>
		String(
			units
				? value(onlyMyriads) * 1e4 + value(units)
				: value(hundredMillions) * 1e8 + value(myriads) * 1e4,
		),
	);
}

export function powerOf(scale = ''): number {
	return POWERS.find(([name]) => name.test(scale.trim()))?.[1] ?? 0;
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
