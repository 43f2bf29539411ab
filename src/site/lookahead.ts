import { THREADS } from '../crawl/pool';
import { isListing, RANK, type Entry, type Frontier } from './frontier';
import type { CrawlPlan } from './plan';
import type { Fetched } from './reader';

/** Answers that may wait behind a slow page, for each request that may be under way. */
const SLACK = 12;
const MAX_WAITING = 300;

/**
 * Fetches the entries that are next in line, so that the crawl can take them strictly in order, and
 * so always alike, at the speed of many at once. It asks for no more than the budget has room for.
 */
export class Lookahead {
	private readonly fetches = new Map<Entry, Promise<Fetched>>();
	private readonly maxActive: number;
	private readonly window: number;
	private active = 0;
	private isStopped = false;

	constructor(
		private readonly plan: CrawlPlan,
		private readonly frontier: Frontier,
		private readonly fetch: (entry: Entry) => Promise<Fetched>,
		/** How many more pages the crawl may return. */
		private readonly room: () => number,
	) {
		const { concurrency } = plan.job.options;
		// Pages that are being converted hold no connection.
		this.maxActive = concurrency + 2 * THREADS;
		this.window = Math.min(this.maxActive * SLACK, MAX_WAITING);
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
			if (this.isStopped || this.active >= this.maxActive) return;
			if (!head) reach = this.reachFrom((head = entry));
			const isAlike = entry.rank === head.rank || (entry.rank >= 0 && head.kind !== 'known');
			if (reach-- <= 0 || !isAlike || isListing(entry)) return;
			if (this.fetches.has(entry)) continue;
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
		this.active++;
		const settled = (): void => {
			this.active--;
			this.fill();
		};
		// Whoever takes the result hears of its error.
		fetching.then(settled, () => this.stop());
		return fetching;
	}
}
