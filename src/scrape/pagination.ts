import type { ModelMethod } from '../extract/model/method';
import type { Unfollowed } from '../extract/next-page';
import { withSchema, type ExtractionPlan } from '../extract/plan';
import { identitiesOf, SeenRecords } from '../extract/record-links';
import type { OriginCredentials } from '../fetch/request-context';
import { readUrl } from '../net/url';
import { browserOptions } from '../options/browser';
import { paginationOptions } from '../options/extract';
import { mediaTypeOf } from '../page/formats';
import type { Crawler } from './crawler';
import { fileNameField, successFields, type PageItem } from './item';
import type { Job } from './job';
import type { PageResult } from './page-result';
import { withRecordPages, type Follow } from './record-pages';

/** A job that extracts. */
export type RecordsJob = Job & Required<Pick<Job, 'extraction'>>;

/** Reads one page for a job. */
export type Load = (job: Job) => Promise<PageResult>;

export interface Listing {
	results: PageResult[];
	/** What the user must know although the pages succeeded. Each is also a warning or an error on an item. */
	notices: string[];
}

const NO_FIELDS =
	'No fields are entered yet, so the Automatic method ran. Add fields to choose your own, or set Method to Automatic.';

/** Reads a list: its first page and, as the plan says, the pages after it and each record's own. */
export async function readListing(
	crawler: Crawler,
	first: Load,
	job: RecordsJob,
	maxPages: number,
	model?: ModelMethod,
): Promise<Listing> {
	const start = await readRecords(crawler, first, job, model);
	const { url } = start.item;
	if (!start.item.success) return { results: [start], notices: [] };

	// The user's login and headers stay with the site that the user named. A file names none.
	const credentials = (): OriginCredentials =>
		crawler.credentials(readUrl(url ?? 'http://file.invalid'), job);
	const follow: Follow = (address, asked, { cookies }) =>
		crawler.read(address, asked, { ...credentials(), cookies });
	const further = { ...job, extraction: planOfFurtherPages(job.extraction, start.item) };
	const readNext = (next: string, from: PageResult): Promise<PageResult> =>
		readRecords(crawler, (asked) => follow(next, asked, from), further, model);
	const { task, nextPage, recordPages } = job.extraction;
	let listing = nextPage
		? await paginate(start, readNext, maxPages)
		: { results: [start], notices: [] };

	if (task.kind === 'auto' && task.isFallback) listing = withNotice(listing, 0, NO_FIELDS);
	if (!recordPages) return listing;
	const { results, notice } = await withRecordPages(listing.results, job, follow);
	return withNotice({ ...listing, results }, -1, notice);
}

/** Every page of a list gets the fields, or the JSON path, that were found on its first. */
function planOfFurtherPages(plan: ExtractionPlan, first: object): ExtractionPlan {
	const { schema, json_path: path } = first as { schema?: unknown; json_path?: string };
	if (path) return { ...plan, task: { kind: 'json', path } };
	return plan.task.kind === 'auto' && schema ? withSchema(plan, schema) : plan;
}

async function paginate(
	start: PageResult,
	readNext: (next: string, from: PageResult) => Promise<PageResult>,
	maxPages: number,
): Promise<Listing> {
	const { url, final_url } = start.item;
	const results = [start];
	const ended = (notice?: string): Listing => withNotice({ results, notices: [] }, -1, notice);
	const visited = new Set([url && readUrl(url).href, final_url].map(withoutFragment));
	const seen = new SeenRecords();
	withoutRepeats(start, seen);

	for (let last = start; ; results.push(last)) {
		if (!last.item.success) {
			const notice = `The list ends early, at page ${results.length} (${last.item.url}): ${last.item.error_message}`;
			return { results, notices: [notice] };
		}
		const unfollowed = last.extraction?.unfollowed;
		const next =
			last.extraction?.next ?? (unfollowed?.why === 'selector' ? null : nextInHeader(last));
		if (!next || !url) return ended(unfollowed && whyUnfollowed(unfollowed, results.length));
		if (visited.has(withoutFragment(next))) return ended();
		if (results.length >= maxPages) {
			return ended(
				`Stopped at ${paginationOptions.maxPages.label} (${maxPages}). The list goes on at ${next}`,
			);
		}
		last = withoutRepeats(await readNext(next, last), seen);
		// Past its end, a list often redirects to a page that has been read.
		if (visited.has(withoutFragment(last.item.final_url))) return ended();
		visited.add(withoutFragment(next)).add(withoutFragment(last.item.final_url));
	}
}

/** APIs name the next page in a Link header (RFC 8288). */
function nextInHeader({ headers, item }: PageResult): string | null {
	const written = /<([^<>]*)>[^<]*?;\s*rel="?(?:[\w-]+ )*next\b/i.exec(
		[headers.link].flat().join(),
	)?.[1];
	const next = written ? URL.parse(written, item.final_url ?? undefined)?.href : null;
	return next && /^https?:/.test(next) ? next : null;
}

function whyUnfollowed(unfollowed: Unfollowed, pages: number): string | undefined {
	if (unfollowed.why === 'button') {
		return `The list goes on behind a button that needs a browser. Set the option ${browserOptions.loadMoreSelector.label}.`;
	}
	if (unfollowed.why !== 'selector') {
		return 'The JSON says that there are more pages, but gives no address. Send one item for each page’s URL.';
	}
	// On the last of several pages, the selector is right to match nothing.
	if (pages > 1 && !unfollowed.likely) return undefined;
	const advice = unfollowed.likely
		? `Leave it empty to go on at ${unfollowed.likely}`
		: 'If the list has more pages, check it.';
	return `${paginationOptions.nextPageSelector.label} matches no link on page ${pages}, so the list ends there. ${advice}`;
}

/** Leaves out what an earlier page had, such as a pinned product, and adds the rest to `seen`. */
function withoutRepeats(result: PageResult, seen: SeenRecords): PageResult {
	const { item, extraction } = result;
	const { data = [] } = item;
	const identities = identitiesOf(data, extraction?.links ?? [], 'schema' in item);
	const isNew = data.map((record, at) => !seen.has(record, identities[at]));
	data.forEach((record, at) => seen.add(record, identities[at]));
	if (!extraction || !isNew.includes(false)) return result;
	const kept = <Entry>(all: Entry[] = []): Entry[] => all.filter((_, at) => isNew[at]);
	return {
		...result,
		item: { ...item, data: kept(data) },
		extraction: { ...extraction, links: kept(extraction.links) },
	};
}

function withNotice(listing: Listing, at: number, notice?: string): Listing {
	if (!notice) return listing;
	const { results, notices } = listing;
	const { item } = results.at(at)!;
	const warned = { ...results.at(at)!, item: { ...item, warnings: [...item.warnings, notice] } };
	return { results: results.with(at, warned), notices: [...notices, notice] };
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
	if (!records) return result;
	const { fields, warnings, problem, links } = records;
	const item = {
		...result.item,
		...successFields(problem),
		...fields,
		warnings: [...result.item.warnings, ...warnings],
	};
	return { ...result, item, extraction: result.extraction && { ...result.extraction, links } };
}

/** One slim item a record. A page that failed gives one item, which says why. */
export function recordItems(page: PageItem): object[] {
	const { url, status, success, error_code, error_message, retry_after } = page;
	// A table takes no lists.
	const warnings = page.warnings.join(' ');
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
