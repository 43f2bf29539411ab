const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;
const YEAR_FIRST = /(?<!\d)(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)(?!\d)/;
const DOTTED = /(?<![\d.])(\d\d?)\. ?(\d\d?)\. ?(\d{4})(?!\d)/;
const SLASHED = /(?<![\d/])(\d\d?)\/(\d\d?)\/(\d{4})(?!\d)/;
const DAY_FIRST =
	/(?<!\d)(\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:de |of )?(\p{L}{3,12})\.?,?[ -](?:de )?(\d{4})/u;
const MONTH_FIRST = /(?<!\p{L})(\p{L}{3,12})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})/u;
const MONTH_LANGUAGES = ['en', 'de', 'es', 'fr', 'it', 'pt', 'nl', 'pl', 'ru'];

let months: Map<string, number> | undefined;

/** Month names as they stand inside a date, which in Russian and Polish is the genitive. */
function monthNumber(name: string): number {
	if (!months) {
		months = new Map([['sept', 9]]);
		for (const language of MONTH_LANGUAGES) {
			for (const month of ['long', 'short'] as const) {
				const format = new Intl.DateTimeFormat(language, {
					day: 'numeric',
					month,
					timeZone: 'UTC',
				});
				for (let number = 1; number <= 12; number++) {
					const parts = format.formatToParts(Date.UTC(2001, number - 1, 15));
					const word = parts.find((part) => part.type === 'month')?.value ?? '';
					months.set(word.toLowerCase().replace('.', ''), number);
				}
			}
		}
	}
	return months.get(name.toLowerCase()) ?? NaN;
}

function calendarDate(year: string, month: string | number, day: string): string | null {
	const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
	// Content systems write the years 1 and 1970 for a date that was never set.
	const real = Number(year) > 1970 && date.getUTCMonth() === Number(month) - 1;
	return real ? date.toISOString().slice(0, 10) : null;
}

/**
 * The first date in a short text, in ISO 8601, with the time when it was given that way.
 * A date that could be read two ways, such as 03/04/2024, gives none.
 */
export function readDate(text: string): string | null {
	if (!/\d{4}/.test(text)) return null;
	let found = ISO.exec(text);
	if (found) {
		const date = calendarDate(found[1], found[2], found[3]);
		const zone = found[5]?.replace(/(\d\d):?(\d\d)/, '$1:$2') ?? '';
		return date && found[4] ? `${date}T${found[4]}${zone}` : date;
	}
	if ((found = YEAR_FIRST.exec(text))) return calendarDate(found[1], found[2], found[3]);
	if ((found = DOTTED.exec(text))) return calendarDate(found[3], found[2], found[1]);
	if ((found = SLASHED.exec(text))) {
		const [, one, other, year] = found;
		const readings = [calendarDate(year, one, other), calendarDate(year, other, one)];
		const possible = [...new Set(readings.filter(Boolean))];
		return possible.length === 1 ? possible[0] : null;
	}
	found = MONTH_FIRST.exec(text);
	const monthFirst = found && calendarDate(found[3], monthNumber(found[1]), found[2]);
	found = DAY_FIRST.exec(text);
	return monthFirst ?? (found && calendarDate(found[3], monthNumber(found[2]), found[1]));
}
