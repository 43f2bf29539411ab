import type { PageResult } from '../scrape/page-result';
import type { FetchRules } from '../fetch/fetcher';
import type { NotModified } from '../fetch/outcome';
import { directivesOf } from './robots-directives';
import { RANK, type Entry } from './frontier/queue';
import type { ChangeTracker } from './changes/tracker';
import { notedLinks } from './changes/pending-links';
import { normalizeUrl } from './scope/normalize-url';
import type { CrawlPlan } from './plan';
import type { Progress } from './frontier/progress';
import { isPermanent, type FetchedPage } from './entry-fetcher';
import type { Scope } from './scope/scope';
import type { LinkEnqueuer } from './frontier/enqueue-links';
import type { PageState } from './changes/state';
import type { CrawlStats } from './stats';

/** A page that the crawl returns. */
export interface SitePage {
	kind: 'page';
	result: PageResult;
	depth: number;
	parent_url: string | null;
	/** Set when changes are tracked. */
	change?: 'new' | 'changed';
}

/** The parts of one crawl that all its steps share. */
export interface CrawlContext {
	plan: CrawlPlan;
	progress: Progress;
	scope: Scope;
	enqueuer: LinkEnqueuer;
	stats: CrawlStats;
	tracker: ChangeTracker | null;
	/** What the start page was taken for. */
	role: PageState['role'];
}

/** Says what each answer means: a page to return, a duplicate, a change, more links. */
export class Judge {
	constructor(private readonly context: CrawlContext) {}

	rulesFor(entry: Entry): FetchRules {
		const { progress, scope, tracker } = this.context;
		return {
			conditionsFor: (url) => tracker?.conditionsFor(normalizeUrl(url)) ?? {},
			mayFollow: (target, status) => {
				const key = normalizeUrl(target);
				if (key === entry.url) return true;
				const isWaypoint = progress.root.waypoints.includes(target.href.split('?')[0]);
				if (isWaypoint && !isPermanent(status)) return true;
				// A known page is followed to the end, since a loop or an error there is no move.
				return scope.has(target, key) && (entry.kind === 'known' || !this.hasOwnTurn(key));
			},
		};
	}

	/** Whether a redirect was left to an address that has since proved to be a redirect too. */
	isOutdated(entry: Entry, { result }: FetchedPage): boolean {
		if (result.kind !== 'moved') return false;
		return this.rulesFor(entry).mayFollow!(result.location, result.status);
	}

	/** The page to return, if this is one. Entries must come in the crawl's order. */
	async judge(entry: Entry, fetched: FetchedPage): Promise<SitePage | null> {
		const { request, result } = fetched;
		if (entry.kind === 'probe' || entry.kind === 'listed') {
			return this.judgeUnread(entry, result as PageResult);
		}
		const key = normalizeUrl(result.kind === 'moved' ? result.location : request.url);
		if (key !== entry.url && entry.kind !== 'start' && !this.arrives(entry, fetched, key))
			return null;
		if (result.kind === 'moved') return null;
		if (result.kind === 'unchanged') return await this.judgeUnchanged(entry, key, result);
		// Rows, chunks and pages must agree on the address.
		result.item.final_url = key;
		if (entry.kind === 'explore') await this.followLinks(entry, key, result, false);
		else if (result.item.success) return await this.judgePage(entry, key, result);
		else return await this.judgeFailure(entry, key, result);
		return null;
	}

	private hasOwnTurn(key: string): boolean {
		const { frontier } = this.context.progress;
		return frontier.has(key) && !frontier.aliases.has(key);
	}

	/** Deals with an entry that led elsewhere, and says whether what is there is its to judge. */
	private arrives(entry: Entry, { request, result }: FetchedPage, key: string): boolean {
		const { progress, scope, enqueuer, stats, tracker } = this.context;
		const declined =
			result.kind === 'moved' ? [{ from: request.url.href, status: result.status }] : [];
		const hops = [...request.redirects, ...declined];
		const stops = [...hops.slice(1).map(({ from }) => normalizeUrl(new URL(from))), key];
		// The redirect that leaves the entry's own address says whether the page has moved.
		const { status } = hops[stops.findIndex((stop) => stop !== entry.url)];
		const failure = result.kind === 'result' ? result.failure : null;
		const inScope = scope.has(new URL(key), key);
		const met = stops.find((stop) => stop !== entry.url && this.hasOwnTurn(stop));
		progress.frontier.aliases.add(entry.url);
		if (isPermanent(status)) tracker?.links.moved(entry.url, inScope ? (met ?? key) : null);

		if (entry.kind === 'known' && failure) {
			const isBarred =
				isPermanent(status) && /^(robots_disallowed|unsupported_type)$/.test(failure.code);
			stats.fail(failure.code);
			tracker!.missed(
				entry.url,
				failure.status,
				failure.code,
				isBarred || failure.code === 'not_found',
			);
			return false;
		}
		if (entry.kind === 'known') {
			tracker!.missed(entry.url, status, null, isPermanent(status));
			if (inScope) enqueuer.queueTarget(key, entry);
		}
		if (met) stats.duplicate({ url: entry.url, same_as: met, reason: 'redirect' });
		else if (!inScope && !failure) stats.skip(entry.url, 'redirects_out_of_scope');
		else return entry.kind !== 'known';
		return false;
	}

