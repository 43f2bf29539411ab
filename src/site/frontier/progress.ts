import { Frontier, type Entry } from './queue';
import type { Anchor } from '../scope/scope';

/** What the start URL turned out to be. */
export interface CrawlRoot extends Anchor {
	/** Whether it is a sitemap, a feed or an llms.txt. */
	isSitemap: boolean;
	/** The places, without their query, that its redirects went through, as for a cookie. */
	waypoints: string[];
}

/** What a crawl learns about its site, as counts under names. `resume` strings hold the kinds. */
export const LEARNED = ['barren', 'variants', 'shapes', 'editions', 'sessions', 'sources'] as const;
export type Learned = Record<(typeof LEARNED)[number], Map<string, number>>;

export function countUp(counts: Map<string, number>, name: string): number {
	const count = (counts.get(name) ?? 0) + 1;
	counts.set(name, count);
	return count;
}

/** All that a crawl must know to go on, here or in a later execution. */
export interface Progress {
	root: CrawlRoot;
	frontier: Frontier;
	/** The first page with each fingerprint. */
	originals: Map<string, string>;
	/** Those of the pages of endless series; see `Traps`. */
	wordings: Set<string>;
	learned: Learned;
	/** By shape, the entries that were left out and may be taken up again; see `UrlShapes`. */
	setAside: Map<string, Entry[]>;
}

export function newProgress(root: CrawlRoot): Progress {
	return {
		root,
		frontier: new Frontier(),
		originals: new Map(),
		wordings: new Set(),
		setAside: new Map(),
		learned: Object.fromEntries(LEARNED.map((kind) => [kind, new Map()])) as Learned,
	};
}
