import type { Job } from '../scrape/job';
import type { OutputShare } from '../scrape/memory/output-memory';
import type { PageResult } from '../scrape/page-result';
import { PageError } from '../errors';
import { planExtraction } from '../extract/plan';
import { readUrl, withoutPassword } from '../net/url';
import { resolveOptions } from '../options/definition';
import type { PageOptions } from '../options/page';
import {
	crawlParameters,
	siteOptions,
	siteSchemaOptions,
	trackingOptions,
	type SiteOptions,
} from '../options/site';
import type { KnownPages } from './changes/known-pages';
import { normalizeUrl } from './scope/normalize-url';
import type { Progress } from './frontier/progress';
import { readResume } from './frontier/resume';
import { urlFilter, type UrlFilter } from './scope/scope';
import { readSince } from './selection/recency';
import { shapeDigest } from './changes/settings-digest';

export type SiteOutput = 'page' | 'chunks' | 'file' | 'urls' | 'vectorStore';

/** The bytes that pages may still take up. Crawls whose pages are held together share one. */
export interface OutputBudget {
	left: number;
	weigh(result: PageResult): number;
	/** What the process can afford, whatever `left` allows. */
	memory?: OutputShare;
}

interface CrawlRequest {
	/** As the user typed it. */
	url: string;
	output: SiteOutput;
	options: PageOptions;
	/** Values for the tables of `options/site` and, with a schema, those of the extraction. */
	settings: object;
	/** With these, even if there are none, only new and changed pages are returned. */
	known?: KnownPages;
	/** Without one there is no limit, as suits a caller that keeps no pages. */
	allowance?: OutputBudget;
}

export interface CrawlPlan extends Pick<CrawlRequest, 'known' | 'allowance'> {
	/** The start URL as items show it. */
	shown: string;
	start: URL | PageError;
	job: Job;
	site: SiteOptions;
	maxPages: number;
	filter: UrlFilter;
	/** Whether pages that a sitemap names are returned without a request. */
	listsOnly: boolean;
	/** Whether states are kept in the chunks of a vector store, so that a page without chunks has none. */
	isForStore: boolean;
	/** Whether a run that looks like an accident goes ahead all the same. */
	acceptLargeChanges: boolean;
	/** Whether every link is tested. */
	isAudit: boolean;
	returnsArchives: boolean;
	/** The moment that Modified Since names. */
	since: number | null;
	shape: string;
	progress: Progress | null;
}

/** Checks every setting, so that a mistake is a SettingError before any request. Good for one crawl. */
export async function planCrawl(request: CrawlRequest): Promise<CrawlPlan> {
	const { url, output, options, settings, known, allowance } = request;
	const { maxPages, resume } = resolveOptions(crawlParameters, settings);
	const site = resolveOptions(siteOptions, settings);
	const { schema } = resolveOptions(siteSchemaOptions, settings);
	const extraction = schema ? planExtraction({ ...settings, method: 'schema', schema }) : undefined;
	const listsOnly = output === 'urls' && !known;
	const isForStore = output === 'vectorStore';
	const text = listsOnly ? 'none' : output === 'chunks' || isForStore ? 'chunks' : 'markdown';
	const isAudit = site.checkAllLinks && !known;
	const job: Job = { options, text, extraction, signals: { images: isAudit } };
	const start = readStart(url);
	return {
		shown: withoutPassword(url),
		start,
		job,
		site,
		maxPages,
		filter: urlFilter(site),
		listsOnly,
		isForStore,
		isAudit,
		returnsArchives: site.includeArchives || isAudit || extraction !== undefined,
		since: readSince(site.modifiedSince),
		...resolveOptions(trackingOptions, settings),
		shape: shapeDigest(job, output),
		progress: resume && start instanceof URL ? await readResume(resume, normalizeUrl(start)) : null,
		known,
		allowance,
	};
}

function readStart(typed: string): URL | PageError {
	try {
		return readUrl(typed);
	} catch (error) {
		if (error instanceof PageError) return error;
		throw error;
	}
}
