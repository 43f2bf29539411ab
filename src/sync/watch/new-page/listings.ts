import type { Outcome } from '../../../fetch/outcome';
import type { Headers, ReplyHeaders } from '../../../net/headers';
import type { CrawlSignals } from '../../../scrape/signals/crawl-signals';
import type { Crawler } from '../../../scrape/crawler';
import type { PageItem } from '../../../scrape/item';
import { conditionalHeaders, validatorsOf, type Validators } from '../../../site/changes/state';
import { EntryFetcher } from '../../../site/entry-fetcher';
import { isSitemap, type Entry } from '../../../site/frontier/queue';
import type { CrawlPlan } from '../../../site/plan';
import { pathOf } from '../../../site/scope/normalize-url';
import { isWithin } from '../../../site/scope/scope';
import { startCrawl, type Setup } from '../../../site/setup';
import {
	NO_SITEMAP,
	pagesOf,
	readDownload,
	sitemapLimits,
	type SitemapResult,
} from '../../../site/sitemaps/fetch-sitemap';
import { inSlices } from '../../../site/slices';
import { CrawlStats } from '../../../site/stats';

export const MAX_SITEMAPS = 50;
/** A site with no feed and no sitemap may announce its news on a page that the home page links to. */
const MAX_SECTIONS = 20;

/** What one page, feed or sitemap names now. */
export interface Listing {
	url: string;
	kind: 'page' | 'feed' | 'sitemap';
	/** Those in scope, as the crawl would queue them. */
	entries: Entry[];
	/** For an index of sitemaps: all that it names. */
	sitemaps: string[];
	validators: Validators;
}

/** What earlier polls learned of a site's listings, which spares requests. */
export interface KnownListings {
	validatorsOf(url: string): Validators | undefined;
	isAbsent(url: string): boolean;
	noteAbsent(url: string): void;
}

/**
 * Reads what a crawl begins with (the start page, the feed and the sitemaps) and none of the pages
 * that they name. The crawl's own parts find them, and choose among their addresses.
 */
export class Listings {
	/** Whether the site has a feed or a sitemap with pages in scope, or has had one. */
	private isListed = false;
	/** Whether the start page lists pages outside its folder, as `/blog/` does `/2027/01/post`. */
	private reachesOut = false;

	private constructor(
		private readonly fetcher: EntryFetcher,
		private readonly plan: CrawlPlan,
		private readonly setup: Setup,
		private readonly known: KnownListings,
		private readonly staysInFolder: boolean,
	) {}

	/** Gives the start URL's item when that cannot be read. With `staysInFolder`, the plan's scope is its host. */
	static async open(
		crawler: Crawler,
		plan: CrawlPlan,
		known: KnownListings,
		staysInFolder: boolean,
	): Promise<Listings | PageItem> {
		const start = plan.start as URL;
		const fetcher = new EntryFetcher(crawler, plan, start);
		const setup = await startCrawl(fetcher, plan, start, new CrawlStats());
		const { result } = setup.first!.fetched;
		if (result.kind === 'result' && !result.item.success) return result.item;
		return new Listings(fetcher, plan, setup, known, staysInFolder);
	}

	/** A listing that is unchanged, or cannot be read now, is left out. */
	async *read(): AsyncGenerator<Listing> {
		const { first, progress, selection } = this.setup;
		const { entry, fetched } = first!;
		const { request, result } = fetched;
		progress.frontier.finish(entry);
		let links: Entry[] = [];
		if (result.kind === 'sitemap') yield await this.fromSitemap(entry, request.url, result, {});
		else if (result.kind === 'result' && result.signals) {
			selection.learnEdition(entry, entry.url, result.signals);
			this.reachesOut = this.listsElsewhere(result.signals);
			const listing = await this.fromPage(entry, result.signals, {});
			links = listing.entries;
			yield listing;
		}
		yield* this.readSitemaps();
		if (!this.isListed) yield* this.readSections(links);
	}

	private async *readSitemaps(): AsyncGenerator<Listing> {
		const { frontier } = this.setup.progress;
		for (let left = 2 * MAX_SITEMAPS; left > 0; left--) {
			const [entry] = frontier;
			if (!entry) return;
			frontier.finish(entry);
			const request = this.fetcher.request(entry.url);
			if (entry.kind === 'robots') {
				const { result } = await this.fetcher.fetch(entry, {});
				await this.setup.sitemaps.record(entry, request.url, result as SitemapResult);
				continue;
			}
			const rules = { bodyLimits: sitemapLimits, conditionsFor: () => this.conditionsFor(entry) };
			const { crawler } = this.fetcher;
			const outcome = this.known.isAbsent(entry.url)
				? null
				: await crawler.fetcher.fetch(request, rules);
			const result =
				outcome?.kind === 'download' ? await readDownload(crawler, request, outcome) : NO_SITEMAP;
			if (outcome?.kind === 'download' && result.sitemap) {
				yield await this.fromSitemap(entry, request.url, result, outcome.headers);
			} else if (this.known.validatorsOf(entry.url) && !isGone(outcome)) this.isListed = true;
			else {
				if (outcome && isGone(outcome)) this.known.noteAbsent(entry.url);
				await this.setup.sitemaps.record(entry, request.url, NO_SITEMAP);
			}
		}
	}

