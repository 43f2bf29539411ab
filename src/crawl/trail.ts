import type { PageLink } from '../page/links';

/** What a site crawl needs to know of a page, beside its item. */
export interface Trail {
	links: readonly PageLink[];
}

export function readTrail(links: readonly PageLink[]): Trail {
	return { links };
}
