import { unescape } from 'node:querystring';

/** More text than this is content of its own, whatever it says. */
const LONGEST = 1500;
const DATE = /\b\d{1,4}[-./]\d{1,2}[-./]\d{1,4}\b|\b(?:19|20)\d\d(?:[-/]\d{1,2})?\b/g;
/** The days of a month's grid: at least seven numbers, each one more than the last. */
const NUMBERS = /\d{1,2}(?:\D{1,3}\d{1,2}(?!\d)){6,}/g;

/**
 * What is left of a short page's text without its own address and date: the same for the empty days
 * of a calendar. Null for a page that says more, such as any other number.
 */
export function wordingOf(text: string, url: string, language: string | null): string | null {
	if (text.length > LONGEST) return null;
	const path = url.replace(/^\w+:\/\/[^/]*/, '');
	const own = new Set(path.match(/\d+/g)?.map(Number)).add(0);
	const rest = text
		.replaceAll(path, '')
		.replaceAll(unescape(path), '')
		.replace(DATE, '')
		.replace(NUMBERS, (run) => (countsUp(run) ? '' : run))
		.replace(/\d+(?:[.,:]\d+)*/g, (number) => (own.has(Number(number)) ? '' : number));
	if (/\d/.test(rest)) return null;
	const names = calendarNames(language);
	return (rest.toLowerCase().match(/\p{L}+/gu) ?? []).filter((word) => !names.has(word)).join(' ');
}

function countsUp(run: string): boolean {
	const numbers = run.match(/\d+/g)!.map(Number);
	return numbers.slice(1).every((number, at) => number === numbers[at] + 1 || number === 1);
}

const namesByLanguage = new Map<string, Set<string>>();

/** The months and weekdays, in English and in the page's language. */
function calendarNames(language: string | null): Set<string> {
	const code = /^[a-z]{2}(?![a-z])/i.exec(language ?? '')?.[0].toLowerCase() ?? 'en';
	if (!namesByLanguage.has(code)) {
		const days = Array.from({ length: 12 }, (_, at) => Date.UTC(2001, 0, 15 + 29 * at));
		const text = ['en', code].flatMap((locale) =>
			(['long', 'short'] as const).flatMap((style) => {
				const format = new Intl.DateTimeFormat(locale, { month: style, weekday: style });
				return days.map((day) => format.format(day));
			}),
		);
		const words = text
			.join(' ')
			.toLowerCase()
			.match(/\p{L}+/gu)!;
		namesByLanguage.set(code, new Set([...words, 'st', 'nd', 'rd', 'th']));
	}
	return namesByLanguage.get(code)!;
}
