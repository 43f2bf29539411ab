import { Frontier } from './queue';
import type { Anchor } from '../scope/scope';
import type { TrapMemory } from './traps';

/** What the start URL turned out to be. */
export interface CrawlRoot extends Anchor {
	/** Whether it is a sitemap, a feed or an llms.txt. */
	isSitemap: boolean;
	/** The places, without their query, that its redirects went through, as for a cookie. */
	waypoints: string[];
}

/** All that a crawl must know to go on, here or in a later execution. */
export interface Progress extends TrapMemory {
	root: CrawlRoot;
	frontier: Frontier;
	/** The first page with each fingerprint. */
	originals: Map<string, string>;
}

export function newProgress(root: CrawlRoot): Progress {
	return {
		root,
		frontier: new Frontier(),
		originals: new Map(),
		wordings: new Set(),
		barren: new Map(),
		variants: new Map(),
	};
}
