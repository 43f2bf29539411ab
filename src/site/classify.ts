import { extname } from 'node:path/posix';
import type { NotModified } from '../fetch/outcome';
import type { FetchOptions } from '../options/fetch';
import type { CrawlSignals } from '../scrape/signals/crawl-signals';
import { successFields, type PageItem } from '../scrape/item';
import type { PageResult } from '../scrape/page-result';
import type { CrawlLink } from '../scrape/signals/references';
import { isPermanent, type FetchedPage } from './entry-fetcher';
import type { Entry } from './frontier/queue';
import { directivesOf } from './robots-directives';
import { normalizeUrl, pathOf } from './scope/normalize-url';
import { isAttachment } from './scope/scope';
import type { Dates } from './selection/recency';
import type { RedirectVerdict, Seed, SkipReason, Verdict } from './verdict';

const PAGE_WAS_THERE = /^(content_missing|needs_browser|no_match|too_large|unsupported_type)$/;
const NOINDEX_START = 'The page is marked noindex. It is here as the start URL.';

/** What `classify` may ask about the crawl so far. */
export interface CrawlView {
	options: FetchOptions;
	/** Whether a page without chunks is left out. */
	needsChunks?: boolean;
	isInScope(url: string): boolean;
	/** Whether the address is queued or done, and is not known to be a redirect. */
	isQueuedOrDone(url: string): boolean;
	/** The first page with this fingerprint. */
	originalOf(fingerprint: string): string | undefined;
	seedOf(url: string): Seed | undefined;
	reasonToLeaveOut(
		entry: Entry,
		url: string,
		signals: CrawlSignals,
		dates: Dates,
	): SkipReason | null;
}

/**
 * Says what a response is, and changes nothing. A redirect to a page that the crawl has not met
 * gives two verdicts: one for each address. What a verdict means for a known page is for
 * `ChangeTracker` to say.
 */
export function classify(entry: Entry, fetched: FetchedPage, view: CrawlView): Verdict[] {
	const { result } = fetched;
	if (entry.kind === 'probe' || entry.kind === 'listed') {
		return classifyUnread(entry, result as PageResult);
	}
	// No link has named this address, so it is no broken link.
	if (entry.kind === 'canonical' && !(result.kind === 'result' && result.item.success)) return [];
	const url = addressOf(entry, fetched);
	const redirect =
		url !== entry.url && entry.kind !== 'start'
			? [classifyRedirect(entry, url, fetched, view)]
			: [];
	if (result.kind === 'redirect' || !redirect.every(leadsToNewPage)) return redirect;
	return [
		...redirect,
		result.kind === 'not_modified'
			? classifyNotModified(entry, url, result, view)
			: classifyBody(entry, url, result, view),
	];
}

/** The address that a response speaks for. A script may rewrite the address bar, which makes the page no other one. */
export function addressOf(entry: Entry, { request, result }: FetchedPage): string {
	if (result.kind === 'redirect') return normalizeUrl(result.location);
	return request.redirects.length > 0 ? normalizeUrl(request.url) : entry.url;
}

function classifyRedirect(
	entry: Entry,
	target: string,
	{ request, result }: FetchedPage,
	view: CrawlView,
): RedirectVerdict {
	const declined =
		result.kind === 'redirect' ? [{ from: request.url.href, status: result.status }] : [];
	const hops = [...request.redirects, ...declined];
	const stops = [...hops.slice(1).map(({ from }) => normalizeUrl(new URL(from))), target];
	// The redirect that leaves the entry's own address says whether the page has moved.
	const { status } = hops[stops.findIndex((stop) => stop !== entry.url)];
	const landing = result.kind === 'result' ? result : null;
	return {
		kind: 'redirect',
		entry,
		url: entry.url,
		status,
		isPermanent: isPermanent(status),
		target,
		isInScope: view.isInScope(target),
		sameAs: stops.find((stop) => stop !== entry.url && view.isQueuedOrDone(stop)) ?? null,
		failure: landing && accessFailure(landing),
		landing: landing?.item.success ? landing : null,
	};
}

/** Why there was no page, as opposed to one that fails the user's demands on it. */
export function accessFailure({ item, failure }: PageResult): RedirectVerdict['failure'] {
	const { error_code: code, status } = item;
	return code && (failure || !PAGE_WAS_THERE.test(code)) ? { code, status } : null;
}

/** The target of a known page is queued instead, so that it counts against Max Pages. */
function leadsToNewPage({ entry, sameAs, isInScope, failure }: RedirectVerdict): boolean {
	return entry.kind !== 'known' && !sameAs && (isInScope || failure !== null);
}

