import type { Page } from './page';

export interface Link {
	href: string;
	text: string;
}

export interface Links {
	internal: Link[];
	external: Link[];
}

export interface PageLink extends Link {
	/** Whether every mention of it is marked `rel="nofollow"`. */
	nofollow: boolean;
}

/** Every address the whole page links to, absolute, once, in page order. */
export function findLinks(_page: Page): PageLink[] {
	return [];
}
