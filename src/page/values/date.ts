import type { Locale } from './locale';
import { AMBIGUOUS, plainDigits, UNREADABLE, type Parsed } from './parsed';
import { readZone } from './time-zone';

interface FoundDate {
	/** As written. */
	text: string;
	parsed: Parsed<string>;
}

const COMMON_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'ru', 'pl', 'tr'];
const ORDINAL = '(?:st|nd|rd|th|er|º|\\.)?';
const MONTH = String.raw`[\p{L}\p{M}]{3,12}`;
/** The rest of a range, whose first day is the date: "5–7 March", "March 30 to April 2, 2024". */
const UNTIL = String.raw`(?:[–—-]|\s(?:[–—-]|to|bis|au|al)\s)`;
/** The number in "Part 2 - 5 March 2024" starts no range. */
const NOT_A_TITLE = String.raw`(?!(?<=\p{L}\s\d\d?)\s[–—-])`;
const DATE = new RegExp(
	String.raw`(?<![\p{Script=Latin}\d]|\d[./-])(?:` +
		[
			String.raw`(?<y1>\d{4})(?:[-/]|\.\s?|\s?[年년]\s?)(?<m1>\d\d?)(?:[-/]|\.\s?|\s?[月월]\s?)(?<d1>\d\d?)[日일]?`,
			String.raw`(?<a>\d\d?)(?<mark>[-/.]|\.\s)(?<b>\d\d?)\k<mark>(?<c>\d{4}|\d\d)`,
			String.raw`(?<y4>\d{4})(?:\.\s|\sm\.\s|[/-])(?<m4>${MONTH})\.?[\s/-](?<d4>\d\d?)`,
			String.raw`(?<d5>\d\d?)\stháng\s(?<m5>\d\d?)(?:,|\snăm)?\s(?<y5>\d{4})`,
			String.raw`(?<d2>\d\d?)${ORDINAL}(?:(?:\s(?<from>${MONTH})\.?)?${NOT_A_TITLE}${UNTIL}(?<last>\d\d?)${ORDINAL})?[\s/-]?(?:(?:of|de)\s|d['’]|ב)?(?<m2>${MONTH})\.?,?(?:[\s/-](?:del?\s)?(?<y2>\d{4})|(?:-|\s['’])(?<yy>\d\d))`,
			String.raw`(?<m6>${MONTH})\.?[\s-](?<d6>\d\d?)${ORDINAL}(?:${UNTIL}(?:(?<to>${MONTH})\.?\s)?\d\d?${ORDINAL},?\s|-|\s(?<clock>\d\d:\d\d:\d\d\s(?:[A-Z]{3,4}\s|[+-]\d{4}\s)?)|,?\s['’](?=\d\d(?!\d)))(?<y6>\d{4}|(?<=['’])\d\d)`,
			String.raw`(?<m3>${MONTH})\.?\s(?:(?<d3>\d\d?)${ORDINAL}(?:,\s?|\s)|(?<!\b\d\d?\.?\s\S+\s)(?:de\s)?)(?<y3>\d{4})`,
		].join('|') +
		String.raw`)(?!\d|[./]\d)`,
	'giu',
);
/** What `DATE` finds in a machine's time stamp. Most pages have no other date, and `DATE` is slow to compile. */
const STAMP = /(?<y1>\d{4})-(?<m1>\d\d)-(?<d1>\d\d)(?=T|$)/y;
const TIME =
	/^(?:T|,?\s(?:(?:at|um|à|a las|às|alle|om|[-–|@])\s)?)(\d\d?)(?:(?:[:h]|\.(?=\d\d Uhr))(\d\d)|(?=\s?[ap]\.?m\b))(?::(\d\d)(\.\d+)?)?(?:\s?([ap])\.?m\b\.?)?(?:\s?(Z\b|GMT|UTC))?(?:(?:\s(?=[+-]\d{4}|\+))?([+-](?:0\d|1[0-4])):?([034][05])(?!\d))?/i;

/** In figures alone, such a year is far more often Persian or Hijri than medieval. */
const OTHER_ERA = /^1[34]\d\d[\d./-]+$|^[\d./-]+[./-]1[34]\d\d$/;

const plainName = (name: string): string =>
	name
		.toLowerCase()
		.normalize('NFD')
		.replace(/[\u0300-\u036f]/g, '');

const monthTables = new Map<string, Map<string, number>>();

/** Month names in one language, long and short, alone and as they stand in a date. */
function monthsOf(language: string): Map<string, number> {
	let months = monthTables.get(language);
	if (months) return months;
	months = new Map(language === 'en' ? [['sept', 9]] : []);
	for (const month of ['long', 'short'] as const) {
		for (const day of ['numeric', undefined] as const) {
			const format = new Intl.DateTimeFormat(language, { month, day, calendar: 'gregory' });
			for (let index = 0; index < 12; index++) {
				const parts = format.formatToParts(new Date(2001, index, 15));
				const name = parts.find(({ type }) => type === 'month')?.value ?? '';
				months.set(plainName(name.replace(/^(de |d’)|\./g, '')), index + 1);
			}
		}
	}
	monthTables.set(language, months);
	return months;
}

function monthNumber(name: string, locale: Locale | null): number | undefined {
	for (const language of [locale?.tag ?? 'en', ...COMMON_LANGUAGES]) {
		const month = monthsOf(language).get(plainName(name));
		if (month) return month;
	}
	return undefined;
}

