import { digest } from '../../../scrape/signals/crawl-signals';
import type { Crawler } from '../../../scrape/crawler';
import type { PageItem } from '../../../scrape/item';
import { resolveOptions } from '../../../options/definition';
import { siteOptions } from '../../../options/site';
import { EntryFetcher } from '../../../site/entry-fetcher';
import { planCrawl } from '../../../site/plan';
import { excerpt } from '../../diff/marked-words';
import type { Target, WatchPlan } from '../plan';
import { bytesOf } from '../state';
import {
	countFailure,
	failingItem,
	unreadItem,
	watchItem,
	type Commit,
	type Watcher,
	type WatchItem,
} from '../watcher';
import { Listings } from './listings';
import { readNewPage } from './read-new-page';
import {
	countOf,
	forgetOldest,
	SiteRecord,
	type SiteMemory,
	type WaitingPage,
} from './site-record';

/** n8n holds a poll's items in memory. The rest of a site's new pages wait for the next poll. */
export const MAX_PAGES_A_POLL = 100;
/** After its report, a page that fails is tried ever more seldom, and after so many polls no more. */
const LAST_TRY = 4096;
const SAMPLE_TRIES = 10;
const DESCRIPTION_WORDS = 60;

const NOTHING_FOUND =
	'No page was found through its feed, its sitemap or its links. Give the page that lists the posts, or widen the option Scope.';

/** New Page: reads what each site lists, and then the pages that it did not list before. */
export class SiteWatcher implements Watcher<SiteMemory> {
	readonly shape: string;
	private readonly staysInFolder: boolean;
	/** Two of the URLs, such as a blog and its feed, may name one page. */
	private readonly emitted = new Set<string | null>();

	constructor(
		private readonly crawler: Crawler,
		private readonly plan: WatchPlan,
	) {
		const { scope, includeUrls, excludeUrls, discovery, allEditions } = resolveOptions(
			siteOptions,
			plan.settings,
		);
		this.staysInFolder = scope === 'folder';
		this.shape = digest(
			JSON.stringify([plan.event, scope, includeUrls, excludeUrls, discovery, allEditions]),
		);
	}

	async check(
		target: Target,
		memory: SiteMemory | undefined,
		commit: Commit<SiteMemory>,
	): Promise<PageItem | null> {
		const record = new SiteRecord(memory);
		const tried = new Set<WaitingPage>();
		const read = await this.readerFor(target, record);
		const readWaiting = async (): Promise<void> => {
			const due = record.waiting.filter((page) => !tried.has(page) && this.isDue(page));
			const pages = due.slice(0, MAX_PAGES_A_POLL - tried.size);
			for (const page of pages) tried.add(page);
			const reads = pages.map(async (page) => {
				const item = this.settle(target, page, await read(page), record);
				commit(record.memory, item);
			});
			await Promise.all(reads);
		};
		// What was left over goes first, however long the listings take.
		await readWaiting();
		const listings = await this.listingsOf(target, record);
		if (!(listings instanceof Listings)) return listings;
		for await (const listing of listings.read()) {
			await record.add(listing);
			commit(record.memory);
		}
		await readWaiting();
		for (const page of record.waiting) if (page.failures && !tried.has(page)) page.failures++;
		commit(record.memory);
		return null;
	}

	/** The newest page, as far as dates tell. */
	async sample(target: Target): Promise<WatchItem> {
		const record = new SiteRecord({ ...new SiteRecord().memory, since: 0 });
		const listings = await this.listingsOf(target, record);
		if (!(listings instanceof Listings)) return failingItem(listings);
		let pages: WaitingPage[] = [];
		for await (const { kind, entries } of listings.read()) {
			const likely = entries
				.filter(({ isDoubtful }) => !isDoubtful)
				.sort((a, b) => a.rank - b.rank);
			pages = pages.concat(likely.map(({ url, dates }) => ({ url, dates, namedBy: kind })));
			if (kind === 'feed' && entries.length > 0) break;
		}
		const timeOf = ({ dates }: WaitingPage): number =>
			Date.parse(dates?.published ?? dates?.modified ?? '') || 0;
		const read = await this.readerFor(target, record);
		let failure: PageItem | null = null;
		for (const page of pages.sort((a, b) => timeOf(b) - timeOf(a)).slice(0, SAMPLE_TRIES)) {
			const item = await read(page);
			if (item?.success) return newItem(target, item);
			failure ??= item;
		}
		return failingItem(
			failure ?? unreadItem(target, this.plan.job, { code: 'no_match', message: NOTHING_FOUND }),
		);
	}

	/** The sites that have the most addresses forget their oldest. */
	shrink(memories: SiteMemory[], maxBytes: number): void {
		let most = Math.max(...memories.map(countOf));
		while (most > 0 && bytesOf(memories) > maxBytes) {
			most = Math.floor(0.8 * most);
			for (const memory of memories) forgetOldest(memory, most);
		}
	}

	/** Takes a page off the waiting list, unless it failed, and gives what is to be emitted for it. */
	private settle(
		target: Target,
		page: WaitingPage,
		item: PageItem | null,
		record: SiteRecord,
	): WatchItem | undefined {
		if (item && !item.success) {
			const isDue = countFailure(page, this.plan);
			if (page.failures! >= LAST_TRY) record.finish(page);
			// A broken link is no news.
			const isBrokenLink = page.namedBy === 'page' && item.error_code === 'not_found';
			return isDue && !isBrokenLink ? { ...failingItem(item), site: target.shown } : undefined;
		}
		record.finish(page);
		if (!item || this.emitted.has(item.final_url)) return undefined;
		this.emitted.add(item.final_url);
		return newItem(target, item);
	}

	private isDue({ failures = 0 }: WaitingPage): boolean {
		return (
			failures <= Math.max(4, this.plan.failuresBeforeReport) ||
			Number.isInteger(Math.log2(failures))
		);
	}

	private async listingsOf(
		{ url, shown }: Target,
		record: SiteRecord,
	): Promise<Listings | PageItem> {
		const { settings, job } = this.plan;
		const plan = await planCrawl({
			url: url.href,
			output: 'urls',
			options: { ...job.options, includeSelectors: [], requiredPhrases: [] },
			settings: { ...settings, ...(this.staysInFolder && { scope: 'host' }) },
		});
		// With a date to go by, a crawl looks for a feed in the usual places too.
		return await Listings.open(
			this.crawler,
			{ ...plan, shown, since: 0 },
			record,
			this.staysInFolder,
		);
	}

	private async readerFor(
		{ url }: Target,
		record: SiteRecord,
	): Promise<(page: WaitingPage) => Promise<PageItem | null>> {
		const { settings, job } = this.plan;
		const plan = await planCrawl({ url: url.href, output: 'page', options: job.options, settings });
		const fetcher = new EntryFetcher(this.crawler, plan, url);
		return (page) => readNewPage(fetcher, plan, page, record);
	}
}

function newItem({ shown }: Target, page: PageItem): WatchItem {
	return watchItem('new', page, excerpt(page.metadata.description ?? '', DESCRIPTION_WORDS), {
		site: shown,
	});
}
