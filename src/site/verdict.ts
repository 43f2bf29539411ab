import type { ErrorCode } from '../errors';
import type { ReplyHeaders } from '../net/headers';
import type { PageResult } from '../scrape/page-result';
import type { CrawlLink } from '../scrape/signals/references';
import type { Entry } from './frontier/queue';

export type SkipReason =
	| 'out_of_scope'
	| 'too_deep'
	| 'file'
	| 'nofollow'
	| 'noindex'
	| 'robots_disallowed'
	| 'redirects_out_of_scope'
	| 'archive'
	| 'nothing_new'
	| 'other_edition'
	| 'too_old'
	| 'undated'
	| 'no_text'
	| 'tool'
	| 'action'
	| 'trap';

interface Subject {
	entry: Entry;
	/** The address that the verdict is about: the entry's, or the one that it redirected to. */
	url: string;
	status: number;
	/** The links to follow from it. */
	links?: readonly CrawlLink[];
	/** See `CrawlSignals`. */
	images?: readonly string[];
	fingerprints?: readonly string[];
	wording?: string;
}

export interface RedirectVerdict extends Subject {
	kind: 'redirect';
	isPermanent: boolean;
	target: string;
	isInScope: boolean;
	/** The first address on the way that the crawl reads in its own turn. */
	sameAs: string | null;
	/** Set when the way ended in an error. */
	failure: { code: ErrorCode; status: number } | null;
	/** Set when it ended in a page that was read. */
	landing: PageResult | null;
}

/** What a response says about one address. */
export type Verdict =
	| (Subject & { kind: 'page'; result: PageResult })
	| (Subject & { kind: 'failed'; result: PageResult })
	| (Subject & { kind: 'not_modified'; headers: ReplyHeaders })
	| (Subject & { kind: 'duplicate'; sameAs: string; isExact: boolean })
	/** There is no reason for a page that was listed before, and is now read for its links. */
	| (Subject & { kind: 'skipped'; reason: SkipReason | null })
	| RedirectVerdict;

/** What an earlier run knows of a page. It stands in for the body after a 304. */
export interface Seed {
	url: string;
	/** Null when it is not known. */
	depth: number | null;
	fingerprints: readonly string[];
	links: readonly CrawlLink[];
}

/** A page that the crawl returns. */
export interface SitePage {
	kind: 'page';
	result: PageResult;
	depth: number;
	parent_url: string | null;
	/** Null for a page that was not read. */
	page_type: 'content' | 'archive' | null;
	/** In a link audit, on a broken link: all the pages that have it. */
	found_on?: string[];
	/** Set when changes are tracked. */
	change?: 'new' | 'changed';
	/** Set in a crawl for a vector store. */
	draft?: Draft;
}

/** What it takes to store a page before the crawl has ended. */
export interface Draft {
	/** Stands in for the state of its row, and has the page downloaded again. */
	state: string;
	/** Whether the guard has passed the run. Until then, no page may be stored. */
	isCleared: boolean;
}
