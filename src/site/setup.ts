import { RowsChecksum } from './changes/rows-checksum';
import { RANK, type Entry } from './frontier/queue';
import type { CrawlContext } from './judge';
import type { KnownPage, KnownPages } from './changes/known-pages';
import { ChangeTracker } from './changes/tracker';
import { normalizeUrl } from './scope/normalize-url';
import type { CrawlPlan } from './plan';
import { newProgress, type Progress } from './frontier/progress';
import { isEmpty, type Fetched, type EntryFetcher } from './entry-fetcher';
import { Scope, siteOf } from './scope/scope';
import { LinkEnqueuer } from './frontier/enqueue-links';
import { setupDigest } from './changes/settings-digest';
import { inSlices } from './slices';
import { fetchStart, openStart, type Opening } from './scope/start-url';
import type { CrawlStats } from './stats';

export interface Setup {
	context: CrawlContext;
	/** The start URL and its answer, unless the crawl is resumed. */
	first?: { entry: Entry; fetched: Fetched };
}

/** Brings a crawl to the point where it only has to work through its queue. */
export async function setUp(
	fetcher: EntryFetcher,
	plan: CrawlPlan,
	start: URL,
	stats: CrawlStats,
): Promise<Setup> {
	const opening = plan.progress ? null : await openStart(fetcher, plan, start);
	const progress = plan.progress ?? newProgress(opening!.root);
	const scope = new Scope(progress.root, plan.site.scope, plan.filter);
	const enqueuer = new LinkEnqueuer(plan, progress, scope, stats);
	const tracker = plan.known ? await openLedger(plan, plan.known, scope, start, opening) : null;
	const context = { plan, progress, scope, enqueuer, stats, tracker, role: opening?.role ?? '' };
	const isTemporary = opening?.redirect?.isTemporary;
	if (isTemporary) {
		stats.warn(
			`${plan.shown} redirects to ${normalizeUrl(opening.fetched.request.url)} for now, so the crawl kept to ${scope.name}. If the pages have moved for good, start there.`,
		);
	}
	const first =
		opening && !isTemporary ? await takeStart(fetcher, context, start, opening) : undefined;
	if (!opening) await dropStrays(progress, scope);
	if (tracker) await queueKnown(tracker, context);
	if (opening && mayHaveSitemaps(opening.fetched)) enqueuer.queueSitemaps();
	return { context, first };
}

async function takeStart(
	fetcher: EntryFetcher,
	{ plan, progress, enqueuer, tracker }: CrawlContext,
	start: URL,
	opening: Opening,
): Promise<Setup['first']> {
	let { fetched } = opening;
	// The start was asked before its scope, and so its fellow rows, could be known.
	if (
		fetched.result.kind === 'unchanged' &&
		isEmpty(tracker!.conditionsFor(normalizeUrl(fetched.request.url)))
	) {
		fetched = await fetchStart(fetcher, plan, start, {});
	}
	const { request, result } = fetched;
	const [typed, url] = [start, request.url].map(normalizeUrl);
	const entry: Entry = { url, kind: 'start', depth: 0, parent: null, rank: Infinity };
	progress.frontier.add(entry);
	if (typed !== url && !tracker?.known.has(typed)) {
		progress.frontier.done.add(typed);
		progress.frontier.aliases.add(typed);
	}
	tracker?.links.dismiss(typed);
	// On a good night this address may redirect into a folder, and the scope would be narrower.
	const failure = result.kind === 'result' ? result.failure : null;
	enqueuer.isHeld = !!failure?.retryable && !!tracker?.known.size && !tracker.known.has(url);
	return { entry, fetched };
}

function mayHaveSitemaps({ result }: Fetched): boolean {
	return result.kind !== 'result' || result.item.status !== 0;
}

async function openLedger(
	plan: CrawlPlan,
	all: KnownPages,
	scope: Scope,
	start: URL,
	opening: Opening | null,
): Promise<ChangeTracker> {
	const known = new Map<string, KnownPage>();
	const starts = [start, opening?.fetched.request.url ?? start].map(normalizeUrl);
	// When a site has moved, the rows of its old host and folder must be seen to have gone.
	const formerFolder = opening?.redirect?.folder;
	const rows = all.on((host) => scope.isOnSite(host) || siteOf(host) === siteOf(start));
	await inSlices(rows, ([key, page]) => {
		const isOwn = scope.hasPath(key) || (formerFolder && scope.hasPath(key, formerFolder));
		if (isOwn || starts.includes(key)) known.set(key, page);
	});
	const census = await RowsChecksum.of(setupDigest(plan.job, plan.site, scope.name), known);
	return new ChangeTracker(known, census, plan.shape, all.lastRun + 1);
}

/** Known pages go first: a new page can be told to be a copy only of one that is still there. */
async function queueKnown(
	{ known }: ChangeTracker,
	{ plan, progress }: CrawlContext,
): Promise<void> {
	const { frontier } = progress;
	const unknownDepth = Math.max(1, plan.site.maxDepth);
	const levels = new Map<number, string[]>();
	await inSlices(known, ([key, { state }]) => {
		const depth = state?.depth ?? unknownDepth;
		if (!levels.get(depth)?.push(key)) levels.set(depth, [key]);
	});
	for (const [depth, keys] of [...levels].sort(([a], [b]) => a - b)) {
		await inSlices(keys.sort(), (url) => {
			const waiting = frontier.waitingFor(url);
			if (!waiting) frontier.add({ url, kind: 'known', depth, parent: null, rank: RANK.known });
			else if (waiting.kind !== 'start') {
				waiting.kind = 'known';
				frontier.promote(waiting, RANK.known);
			}
		});
	}
}

/** A resumed crawl obeys the scope that is set now. */
async function dropStrays({ frontier }: Progress, scope: Scope): Promise<void> {
	await inSlices(frontier, (entry) => {
		const isPage = entry.kind === 'page' || entry.kind === 'listed' || entry.kind === 'explore';
		if (isPage && !scope.has(new URL(entry.url), entry.url)) frontier.drop(entry);
	});
}
