import type { ErrorCode } from '../../errors';
import type { Headers, ReplyHeaders } from '../../net/headers';
import type { PageResult } from '../../scrape/page-result';
import type { CrawlPlan } from '../plan';
import { normalizeUrl } from '../scope/normalize-url';
import { isAttachment, siteOf, type Scope } from '../scope/scope';
import type { StartPage } from '../scope/start-url';
import { inSlices } from '../slices';
import type { Draft, Seed, Verdict } from '../verdict';
import { contentDigests } from './content-digest';
import { SyncGuard } from './guard';
import type { KnownPage } from './known-pages';
import { notedLinks, PendingLinks } from './pending-links';
import { changeRows, type ChangeRow, type Finding, type TrackedRun } from './rows';
import { verifiedChecksum } from './rows-checksum';
import { setupDigest } from './settings-digest';
import {
	conditionsOf,
	hasValidators,
	NOTE_LENGTH,
	startMark,
	uncompressedTag,
	validatorsOf,
	writeState,
	type PageState,
} from './state';

/** A long note is worth its place in the table when it spares a download of this many times its size. */
const BYTES_PER_NOTED = 100;

const NO_SECOND_LOOK = /^(file|trap|nothing_new|other_edition|too_old|undated)$/;

/** Compares the verdicts of one crawl with the rows of the last run. It gives no row before `finish`. */
export class ChangeTracker {
	private readonly findings = new Map<string, Finding>();
	private readonly pending = new PendingLinks((url) => this.willHaveRow(url));
	/** How many known pages have a finding. */
	private checked = 0;
	/** The guard's word on the run, once all known pages are checked. */
	private isCleared?: boolean;
	private storedContents?: Set<string | undefined>;
	private startFinding?: Finding;

	private constructor(
		private readonly run: Omit<TrackedRun, 'findings' | 'pending'>,
		private readonly shape: string,
		private readonly isForStore: boolean,
		private readonly start: Pick<PageState, 'role' | 'start'>,
		/** Null when large changes are accepted. */
		private readonly guard: SyncGuard | null,
	) {}

	/** Null unless the plan has known pages. `startPage` is null for a resumed crawl. */
	static async open(
		plan: CrawlPlan,
		scope: Scope,
		start: URL,
		startPage: StartPage | null,
		/** When a site has moved, the rows of its old host and folder must be seen to have gone. */
		formerFolder?: string,
	): Promise<ChangeTracker | null> {
		if (!plan.known) return null;
		const known = new Map<string, KnownPage>();
		const starts = [start, startPage?.fetched.request.url ?? start].map(normalizeUrl);
		const rows = plan.known.on((host) => scope.isOnSite(host) || siteOf(host) === siteOf(start));
		await inSlices(rows, ([url, page]) => {
			const isOwn = scope.hasPath(url) || (formerFolder && scope.hasPath(url, formerFolder));
			const isAttached = page.state?.start === startMark(start) && scope.allows(new URL(url), url);
			if (isOwn || isAttached || starts.includes(url)) known.set(url, page);
		});
		const settings = setupDigest(plan.job, plan.site, scope.name);
		const checksum = await verifiedChecksum(settings, known);
		const run = { number: plan.known.lastRun + 1, settings, checksum, known };
		const role = { role: startPage?.role ?? '', start: startMark(start) };
		const guard = plan.acceptLargeChanges ? null : new SyncGuard();
		const tracker = new ChangeTracker(run, plan.shape, plan.isForStore, role, guard);
		if (startPage) tracker.pending.dismiss(starts[0]);
		return tracker;
	}

	/** How many rows lie in the crawl's scope. */
	get size(): number {
		return this.run.known.size;
	}

	get rows(): Iterable<[string, KnownPage]> {
		return this.run.known;
	}

	*seeds(): Generator<Seed> {
		for (const url of this.run.known.keys()) yield this.seedOf(url)!;
	}

