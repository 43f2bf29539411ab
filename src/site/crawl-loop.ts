import type { FetchRules } from '../fetch/fetcher';
import { failure } from '../fetch/outcome';
import type { Headers } from '../net/headers';
import type { CrawlSignals } from '../scrape/signals/crawl-signals';
import { failureResult } from '../scrape/page-result';
import { addressOf, classify, type CrawlView } from './classify';
import type { InTime } from './clock';
import { closesHost, type EntryFetcher, type Fetched, type FetchedPage } from './entry-fetcher';
import type { LinkEnqueuer } from './frontier/enqueue-links';
import { Prefetcher } from './frontier/prefetch';
import type { Progress } from './frontier/progress';
import { isSitemap, type Entry } from './frontier/queue';
import { redirectFilter } from './frontier/redirect-filter';
import { LinkAudit } from './link-audit';
import type { CrawlPlan } from './plan';
import type { Scope } from './scope/scope';
import type { Selection } from './selection/selection';
import type { SitemapEnqueuer } from './sitemaps/enqueue-sitemaps';
import { yieldToEventLoop } from './slices';
import type { CrawlStats } from './stats';
import type { StopReason } from './summary';
import type { Draft, Seed, SitePage, Verdict } from './verdict';

/** Requests that give no page (copies, redirects, sitemaps) have a budget of their own. */
const FREE_SKIPS = 200;
const SKIPS_PER_PAGE = 5;

/** All that the loop knows of change tracking. */
export interface Tracking {
	seedOf(url: string): Seed | undefined;
	conditionsFor(url: URL): Headers;
	/** `links` are those that could become pages. Gives null for a page that is no news. */
	record(verdict: Verdict, links: readonly string[]): Promise<'new' | 'changed' | null>;
	/** For a page that was just recorded. */
	draftOf(url: string): Draft;
}

export interface CrawlParts {
	progress: Progress;
	scope: Scope;
	selection: Selection;
	enqueuer: LinkEnqueuer;
	sitemaps: SitemapEnqueuer;
	stats: CrawlStats;
	tracker: Tracking | null;
	/** The start URL and its response, unless the crawl is resumed. */
	first?: { entry: Entry; fetched: Fetched };
}

/** Works through a crawl's queue, strictly in order, until it is empty or a limit is reached. */
export class CrawlLoop {
	private readonly view: CrawlView;
	private readonly prefetcher: Prefetcher;
	private readonly audit: LinkAudit | null;
	/** How many more pages may be returned; with change tracking, how many new ones. */
	private pagesLeft: number;
	private skipsLeft: number;
	/** Of the pages that were returned. */
	private weight = 0;

	constructor(
		private readonly plan: CrawlPlan,
		private readonly fetcher: EntryFetcher,
		private readonly parts: CrawlParts,
		private readonly inTime: InTime,
	) {
		const { progress, scope, selection, tracker } = parts;
		this.audit = plan.isAudit ? new LinkAudit(scope) : null;
		this.view = {
			options: plan.job.options,
			needsChunks: plan.isForStore,
			isInScope: (url) => scope.allows(new URL(url), url),
			isQueuedOrDone: (url) => progress.frontier.isQueuedOrDone(url),
			originalOf: (fingerprint) => progress.originals.get(fingerprint),
			seedOf: (url) => tracker?.seedOf(url),
			reasonToLeaveOut: (...page) => selection.reasonToLeaveOut(...page),
		};
		this.pagesLeft = plan.maxPages;
		this.skipsLeft = FREE_SKIPS + SKIPS_PER_PAGE * plan.maxPages;
		this.prefetcher = new Prefetcher(
			plan,
			progress.frontier,
			(entry) => this.fetch(entry),
			selection,
			() => Math.min(this.pagesLeft, this.pagesThatFit()),
		);
	}

	async *pages(): AsyncGenerator<SitePage, StopReason> {
		try {
			const stop = yield* this.untilStop();
			yield* this.audit?.release() ?? [];
			return stop;
		} finally {
			this.prefetcher.stop();
		}
	}