	private async judgeUnchanged(entry: Entry, key: string, { headers }: NotModified): Promise<null> {
		const { plan, enqueuer, stats, tracker } = this.context;
		const state = tracker!.known.get(key)!.state!;
		if (entry.kind !== 'start' && directivesOf(headers, [], plan.job.options).noindex) {
			stats.skip(key, 'noindex');
			tracker!.missed(key, 304, null, true);
			return null;
		}
		stats.succeeded++;
		this.claim(key, state.fingerprint);
		const noted = notedLinks(key, state.loose!).map((href) => ({
			href,
			text: '',
			nofollow: false,
		}));
		const links = await enqueuer.follow(
			{ key, depth: entry.depth, kind: 'page' },
			{ links: noted },
		);
		tracker!.confirmed({ key, depth: entry.depth, role: this.roleOf(entry, key), links }, headers);
		return null;
	}

	private async judgePage(
		entry: Entry,
		key: string,
		reading: PageResult,
	): Promise<SitePage | null> {
		const { plan, progress, stats, tracker } = this.context;
		const { item, headers, signals } = reading;
		const { noindex } = directivesOf(headers, signals?.directives ?? [], plan.job.options);
		progress.frontier.done.add(key);
		if (noindex && entry.kind !== 'start') {
			stats.skip(key, 'noindex');
			tracker?.missed(key, item.status, null, true);
			await this.followLinks(entry, key, reading, false);
			return null;
		}
		if (noindex) item.warnings.push('The page is marked noindex. It is here as the start URL.');
		const original = this.claim(key, signals?.fingerprint);
		const isCopy = original !== key && entry.kind === 'page';
		const links = await this.followLinks(entry, key, reading, isCopy);
		if (isCopy) {
			stats.duplicate({ url: key, same_as: original, reason: 'copy' });
			tracker?.missed(key, item.status, null, false);
			return null;
		}
		stats.succeeded++;
		if (item.data) stats.records = (stats.records ?? 0) + item.data.length;
		const sighting = { key, depth: entry.depth, role: this.roleOf(entry, key), links };
		const change = tracker?.read(sighting, reading);
		return change === 'unchanged' ? null : { ...pageOf(entry, reading), ...(change && { change }) };
	}

	private async judgeFailure(
		entry: Entry,
		key: string,
		reading: PageResult,
	): Promise<SitePage | null> {
		const { stats, tracker } = this.context;
		const { item } = reading;
		const code = item.error_code!;
		const isGone = code === 'not_found' || code === 'robots_disallowed';
		// A page that lacks a required phrase, or needs a browser, still leads on.
		await this.followLinks(entry, key, reading, false);
		if (entry.kind === 'start') stats.startFault = item;
		if (entry.kind === 'page' && code === 'unsupported_type' && reading.failure) {
			stats.skip(key, 'file');
			tracker?.links.dismiss(entry.url);
			return null;
		}
		tracker?.missed(key, item.status, code, isGone);
		if (!isGone) this.claim(key, tracker?.known.get(key)?.state?.fingerprint);
		return this.reportFailure(entry, reading);
	}

	private judgeUnread(entry: Entry, reading: PageResult): SitePage | null {
		const { progress, enqueuer, stats } = this.context;
		if (!reading.item.success) return this.reportFailure(entry, reading);
		if (entry.kind === 'probe') return null;
		if (enqueuer.followsLinks)
			progress.frontier.add({ ...entry, kind: 'explore', rank: RANK.explore });
		stats.succeeded++;
		return pageOf(entry, reading);
	}

	private reportFailure(entry: Entry, reading: PageResult): SitePage | null {
		const { stats, tracker } = this.context;
		const code = reading.item.error_code!;
		// A link that robots.txt closes is not broken, and hundreds of them must not fill the budget.
		if (code === 'robots_disallowed' && entry.kind !== 'start') {
			stats.skip(entry.url, code);
			return null;
		}
		stats.fail(code);
		return tracker ? null : pageOf(entry, reading);
	}

	private async followLinks(
		{ depth }: Entry,
		key: string,
		{ signals, headers }: PageResult,
		isCopy: boolean,
	): Promise<string[]> {
		const { plan, enqueuer } = this.context;
		if (!signals) return [];
		const { nofollow } = directivesOf(headers, signals.directives, plan.job.options);
		const links = nofollow ? signals.links.map((link) => ({ ...link, nofollow })) : signals.links;
		return await enqueuer.follow(
			{ key, depth, kind: isCopy ? 'copy' : 'page' },
			{ ...signals, links },
		);
	}

	/** Gives the first page with this fingerprint, which may be this one. */
	private claim(key: string, fingerprint = ''): string {
		const { originals } = this.context.progress;
		if (fingerprint && !originals.has(fingerprint)) originals.set(fingerprint, key);
		return originals.get(fingerprint) ?? key;
	}

	private roleOf(entry: Entry, key: string): PageState['role'] {
		const { role, tracker } = this.context;
		return entry.kind === 'start' ? role : (tracker?.known.get(key)?.state?.role ?? '');
	}
}

function pageOf({ depth, parent }: Entry, reading: PageResult): SitePage {
	return { kind: 'page', result: reading, depth, parent_url: parent };
}