	seedOf(url: string): Seed | undefined {
		const state = this.run.known.get(url)?.state;
		if (state === undefined) return undefined;
		const links = notedLinks(url, state?.pending ?? []);
		return {
			url,
			depth: state?.depth ?? null,
			fingerprints: state?.fingerprint ? [state.fingerprint] : [],
			links,
		};
	}

	conditionsFor(url: URL): Headers {
		const { checksum, known } = this.run;
		return checksum ? conditionsOf(known.get(normalizeUrl(url))?.state, this.shape) : {};
	}

	async record(verdict: Verdict, links: readonly string[]): Promise<'new' | 'changed' | null> {
		const { kind, entry, url } = verdict;
		// A resume string may bring these from a run that tracked nothing.
		if (entry.kind === 'probe' || entry.kind === 'listed' || entry.kind === 'explore') return null;
		if (kind === 'page') return await this.recordPage(verdict, verdict.result, links);
		if (kind === 'redirect' && verdict.isPermanent) {
			this.pending.moved(url, verdict.isInScope ? (verdict.sameAs ?? verdict.target) : null);
		}
		if (kind === 'skipped' && verdict.reason === 'archive') {
			// One that was not even requested needs no second look.
			if (verdict.status === 0) this.pending.dismiss(entry.url);
			else this.pending.foundOn(entry.url, entry.parent);
		}
		if (kind === 'not_modified') this.recordNotModified(verdict, verdict.headers, links);
		else if (kind === 'skipped' && NO_SECOND_LOOK.test(verdict.reason ?? '')) {
			this.pending.dismiss(entry.url);
		} else if (kind !== 'redirect' || entry.kind === 'known') this.recordAbsence(verdict);
		return null;
	}

	/**
	 * Once all known pages are checked, nothing can turn the guard against a run. New pages may yet
	 * excuse removals, so a run that it objects to then is judged again in `finish`.
	 */
	draftOf(url: string): Draft {
		if (this.checked === this.size) this.isCleared ??= !this.guard?.objection('', this.size);
		const { facts } = this.findings.get(url)!.page!;
		const state = writeState({ ...facts, pending: null, run: 0, checksum: '' });
		return { state, isCleared: this.isCleared ?? false };
	}

	/** Throws a SuspectRunError for a run that looks like an accident. */
	async finish(site: string, hasOtherEditions: boolean): Promise<ChangeRow[]> {
		const objection = this.guard?.objection(site, this.checked);
		if (objection) throw objection;
		// A 304 would hide which language and version the start is in.
		const start = hasOtherEditions && this.startFinding?.page;
		if (start) Object.assign(start, { facts: { ...start.facts, ...validatorsOf({}) }, links: [] });
		return await changeRows({ ...this.run, findings: this.findings, pending: this.pending });
	}

	private async recordPage(
		verdict: Verdict,
		result: PageResult,
		links: readonly string[],
	): Promise<'new' | 'changed' | null> {
		const { url, status, entry } = verdict;
		const fingerprint = verdict.fingerprints?.at(-1) ?? '';
		// A 304 would hide where the site's feed and sitemap are.
		const pointsOn =
			entry.kind === 'start' &&
			[result.signals?.feeds, result.signals?.sitemaps].some((it) => it?.length);
		const { item } = result;
		// A store holds the title too.
		const { steady, exact } = await contentDigests(
			this.isForStore ? { ...item, fit_markdown: `${item.title}\n\n${item.fit_markdown}` } : item,
		);
		const facts = {
			...this.placeOf(verdict),
			content: steady,
			shape: this.shape,
			fingerprint,
			// The validators of an app's shell say nothing about what its scripts fetch.
			...validatorsOf(item.fetched_with === 'browser' || pointsOn ? {} : result.headers),
		};
		const before = this.run.known.get(url);
		const contentBefore = before?.state?.content ?? '';
		const hasSameContent = [steady, exact].includes(contentBefore);
		const isSame = hasSameContent && before!.state!.shape === this.shape;
		const change = isSame ? 'unchanged' : before ? 'changed' : 'new';
		if (change === 'new') this.guard?.added([steady, exact, fingerprint]);
		if (before && !hasSameContent)
			this.guard?.changed(result, contentBefore, this.isStored(steady));
		const inDoubt = hasValidators(facts) ? links.filter((it) => !this.findings.get(it)?.page) : [];
		const noteLength = Math.min(NOTE_LENGTH.most, result.bytes / BYTES_PER_NOTED);
		const page = { facts, links: this.pending.intern(inDoubt), noteLength };
		this.note(url, { change, status, error_code: null, page });
		if (entry.kind === 'start') this.startFinding = this.findings.get(url);
		return change === 'unchanged' ? null : change;
	}

