import type { FetchRules } from '../fetch/fetcher';
import type { Headers } from '../net/headers';
import type { PageResult } from '../scrape/page-result';
import { classify, type CrawlView } from './classify';
import { closesHost, type EntryFetcher, type Fetched, type FetchedPage } from './entry-fetcher';
import type { LinkEnqueuer } from './frontier/enqueue-links';
import { Prefetcher } from './frontier/prefetch';
import type { Progress } from './frontier/progress';
import { isSitemap, type Entry } from './frontier/queue';
import { redirectFilter } from './frontier/redirect-filter';
import type { CrawlPlan } from './plan';
import type { Scope } from './scope/scope';
import { yieldToEventLoop } from './slices';
import type { CrawlStats, StopReason } from './stats';
import type { Seed, Verdict } from './verdict';

/** Requests that give no page (copies, redirects, sitemaps) have a budget of their own. */
const FREE_SKIPS = 200;
const SKIPS_PER_PAGE = 5;

/** A page that the crawl returns. */
export interface SitePage {
	kind: 'page';
	result: PageResult;
	depth: number;
	parent_url: string | null;
	/** Set when changes are tracked. */
	change?: 'new' | 'changed';
}

/** All that the loop knows of change tracking. */
export interface Tracking {
	seedOf(url: string): Seed | undefined;
	conditionsFor(url: URL): Headers;
	/** `links` are those that could become pages. Gives null for a page that is no news. */
	record(verdict: Verdict, links: readonly string[]): 'new' | 'changed' | null;
}

export interface CrawlParts {
	progress: Progress;
	scope: Scope;
	enqueuer: LinkEnqueuer;
	stats: CrawlStats;
	tracker: Tracking | null;
	/** The start URL and its response, unless the crawl is resumed. */
	first?: { entry: Entry; fetched: Fetched };
}

/** Resolves to null when the crawl's time is up first. */
export type InTime = <T>(work: Promise<T>) => Promise<T | null>;

/** Works through a crawl's queue, strictly in order, until it is empty or a limit is reached. */
export class CrawlLoop {
	private readonly view: CrawlView;
	private readonly prefetcher: Prefetcher;
	/** How many more pages may be returned; with change tracking, how many new ones. */
	private pagesLeft: number;
	private skipsLeft: number;

	constructor(
		private readonly plan: CrawlPlan,
		fetcher: EntryFetcher,
		private readonly parts: CrawlParts,
		private readonly inTime: InTime,
	) {
		const { progress, scope, tracker, first } = parts;
		this.view = {
			options: plan.job.options,
			isInScope: (url) => scope.has(new URL(url), url),
			isQueuedOrDone: (url) => progress.frontier.isQueuedOrDone(url),
			originalOf: (fingerprint) => progress.originals.get(fingerprint),
			seedOf: (url) => tracker?.seedOf(url),
		};
		this.pagesLeft = plan.maxPages;
		this.skipsLeft = FREE_SKIPS + SKIPS_PER_PAGE * plan.maxPages;
		const fetch = async (entry: Entry): Promise<Fetched> =>
			entry === first?.entry ? first.fetched : await fetcher.fetch(entry, this.rulesFor(entry));
		const isWanted = (entry: Entry): boolean => !parts.enqueuer.reasonToDrop(entry);
		this.prefetcher = new Prefetcher(
			plan,
			progress.frontier,
			fetch,
			isWanted,
			() => this.pagesLeft,
		);
	}

	async *pages(): AsyncGenerator<SitePage, StopReason> {
		try {
			for (; ; await yieldToEventLoop()) {
				const [entry] = this.parts.progress.frontier;
				if (!entry) return 'finished';
				if (await this.drops(entry)) continue;
				if (this.pagesLeft <= 0 && entry.kind !== 'known' && !isSitemap(entry)) return 'max_pages';
				if (this.skipsLeft <= 0) return 'too_many_skips';
				const fetched = await this.responseTo(entry);
				if (!fetched) return 'time_limit';
				if (closesHost(fetched) && this.isOwnHost(entry)) return yield* this.drain(entry, fetched);
				if (!(yield* this.handle(entry, fetched))) return 'output_limit';
			}
		} finally {
			this.prefetcher.stop();
		}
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
	private async *handle(entry: Entry, fetched: Fetched): AsyncGenerator<SitePage, boolean> {
		const { progress, enqueuer, stats } = this.parts;
		const { allowance } = this.plan;
		const { request, result } = fetched;
		const weight = result.kind === 'result' ? (allowance?.weigh(result) ?? 0) : 0;
		// Each execution returns a page, or a loop that resumes would never end.
		if (weight > 0 && weight > allowance!.left && stats.pages > 0) return false;
		// Until the entry is finished, it holds its place in the budget that the prefetcher sees.
		let page: SitePage | null = null;
		if (result.kind === 'sitemap') await enqueuer.addSitemap(entry, request.url, result);
		else {
			for (const verdict of classify(entry, fetched as FetchedPage, this.view)) {
				page = await this.record(verdict);
			}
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
		stats.pages++;
		yield page;
		return true;
	}

	/** Hands a verdict to the statistics, the frontier and the tracker, and gives the page to return. */
	private async record(verdict: Verdict): Promise<SitePage | null> {
		const { stats, enqueuer, tracker } = this.parts;
		stats.record(verdict);
		const links = await enqueuer.record(verdict);
		const change = tracker?.record(verdict, links);
		if (change === null || !('result' in verdict)) return null;
		const { depth, parent: parent_url } = verdict.entry;
		return { kind: 'page', result: verdict.result, depth, parent_url, ...(change && { change }) };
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
		const { progress, enqueuer } = this.parts;
		const reason = enqueuer.reasonToDrop(entry);
		if (!reason) return false;
		progress.frontier.drop(entry);
		this.prefetcher.forget(entry);
		await this.record({ kind: 'skipped', reason, entry, url: entry.url, status: 0 });
		return true;
	}
}

/** The other kinds are as many as the pages that name them, and robots.txt costs no request. */
function costsSkip(entry: Entry, { result }: Fetched): boolean {
	if (result.kind === 'result' && result.item.error_code === 'robots_disallowed') return false;
	return entry.kind === 'page' || isSitemap(entry);
}
