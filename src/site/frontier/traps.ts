import { withoutPossibleSessions } from '../../scrape/session-ids';
import { afterOrigin, pathOf } from '../scope/normalize-url';
import { countUp, type Learned } from './progress';
import type { Entry } from './queue';

const MAX_LENGTH = 2048;
const MAX_SEGMENTS = 40;
/** After this many queries on one path, the others wait until the rest of the site is read. */
const FAIR_VARIANTS = 25;
/** An endless series is left once this many of its pages in a row had nothing of their own. */
const MAX_EMPTY = 6;

const DATED = [
	/\b\d{4}(?:[-/]\d{1,2}){1,2}\/?(?:\.\w+)?(?:\?|$)/,
	/[?&](?:[^=&]{0,30}[-_[])?(?:year|month|week|day|date)(?![a-z])[^=&]{0,30}=[^&\d]{0,30}\d|=\d{4}-\d\d/i,
	/\b(?:[ck]alend[ae]r|calendrier|agenda|cal\b)\D{0,100}\d/i,
];

/**
 * Tells the endless parts of a site: calendars, paths that repeat themselves, session IDs. A suspect
 * is read last, and is left out only once its like have shown no content of their own.
 */
export class Traps {
	constructor(
		private readonly learned: Pick<Learned, 'barren' | 'variants'>,
		private readonly wordings: Set<string>,
	) {}

	/** `fromCopy` says that the linking page is the same as another. */
	isTrap(key: string, parent: string, fromCopy: boolean): boolean {
		const segments = segmentsOf(key);
		if (key.length > MAX_LENGTH || segments.length > MAX_SEGMENTS) return true;
		// A copy that is served at any address makes up new ones with each of its relative links.
		if (fromCopy && (mostRepeats(key) > 1 || sessionlessOf(key) !== null)) return true;
		return this.isSpent(key, parent);
	}

	/** Call it once for each address that is queued. */
	isSuspect(key: string, parent: string): boolean {
		if (isCalendarStep(key, parent) || repeatsOf(key)) return true;
		const sessionless = sessionlessOf(key);
		if (sessionless) return countUp(this.learned.variants, sessionless) > 1;
		return key.includes('?') && countUp(this.learned.variants, key.split('?')[0]) > FAIR_VARIANTS;
	}

	/** Whether this is one more step in a series that has run dry. */
	isSpent(key: string, parent: string | null): boolean {
		const inCalendar = parent !== null && isCalendarStep(key, parent);
		const series = inCalendar ? calendarOf(key) : (repeatsOf(key) ?? sessionlessOf(key));
		const { barren } = this.learned;
		// Two pages differed in nothing but what looked like a session, so that names records.
		if (series === null || (barren.get(`pages ${series}`) ?? 0) > 1) return false;
		return (barren.get(series) ?? 0) >= MAX_EMPTY;
	}

	/** `wording` is empty for a page with content of its own. `found` are the addresses that it was the first to name. */
	learn(key: string, wording: string, isCopy: boolean, found: readonly Entry[]): void {
		const { barren } = this.learned;
		const worded = isDated(key) ? calendarOf(key) : repeatsOf(key);
		const series = worded ?? sessionlessOf(key);
		if (!series) return;
		const leadsOut = isDated(key) && !found.every(({ url }) => isDated(url));
		const isEmpty = isCopy || (worded !== null && this.wordings.has(wording));
		if (isEmpty && !leadsOut) countUp(barren, series);
		else barren.delete(series);
		if (!worded && !isCopy) countUp(barren, `pages ${series}`);
		if (worded && wording) this.wordings.add(wording);
	}
}

const segmentsOf = (key: string): string[] => pathOf(key).split('/').slice(1);

function isDated(key: string): boolean {
	const address = afterOrigin(key);
	return DATED.some((pattern) => pattern.test(address));
}

function isCalendarStep(key: string, parent: string): boolean {
	return isDated(key) && isDated(parent);
}

function calendarOf(key: string): string {
	return afterOrigin(key).split(/[\d?]/, 1)[0];
}

/** Null unless a name comes three times in the path, as in /a/b/a/b/a/b. /1/1/1 is a verse. */
function repeatsOf(key: string): string | null {
	return mostRepeats(key) >= 3 ? `repeats ${segmentsOf(key)[0]}` : null;
}

/** Null for an address with nothing like a session ID. */
function sessionlessOf(key: string): string | null {
	const address = afterOrigin(key);
	const bare = withoutPossibleSessions(address);
	return bare === address ? null : `session ${bare}`;
}

function mostRepeats(key: string): number {
	const counts = new Map<string, number>();
	for (const name of segmentsOf(key)) if (/\D/.test(name)) countUp(counts, name);
	return Math.max(0, ...counts.values());
}
