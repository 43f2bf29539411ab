import { Census } from './changes/rows-checksum';
import { RANK, type Entry } from './frontier/queue';
import type { CrawlContext } from './judge';
import type { KnownPage, KnownPages } from './changes/known-pages';
import { Ledger } from './changes/tracker';
import { pageKey } from './scope/normalize-url';
import type { CrawlPlan } from './plan';
import { newProgress, type Progress } from './frontier/progress';
import { isEmpty, type Fetched, type Reader } from './entry-fetcher';
import { Scope, siteOf } from './scope/scope';
import { Scout } from './frontier/enqueue-links';
import { setupDigest } from './changes/settings-digest';
import { inSlices } from './slices';
import { fetchStart, openStart, type Opening } from './scope/start-url';
import type { Tally } from './stats';

export interface Setup {
	context: CrawlContext;
	/** The start URL and its answer, unless the crawl is resumed. */
	first?: { entry: Entry; fetched: Fetched };
}

/** Brings a crawl to the point where it only has to work through its queue. */
export async function setUp(
	reader: Reader,
	plan: CrawlPlan,
	start: URL,
	tally: Tally,
): Promise<Setup> {
	const opening = plan.progress ? null : await openStart(reader, plan, start);
	const progress = plan.progress ?? newProgress(opening!.bearings);
	const scope = new Scope(progress.bearings, plan.site.scope, plan.filter);
	const scout = new Scout(plan, progress, scope, tally);
	const ledger = plan.known ? await openLedger(plan, plan.known, scope, start, opening) : null;
	const context = { plan, progress, scope, scout, tally, ledger, role: opening?.role ?? '' };
	const isDetour = opening?.departure?.isDetour;
	if (isDetour) {
		tally.warn(
			`${plan.shown} redirects to ${pageKey(opening.fetched.visit.url)} for now, so the crawl kept to ${scope.name}. If the pages have moved for good, start there.`,
		);
	}
	const first = opening && !isDetour ? await takeStart(reader, context, start, opening) : undefined;
	if (!opening) await dropStrays(progress, scope);
	if (ledger) await queueKnown(ledger, context);
	if (opening && mayHaveSitemaps(opening.fetched)) scout.queueSitemaps();
	return { context, first };
}

async function takeStart(
	reader: Reader,
	{ plan, progress, scout, ledger }: CrawlContext,
	start: URL,
	opening: Opening,
): Promise<Setup['first']> {
	let { fetched } = opening;
	// The start was asked before its scope, and so its fellow rows, could be known.
	if (
		fetched.result.kind === 'unchanged' &&
		isEmpty(ledger!.conditionsFor(pageKey(fetched.visit.url)))
	) {
		fetched = await fetchStart(reader, plan, start, {});
	}
	const { visit, result } = fetched;
	const [typed, url] = [start, visit.url].map(pageKey);
	const entry: Entry = { url, kind: 'start', depth: 0, parent: null, rank: Infinity };
	progress.frontier.add(entry);
	if (typed !== url && !ledger?.known.has(typed)) {
		progress.frontier.done.add(typed);
		progress.frontier.aliases.add(typed);
	}
	ledger?.links.dismiss(typed);
	// On a good night this address may redirect into a folder, and the scope would be narrower.
	const failure = result.kind === 'reading' ? result.failure : null;
	scout.isHeld = !!failure?.passing && !!ledger?.known.size && !ledger.known.has(url);
	return { entry, fetched };
}

function mayHaveSitemaps({ result }: Fetched): boolean {
	return result.kind !== 'reading' || result.item.status !== 0;
}

async function openLedger(
	plan: CrawlPlan,
	all: KnownPages,
	scope: Scope,
	start: URL,
	opening: Opening | null,
): Promise<Ledger> {
	const known = new Map<string, KnownPage>();
	const starts = [start, opening?.fetched.visit.url ?? start].map(pageKey);
	// When a site has moved, the rows of its old host and folder must be seen to have gone.
	const formerFolder = opening?.departure?.folder;
	const rows = all.on((host) => scope.isOnSite(host) || siteOf(host) === siteOf(start));
	await inSlices(rows, ([key, page]) => {
		const isOwn = scope.hasPath(key) || (formerFolder && scope.hasPath(key, formerFolder));
		if (isOwn || starts.includes(key)) known.set(key, page);
	});
	const census = await Census.of(setupDigest(plan.job, plan.site, scope.name), known);
	return new Ledger(known, census, plan.shape, all.lastRun + 1);
}

/** Known pages go first: a new page can be told to be a copy only of one that is still there. */
async function queueKnown({ known }: Ledger, { plan, progress }: CrawlContext): Promise<void> {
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
