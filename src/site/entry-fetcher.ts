import type { Crawler } from '../scrape/crawler';
import { failureResult, pageResult, type PageResult } from '../scrape/page-result';
import { pageLimits, type BodyLimits } from '../fetch/response';
import type { KeptCookies } from '../fetch/cookies';
import type { FetchRules } from '../fetch/fetcher';
import type { Moved, Outcome, NotModified } from '../fetch/outcome';
import { robotsObjection } from '../fetch/robots/robots-cache';
import { statusFailure } from '../fetch/status';
import { RequestContext, type OriginCredentials } from '../fetch/request-context';
import { isSitemap, type Entry } from './frontier/queue';
import type { CrawlPlan } from './plan';
import { normalizeUrl } from './scope/normalize-url';
import { declaredSitemaps, fetchSitemap, type SitemapResult } from './sitemaps/fetch-sitemap';
import { TrailingSlash } from './trailing-slash';

const NO_BODY: BodyLimits = { limitFor: () => null };
/** A site's feeds and sitemaps only repeat its pages. */
const NO_XML: BodyLimits = {
	limitFor: (type, url) => (type.format === 'xml' ? null : pageLimits.limitFor(type, url)),
};

export interface Fetched<Result = PageResult | NotModified | Moved | SitemapResult> {
	request: RequestContext;
	result: Result;
}

export type FetchedPage = Fetched<PageResult | NotModified | Moved>;

export function isPermanent(status: number): boolean {
	// A page that does nothing but refresh to another is how static sites move one.
	return status === 301 || status === 308 || status === 200;
}

export function closesHost({ result }: Fetched): boolean {
	if (result.kind === 'sitemap') return result.hostClosed;
	return result.kind === 'result' && result.failure?.hostClosed === true;
}

/** Makes the requests of one crawl. It changes nothing in the crawl, so it may run ahead of the crawl's order. */
export class EntryFetcher {
	private readonly credentials: OriginCredentials;
	private first?: RequestContext;
	/** Of the pages whose cookies are not just those of the start page. */
	private readonly cookies = new Map<string, KeptCookies>();
	private readonly sitemaps = new Map<string, Fetched<SitemapResult>>();
	private readonly slash = new TrailingSlash<FetchedPage>(({ request, result }) =>
		result.kind === 'result' && result.item.success ? request.redirects.length : null,
	);

	constructor(
		readonly crawler: Crawler,
		private readonly plan: CrawlPlan,
		start: URL,
	) {
		this.credentials = crawler.credentials(start, plan.job);
	}

	get hasLogin(): boolean {
		return this.credentials.hasLogin;
	}

	/** The cookies that it ends with go to every other request. */
	startRequest(): RequestContext {
		return (this.first = this.request(this.credentials.url));
	}

	/** A page is asked for with the cookies of its parent, as after a click on its link. */
	request(url: string | URL, parent: string | null = null): RequestContext {
		const cookies = this.cookies.get(parent ?? '') ?? this.first?.keptCookies();
		const credentials = { ...this.credentials, cookies };
		return new RequestContext(new URL(url), this.plan.job.options, credentials);
	}

	async fetch(entry: Entry, rules: FetchRules): Promise<Fetched> {
		// A known page may be fetched before its parent.
		const request = this.request(entry.url, entry.kind === 'known' ? null : entry.parent);
		if (isSitemap(entry)) {
			const ahead = this.sitemaps.get(entry.url);
			if (ahead && this.sitemaps.delete(entry.url)) return ahead;
			const read = entry.kind === 'robots' ? declaredSitemaps : fetchSitemap;
			return { request, result: await read(this.crawler, request) };
		}
		if (entry.kind === 'listed') return { request, result: await this.listed(entry.url, request) };
		if (entry.kind === 'probe') return { request, result: await this.probe(entry.url, request) };
		if (entry.kind !== 'page') return await this.page(entry.url, request, rules);
		return await this.slash.fetch(entry.url, rules, (asked, folder) => {
			const attempt = this.request(entry.url, entry.parent);
			if (folder) attempt.redirect(folder, 301);
			return this.page(entry.url, attempt, asked);
		});
	}

	/** Reads a sitemap before its turn, and keeps it for that. */
	async sitemapAhead(url: string): Promise<Fetched<SitemapResult>> {
		const request = this.request(url);
		const fetched = { request, result: await fetchSitemap(this.crawler, request) };
		this.sitemaps.set(url, fetched);
		return fetched;
	}

	async page(
		shown: string,
		request: RequestContext,
		rules: FetchRules,
		got?: Outcome,
	): Promise<FetchedPage> {
		const { job } = this.plan;
		const result = await this.crawler.scrape(
			shown,
			request,
			job,
			{ bodyLimits: NO_XML, ...rules },
			got,
		);
		const cookies = request.keptCookies();
		if (cookies !== this.first?.keptCookies()) this.cookies.set(normalizeUrl(request.url), cookies);
		if (result.kind === 'not_modified' && isEmpty(rules.conditionsFor?.(request.url))) {
			return { request, result: failureResult(shown, request, statusFailure(304, {}), job) };
		}
		return { request, result };
	}

	/** Where an address leads for good, with no page downloaded. Null while the site cannot tell. */
	async locate(url: string): Promise<string | null> {
		const request = this.request(url);
		const mayFollow = (_: URL, status: number): boolean => isPermanent(status);
		const outcome = await this.crawler.fetcher.fetch(request, { bodyLimits: NO_BODY, mayFollow });
		return outcome.kind === 'failure' && outcome.retryable ? null : normalizeUrl(request.url);
	}

	private async listed(url: string, request: RequestContext): Promise<PageResult> {
		const rules = request.options.respectRobots && (await this.crawler.fetcher.robotsFor(request));
		const failure = rules && ('kind' in rules ? rules : robotsObjection(rules, request));
		return failure ? failureResult(url, request, failure, this.plan.job) : this.unread(url, 0);
	}

	private async probe(url: string, request: RequestContext): Promise<PageResult> {
		const outcome = await this.crawler.fetcher.fetch(request, { bodyLimits: NO_BODY });
		const isBroken = outcome.kind === 'failure' && outcome.code !== 'unsupported_type';
		if (isBroken) return failureResult(url, request, outcome, this.plan.job);
		return this.unread(url, outcome.status);
	}

	private unread(url: string, status: number): PageResult {
		const origin = { url, final_url: url, status, fetched_with: null, retry_after: null };
		return pageResult(origin, { problem: null }, this.plan.job);
	}
}

export function isEmpty(headers: object = {}): boolean {
	return Object.keys(headers).length === 0;
}
