import { withoutPossibleSessions } from '../../scrape/session-ids';
import { afterOrigin, pathOf } from '../scope/normalize-url';

const MAX_LENGTH = 2048;
const MAX_SEGMENTS = 40;
/** After this many queries on one path, the others wait until the rest of the site is read. */
const FAIR_VARIANTS = 25;
/** A calendar, or a page under ever new session IDs, is left once it had nothing new this often. */
const MAX_BARREN = 4;

const DATED = [
	/\b\d{4}(?:[-/]\d{1,2}){1,2}\/?(?:\.\w+)?(?:\?|$)/,
	/[?&][^=&]{0,30}(?:year|month|week|day|date)[^=&]{0,30}=[^&\d]{0,30}\d|=\d{4}-\d\d/i,
	/\b(?:[ck]alend[ae]r|calendrier|agenda|cal\b)\D{0,100}\d/i,
];

/** What the traps remember, for a `resume` string. */
export interface TrapMemory {
	wordings: Set<string>;
	barren: Map<string, number>;
	variants: Map<string, number>;
}

/** Tells the endless parts of a site. What is only suspect is read last, and so is never lost. */
export class Traps {
	constructor(private readonly memory: TrapMemory) {}

	/** `fromCopy` says that the linking page has the same content as another. */
	isTrap(key: string, parent: string, fromCopy: boolean): boolean {
		if (key.length > MAX_LENGTH) return true;
		const segments = pathOf(key).split('/').slice(1);
		if (segments.length > MAX_SEGMENTS || this.isSpent(key, parent)) return true;
		const names = segments.filter((segment) => !/^\d+$/.test(segment));
		// A copy that is served at any address makes up new ones with each of its relative links.
		if (fromCopy) return mostRepeats(names) > 1 || sessionlessOf(key) !== null;
		return mostRepeats(names) > 3 || loops(segments);
	}

	/** Call it once for each address that is queued. */
	isSuspect(key: string, parent: string): boolean {
		if (isCalendarStep(key, parent)) return true;
		const sessionless = sessionlessOf(key);
		if (sessionless) return countUp(this.memory.variants, sessionless) > 1;
		return key.includes('?') && countUp(this.memory.variants, key.split('?')[0]) > FAIR_VARIANTS;
	}

	/** Whether this is one more step in a part of the site that has run dry. */
	isSpent(key: string, parent: string | null): boolean {
		const inCalendar = parent !== null && isCalendarStep(key, parent);
		const part = inCalendar ? calendarOf(key) : sessionlessOf(key);
		return part !== null && (this.memory.barren.get(part) ?? 0) >= MAX_BARREN;
	}

	/** `found` are the addresses that this page was the first to name. */
	learn(key: string, wording: string, isCopy: boolean, found: readonly string[]): void {
		const { wordings, barren } = this.memory;
		const sessionless = sessionlessOf(key);
		if (sessionless && isCopy) countUp(barren, sessionless);
		else if (sessionless) barren.delete(sessionless);
		if (!isDated(key)) return;
		const calendar = calendarOf(key);
		if (!found.every(isDated)) barren.delete(calendar);
		else if (wordings.has(wording)) countUp(barren, calendar);
		wordings.add(wording);
	}
}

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

/** Null for an address with nothing like a session ID. */
function sessionlessOf(key: string): string | null {
	const address = afterOrigin(key);
	const bare = withoutPossibleSessions(address);
	return bare === address ? null : `session ${bare}`;
}

function countUp(counts: Map<string, number>, name: string): number {
	const count = (counts.get(name) ?? 0) + 1;
	counts.set(name, count);
	return count;
}

function mostRepeats(names: readonly string[]): number {
	const counts = new Map<string, number>();
	for (const name of names) countUp(counts, name);
	return Math.max(0, ...counts.values());
}

/** Whether a run of folders comes three times in a row, as in /a/b/a/b/a/b. /1/1/1 is a verse. */
function loops(segments: readonly string[]): boolean {
	for (let period = 1; period * 3 <= segments.length; period++) {
		let run = 0;
		for (let at = period; at < segments.length; at++) {
			run = segments[at] === segments[at - period] ? run + 1 : 0;
			if (run >= 2 * period && /\D/.test(segments[at])) return true;
		}
	}
	return false;
}