/** The first date in the text, in ISO 8601, with its time of day if it has one. */
export function readDate(text: string, locale: Locale | null): Parsed<string> {
	if (/^\d{4}-(0[1-9]|1[0-2])$/.test(text.trim())) return { value: text.trim() };
	for (const { parsed } of findDates(text, locale)) return parsed;
	return UNREADABLE;
}

export function* findDates(given: string, locale: Locale | null): Generator<FoundDate> {
	const text = plainDigits(given);
	for (let place = 0; ; ) {
		STAMP.lastIndex = DATE.lastIndex = place;
		const match = (place === 0 && STAMP.exec(text)) || DATE.exec(text);
		if (!match) return;
		const day = OTHER_ERA.test(match[0]) ? UNREADABLE : readDay(match.groups!, locale);
		// "Posted 2024-03-05" first looks like a month and a year.
		place = match.index + (day === UNREADABLE ? 1 : match[0].length);
		if (day === UNREADABLE) continue;
		const { clock } = match.groups!;
		const time = TIME.exec(clock ? ` ${clock}` : text.slice(place, place + 48));
		const parsed =
			'value' in day && time ? { value: day.value + isoTime(time, day.value, locale) } : day;
		yield { text: match[0], parsed };
	}
}

function readDay(parts: Record<string, string>, locale: Locale | null): Parsed<string> {
	if (parts.a) return readNumericDay(parts, locale);
	const form = [1, 2, 3, 4, 5, 6].find((index) => parts[`m${index}`]);
	const numberOf = (name: string): number | undefined => Number(name) || monthNumber(name, locale);
	const month = numberOf(parts.from ?? parts[`m${form}`]);
	const lastMonth = numberOf(parts.to ?? parts[`m${form}`]);
	if (!month || !lastMonth) return UNREADABLE;
	const isRange = parts.from || Number(parts.last) > Number(parts.d2);
	const day = parts.last && !isRange ? parts.last : parts[`d${form}`];
	let year = parts[`y${form}`] ?? parts.yy;
	if (month > lastMonth) year = String(Number(year) - 1);
	const value = isoDay(commonEraYear(year, locale), String(month), day ?? '1');
	if (!value) return UNREADABLE;
	if (day) return { value };
	// A short word before a year, such as "set 2000", is too often no month.
	const plausible = parts.m3.length > 3 || monthsOf('en').has(parts.m3.toLowerCase());
	return plausible ? { value: value.slice(0, 7) } : UNREADABLE;
}

function readNumericDay(parts: Record<string, string>, locale: Locale | null): Parsed<string> {
	const { a, b, mark } = parts;
	const c = commonEraYear(parts.c, locale);
	// 1.2.10 is a version.
	if (mark !== '/' && c.length === 2 && a.length + b.length < 4) return UNREADABLE;
	const candidates = {
		dmy: isoDay(c, b, a),
		mdy: isoDay(c, a, b),
		ymd: c.length === 2 && locale?.dateOrder === 'ymd' ? isoDay(a, b, c) : null,
	};
	const possible = [...new Set(Object.values(candidates))].filter((day) => day !== null);
	if (possible.length === 0) return UNREADABLE;
	const value =
		possible.length === 1 ? possible[0] : locale?.dateOrder && candidates[locale.dateOrder];
	return value ? { value } : AMBIGUOUS;
}

/** Thai counts years from 543 BC, and writes 2567 also as 67. */
function commonEraYear(year: string, locale: Locale | null): string {
	if (locale?.language !== 'th') return year;
	const full = year.length === 2 && Number(year) > 40 ? 2500 + Number(year) : Number(year);
	return full > 2400 ? String(full - 543) : year;
}

function isoDay(year: string, month: string, day: string): string | null {
	// POSIX's rule for two-digit years.
	const fullYear =
		year.length > 2 ? Number(year) : Number(year) + (Number(year) < 69 ? 2000 : 1900);
	const date = new Date(Date.UTC(fullYear, Number(month) - 1, Number(day)));
	const exists = date.getUTCMonth() === Number(month) - 1 && date.getUTCDate() === Number(day);
	// A later year is a Buddhist one.
	return exists && fullYear >= 1000 && fullYear < 2400 ? date.toISOString().slice(0, 10) : null;
}

function isoTime(match: RegExpExecArray, day: string, locale: Locale | null): string {
	const [, hours, minutes = '00', seconds = '00', fraction = ''] = match;
	const [half, utc, zoneHours, zoneMinutes] = match.slice(5);
	const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
	if (hour > 23 || Number(minutes) > 59 || Number(seconds) > 59) return '';
	// In "10:00-12:00" the second time is an end, not an offset.
	const isOffset = zoneHours && (/^T/i.test(match[0]) || match[3] || utc || zoneHours[0] === '+');
	const time = `T${String(hour).padStart(2, '0')}:${minutes}:${seconds}${fraction}`;
	if (isOffset) return `${time}${zoneHours}:${zoneMinutes}`;
	const zone = readZone(`${utc ?? ''}${match.input.slice(match[0].length)}`, day + time, locale);
	// A time in a zone that is not known would pass for local time.
	return zone === null ? '' : time + zone;
}
