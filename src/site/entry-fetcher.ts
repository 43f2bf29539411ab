import type { Crawler } from '../scrape/crawler';
import { verdict } from '../scrape/item';
import { failureReading, readingOf, type Reading } from '../scrape/page-result';
import type { Appetite } from '../fetch/response';
import type { FetchRules } from '../fetch/fetcher';
import type { Moved, Outcome, Unchanged } from '../fetch/outcome';
import { robotsObjection } from '../fetch/robots/robots-cache';
import { statusFailure } from '../fetch/status';
import { Visit, type Trust } from '../fetch/request-context';
import { isListing, type Entry } from './frontier/queue';
import type { CrawlPlan } from './plan';
import { declaredSitemaps, fetchListing, type ListingResult } from './sitemaps/fetch-sitemap';

const NO_BODY: Appetite = { limitFor: () => null };

export interface Fetched<Result = Reading | Unchanged | Moved | ListingResult> {
	visit: Visit;
	result: Result;
}

export type FetchedPage = Fetched<Reading | Unchanged | Moved>;

export function isPermanent(status: number): boolean {
	// A page that does nothing but refresh to another is how static sites move one.
	return status === 301 || status === 308 || status === 200;
}

export function closesHost({ result }: Fetched): boolean {
	if (result.kind === 'listing') return result.hostClosed;
	return result.kind === 'reading' && result.failure?.hostClosed === true;
}

/** Makes the requests of one crawl. It changes nothing, so it may run ahead of the crawl's order. */
export class Reader {
	private readonly trust: Trust;

	constructor(
		readonly crawler: Crawler,
		private readonly plan: CrawlPlan,
		start: URL,
	) {
		this.trust = crawler.trust(start, plan.job);
	}

	visit(url: string | URL): Visit {
		return new Visit(new URL(url), this.plan.job.options, this.trust);
	}

	async fetch(entry: Entry, rules: FetchRules): Promise<Fetched> {
		const visit = this.visit(entry.url);
		if (isListing(entry)) {
			const read = entry.kind === 'robots' ? declaredSitemaps : fetchListing;
			return { visit, result: await read(this.crawler, visit) };
		}
		if (entry.kind === 'listed') return { visit, result: await this.vouch(entry.url, visit) };
		if (entry.kind === 'probe') return { visit, result: await this.probe(entry.url, visit) };
		return await this.page(entry.url, visit, rules);
	}

	async page(shown: string, visit: Visit, rules: FetchRules, got?: Outcome): Promise<FetchedPage> {
		const { job } = this.plan;
		const result = await this.crawler.readVisit(shown, visit, job, rules, got);
		if (result.kind === 'unchanged' && isEmpty(rules.conditionsFor?.(visit.url))) {
			return { visit, result: failureReading(shown, visit, statusFailure(304, {}), job) };
		}
		// Most pages of a site are not the kind that a schema is for.
		if (result.kind === 'reading' && result.extraction?.problem?.code === 'no_match') {
			if (result.item.error_code === 'no_match') Object.assign(result.item, verdict(null));
		}
		return { visit, result };
	}

	private async vouch(url: string, visit: Visit): Promise<Reading> {
		const rules = visit.options.respectRobots && (await this.crawler.fetcher.robotsFor(visit));
		const failure = rules && ('kind' in rules ? rules : robotsObjection(rules, visit));
		return failure ? failureReading(url, visit, failure, this.plan.job) : this.unread(url, 0);
	}

	private async probe(url: string, visit: Visit): Promise<Reading> {
		const outcome = await this.crawler.fetcher.fetch(visit, { appetite: NO_BODY });
		const isBroken = outcome.kind === 'failure' && outcome.code !== 'unsupported_type';
		if (isBroken) return failureReading(url, visit, outcome, this.plan.job);
		return this.unread(url, outcome.status);
	}

	private unread(url: string, status: number): Reading {
		const origin = { url, final_url: url, status, fetched_with: null, retry_after: null };
		return readingOf(origin, { problem: null }, this.plan.job);
	}
}

export function isEmpty(headers: object = {}): boolean {
	return Object.keys(headers).length === 0;
}