	/** With `handle`, this serves a caller that takes the entries in an order of its own. */
	async fetch(entry: Entry): Promise<Fetched> {
		const { first } = this.parts;
		if (entry === first?.entry) return first.fetched;
		return await this.fetcher.fetch(entry, this.rulesFor(entry));
	}

	private async *untilStop(): AsyncGenerator<SitePage, StopReason> {
		const { progress, enqueuer } = this.parts;
		for (; ; await yieldToEventLoop()) {
			const [entry] = progress.frontier;
			if (!entry) return 'finished';
			if ((await this.drops(entry)) || enqueuer.demotes(entry)) continue;
			if (this.pagesLeft <= 0 && this.needsBudget(entry)) return 'max_pages';
			if (this.skipsLeft <= 0) return 'too_many_skips';
			const fetched = await this.responseTo(entry);
			if (!fetched) return 'time_limit';
			if (closesHost(fetched) && this.isOwnHost(entry)) return yield* this.drain(entry, fetched);
			if (this.waitsForCanonical(entry, fetched)) continue;
			if (!(yield* this.handle(entry, fetched))) return 'output_limit';
		}
	}

	/** Pages that are fetched ahead take memory too. */
	private pagesThatFit(): number {
		const { allowance } = this.plan;
		if (!allowance || this.weight === 0) return Infinity;
		const left = Math.min(allowance.left, allowance.memory?.left ?? Infinity);
		return Math.ceil((left * this.parts.stats.pages) / this.weight);
	}

	/** With the budget spent, a sitemap is read only to learn whether anything is left. */
	private needsBudget(entry: Entry): boolean {
		if (!isSitemap(entry)) return entry.kind !== 'known';
		for (const other of this.parts.progress.frontier) if (!isSitemap(other)) return true;
		return false;
	}

	private waitsForCanonical(entry: Entry, fetched: Fetched): boolean {
		const signals = signalsOf(fetched);
		if (!signals || signals.isArchive) return false;
		const url = addressOf(entry, fetched as FetchedPage);
		return this.parts.enqueuer.putsCanonicalFirst(entry, url, signals.canonical);
	}

	private rulesFor(entry: Entry): Required<Pick<FetchRules, 'conditionsFor' | 'mayFollow'>> {
		const { progress, scope, tracker } = this.parts;
		return {
			conditionsFor: (url) => tracker?.conditionsFor(url) ?? {},
			mayFollow: redirectFilter(entry, progress, scope),
		};
	}

	private async responseTo(entry: Entry): Promise<Fetched | null> {
		if (entry === this.parts.first?.entry) return this.parts.first.fetched;
		const fetched = await this.inTime(this.prefetcher.result(entry));
		if (fetched?.result.kind !== 'redirect') return fetched;
		// A redirect may have been left to an address that has since proved to be a redirect too.
		const { location, status } = fetched.result;
		if (!this.rulesFor(entry).mayFollow(location, status)) return fetched;
		this.prefetcher.forget(entry);
		return await this.inTime(this.prefetcher.result(entry));
	}