function classifyNotModified(
	entry: Entry,
	url: string,
	{ status, headers }: NotModified,
	view: CrawlView,
): Verdict {
	if (entry.kind !== 'start' && directivesOf(headers, [], view.options).noindex) {
		return { kind: 'skipped', entry, url, status, reason: 'noindex' };
	}
	const { links, fingerprints } = view.seedOf(url)!;
	return { kind: 'not_modified', entry, url, status, headers, links, fingerprints };
}

function classifyBody(entry: Entry, url: string, fetched: PageResult, view: CrawlView): Verdict {
	const { item, headers, signals, extraction, failure } = fetched;
	const { noindex, nofollow } = directivesOf(headers, signals?.directives ?? [], view.options);
	// A page that lacks a required phrase, or needs a browser, still leads on.
	const links = signals && linksOf(fetched, url, nofollow);
	const { wording, images } = signals ?? {};
	const subject = { entry, url, status: item.status, links, images, wording };
	// Rows, chunks and pages must agree on the address.
	const resultWith = (fields: Partial<PageItem>): PageResult => ({
		...fetched,
		item: { ...item, ...fields, final_url: url },
	});
	const code = item.error_code;
	// Most pages of a site are not the kind that a schema is for.
	const isRead = !code || (code === 'no_match' && extraction?.problem?.code === 'no_match');

	if (entry.kind === 'explore') return { ...subject, kind: 'skipped', reason: null };
	if (entry.kind === 'page' && failure?.code === 'unsupported_type') {
		return { ...subject, kind: 'skipped', reason: 'file' };
	}
	if (entry.kind !== 'start' && code === 'robots_disallowed') {
		return { ...subject, kind: 'skipped', reason: code };
	}
	if (!isRead) {
		// The copies of a known page stay copies while it is down.
		const isWithdrawn = code === 'not_found' || code === 'robots_disallowed';
		const fingerprints = isWithdrawn ? [] : view.seedOf(url)?.fingerprints;
		return { ...subject, kind: 'failed', result: resultWith({}), fingerprints };
	}
	if (entry.kind !== 'start' && noindex) return { ...subject, kind: 'skipped', reason: 'noindex' };
	// Records may come from any part of a page, so with a schema only the whole page tells a copy.
	const fingerprints = signals?.fingerprints.slice(0, extraction ? 1 : undefined) ?? [];
	const originals = fingerprints.map((fingerprint) => view.originalOf(fingerprint) ?? url);
	// A handout and its slides are two documents, though they say the same.
	const sameAs = originals.find(
		(original) => original !== url && endingOf(original) === endingOf(url),
	);
	const isKnown = view.seedOf(url) !== undefined;
	if (sameAs && !isKnown && entry.kind !== 'start') {
		return { ...subject, kind: 'duplicate', sameAs, isExact: sameAs === originals[0] };
	}
	const dates = {
		published: signals?.dates.published ?? entry.dates?.published ?? null,
		modified: signals?.dates.modified ?? entry.dates?.modified ?? null,
	};
	const reason = signals && !isKnown && view.reasonToLeaveOut(entry, url, signals, dates);
	if (reason) return { ...subject, kind: 'skipped', reason };
	if (view.needsChunks && !fetched.chunks?.length) {
		return { ...subject, kind: 'skipped', reason: 'no_text' };
	}
	const warnings = noindex ? [...item.warnings, NOINDEX_START] : item.warnings;
	const result = resultWith({
		...successFields(null),
		warnings,
		metadata: { ...item.metadata, ...dates },
	});
	return { ...subject, kind: 'page', result, fingerprints };
}

const endingOf = (url: string): string =>
	isAttachment(url) ? extname(pathOf(url)).toLowerCase() : '';

/** Without a browser, the hash routes of a page all show that same page. */
function linksOf({ signals, item }: PageResult, url: string, nofollow: boolean): CrawlLink[] {
	const isOwnRoute = ({ href }: CrawlLink): boolean => href.startsWith(`${url.split('#')[0]}#`);
	const links = signals!.links.filter(
		(link) => item.fetched_with === 'browser' || !isOwnRoute(link),
	);
	return nofollow ? links.map((link) => ({ ...link, nofollow })) : links;
}

/** For a link that was only tested, and a page that is listed on a sitemap's word. */
function classifyUnread(entry: Entry, result: PageResult): Verdict[] {
	const { status, error_code } = result.item;
	const subject = { entry, url: entry.url, status };
	// A link that robots.txt closes is not broken, and hundreds of them must not fill the budget.
	if (error_code === 'robots_disallowed') {
		return [{ ...subject, kind: 'skipped', reason: error_code }];
	}
	if (error_code) return [{ ...subject, kind: 'failed', result }];
	const item = { ...result.item, metadata: { ...entry.dates } };
	return entry.kind === 'listed' ? [{ ...subject, kind: 'page', result: { ...result, item } }] : [];
}
