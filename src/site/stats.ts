import type { PageItem } from '../scrape/item';
import type { ErrorCode } from '../errors';
import type { ChangeRow } from './changes/rows';
import { loneStartWarning, messageOf, type Duplicate, type Summary } from './summary';
import type { RedirectVerdict, SkipReason, Verdict } from './verdict';

const MAX_DUPLICATES_LISTED = 1000;
const MAX_SKIPS_LISTED = 100;
const MAX_SKIPS_COUNTED = 1_000_000;
const MAX_WARNINGS = 20;

const NO_RECORDS =
	'The Extraction Schema matched nothing on any page that was read. Check its selectors against one of them.';

type Ending = Pick<Summary, 'url' | 'scope' | 'stop_reason' | 'queued' | 'resume'>;

/** Counts what a crawl meets, in bounded memory. */
export class CrawlStats {
	pages = 0;
	bytes = 0;
	/** What to do about the stop, where its reason alone does not say. */
	remedy?: string;
	private succeeded = 0;
	/** Null until a schema has been tried on a page. */
	private records: number | null = null;
	/** The start URL's item, if it failed. */
	private startFault: PageItem | null = null;
	private failed = 0;
	private hasReadStart = false;
	private firstFailure = '';
	private duplicateCount = 0;
	private readonly began = performance.now();
	private readonly errors: Summary['errors'] = {};
	private readonly duplicates: Duplicate[] = [];
	private readonly skips = new Map<string, SkipReason>();
	private readonly warnings = new Set<string>();

	get hasRead(): boolean {
		return this.succeeded > 0;
	}

	get skipCount(): number {
		return this.skips.size;
	}

	record(verdict: Verdict): void {
		const { kind, entry, url } = verdict;
		this.unskip(url);
		if (kind === 'page' || kind === 'not_modified') this.succeeded++;
		this.hasReadStart ||= kind === 'page' && entry.kind === 'start';
		if (kind === 'page' && verdict.result.item.data) {
			this.records = (this.records ?? 0) + verdict.result.item.data.length;
		} else if (kind === 'failed') {
			if (entry.kind === 'start') this.startFault = verdict.result.item;
			this.fail(verdict.result.item.error_code!);
			// A known page that is gone is told of as removed.
			if (entry.kind !== 'known' || verdict.result.item.error_code !== 'not_found') {
				this.firstFailure ||= `${entry.url.slice(0, 200)}. ${verdict.result.item.error_message}`;
			}
		} else if (kind === 'skipped' && verdict.reason) {
			this.skip(verdict.reason === 'robots_disallowed' ? entry.url : url, verdict.reason);
		} else if (kind === 'duplicate')
			this.duplicate({ url, same_as: verdict.sameAs, reason: 'copy' });
		else if (kind === 'redirect') this.recordRedirect(verdict);
	}

	skip(key: string, reason: SkipReason): void {
		if (this.skips.size < MAX_SKIPS_COUNTED) this.skips.set(key, reason);
	}

	/** For an address that one link ruled out and another let in. */
	unskip(key: string): void {
		this.skips.delete(key);
	}

	warn(warning: string): void {
		if (this.warnings.size < MAX_WARNINGS) this.warnings.add(warning);
	}

	summary(ending: Ending, tracking?: { known: number; rows: readonly ChangeRow[] }): Summary {
		const { succeeded, failed, startFault } = this;
		const gaveNothing = ending.stop_reason === 'finished' && startFault && succeeded === 0;
		if (this.records === 0) this.warn(NO_RECORDS);
		const skipped: Summary['skipped'] = {};
		for (const [key, reason] of this.skips) {
			const group = (skipped[reason] ??= { count: 0, urls: [] });
			if (++group.count <= MAX_SKIPS_LISTED) group.urls.push(key);
		}
		const changes = { new: 0, changed: 0, unchanged: 0, removed: 0, unknown: 0 };
		for (const { change } of tracking?.rows ?? []) if (change) changes[change]++;
		const checked = changes.changed + changes.unchanged + changes.removed + changes.unknown;
		// The URL that the site refused has failed, and is queued again.
		const queued = ending.queued - Number(ending.stop_reason === 'rate_limited');
		const summary: Omit<Summary, 'message'> = {
			url: ending.url,
			scope: ending.scope,
			success: !startFault,
			error_code: startFault?.error_code ?? null,
			error_message: startFault?.error_message ?? null,
			stop_reason: gaveNothing ? 'start_failed' : ending.stop_reason,
			found: succeeded + failed + this.duplicateCount + this.skips.size + Math.max(0, queued),
			pages: this.pages,
			succeeded,
			failed,
			success_rate: failed === 0 ? 1 : Math.floor((1000 * succeeded) / (succeeded + failed)) / 1000,
			errors: this.errors,
			...(tracking && {
				known_pages: tracking.known,
				changes,
				unchecked: tracking.known - checked,
			}),
			duplicate_count: this.duplicateCount,
			duplicates: this.duplicates,
			skipped_count: this.skips.size,
			skipped,
			bytes: this.bytes,
			duration_ms: Math.round(performance.now() - this.began),
			queued: ending.queued,
			warnings: [...this.warnings],
			resume: ending.resume,
		};
		const isAlone = summary.stop_reason === 'finished' && succeeded === 1 && this.hasReadStart;
		const warnings = [...summary.warnings, (isAlone && loneStartWarning(summary)) || []].flat();
		return { message: messageOf(summary, this.firstFailure, this.remedy), ...summary, warnings };
	}

	private recordRedirect({
		entry,
		url,
		target,
		sameAs,
		isInScope,
		failure,
	}: RedirectVerdict): void {
		if (entry.kind === 'known' && failure) this.fail(failure.code);
		else if (sameAs) this.duplicate({ url, same_as: sameAs, reason: 'redirect' });
		else if (!isInScope && !failure) this.skip(url, 'redirects_out_of_scope');
		else if (entry.kind === 'known') this.duplicate({ url, same_as: target, reason: 'redirect' });
	}

	private fail(code: ErrorCode): void {
		this.failed++;
		this.errors[code] = (this.errors[code] ?? 0) + 1;
	}

	private duplicate(duplicate: Duplicate): void {
		if (++this.duplicateCount <= MAX_DUPLICATES_LISTED) this.duplicates.push(duplicate);
	}
}