	private async *readSections(links: Entry[]): AsyncGenerator<Listing> {
		const depthOf = ({ url }: Entry): number => pathOf(url).replace(/\/$/, '').split('/').length;
		const sections = links.toSorted((a, b) => b.rank - a.rank || depthOf(a) - depthOf(b));
		for (const entry of sections.slice(0, MAX_SECTIONS)) {
			const rules = { conditionsFor: () => this.conditionsFor(entry) };
			const { request, result } = await this.fetcher.fetch(entry, rules);
			if (result.kind !== 'result' || !result.item.success || !result.signals) continue;
			if (this.setup.scope.isOnSite(request.url))
				yield await this.fromPage(entry, result.signals, result.headers);
		}
	}

	private async fromPage(
		entry: Entry,
		signals: CrawlSignals,
		headers: ReplyHeaders,
	): Promise<Listing> {
		const mayLeave = this.reachesOut && entry.kind === 'start';
		const links = signals.links.filter(
			({ href, region }) => (mayLeave && region === 'main') || this.isInFolder(href),
		);
		const source = { key: entry.url, depth: entry.depth, kind: 'page' } as const;
		if (this.plan.site.discovery !== 'sitemaps')
			await inSlices(links, (link) => this.setup.enqueuer.offer(link, source));
		const entries = await this.takeEntries();
		return {
			url: entry.url,
			kind: 'page',
			entries,
			sitemaps: [],
			validators: validatorsOf(headers),
		};
	}

	private async fromSitemap(
		entry: Entry,
		from: URL,
		result: SitemapResult,
		headers: ReplyHeaders,
	): Promise<Listing> {
		const sitemap = result.sitemap!;
		const newest = { ...sitemap, sitemaps: newestOf(sitemap.sitemaps) };
		await this.setup.sitemaps.record(entry, from, { ...result, sitemap: newest });
		const entries = (await this.takeEntries()).filter(
			({ url }) => (sitemap.isFeed && this.reachesOut) || this.isInFolder(url),
		);
		this.isListed ||= entries.length > 0;
		const sitemaps = [...pagesOf(sitemap.sitemaps)].map(({ href }) => href);
		// A 304 is taken to say that the site is listed, and an index may name sitemaps that have changed.
		const validators = validatorsOf(entries.length > 0 && sitemaps.length === 0 ? headers : {});
		return {
			url: entry.url,
			kind: sitemap.isFeed ? 'feed' : 'sitemap',
			entries,
			sitemaps,
			validators,
		};
	}

	/** Empties the queue of pages, so that the next listing gives all of its own. */
	private async takeEntries(): Promise<Entry[]> {
		const { frontier } = this.setup.progress;
		const entries = [...frontier].filter((entry) => !isSitemap(entry));
		await inSlices(entries, (entry) => frontier.drop(entry));
		return entries;
	}

	private conditionsFor({ url }: Entry): Headers {
		const validators = this.known.validatorsOf(url);
		return validators ? conditionalHeaders(validators) : {};
	}

	private isInFolder(href: string): boolean {
		return !this.staysInFolder || isWithin(pathOf(href), this.setup.progress.root.folder);
	}

	private listsElsewhere({ links, isArchive }: CrawlSignals): boolean {
		const own = links.filter(
			({ href, region }) => region === 'main' && this.setup.scope.isOnSite(new URL(href)),
		);
		return isArchive && 2 * own.filter(({ href }) => this.isInFolder(href)).length < own.length;
	}
}

/** Whether there is no sitemap at an address, as opposed to one that is down. */
function isGone(outcome: Outcome | null): boolean {
	if (outcome?.kind === 'failure') return !outcome.retryable;
	return outcome?.kind !== 'not_modified';
}

/** Of a long index, the sitemaps that changed last or, without dates, those at both its ends. */
function newestOf(index: string): string {
	const lines = index.split('\n');
	if (lines.length <= MAX_SITEMAPS) return index;
	const scored = lines.map((line, place) => {
		const [{ dates } = { dates: undefined }] = pagesOf(line);
		const changed = Date.parse(dates?.modified ?? '') || 0;
		return { line, changed, inward: Math.min(place, lines.length - 1 - place) };
	});
	scored.sort((a, b) => b.changed - a.changed || a.inward - b.inward);
	return scored
		.slice(0, MAX_SITEMAPS)
		.map(({ line }) => line)
		.join('\n');
}
