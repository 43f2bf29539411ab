import { countUp } from './progress';
import { isSitemap, RANK, type Entry, type Frontier } from './queue';
import type { CrawlPlan } from '../plan';
import type { Selection } from '../selection/selection';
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
		private readonly selection: Selection,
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
		const { shapes, learnsShapes } = this.selection;
		const underWay = new Map<string, number>();
		let head: Entry | undefined;
		let reach = 0;
		for (const entry of this.frontier) {
			if (this.isStopped) return;
			if (!head) reach = this.reachFrom((head = entry));
			const isAlike = entry.rank === head.rank || (entry.rank >= 0 && head.kind !== 'known');
			if (reach-- <= 0 || !isAlike || isSitemap(entry)) return;
			if (learnsShapes && entry.kind === 'page') {
				// No more of one shape than it takes to learn that it gives nothing.
				const place = countUp(underWay, shapes.of(entry));
				if (!this.fetches.has(entry) && place > shapes.triesLeft(entry)) continue;
			}
			if (this.fetches.has(entry) || this.selection.reasonToDrop(entry)) continue;
			if (this.fetches.size >= 2 * this.window) return;
			void this.launch(entry);
		}
	}

	private reachFrom({ kind, rank }: Entry): number {
		if (kind === 'known') return this.window;
		const room = this.room();
		const { concurrency } = this.plan.job.options;
		// Any page may bring better links, and what was fetched ahead would then be wasted.
		if (rank === RANK.suspect || this.plan.site.keywords.length > 0) {
			return Math.min(concurrency, Math.floor(room / 4));
		}
		const reach = rank >= RANK.named ? room : Math.max(2 * concurrency, Math.floor(room / 4));
		return Math.min(this.window, room, reach);
	}

	private launch(entry: Entry): Promise<Fetched> {
		const fetching = this.fetch(entry);
		this.fetches.set(entry, fetching);
		// Whoever takes the result hears of its error.
		fetching.catch(() => this.stop());
		return fetching;
	}
}
