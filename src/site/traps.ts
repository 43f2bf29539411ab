import { TOKEN } from '../crawl/trail';
import { pathOf } from './scope';

const MAX_LENGTH = 2048;
const MAX_SEGMENTS = 40;
/** After this many queries on one path, the others wait until the rest of the site is read. */
const FAIR_VARIANTS = 25;
/** A calendar is left once this many of its pages had nothing new to say. */
const MAX_BARREN = 6;

const DATED = [
	/\b\d{4}(?:[-/]\d{1,2}){1,2}\/?(?:\.\w+)?(?:\?|$)/,
	/[?&][^=&]{0,30}(?:year|month|week|day|date)[^=&]{0,30}=[^&\d]{0,30}\d|=\d{4}-\d\d/i,
	/\b(?:[ck]alend[ae]r|calendrier|agenda)\D{0,100}\d/i,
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
		if (fromCopy) return mostRepeats(names) > 1 || key.search(TOKEN) >= 0;
		return mostRepeats(names) > 3 || loops(segments);
	}

	/** Call it once for each address that is queued. */
	isSuspect(key: string, parent: string): boolean {
		if (isCalendarStep(key, parent)) return true;
		if (!key.includes('?')) return false;
		const path = key.split('?', 1)[0];
		const count = (this.memory.variants.get(path) ?? 0) + 1;
		this.memory.variants.set(path, count);
		return count > FAIR_VARIANTS;
	}

	/** Whether this is one more step in a calendar that has run dry. */
	isSpent(key: string, parent: string | null): boolean {
		const barren = this.memory.barren.get(calendarOf(key)) ?? 0;
		return barren >= MAX_BARREN && parent !== null && isCalendarStep(key, parent);
	}

	/** `found` are the addresses that this page was the first to name. */
	learn(key: string, wording: string, found: readonly string[]): void {
		if (!isDated(key)) return;
		const { wordings, barren } = this.memory;
		const calendar = calendarOf(key);
		if (!found.every(isDated)) barren.delete(calendar);
		else if (wordings.has(wording)) barren.set(calendar, (barren.get(calendar) ?? 0) + 1);
		wordings.add(wording);
	}
}

const afterOrigin = (key: string): string => key.slice(key.indexOf('/', 'https://'.length));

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

function mostRepeats(names: readonly string[]): number {
	const counts = new Map<string, number>();
	for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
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
