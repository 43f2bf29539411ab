import { SettingError } from '../errors';
import { resolveOptions } from '../options/definition';
import type { PageOptions } from '../options/page';
import { searchOptions, searchParameters } from '../options/search';
import { splitWords } from '../query/words';
import type { Crawler } from '../scrape/crawler';
import type { PageResult } from '../scrape/page-result';
import { startClock } from '../site/clock';
import { planCrawl, type CrawlPlan } from '../site/plan';
import type { Summary } from '../site/summary';
import { passagesOf, type Passage } from './passages';
import { Searcher, type SearchStop } from './searcher';
import { SiteIndex } from './site-index';

export interface SearchPlan {
	crawl: CrawlPlan;
	query: string;
	maxPassages: number;
	/** 0 sets no limit. */
	maxSeconds: number;
}

export interface SearchSummary
	extends Pick<
		Summary,
		'url' | 'success' | 'error_code' | 'error_message' | 'failed' | 'errors' | 'warnings'
	> {
	query: string;
	/** The pages whose passages were ranked. */
	pages: number;
	/** The pages that this search requested. Sitemaps and robots.txt are not counted. */
	requested: number;
	stop_reason: SearchStop | 'start_failed';
}

export interface SearchResult {
	/** Best first. */
	passages: Passage[];
	summary: SearchSummary;
	/** Set when the start URL failed and no other page was read. */
	failure: PageResult | null;
}

/** Checks every setting, so that a mistake is a SettingError before any request. */
export async function planSearch(
	url: string,
	typed: unknown,
	options: PageOptions,
	settings: object,
): Promise<SearchPlan> {
	const { query, maxPages } = resolveOptions(searchParameters, { ...settings, query: typed });
	if (splitWords(query).length === 0) {
		throw new SettingError(
			searchParameters.query.label,
			'give a question or keywords to search for',
		);
	}
	const crawl = await planCrawl({
		url,
		output: 'chunks',
		options: {
			...options,
			query: '',
			omitFields: ['raw_markdown', 'links'],
			// Only the chunks are used, so the page's Markdown is written as they need it.
			ignoreLinks: options.ignoreLinks || !options.chunkLinks,
		},
		settings: { ...settings, maxPages, resume: '', checkAllLinks: false, schema: '' },
	});
	const { job } = crawl;
	crawl.job = {
		...job,
		options: { ...job.options, forRanking: true },
		signals: { images: false, mentions: true },
	};
	return {
		crawl,
		query,
		maxSeconds: crawl.site.maxSeconds,
		...resolveOptions(searchOptions, settings),
	};
}

/**
 * Finds the passages of a site that best answer a query. Given the `index` of an earlier search with
 * the same settings, it goes on from what that has read.
 *
 *     const plan = await planSearch('docs.example.com', 'How do I reset it?', options, {});
 *     const { passages } = await runSearch(crawler, plan);
 */
export async function runSearch(
	crawler: Crawler,
	{ crawl, query, maxPassages, maxSeconds }: SearchPlan,
	index = new SiteIndex(crawl),
): Promise<SearchResult> {
	const before = index.requested;
	const searcher = new Searcher(index, query, before + crawl.maxPages);
	const clock = startClock(maxSeconds);
	let stop: SearchSummary['stop_reason'];
	try {
		const read = await index.open(crawler, clock.inTime);
		stop = read ? await searcher.run(read) : 'time_limit';
	} finally {
		clock.stop();
	}
	const pages = index.pages.length;
	const failure = pages === 0 ? index.failure : null;
	const { url, failed, errors, warnings } = index.stats.summary({
		url: crawl.shown,
		scope: null,
		stop_reason: 'max_pages',
		queued: 0,
		resume: null,
	});
	const summary = {
		url,
		query,
		success: pages > 0,
		error_code: failure?.item.error_code ?? null,
		error_message: failure?.item.error_message ?? null,
		stop_reason: failure ? 'start_failed' : stop,
		pages,
		requested: index.requested - before,
		failed,
		errors,
		warnings,
	} as const;
	return { passages: passagesOf(searcher.best, maxPassages), summary, failure };
}
