import type { PageRecords } from '../extract/extraction';
import type { ModelMethod } from '../extract/model/method';
import { withSchema } from '../extract/plan';
import { readUrl } from '../net/url';
import { paginationOptions } from '../options/extract';
import { mediaTypeOf } from '../page/formats';
import type { Crawler } from './crawler';
import { fileNameField, successFields, type PageItem } from './item';
import type { Job } from './job';
import type { PageResult } from './page-result';

/** A job that extracts. */
export type RecordsJob = Job & Required<Pick<Job, 'extraction'>>;

/** Reads one page for a job. */
export type Load = (job: Job) => Promise<PageResult>;

/** Reads a page and, if the plan says so, those after it, up to `maxPages` in all. */
export async function readPaginated(
	crawler: Crawler,
	first: Load,
	job: RecordsJob,
	maxPages: number,
	model?: ModelMethod,
): Promise<PageResult[]> {
	let result = await readRecords(crawler, first, job, model);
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
			const warnings = [`Stopped at ${label} (${maxPages}). The list goes on at ${next}`];
			return results.with(-1, withRecords(result, { warnings }));
		}
		const { cookies } = result;
		const load: Load = (asked) => crawler.read(next, asked, { ...credentials, cookies });
		result = await readRecords(crawler, load, further, model);
		// Past its end, a list often redirects to a page that has been read.
		if (seen.has(withoutFragment(result.item.final_url))) break;
		seen.add(withoutFragment(next)).add(withoutFragment(result.item.final_url));
		results.push(result);
	}
	return results;
}

const withoutFragment = (url: string | null): string | undefined => url?.split('#')[0];

async function readRecords(
	crawler: Crawler,
	load: Load,
	job: RecordsJob,
	model?: ModelMethod,
): Promise<PageResult> {
	if (!model) return await load(job);
	const { options } = job;
	const type = mediaTypeOf('text/html', '');
	const [result, records] = await model({
		plan: job.extraction,
		extract: (extraction) => load({ ...job, extraction }),
		chunk: (chunkTokens) =>
			load({
				...job,
				options: { ...options, chunkTokens, chunkOverlap: 0, asParts: true },
				text: 'chunks',
			}),
		extractFrom: (body, url, extraction) =>
			crawler.readSource({ body, type, url }, { options, text: 'none', extraction }),
	});
	return records ? withRecords(result, records) : result;
}

/** A copy of a successful result, with what was found after the page was converted. */
function withRecords(
	result: PageResult,
	{ fields, warnings = [], problem = null }: Partial<PageRecords>,
): PageResult {
	const item = { ...result.item, ...successFields(problem), ...fields };
	return { ...result, item: { ...item, warnings: [...item.warnings, ...warnings] } };
}

/** One slim item a record. A page that failed gives one item, which says why. */
export function recordItems(page: PageItem): object[] {
	const { url, status, success, error_code, error_message, retry_after, warnings } = page;
	const origin = { url, ...fileNameField(page), status };
	if (!success) return [{ ...origin, success, error_code, error_message, retry_after, warnings }];

	// A record's own field keeps its name, on every record of the page, and ours steps aside.
	const records = page.data ?? [];
	const about = Object.entries({ ...origin, ...(warnings.length > 0 && { warnings }) });
	const isTaken = (key: string): boolean => records.some((record) => Object.hasOwn(record, key));
	const ours = Object.fromEntries(
		about.map(([key, value]) => [isTaken(key) ? `page_${key}` : key, value]),
	);
	return records.map((record) => ({ ...record, ...ours }));
}
