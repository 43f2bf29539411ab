import type { Crawler } from '../scrape/crawler';
import { failureReading } from '../scrape/page-result';
import type { PageError } from '../errors';
import { unlessAborted } from '../net/abort';
import { failureFrom } from '../fetch/outcome';
import { isListing } from './frontier/queue';
import type { SitePage } from './judge';
import type { ChangeRow } from './changes/tracker';
import { pageKey } from './scope/normalize-url';
import type { CrawlPlan } from './plan';
import { Reader } from './entry-fetcher';
import { writeResume } from './frontier/resume';
import { setUp, type Setup } from './setup';
import { inSlices } from './slices';
import { Tally, type StopReason, type Summary } from './stats';
import { Walk, type InTime } from './crawl-loop';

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
 *     for await (const event of crawlSite(crawler, plan)) {
 *         if (event.kind === 'page') save(event.reading.item);
 *     }
 */
export async function* crawlSite(
	crawler: Crawler,
	plan: CrawlPlan,
): AsyncGenerator<SitePage | SiteEnd> {
	const { start, site } = plan;
	if (!(start instanceof URL)) return yield* refuse(plan, start);
	const tally = new Tally();
	const clock = new AbortController();
	const timer = site.maxSeconds
		? setTimeout(() => clock.abort(), site.maxSeconds * 1000)
		: undefined;
	const inTime: InTime = (work) =>
		unlessAborted(work, clock.signal).then(
			(result) => (clock.signal.aborted ? null : result),
			(error) => (error === clock.signal.reason ? null : Promise.reject(error)),
		);
	try {
		if (plan.known) crawler.fetcher.askRobotsAnew();
		const reader = new Reader(crawler, plan, start);
		const setting = setUp(reader, plan, start, tally);
		// A resumed crawl makes no request to set up, and must not lose its place.
		const setup = await (plan.progress ? setting : inTime(setting));
		const stop = setup ? yield* new Walk(reader, setup, inTime).pages() : 'time_limit';
		yield await end(plan, start, tally, setup, stop);
	} finally {
		clearTimeout(timer);
	}
}

async function end(
	plan: CrawlPlan,
	start: URL,
	tally: Tally,
	setup: Setup | null,
	stop: StopReason,
): Promise<SiteEnd> {
	const { progress, scope, ledger } = setup?.context ?? {};
	let queued = progress ? 0 : 1;
	let hasBegun = progress !== undefined;
	await inSlices(progress?.frontier ?? [], (entry) => {
		if (!isListing(entry)) queued++;
		if (entry.kind === 'start') hasBegun = false;
	});
	const resume =
		stop === 'finished' ? null : await writeResume(pageKey(start), hasBegun ? progress! : null);
	const gaveNothing = stop === 'finished' && tally.startFault && tally.succeeded === 0;
	const stop_reason = gaveNothing ? 'start_failed' : stop;
	const changes = (await ledger?.close()) ?? [];
	const summary = tally.summary(
		{ url: plan.shown, scope: scope?.name ?? null, stop_reason, queued, resume },
		plan.known && { known: ledger?.known.size ?? 0, rows: changes },
	);
	return { kind: 'end', summary, changes };
}

/** For a start URL that is no web address. */
function* refuse(
	{ shown: url, job, known }: CrawlPlan,
	error: PageError,
): Generator<SitePage | SiteEnd> {
	const reading = failureReading(url, null, failureFrom(error), job);
	const tally = new Tally();
	tally.startFault = reading.item;
	tally.fail(error.code);
	const row = { url, change: null, action: 'none', state: '', status: 0 } as const;
	const changes = known ? [{ ...row, error_code: error.code, outdated: false }] : [];
	if (!known) {
		tally.pages++;
		yield { kind: 'page', reading, depth: 0, parent_url: null };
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
		summary: tally.summary(ending, known && { known: 0, rows: changes }),
		changes,
	};
}
