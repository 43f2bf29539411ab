import { isSitemap, RANK, type Entry } from './frontier/queue';
import { Judge, type CrawlContext, type SitePage } from './judge';
import { Prefetcher } from './frontier/prefetch';
import { closesHost, type Fetched, type FetchedPage, type EntryFetcher } from './entry-fetcher';
import type { Setup } from './setup';
import { breathe } from './slices';
import type { StopReason } from './stats';

/** Requests that give no page (copies, redirects, sitemaps) have a budget of their own. */
const FREE_SKIPS = 200;
const SKIPS_PER_PAGE = 5;

/** Resolves to null when the crawl's time is up first. */
export type InTime = <T>(work: Promise<T>) => Promise<T | null>;

/** Works through a crawl's queue, strictly in order, until it is empty or a limit is reached. */
export class CrawlLoop {
	private readonly context: CrawlContext;
	private readonly judge: Judge;
	private readonly prefetcher: Prefetcher;
	private readonly first: Setup['first'];
	/** How many more pages may be returned; with change tracking, how many new ones. */
	private room: number;
	private skipsLeft: number;

	constructor(
		fetcher: EntryFetcher,
		{ context, first }: Setup,
		private readonly inTime: InTime,
	) {
		const { plan, progress, tracker } = context;
		this.context = context;
		this.first = first;
		this.judge = new Judge(context);
		this.room = plan.maxPages;
		this.skipsLeft = FREE_SKIPS + SKIPS_PER_PAGE * plan.maxPages + (tracker?.known.size ?? 0);
		const fetch = async (entry: Entry): Promise<Fetched> =>
			entry === first?.entry
				? first.fetched
				: await fetcher.fetch(entry, this.judge.rulesFor(entry));
		this.prefetcher = new Prefetcher(plan, progress.frontier, fetch, () => this.room);
	}

	async *pages(): AsyncGenerator<SitePage, StopReason> {
		try {
			for (; ; await breathe()) {
				const [entry] = this.context.progress.frontier;
				if (!entry) return 'finished';
				if (this.dismisses(entry)) continue;
				if (this.room <= 0 && entry.kind !== 'known' && !isSitemap(entry)) return 'max_pages';
				if (this.skipsLeft <= 0) return 'too_many_skips';
				const fetched = await this.answerTo(entry);
				if (!fetched) return 'time_limit';
				if (closesHost(fetched) && this.isVital(entry)) return yield* this.retreat(entry, fetched);
				if (!(yield* this.take(entry, fetched))) return 'output_limit';
			}
		} finally {
			this.prefetcher.stop();
		}
	}

	private async answerTo(entry: Entry): Promise<Fetched | null> {
		if (entry === this.first?.entry) return this.first.fetched;
		const fetched = await this.inTime(this.prefetcher.result(entry));
		if (!fetched || !isPage(fetched) || !this.judge.isOutdated(entry, fetched)) return fetched;
		this.prefetcher.forget(entry);
		return await this.inTime(this.prefetcher.result(entry));
	}

	/** Returns false, with the entry still queued, when its page would pass the output limit. */
	private async *take(entry: Entry, fetched: Fetched): AsyncGenerator<SitePage, boolean> {
		const { plan, progress, enqueuer, stats } = this.context;
		const { result } = fetched;
		const weight = result.kind === 'result' ? (plan.allowance?.weigh(result) ?? 0) : 0;
		// Each execution returns a page, or a loop that resumes would never end.
		if (weight > 0 && weight > plan.allowance!.left && stats.pages > 0) return false;
		// Until the entry is finished, it holds its place in the budget that lookahead sees.
		let page: SitePage | null = null;
		if (isPage(fetched)) page = await this.judge.judge(entry, fetched);
		else if (result.kind === 'sitemap')
			await enqueuer.addSitemap(entry, fetched.request.url, result);
		if ('bytes' in result) stats.bytes += result.bytes;
		progress.frontier.finish(entry);
		this.prefetcher.forget(entry);
		if (!page) {
			if (costsSkip(entry, fetched)) this.skipsLeft--;
			return true;
		}
		if (page.change !== 'changed') this.room--;
		if (plan.allowance) plan.allowance.left -= weight;
		stats.pages++;
		yield page;
		return true;
	}

	/** The host wants a long pause. What it has answered is kept, and the rest stays queued. */
	private async *retreat(refused: Entry, refusal: Fetched): AsyncGenerator<SitePage, StopReason> {
		const { frontier } = this.context.progress;
		this.prefetcher.stop();
		yield* this.take(refused, refusal);
		for (const entry of this.prefetcher.entries) {
			if (this.room <= 0 && entry.kind !== 'known') break;
			const fetched = await this.answerTo(entry);
			if (!fetched || (!closesHost(fetched) && !(yield* this.take(entry, fetched)))) break;
		}
		frontier.putBack(refused);
		return 'rate_limited';
	}

	/** A refusal by some other host is no reason to stop. */
	private isVital({ kind, url }: Entry): boolean {
		return kind !== 'probe' && (kind === 'start' || this.context.scope.isOnSite(new URL(url)));
	}

	private dismisses(entry: Entry): boolean {
		const { progress, enqueuer, stats, tracker } = this.context;
		if (entry.rank !== RANK.suspect || !enqueuer.traps.isSpent(entry.url, entry.parent))
			return false;
		progress.frontier.drop(entry);
		this.prefetcher.forget(entry);
		stats.skip(entry.url, 'trap');
		tracker?.links.dismiss(entry.url);
		return true;
	}
}

function isPage(fetched: Fetched): fetched is FetchedPage {
	return fetched.result.kind !== 'sitemap';
}

/** The other kinds are as many as the pages that name them, and robots.txt costs no request. */
function costsSkip(entry: Entry, { result }: Fetched): boolean {
	if (result.kind === 'result' && result.item.error_code === 'robots_disallowed') return false;
	return entry.kind === 'page' || isSitemap(entry);
}
