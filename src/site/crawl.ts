import type { Crawler } from '../scrape/crawler';
import { failureResult } from '../scrape/page-result';
import type { PageError } from '../errors';
import { failureFrom } from '../fetch/outcome';
import { isSitemap } from './frontier/queue';
import type { ChangeRow } from './changes/rows';
import { startClock } from './clock';
import { normalizeUrl } from './scope/normalize-url';
import type { CrawlPlan } from './plan';
import { EntryFetcher } from './entry-fetcher';
import { writeResume } from './frontier/resume';
import { resumeCrawl, startCrawl, type Setup } from './setup';
import { inSlices } from './slices';
import { CrawlStats } from './stats';
import type { StopReason, Summary } from './summary';
import type { SitePage } from './verdict';
import { CrawlLoop } from './crawl-loop';

/** The last thing that a crawl gives. */
interface SiteEnd {
	kind: 'end';
	summary: Summary;
	/** Empty unless changes are tracked. */
	changes: ChangeRow[];
}

/**
 * Crawls one start URL, and gives each page as soon as those before it are done.
 *
 *     const plan = await planCrawl({ url, output: 'page', options, settings: { maxPages: 500 } });
 *     for await (const event of runCrawl(crawler, plan)) {
 *         if (event.kind === 'page') save(event.result.item);
 *     }
 */
export async function* runCrawl(
	crawler: Crawler,
	plan: CrawlPlan,
): AsyncGenerator<SitePage | SiteEnd> {
	const { start, site } = plan;
	if (!(start instanceof URL)) return yield* refuse(plan, start);
	const stats = new CrawlStats();
	const { inTime, stop: stopClock } = startClock(site.maxSeconds);
	try {
		if (plan.known) crawler.fetcher.askRobotsAnew();
		const fetcher = new EntryFetcher(crawler, plan, start);
		const setup = await (plan.progress
			? resumeCrawl(fetcher, plan.progress, plan, start, stats)
			: inTime(startCrawl(fetcher, plan, start, stats)));
		const stop = setup ? yield* new CrawlLoop(plan, fetcher, setup, inTime).pages() : 'time_limit';
		yield await end(plan, start, stats, setup, stop);
	} finally {
		stopClock();
	}
}

async function end(
	plan: CrawlPlan,
	start: URL,
	stats: CrawlStats,
	setup: Setup | null,
	stop: StopReason,
): Promise<SiteEnd> {
	const { progress, scope, tracker } = setup ?? {};
	let queued = progress ? 0 : 1;
	let hasBegun = progress !== undefined;
	await inSlices(progress?.frontier ?? [], (entry) => {
		if (!isSitemap(entry) && entry.kind !== 'probe' && entry.kind !== 'explore') queued++;
		if (entry.kind === 'start') hasBegun = false;
	});
	const resume =
		stop === 'finished'
			? null
			: await writeResume(normalizeUrl(start), hasBegun ? progress! : null);
	const changes = (await tracker?.finish(plan.shown, setup!.selection.hasOtherEditions)) ?? [];
	// A 304 hides links, and so does an earlier execution.
	if (stop === 'finished' && !plan.progress && !changes.some(({ status }) => status === 304)) {
		for (const warning of stats.hasRead ? plan.filter.unmatched() : []) stats.warn(warning);
	}
	if (scope && tracker?.size === 0 && plan.known!.size > 0 && !plan.isForStore) {
		stats.warn(
			`None of the Known Pages lies within ${scope.name}, so every page there counts as new. Unless this site is new to the table, check the Start URL.`,
		);
	}
	const memory = plan.allowance?.memory;
	if (stop === 'output_limit' && memory?.isFull) {
		stats.remedy = `the ${memory.capacity} that n8n has for the results of all running executions are used up, so give it more memory`;
	}
	const summary = stats.summary(
		{ url: plan.shown, scope: scope?.name ?? null, stop_reason: stop, queued, resume },
		plan.known && { known: tracker?.size ?? 0, rows: changes },
	);
	return { kind: 'end', summary, changes };
}

/** For a start URL that is no web address. */
function* refuse(
	{ shown: url, job, known }: CrawlPlan,
	error: PageError,
): Generator<SitePage | SiteEnd> {
	const result = failureResult(url, null, failureFrom(error), job);
	const stats = new CrawlStats();
	const entry = { url, kind: 'start', depth: 0, parent: null, rank: 0 } as const;
	stats.record({ kind: 'failed', entry, url, status: 0, result });
	const row = { url, change: null, action: 'none', state: '', status: 0 } as const;
	const changes = known ? [{ ...row, error_code: error.code, outdated: false }] : [];
	if (!known) {
		stats.pages++;
		yield { kind: 'page', result, depth: 0, parent_url: null, page_type: null };
	}
	const ending = {
		url,
		scope: null,
		stop_reason: 'start_failed',
		queued: 0,
		resume: null,
	} as const;
	yield {
		kind: 'end',
		summary: stats.summary(ending, known && { known: 0, rows: changes }),
		changes,
	};
}
