import { isSitemap, RANK, type Entry, type Frontier } from './queue';
import type { CrawlPlan } from '../plan';
import type { Fetched } from '../entry-fetcher';

/**
 * How far ahead requests are handed to the fetcher, which limits how many run. A wide window keeps it
 * busy behind a slow page, and lets it find healthy pages beyond a run of ones that answer 503.
 */
const MIN_WINDOW = 100;
const WINDOW_PER_REQUEST = 3;

/**
 * Fetches the entries that are next in line, so that the crawl can take them strictly in order, and
 * so always alike, at the speed of many at once. It asks for no more than the budget has room for.
 */
export class Prefetcher {
	private readonly fetches = new Map<Entry, Promise<Fetched>>();
	private readonly window: number;
	private isStopped = false;

	constructor(
		private readonly plan: CrawlPlan,
		private readonly frontier: Frontier,
		private readonly fetch: (entry: Entry) => Promise<Fetched>,
		private readonly isWanted: (entry: Entry) => boolean,
		/** How many more pages the crawl may return. */
		private readonly room: () => number,
	) {
		this.window = Math.max(MIN_WINDOW, WINDOW_PER_REQUEST * plan.job.options.concurrency);
	}

	/** The entries that are fetched or under way. */
	get entries(): Entry[] {
		return [...this.fetches.keys()];
	}

	result(entry: Entry): Promise<Fetched> {
		const fetching = this.fetches.get(entry) ?? this.launch(entry);
		this.fill();
		return fetching;
	}

	forget(entry: Entry): void {
		this.fetches.delete(entry);
	}

	stop(): void {
		this.isStopped = true;
	}

	private fill(): void {
		let head: Entry | undefined;
		let reach = 0;
		for (const entry of this.frontier) {
			if (this.isStopped) return;
			if (!head) reach = this.reachFrom((head = entry));
			const isAlike = entry.rank === head.rank || (entry.rank >= 0 && head.kind !== 'known');
			if (reach-- <= 0 || !isAlike || isSitemap(entry)) return;
			if (this.fetches.has(entry) || !this.isWanted(entry)) continue;
			if (this.fetches.size >= 2 * this.window) return;
			void this.launch(entry);
		}
	}

	private reachFrom(head: Entry): number {
		if (head.kind === 'known') return this.window;
		const isSettled = head.rank !== RANK.suspect && this.plan.site.keywords.length === 0;
		if (isSettled) return Math.min(this.window, this.room());
		// Any page may bring better links, and what was fetched ahead would then be wasted.
		return Math.min(this.plan.job.options.concurrency, Math.floor(this.room() / 4));
	}

	private launch(entry: Entry): Promise<Fetched> {
		const fetching = this.fetch(entry);
		this.fetches.set(entry, fetching);
		// Whoever takes the result hears of its error.
		fetching.catch(() => this.stop());
		return fetching;
	}
}
