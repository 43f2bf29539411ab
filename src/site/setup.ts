import { checkStart } from './changes/check-start';
import { startRedirectOf } from './changes/start-redirect';
import { ChangeTracker } from './changes/tracker';
import type { CrawlParts } from './crawl-loop';
import { isEmpty, type EntryFetcher } from './entry-fetcher';
import { LinkEnqueuer } from './frontier/enqueue-links';
import { newProgress, type Progress } from './frontier/progress';
import type { Entry } from './frontier/queue';
import type { CrawlPlan } from './plan';
import { normalizeUrl } from './scope/normalize-url';
import { Scope } from './scope/scope';
import { fetchStart, openStart } from './scope/start-url';
import { Selection } from './selection/selection';
import { SitemapEnqueuer } from './sitemaps/enqueue-sitemaps';
import { inSlices } from './slices';
import type { CrawlStats } from './stats';

export interface Setup extends CrawlParts {
	tracker: ChangeTracker | null;
}

/** Reads the start URL, and brings a crawl to the point where it only has to work through its queue. */
export async function startCrawl(
	fetcher: EntryFetcher,
	plan: CrawlPlan,
	start: URL,
	stats: CrawlStats,
): Promise<Setup> {
	const startPage = await openStart(fetcher, plan, start);
	const progress = newProgress(startPage.root);
	const scope = new Scope(startPage.root, plan.site.scope, plan.filter);
	const { request } = startPage.fetched;
	const redirect = plan.known ? startRedirectOf(request, startPage.root, plan.known) : null;
	const tracker = await ChangeTracker.open(plan, scope, start, startPage, redirect?.folder);
	if (tracker) await checkStart(fetcher, plan, startPage, redirect, tracker.rows);
	let { fetched } = startPage;
	// The start was requested before its scope, and so its fellow rows, could be known.
	if (
		fetched.result.kind === 'not_modified' &&
		isEmpty(tracker!.conditionsFor(fetched.request.url))
	)
		fetched = await fetchStart(fetcher, plan, {});
	const [typed, url] = [start, fetched.request.url].map(normalizeUrl);
	const entry: Entry = { url, kind: 'start', depth: 0, parent: null, rank: Infinity };
	progress.frontier.add(entry);
	if (typed !== url && !tracker?.seedOf(typed)) {
		progress.frontier.done.add(typed);
		progress.frontier.aliases.add(typed);
	}
	const parts = await assemble(fetcher, plan, { progress, scope, stats, tracker });
	const { result } = fetched;
	if (result.kind !== 'result') parts.sitemaps.begin();
	else if (result.item.status !== 0) parts.sitemaps.begin(result.signals);
	return { ...parts, first: { entry, fetched } };
}

/** A resumed crawl makes no request to set up, and obeys the scope that is set now. */
export async function resumeCrawl(
	fetcher: EntryFetcher,
	progress: Progress,
	plan: CrawlPlan,
	start: URL,
	stats: CrawlStats,
): Promise<Setup> {
	const scope = new Scope(progress.root, plan.site.scope, plan.filter);
	const tracker = await ChangeTracker.open(plan, scope, start, null);
	await inSlices(progress.frontier, (entry) => {
		const isPage = entry.kind === 'page' || entry.kind === 'listed' || entry.kind === 'explore';
		if (isPage && !scope.allows(new URL(entry.url), entry.url)) progress.frontier.drop(entry);
	});
	return await assemble(fetcher, plan, { progress, scope, stats, tracker });
}

async function assemble(
	{ hasLogin }: EntryFetcher,
	plan: CrawlPlan,
	given: Pick<Setup, 'progress' | 'scope' | 'stats' | 'tracker'>,
): Promise<Setup> {
	const { progress, scope, stats, tracker } = given;
	const selection = new Selection(plan, progress, scope, hasLogin);
	const enqueuer = new LinkEnqueuer(plan, progress, scope, selection, stats);
	const sitemaps = new SitemapEnqueuer(plan, progress, scope, enqueuer, stats);
	if (tracker) await enqueuer.addSeeds(tracker.seeds());
	return { ...given, selection, enqueuer, sitemaps };
}