	/** Returns false, with the entry still queued, when its page would pass the output limit. */
	async *handle(entry: Entry, fetched: Fetched): AsyncGenerator<SitePage, boolean> {
		const { progress, selection, enqueuer, sitemaps, stats } = this.parts;
		const { allowance } = this.plan;
		const { request, result } = fetched;
		const weight = result.kind === 'result' ? (allowance?.weigh(result) ?? 0) : 0;
		const tooLarge = allowance?.memory?.tooLarge(weight);
		if (tooLarge && result.kind === 'result') {
			const refusal = failure(tooLarge, result.item.status);
			const instead = failureResult(result.item.url!, request, refusal, this.plan.job);
			return yield* this.handle(entry, { request, result: instead });
		}
		// Each execution returns a page, or a loop that resumes would never end.
		if (weight > 0 && weight > allowance!.left && stats.pages > 0) return false;
		if (weight > 0 && allowance!.memory?.fits(weight) === false) return false;
		// Until the entry is finished, it holds its place in the budget that the prefetcher sees.
		let page: SitePage | null = null;
		if (result.kind === 'sitemap') await sitemaps.record(entry, request.url, result);
		else {
			const signals = signalsOf(fetched);
			if (signals) selection.learnEdition(entry, addressOf(entry, { request, result }), signals);
			const verdicts = classify(entry, { request, result }, this.view);
			if (entry.kind === 'canonical' && verdicts.length === 0) enqueuer.noteWrongCanonical();
			for (const verdict of verdicts) page = await this.record(verdict);
		}
		if ('bytes' in result) stats.bytes += result.bytes;
		progress.frontier.finish(entry);
		this.prefetcher.forget(entry);
		if (!page) {
			if (costsSkip(entry, fetched)) this.skipsLeft--;
			return true;
		}
		if (page.change !== 'changed') this.pagesLeft--;
		if (allowance) allowance.left -= weight;
		allowance?.memory?.take(weight);
		this.weight += weight;
		stats.pages++;
		if (this.audit && !page.result.item.success) this.audit.hold(page, entry.url);
		else yield page;
		return true;
	}

	/** Hands a verdict to the statistics, the frontier and the tracker, and gives the page to return. */
	private async record(verdict: Verdict): Promise<SitePage | null> {
		const { stats, enqueuer, tracker } = this.parts;
		stats.record(verdict);
		this.audit?.record(verdict);
		const links = await enqueuer.record(verdict);
		const change = await tracker?.record(verdict, links);
		if (change === null || !('result' in verdict)) return null;
		const { depth, parent: parent_url } = verdict.entry;
		const { result } = verdict;
		const isRead = verdict.kind === 'page' && result.signals;
		const page_type = isRead ? (result.signals!.isArchive ? 'archive' : 'content') : null;
		const news = change && {
			change,
			...(this.plan.isForStore && { draft: tracker!.draftOf(verdict.url) }),
		};
		return { kind: 'page', result, depth, parent_url, page_type, ...news };
	}

	/** The host wants a long pause. What it has answered is kept, and the rest stays queued. */
	private async *drain(refused: Entry, refusal: Fetched): AsyncGenerator<SitePage, StopReason> {
		this.prefetcher.stop();
		yield* this.handle(refused, refusal);
		for (const entry of this.prefetcher.entries) {
			if (this.pagesLeft <= 0 && entry.kind !== 'known') break;
			const fetched = await this.responseTo(entry);
			if (!fetched || (!closesHost(fetched) && !(yield* this.handle(entry, fetched)))) break;
		}
		this.parts.progress.frontier.putBack(refused);
		return 'rate_limited';
	}

	/** A refusal by some other host is no reason to stop. */
	private isOwnHost({ kind, url }: Entry): boolean {
		return kind !== 'probe' && (kind === 'start' || this.parts.scope.isOnSite(new URL(url)));
	}

	private async drops(entry: Entry): Promise<boolean> {
		const { progress, selection } = this.parts;
		const reason = selection.reasonToDrop(entry);
		if (!reason) return false;
		// A trap is one only from where it was found, and another page may lead to it.
		if (reason === 'trap') progress.frontier.drop(entry);
		else progress.frontier.finish(entry);
		this.prefetcher.forget(entry);
		await this.record({ kind: 'skipped', reason, entry, url: entry.url, status: 0 });
		return true;
	}
}

function signalsOf({ result }: Fetched): CrawlSignals | undefined {
	return result.kind === 'result' && result.item.success ? result.signals : undefined;
}

/** The other kinds are as many as the pages that name them, and robots.txt costs no request. */
function costsSkip(entry: Entry, { result }: Fetched): boolean {
	if (result.kind === 'result' && result.item.error_code === 'robots_disallowed') return false;
	return entry.kind === 'page' || entry.kind === 'canonical' || isSitemap(entry);
}
