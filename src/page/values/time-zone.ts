import type { Locale } from './locale';

/** Abbreviations by their offset. One that several zones share is listed again below, by region. */
const OFFSETS = new Map(
	Object.entries({
		'-10:00': 'HST',
		'-09:00': 'AKST',
		'-08:00': 'PST AKDT',
		'-07:00': 'MST PDT',
		'-06:00': 'CST MDT',
		'-05:00': 'EST CDT',
		'-04:00': 'EDT',
		'-03:00': 'BRT ADT',
		'+00:00': 'WET',
		'+01:00': 'CET MEZ BST WEST WAT',
		'+02:00': 'CEST MESZ EET SAST',
		'+03:00': 'EEST MSK EAT',
		'+05:00': 'PKT',
		'+07:00': 'ICT WIB',
		'+08:00': 'SGT HKT AWST PHT',
		'+09:00': 'JST KST',
		'+09:30': 'ACST',
		'+10:00': 'AEST',
		'+10:30': 'ACDT',
		'+11:00': 'AEDT',
		'+12:00': 'NZST',
		'+13:00': 'NZDT',
	}).flatMap(([offset, names]) => names.split(' ').map((name) => [name, offset])),
);
const REGIONAL_OFFSETS: Record<string, string> = {
	'CST CN': '+08:00',
	'CST TW': '+08:00',
	'PST PH': '+08:00',
	'BST BD': '+06:00',
	'IST IN': '+05:30',
	'IST IE': '+01:00',
	'IST IL': '+02:00',
	'AST CA': '-04:00',
	'AST SA': '+03:00',
};
/** These follow daylight saving time. */
const PLACES: Record<string, string> = {
	ET: 'America/New_York',
	CT: 'America/Chicago',
	MT: 'America/Denver',
	PT: 'America/Los_Angeles',
};

/**
 * The ISO 8601 offset of the zone that `text` starts with, for a local date and time. Empty if it
 * names no zone, and null if it names one that cannot be told for sure.
 */
export function readZone(text: string, local: string, locale: Locale | null): string | null {
	const utc = /^(?:Z\b|\s?\(?(?:GMT|UTC)(?:\s?([+-])(\d\d?)(?::?(\d\d))?(?!\d))?)/i.exec(text);
	if (utc) {
		return utc[1] ? `${utc[1]}${utc[2].padStart(2, '0')}:${utc[3] ?? '00'}` : 'Z';
	}
	const name = /^\s?\(?([A-Z]{2,4})\b/.exec(text)?.[1] ?? '';
	if (name in PLACES) return offsetAt(PLACES[name], local);
	const offset = REGIONAL_OFFSETS[`${name} ${locale?.region}`] ?? OFFSETS.get(name);
	return offset ?? (/^[A-Z]{1,2}[SD]T$/.test(name) ? null : '');
}

function offsetAt(timeZone: string, local: string): string {
	const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
	const at = (offset: string): string => format.format(new Date(local + offset)).slice(-6);
	// The instant depends on the offset, so a first guess is corrected once.
	return at(at('Z'));
}
