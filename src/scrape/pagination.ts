import type { Problem } from '../errors';
import { withSchema } from '../extract/plan';
import { readUrl } from '../net/url';
import { paginationOptions } from '../options/extract';
import type { Crawler } from './crawler';
import { successFields, type PageItem } from './item';
import type { Job } from './job';
import type { PageResult } from './page-result';

/** A job that extracts. */
export type RecordsJob = Job & Required<Pick<Job, 'extraction'>>;

/** Reads one page for a job. */
export type Load = (job: Job) => Promise<PageResult>;

/** Gets one page's records. A chat model's methods put their own steps around `load`. */
export type Method = (load: Load, job: RecordsJob) => Promise<PageResult>;

/** Reads a page and, if the plan says so, those after it, up to `maxPages` in all. */
export async function readPaginated(
	crawler: Crawler,
	first: Load,
	job: RecordsJob,
	maxPages: number,
	method: Method = (load, asked) => load(asked),
): Promise<PageResult[]> {
	let result = await method(first, job);
	const results = [result];
	const { item } = result;
	if (!result.extraction?.next || !item.url) return results;

	// The user's login and headers stay with the site that the user named.
	const credentials = crawler.credentials(readUrl(item.url), job);
	// Every page of a list gets the fields that were found on its first.
	const isFound = job.extraction.task.kind === 'auto' && 'schema' in item && item.schema;
	const further = isFound ? { ...job, extraction: withSchema(job.extraction, item.schema) } : job;
	const seen = new Set([readUrl(item.url).href, item.final_url].map(withoutFragment));

	while (result.item.success && result.extraction?.next) {
		const { next } = result.extraction;
		if (seen.has(withoutFragment(next))) break;
		if (results.length >= maxPages) {
			const { label } = paginationOptions.maxPages;
			const warning = `Stopped at ${label} (${maxPages}). The list goes on at ${next}`;
			const warned = { ...result.item, warnings: [...result.item.warnings, warning] };
			return results.with(-1, { ...result, item: warned });
		}
		result = await method((asked) => crawler.read(next, asked, credentials), further);
		// Past its end, a list often redirects to a page that has been read.
		if (seen.has(withoutFragment(result.item.final_url))) break;
		seen.add(withoutFragment(next)).add(withoutFragment(result.item.final_url));
		results.push(result);
	}
	return results;
}

const withoutFragment = (url: string | null): string | undefined => url?.split('#')[0];

/** The result with records that were got after the page was converted. */
export function withRecords(
	result: PageResult,
	fields: { data: object[] },
	warnings: string[],
	problem: Problem | null,
): PageResult {
	const { item } = result;
	return {
		...result,
		item: {
			...item,
			...successFields(problem),
			...fields,
			warnings: [...item.warnings, ...warnings],
		},
	};
}

/** One slim item a record. A page that failed gives one item, which says why. */
export function recordItems(page: PageItem): object[] {
	const { url, status, success, error_code, error_message, retry_after, warnings } = page;
	if (!success) return [{ url, status, success, error_code, error_message, retry_after, warnings }];

	// A record's own field keeps its name, on every record of the page, and ours steps aside.
	const records = page.data ?? [];
	const about = Object.entries({ url, status, ...(warnings.length > 0 && { warnings }) });
	const isTaken = (key: string): boolean => records.some((record) => Object.hasOwn(record, key));
	const ours = Object.fromEntries(
		about.map(([key, value]) => [isTaken(key) ? `page_${key}` : key, value]),
	);
	return records.map((record) => ({ ...record, ...ours }));
}