	private isStored(content: string): boolean {
		this.storedContents ??= new Set([...this.run.known.values()].map((it) => it.state?.content));
		return this.storedContents.has(content);
	}

	/** A 304 may bring new validators. */
	private recordNotModified(
		verdict: Verdict,
		headers: ReplyHeaders,
		links: readonly string[],
	): void {
		const before = this.run.known.get(verdict.url)!.state!;
		const sent = validatorsOf(headers);
		// nginx weakens the tag of a body that it compresses, and not that of the 304 for it.
		const isNewTag =
			sent.etag !== '' &&
			`W/${sent.etag}` !== before.etag &&
			sent.etag !== uncompressedTag(before.etag);
		const etag = isNewTag ? sent.etag : before.etag;
		const modified = sent.modified || before.modified;
		const facts = { ...before, ...this.placeOf(verdict), etag, modified };
		const page = { facts, links, noteLength: before.pending!.join(' ').length };
		this.note(verdict.url, { change: 'unchanged', status: 304, error_code: null, page });
	}

	private recordAbsence(verdict: Verdict): void {
		const { url } = verdict;
		if (this.findings.get(url)?.page) return;
		const change = this.run.known.has(url) ? (isRemoved(verdict) ? 'removed' : 'unknown') : null;
		if (change === 'removed') {
			const { content = '', fingerprint = '' } = this.run.known.get(url)!.state ?? {};
			this.guard?.removed(verdict, [content, fingerprint], (it) => this.run.known.has(it));
		}
		const status = (verdict.kind === 'redirect' ? verdict.failure : null)?.status ?? verdict.status;
		this.note(url, { change, status, error_code: errorCodeOf(verdict) });
	}

	private note(url: string, finding: Finding): void {
		if (this.run.known.has(url) && !this.findings.has(url)) this.checked++;
		this.findings.set(url, finding);
	}

	private placeOf({ entry, url }: Verdict): Pick<PageState, 'depth' | 'role' | 'start'> {
		const { role = '', start = '' } =
			(entry.kind === 'start' ? this.start : this.run.known.get(url)?.state) ?? {};
		// Another start URL may share the page, and the two must not rewrite its row each night.
		return {
			depth: entry.depth,
			role,
			start:
				this.run.known.get(url)?.state?.start || (isAttachment(url) ? this.start.start : start),
		};
	}

	private willHaveRow(url: string): boolean {
		const finding = this.findings.get(url);
		return Boolean(finding?.page) || (this.run.known.has(url) && finding?.change !== 'removed');
	}
}

/**
 * Whether a known page is to be deleted: it is not found, has moved permanently, is marked noindex or
 * is closed by robots.txt. Any other failure may be over by the next run.
 */
function isRemoved(verdict: Verdict): boolean {
	const code = errorCodeOf(verdict);
	if (code === 'not_found') return true;
	if (verdict.kind !== 'redirect')
		return verdict.kind === 'skipped' || code === 'robots_disallowed';
	// A move that ends in a loop or an outage is not yet a move.
	return verdict.isPermanent && [null, 'robots_disallowed', 'unsupported_type'].includes(code);
}

function errorCodeOf(verdict: Verdict): ErrorCode | null {
	if (verdict.kind === 'failed') return verdict.result.item.error_code;
	if (verdict.kind === 'redirect') return verdict.failure?.code ?? null;
	return verdict.kind === 'skipped' && verdict.reason === 'robots_disallowed'
		? verdict.reason
		: null;
}
