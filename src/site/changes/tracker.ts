import type { PageResult } from '../../scrape/page-result';
import { digest } from '../../scrape/crawl-signals';
import type { ErrorCode } from '../../errors';
import type { Headers, ReplyHeaders } from '../../net/headers';
import type { RowsChecksum } from './rows-checksum';
import type { KnownPage } from './known-pages';
import { PendingLinks } from './pending-links';
import { ANY_LINK, sketchOf } from './sketch';
import { inSlices } from '../slices';
import {
	conditionsOf,
	hasValidators,
	NOTE_LENGTH,
	validatorsOf,
	writeState,
	type PageState,
	type Stamp,
} from './state';

/** Up to this many pages are simply read again after a night of nothing but removals. */
const FEW_PAGES = 20;
/** A long note is worth its place in the table when it spares a download of this many times its size. */
const BYTES_PER_NOTED = 100;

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

type Facts = Omit<PageState, keyof Stamp | 'loose'>;

/** A page as the crawl met it. */
interface Sighting extends Pick<PageState, 'depth' | 'role'> {
	key: string;
	/** The keys of its links that are in scope. */
	links: readonly string[];
}

interface Finding extends Pick<ChangeRow, 'change' | 'status' | 'error_code'> {
	/** Set for a page that is there. */
	facts?: Facts;
	links?: readonly string[];
	/** How long a note of broken links the page is worth. */
	room?: number;
}

/** The headers that ask whether a page changed, or none when only its body can tell. */
export function conditionsFor(page: KnownPage | undefined, shape: string): Headers {
	const state = page?.state;
	return state?.loose && state.shape === shape ? conditionsOf(state) : {};
}

/** Compares one crawl's pages with the rows of the last run. */
export class ChangeTracker {
	readonly links: PendingLinks;
	private readonly findings = new Map<string, Finding>();
	/** The keys that will have a row once this run's actions are done. */
	private readonly rows: Set<string>;

	constructor(
		readonly known: ReadonlyMap<string, KnownPage>,
		private readonly census: RowsChecksum,
		private readonly shape: string,
		private readonly run: number,
	) {
		this.rows = new Set(known.keys());
		this.links = new PendingLinks(this.rows);
	}

	conditionsFor(key: string): Headers {
		return this.census.vouchesFor(key) ? conditionsFor(this.known.get(key), this.shape) : {};
	}

	read(
		{ key, depth, role, links }: Sighting,
		reading: PageResult,
	): 'new' | 'changed' | 'unchanged' {
		const { item, headers, signals } = reading;
		// The validators of an app's shell say nothing about what its scripts fetch.
		const validators = validatorsOf(item.fetched_with === 'browser' ? {} : headers);
		const facts: Facts = {
			content: contentDigest(reading),
			shape: this.shape,
			fingerprint: signals?.fingerprint ?? '',
			depth,
			role,
			sketch: hasValidators(validators) ? sketchOf(links) : '',
			...validators,
		};
		const before = this.known.get(key);
		const isSame = before?.state?.content === facts.content && before.state.shape === this.shape;
		const change = isSame ? 'unchanged' : before ? 'changed' : 'new';
		this.rows.add(key);
		const isInDoubt = (link: string): boolean => !this.findings.get(link)?.facts;
		const open = hasValidators(facts) ? this.links.keep(links.filter(isInDoubt)) : [];
		const room = Math.min(NOTE_LENGTH.most, reading.bytes / BYTES_PER_NOTED);
		this.findings.set(key, {
			change,
			status: item.status,
			error_code: null,
			facts,
			links: open,
			room,
		});
		return change;
	}

	/** For a 304, which may bring new validators. */
	confirmed({ key, depth, role, links }: Sighting, headers: ReplyHeaders): void {
		const before = this.known.get(key)!.state!;
		const sent = validatorsOf(headers);
		// nginx weakens the tag of a body that it compresses, and not that of the 304 for it.
		const isNewTag = sent.etag !== '' && `W/${sent.etag}` !== before.etag;
		const etag = isNewTag ? sent.etag : before.etag;
		const facts = { ...before, depth, role, etag, modified: sent.modified || before.modified };
		const room = before.loose!.join(' ').length;
		this.findings.set(key, {
			change: 'unchanged',
			status: 304,
			error_code: null,
			facts,
			links,
			room,
		});
	}

	/** For an address that gave no page. Only with `isGone` is a known one removed. */
	missed(key: string, status: number, error_code: ErrorCode | null, isGone: boolean): void {
		if (this.findings.get(key)?.facts) return;
		const change = this.known.has(key) ? (isGone ? 'removed' : 'unknown') : null;
		if (change === 'removed') this.rows.delete(key);
		this.findings.set(key, { change, status, error_code });
	}

	/** Only at the end is it known which links were followed. */
	async close(): Promise<ChangeRow[]> {
		const count = await this.census.next(this.rows, (key) => {
			const finding = this.findings.get(key);
			return Boolean(finding?.facts) && finding?.status !== 304;
		});
		const stamp = { ...count, run: this.run };
		const rows: ChangeRow[] = [];
		let spare: Partial<ChangeRow> | undefined;
		await inSlices(this.findings, ([url, finding]) => {
			const { change, status, error_code, facts, links = [] } = finding;
			const before = this.known.get(url);
			const loose = this.links.note(url, links, this.roomFor(finding));
			const state = facts && { ...facts, ...stamp, loose };
			if (state && this.links.isPartial(loose, links)) state.sketch = ANY_LINK;
			const outdated = change === 'new' || change === 'changed' || change === 'removed';
			const save = state && (outdated || isWorthSaving(state, before!.state!));
			const action = save ? 'save' : change === 'removed' ? 'delete' : 'none';
			const text = save ? writeState(state) : (before?.stored ?? '');
			rows.push({ url, change, action, state: text, status, error_code, outdated });
			if (state && hasValidators(state))
				spare ??= { url, action: 'save', state: writeState(state) };
		});
		// A count that is news needs one row to carry it.
		const isSaid = ({ action }: ChangeRow): boolean =>
			action === 'save' || (action === 'delete' && this.rows.size <= FEW_PAGES);
		if (spare && this.census.isNews(count) && !rows.some(isSaid)) {
			Object.assign(rows.find(({ url }) => url === spare!.url)!, spare);
		}
		return rows;
	}

	/** Links that were only not reached will soon have rows, and get no long note. */
	private roomFor({ status, links = [], room = 0 }: Finding): number {
		if (room <= NOTE_LENGTH.usual) return NOTE_LENGTH.usual;
		const isLasting = status === 304 || this.links.areAll(links, (key) => this.findings.has(key));
		return isLasting ? room : NOTE_LENGTH.usual;
	}
}

/** What a workflow would store of the page: not its menus, nor its footer's timestamp. */
function contentDigest({ item }: PageResult): string {
	const whole = item.acceptance?.accepted === 'raw' ? item.raw_markdown : '';
	return digest(`${item.content_hash}${whole}${JSON.stringify(item.data) ?? ''}`);
}

function isWorthSaving(now: PageState, before: PageState): boolean {
	if (now.etag !== before.etag || now.modified !== before.modified) return true;
	if (now.role !== before.role) return true;
	// The rest stands in for the page's body after a 304.
	if (!hasValidators(now)) return false;
	if (now.fingerprint !== before.fingerprint || now.sketch !== before.sketch) return true;
	return String(now.loose) !== String(before.loose);
}
