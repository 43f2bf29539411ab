import type { NotModified } from '../fetch/outcome';
import type { FetchOptions } from '../options/fetch';
import { successFields, type PageItem } from '../scrape/item';
import type { PageResult } from '../scrape/page-result';
import { isPermanent, type FetchedPage } from './entry-fetcher';
import type { Entry } from './frontier/queue';
import { directivesOf } from './robots-directives';
import { normalizeUrl } from './scope/normalize-url';
import type { RedirectVerdict, Seed, Verdict } from './verdict';

const PAGE_WAS_THERE = /^(content_missing|needs_browser|no_match|too_large|unsupported_type)$/;
const NOINDEX_START = 'The page is marked noindex. It is here as the start URL.';

/** What `classify` may ask about the crawl so far. */
export interface CrawlView {
	options: FetchOptions;
	isInScope(url: string): boolean;
	/** Whether the address is queued or done, and is not known to be a redirect. */
	isQueuedOrDone(url: string): boolean;
	/** The first page with this fingerprint. */
	originalOf(fingerprint: string): string | undefined;
	seedOf(url: string): Seed | undefined;
}

/**
 * Says what a response is, and changes nothing. A redirect to a page that the crawl has not met
 * gives two verdicts: one for each address. What a verdict means for a known page is for
 * `ChangeTracker` to say.
 */
export function classify(entry: Entry, fetched: FetchedPage, view: CrawlView): Verdict[] {
	const { request, result } = fetched;
	if (entry.kind === 'probe' || entry.kind === 'listed') {
		return classifyUnread(entry, result as PageResult);
	}
	// A script may rewrite the address bar, which makes the page no other one.
	const end = request.redirects.length > 0 ? normalizeUrl(request.url) : entry.url;
	const url = result.kind === 'redirect' ? normalizeUrl(result.location) : end;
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
	const { links, fingerprint } = view.seedOf(url)!;
	return { kind: 'not_modified', entry, url, status, headers, links, fingerprint };
}

function classifyBody(entry: Entry, url: string, fetched: PageResult, view: CrawlView): Verdict {
	const { item, headers, signals, extraction, failure } = fetched;
	const { noindex, nofollow } = directivesOf(headers, signals?.directives ?? [], view.options);
	// A page that lacks a required phrase, or needs a browser, still leads on.
	const links = nofollow ? signals?.links.map((link) => ({ ...link, nofollow })) : signals?.links;
	const subject = { entry, url, status: item.status, links, wording: signals?.wording };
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
		const fingerprint = isWithdrawn ? undefined : view.seedOf(url)?.fingerprint;
		return { ...subject, kind: 'failed', result: resultWith({}), fingerprint };
	}
	if (entry.kind !== 'start' && noindex) return { ...subject, kind: 'skipped', reason: 'noindex' };
	const fingerprint = signals?.fingerprint ?? '';
	const sameAs = view.originalOf(fingerprint) ?? url;
	if (entry.kind === 'page' && sameAs !== url) return { ...subject, kind: 'duplicate', sameAs };
	const warnings = noindex ? [...item.warnings, NOINDEX_START] : item.warnings;
	const result = resultWith({ ...successFields(null), warnings });
	return { ...subject, kind: 'page', result, fingerprint };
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
	return entry.kind === 'listed' ? [{ ...subject, kind: 'page', result }] : [];
}
