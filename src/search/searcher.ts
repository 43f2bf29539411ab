import { isSitemap, type Entry } from '../site/frontier/queue';
import { inSlices } from '../site/slices';
import { LinkRanking, type RankedLink } from './link-ranking';
import { weightOf } from './page-kinds';
import { termsFor } from './passages';
import { Ranking, type Ranked } from './ranking';
import type { Read, SiteIndex } from './site-index';

/** `settled` says that further pages no longer improved the best passages. */
export type SearchStop = 'settled' | 'finished' | 'max_pages' | 'time_limit' | 'rate_limited';

/** Pages requested together. Each round learns from the links of the last. */
const ROUND = 3;
const MOST_SITEMAPS = 10;
/** Pages that are read only because they may list others. */
const MOST_LISTINGS = 7;
/** A page improves the answer when it has one of this many best passages. */
const LEADING = 3;
/** How many pages in a row may fail to, with a passage that has all of the query and with none. */
const PATIENCE = { least: 9, most: 36 };
/** A passage with this share of the query is likely to be the answer. */
const COVERED = 0.9;
const RIVAL_SHARE = 0.6;

/** Decides, for one query, which pages of a site to read and when to stop. */
export class Searcher {
	best: Ranked[] = [];
	private rankings?: {
		passages: Ranking;
		links: LinkRanking;
		weigh(url: string): number;
	};
	private links: RankedLink[] = [];
	private readonly ranked = { pages: 0, mentions: 0 };
	private sitemapsLeft = MOST_SITEMAPS;
	private listingsLeft = MOST_LISTINGS;
	private improvedAt: number;

	constructor(
		private readonly index: SiteIndex,
		private readonly query: string,
		/** What `index.requested` may rise to. */
		private readonly limit: number,
	) {
		this.improvedAt = index.requested;
	}

	async run(read: Read): Promise<SearchStop> {
		for (let stop: SearchStop | null = null; ; ) {
			await this.rank();
			if (stop) return stop;
			const left = this.limit - this.index.requested;
			const sitemaps = this.waiting(isSitemap, Math.min(this.sitemapsLeft, ROUND));
			const pages = this.nextPages(Math.max(1, Math.min(ROUND, left)));
			if (sitemaps.length + pages.length === 0) return 'finished';
			if (this.isSettled()) return 'settled';
			if (left <= 0) return 'max_pages';
			this.sitemapsLeft -= sitemaps.length;
			if (sitemaps.length === 0) this.listingsLeft--;
			stop = await read(sitemaps.length > 0 ? sitemaps : pages);
		}
	}

	/** Takes in what has been read since the last time. */
	private async rank(): Promise<void> {
		const { pages, mentions, setup, requested } = this.index;
		// The first page with text tells the site's language.
		if (!this.rankings || this.ranked.pages === 0) {
			const terms = termsFor(this.query, pages[0]);
			const links = new LinkRanking(terms, setup!.progress.root.folder);
			this.rankings = { passages: new Ranking(terms), links, weigh: (url) => weightOf(url, terms) };
			this.ranked.mentions = 0;
		}
		const { passages, links, weigh } = this.rankings;
		const fresh = new Set(pages.slice(this.ranked.pages).flatMap(({ chunks }) => chunks));
		await inSlices(fresh, (chunk) => passages.add(chunk, weigh(chunk.url!)));
		await inSlices(mentions.slice(this.ranked.mentions), (mention) => links.add(mention));
		Object.assign(this.ranked, { pages: pages.length, mentions: mentions.length });
		this.best = passages.best();
		this.links = await links.best(passages.worths, this.best);
		if (this.best.slice(0, LEADING).some(({ chunk }) => fresh.has(chunk)))
			this.improvedAt = requested;
	}

	private isSettled(): boolean {
		const [first] = this.best;
		if (!first) return false;
		const prose = 1 - first.chunk.ranking!.linkShare;
		const { frontier } = this.index.setup!.progress;
		const own = this.links.find(({ url }) => url === first.chunk.url)?.score ?? 0;
		const rival = this.links.find(({ url }) => frontier.waitingFor(url))?.score ?? 0;
		// Links and text agree on the page, and no unread one promises nearly as much.
		const isClear =
			first.closeness >= COVERED && prose > 0.5 && rival < RIVAL_SHARE * Math.max(own, 0.5);
		if (isClear && this.index.requested > ROUND) return true;
		const doubt = Math.min(1, 2 - (first.coverage + first.closeness) * prose);
		const patience = PATIENCE.least + (PATIENCE.most - PATIENCE.least) * doubt;
		return this.index.requested - this.improvedAt >= patience;
	}

	/** The best links, with one page that may list others, and else what the crawl would read next. */
	private nextPages(count: number): Entry[] {
		const { frontier } = this.index.setup!.progress;
		const entryOf = ({ url }: RankedLink): Entry[] => {
			const entry = frontier.waitingFor(url);
			return entry && this.isWanted(entry) ? [entry] : [];
		};
		// Deep in a site, "Index" is as likely a subject as a list, unless text and address agree.
		const listingOf = ({ url, listing: { byLabel, byName } }: RankedLink): number =>
			(frontier.waitingFor(url)?.depth === 1 ? Math.max : Math.min)(byLabel, byName);
		const promise = (link: RankedLink): number => listingOf(link) + link.score / 2;
		const listings = this.links
			.filter((link) => this.listingsLeft > 0 && listingOf(link) > 0)
			.sort((one, other) => promise(other) - promise(one));
		const take = (links: RankedLink[], most: number): Entry[] => {
			const entries: Entry[] = [];
			for (const link of links) if (entries.length < most) entries.push(...entryOf(link));
			return entries;
		};
		const matching = take(
			this.links.filter(({ score }) => score > 0),
			count,
		);
		const chosen = new Set([
			...matching.slice(0, 1),
			...take(listings, 1),
			...matching.slice(1),
			...take(listings, count),
			...this.waiting((entry) => !isSitemap(entry) && this.isWanted(entry), count),
		]);
		return [...chosen].slice(0, count);
	}

	private isWanted(entry: Entry): boolean {
		return this.index.setup!.selection.reasonToDrop(entry) === null;
	}

	private waiting(test: (entry: Entry) => boolean, most: number): Entry[] {
		const entries: Entry[] = [];
		for (const entry of this.index.setup!.progress.frontier) {
			if (entries.length >= most) break;
			if (test(entry)) entries.push(entry);
		}
		return entries;
	}
}
