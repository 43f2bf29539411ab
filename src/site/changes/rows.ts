import type { ErrorCode } from '../../errors';
import { inSlices } from '../slices';
import type { KnownPage } from './known-pages';
import type { PendingLinks } from './pending-links';
import { RowsChecksum } from './rows-checksum';
import { hasValidators, NOTE_LENGTH, writeState, type PageState, type Stamp } from './state';

export type Change = 'new' | 'changed' | 'unchanged' | 'removed' | 'unknown';

/** What became of one page since the last run, and what to do with its stored row. */
export interface ChangeRow {
	url: string;
	/** Null for an address that was never known and gave no page. */
	change: Change | null;
	action: 'save' | 'delete' | 'none';
	state: string;
	status: number;
	error_code: ErrorCode | null;
	/** Whether what was made from this page before, such as its vectors, must go. */
	outdated: boolean;
}

/** What one run learned about one address. */
export interface Finding extends Pick<ChangeRow, 'change' | 'status' | 'error_code'> {
	/** Set for a page that is there. */
	page?: {
		facts: Omit<PageState, keyof Stamp | 'pending'>;
		/** Those of its links that may end without a row. */
		links: readonly string[];
		/** How long a note of broken links the page is worth. */
		noteLength: number;
	};
}

/** One run's findings, beside the rows of the run before. */
export interface TrackedRun {
	number: number;
	settings: string;
	/** Null when the known rows did not add up. */
	checksum: string | null;
	known: ReadonlyMap<string, KnownPage>;
	findings: ReadonlyMap<string, Finding>;
	pending: PendingLinks;
}

type Unstamped = Omit<PageState, keyof Stamp>;

/** Only at the end of a run is it known which links were followed, and what all rows add up to. */
export async function changeRows(run: TrackedRun): Promise<ChangeRow[]> {
	const { states, checksum } = await nextStates(run);
	const stamp = { run: run.number, checksum };
	const rows: ChangeRow[] = [];
	await inSlices(run.findings, ([url, { change, status, error_code }]) => {
		const [state, before] = [states.get(url), run.known.get(url)];
		const outdated = change === 'new' || change === 'changed' || change === 'removed';
		const saves = state && (outdated || isWorthSaving(state, before!.state!));
		const action = saves ? 'save' : change === 'removed' ? 'delete' : 'none';
		const text = saves ? writeState({ ...state, ...stamp }) : (before?.stored ?? '');
		rows.push({ url, change, action, state: text, status, error_code, outdated });
	});
	// A new checksum needs one row to carry it.
	if (!checksum || checksum === run.checksum || rows.some(({ action }) => action === 'save')) {
		return rows;
	}
	const place = rows.findIndex(({ url }) => states.has(url) && hasValidators(states.get(url)!));
	if (place < 0) return rows;
	const state = writeState({ ...states.get(rows[place].url)!, ...stamp });
	return rows.with(place, { ...rows[place], action: 'save', state });
}

/** The checksum is empty when the next run must download every page. */
async function nextStates(
	run: TrackedRun,
): Promise<{ states: Map<string, Unstamped>; checksum: string }> {
	const { known, findings, pending } = run;
	const states = new Map<string, Unstamped>();
	const sum = new RowsChecksum(run.settings);
	// Any page may link to one that has lost its row, and only its body tells.
	const needsBodies = !run.checksum || [...findings.values()].some((it) => it.change === 'removed');
	let isComplete = true;
	await inSlices(new Set([...known.keys(), ...findings.keys()]), (url) => {
		const { change = 'unchanged', status, page } = findings.get(url) ?? {};
		if (!change || change === 'removed') return;
		const before = known.get(url)?.state ?? null;
		if (page) {
			const length = noteLength(findings.get(url)!, run);
			states.set(url, { ...page.facts, pending: pending.note(url, page.links, length) });
		}
		const isUnread = !page || status === 304;
		if (needsBodies && isUnread && before?.pending && hasValidators(before)) {
			// One page that is down for weeks must not cost all others their 304s.
			if (change === 'unknown') states.set(url, { ...before, pending: null });
			else isComplete = false;
		}
		sum.add(url, states.get(url) ?? before);
	});
	return { states, checksum: isComplete ? sum.value : '' };
}

/** Links that were only not reached will soon have rows, and get no long note. */
function noteLength({ status, page }: Finding, { pending, findings }: TrackedRun): number {
	if (page!.noteLength <= NOTE_LENGTH.usual) return NOTE_LENGTH.usual;
	const isLasting = status === 304 || pending.areAll(page!.links, (url) => findings.has(url));
	return isLasting ? page!.noteLength : NOTE_LENGTH.usual;
}

function isWorthSaving(now: Unstamped, before: PageState): boolean {
	// The digest of 0.1.0 gives way to one that noise does not move.
	if (now.content !== before.content) return true;
	if (now.etag !== before.etag || now.modified !== before.modified) return true;
	if (now.role !== before.role || now.start !== before.start) return true;
	if (String(now.pending) !== String(before.pending)) return true;
	// The fingerprint stands in for the page's body after a 304.
	return hasValidators(now) && now.fingerprint !== before.fingerprint;
}
