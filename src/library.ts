// What only one function needs is loaded when that is called, since loading is most of a short run.
import { Crawler } from './scrape/crawler';
import type { PageItem } from './scrape/item';
import { checkOptions, type Job } from './scrape/job';
import type { PageResult } from './scrape/page-result';
import { SettingError } from './errors';
import type { ExtractionSettings } from './extract/plan';
import type { Login } from './fetch/login/settings';
import { readProxyList } from './net/proxy/proxy-list';
import { resolveOptions, type OptionValues } from './options/definition';
import { methodOptions, paginationOptions } from './options/extract';
import type { PageOptions } from './options/page';
import type { crawlParameters, SiteOptions } from './options/site';
import { mediaTypeOf } from './page/formats';
import type { SearchResult } from './search/search';
import type { Summary } from './site/summary';
import type { SitePage } from './site/verdict';

/** A URL, HTML text, or a file's bytes. `url` makes relative links absolute. */
export type PageSource = string | { body: string | Uint8Array; fileName?: string; url?: string };

export interface ReadOptions extends Partial<PageOptions> {
	/** Whether to add `chunks` to each page. */
	chunks?: boolean;
	/** One proxy or a list, in any form that the credential takes. */
	proxy?: string;
	/** Logs in through the site's form, once for the call. */
	login?: Login;
	signal?: AbortSignal;
}

export type ScrapedPage = PageItem & Pick<PageResult, 'chunks' | 'captures'>;

export type SiteEvent =
	| {
			kind: 'page';
			page: ScrapedPage & Pick<SitePage, 'depth' | 'parent_url' | 'page_type' | 'found_on'>;
	  }
	| { kind: 'end'; summary: Summary };

/** Each source gives one result, in the order given, also when it fails. */
export async function readPages(
	sources: readonly PageSource[],
	given: ReadOptions = {},
): Promise<ScrapedPage[]> {
	const job: Job = { options: checkOptions(given), text: given.chunks ? 'chunks' : 'markdown' };
	const crawler = await openCrawler(given, job.options);
	try {
		const results = await Promise.all(sources.map((source) => read(crawler, source, job)));
		return results.map((result) => resultOf(result, given));
	} finally {
		await crawler.close();
	}
}

/** Gives the page, and with `followNextPage` those after it, each with its records in `data`. */
export async function extractJson(
	source: PageSource,
	given: ReadOptions & ExtractionSettings,
): Promise<ScrapedPage[]> {
	const method = given.method ?? (given.schema ? 'schema' : given.fields ? 'fields' : 'auto');
	if (method === 'model') {
		throw new SettingError(methodOptions.method.label, 'a chat model can be attached only in n8n');
	}
	const { planExtraction } = await import('./extract/plan.js');
	const { readListing } = await import('./scrape/pagination.js');
	const extraction = planExtraction({ ...given, method });
	const job = {
		options: checkOptions(given),
		text: given.chunks ? 'chunks' : 'markdown',
		extraction,
	} as const;
	const { maxPages } = resolveOptions(paginationOptions, given);
	const crawler = await openCrawler(given, job.options);
	try {
		const { results } = await readListing(
			crawler,
			(asked) => read(crawler, source, asked),
			job,
			maxPages,
		);
		return results.map((result) => resultOf(result, given));
	} finally {
		await crawler.close();
	}
}

/** Gives a site's pages as they are read, and last its summary. No page is held, so none counts against a size limit. */
export async function* crawlSite(
	url: string,
	given: ReadOptions &
		Partial<Omit<SiteOptions, 'maxOutputMb'> & OptionValues<typeof crawlParameters>> = {},
): AsyncGenerator<SiteEvent> {
	const options = checkOptions(given);
	const { planCrawl } = await import('./site/plan.js');
	const { runCrawl } = await import('./site/crawl.js');
	const plan = await planCrawl({
		url,
		output: given.chunks ? 'chunks' : 'page',
		options,
		settings: given,
	});
	const crawler = await openCrawler(given, options);
	try {
		for await (const event of runCrawl(crawler, plan)) {
			if (event.kind === 'end') {
				yield { kind: 'end', summary: event.summary };
			} else {
				const { result, depth, parent_url, page_type, found_on } = event;
				yield {
					kind: 'page',
					page: {
						...resultOf(result, given),
						depth,
						parent_url,
						page_type,
						...(found_on && { found_on }),
					},
				};
			}
		}
	} finally {
		await crawler.close();
	}
}

/** The passages of a site that best answer a question or keywords, best first. */
export async function searchSite(
	url: string,
	query: string,
	given: Omit<ReadOptions, 'chunks' | 'query'> &
		Partial<Omit<SiteOptions, 'maxOutputMb' | 'checkAllLinks'>> & {
			maxPages?: number;
			maxPassages?: number;
		} = {},
): Promise<Pick<SearchResult, 'passages' | 'summary'>> {
	const options = checkOptions(given);
	const { planSearch, runSearch } = await import('./search/search.js');
	const plan = await planSearch(url, query, options, given);
	const crawler = await openCrawler(given, options);
	try {
		const { passages, summary } = await runSearch(crawler, plan);
		return { passages, summary };
	} finally {
		await crawler.close();
	}
}

/** Ends the browser now. It also ends by itself when it has been idle. */
export async function closeBrowsers(): Promise<void> {
	await (await import('./browser/pool/shared-browser.js')).closeBrowsers();
}

async function openCrawler(
	{ proxy, login, signal }: ReadOptions,
	{ concurrency }: PageOptions,
): Promise<Crawler> {
	const proxies = proxy ? readProxyList(proxy) : undefined;
	const formLogin = login && (await import('./fetch/login/settings.js')).readLogin(login);
	return new Crawler({ concurrency, signal, proxies, formLogin });
}

async function read(crawler: Crawler, source: PageSource, job: Job): Promise<PageResult> {
	if (typeof source === 'string') return await crawler.read(source, job);
	const { body, fileName = '', url = null } = source;
	const type = mediaTypeOf(undefined, typeof body === 'string' ? '' : fileName);
	const file = fileName || typeof body !== 'string' ? { name: fileName } : undefined;
	return await crawler.readSource({ body, type, url, file }, job);
}

function resultOf({ item, chunks = [], captures }: PageResult, given: ReadOptions): ScrapedPage {
	return { ...item, ...(given.chunks && { chunks }), ...(captures && { captures }) };
}
