import { failureFrom } from '../fetch/outcome';
import type { Link } from '../page/links/links';
import type { Crawler } from '../scrape/crawler';
import { failureResult, type PageResult } from '../scrape/page-result';
import type { Mention } from '../scrape/signals/mentions';
import type { InTime } from '../site/clock';
import { CrawlLoop } from '../site/crawl-loop';
import { closesHost, EntryFetcher, type Fetched } from '../site/entry-fetcher';
import { isSitemap, RANK, type Entry } from '../site/frontier/queue';
import type { CrawlPlan } from '../site/plan';
import { webUrl } from '../site/scope/normalize-url';
import { startCrawl, type Setup } from '../site/setup';
import { pagesOf } from '../site/sitemaps/fetch-sitemap';
import { inSlices } from '../site/slices';
import { CrawlStats } from '../site/stats';
import { readPageOf, type ReadPage } from './passages';

/** About what an object in a list or a map takes, beside its strings. */
const ENTRY_BYTES = 300;

/** Reads entries, and says why it must stop if so. */
export type Read = (entries: Entry[]) => Promise<'time_limit' | 'rate_limited' | null>;

/**
 * What has been read of a site, and what its links say of the rest. It knows no query, so it serves
 * one search after another. Which addresses may be requested is for the crawl's own parts to say.
 */
export class SiteIndex {
	readonly pages: ReadPage[] = [];
	/** Of the pages that may be read, each under its address as the queue has it. */
	readonly mentions: Mention[] = [];
	readonly stats = new CrawlStats();
	/** Null until the start URL has answered. */
	setup: Setup | null = null;
	/** The start URL's result, if it failed. */
	failure: PageResult | null = null;
	/** Requests for pages, with those that failed. */
	requested = 0;
	private readonly seen = new Set<string>();
	private characters = 0;

	constructor(readonly plan: CrawlPlan) {}

	/** About how much memory it holds. */
	get bytes(): number {
		const entries = this.mentions.length + (this.setup?.progress.frontier.size ?? 0);
		return 2 * this.characters + ENTRY_BYTES * (entries + this.stats.skipCount + 1);
	}

	/** Reads the start URL, if that is still to do. Null when it is no address, or the time is up first. */
	async open(crawler: Crawler, inTime: InTime): Promise<Read | null> {
		const { plan } = this;
		if (!(plan.start instanceof URL)) {
			this.failure = failureResult(plan.shown, null, failureFrom(plan.start), plan.job);
			return null;
		}
		const fetcher = new EntryFetcher(crawler, plan, plan.start);
		const setup = this.setup ?? (await inTime(startCrawl(fetcher, plan, plan.start, this.stats)));
		if (!setup) return null;
		const { first, ...parts } = setup;
		this.setup = parts;
		const loop = new CrawlLoop(plan, fetcher, parts, inTime);
		if (first) {
			this.queueLlmsTxt();
			await this.record(loop, first.entry, first.fetched);
		}
		return async (entries) => {
			const responses = entries.map((entry) => inTime(loop.fetch(entry)));
			let stop: Awaited<ReturnType<Read>> = null;
			// In the order asked for, so that a search does not depend on which answer comes first.
			for (const [at, fetched] of (await Promise.all(responses)).entries()) {
				if (fetched) await this.record(loop, entries[at], fetched);
				if (!fetched || closesHost(fetched)) stop ??= fetched ? 'rate_limited' : 'time_limit';
			}
			return stop;
		};
	}

	/** It stands where a sitemap would, and so is asked for whenever those are. */
	private queueLlmsTxt(): void {
		const { frontier, root } = this.setup!.progress;
		if (![...frontier].some(isSitemap)) return;
		for (const folder of new Set([root.folder, '/'])) {
			const url = `${root.origin}${folder}llms.txt`;
			frontier.add({ url, kind: 'guess', depth: 1, parent: null, rank: RANK.earlySitemap });
		}
	}

	private async record(loop: CrawlLoop, entry: Entry, fetched: Fetched): Promise<void> {
		if (!isSitemap(entry)) this.requested++;
		for await (const { result } of loop.handle(entry, fetched)) {
			if (result.item.success) this.addPage(readPageOf(result));
			else if (entry.kind === 'start') this.failure = result;
		}
		const { result } = fetched;
		const plain = ({ href, text, note = '' }: Link & { note?: string }): void =>
			this.addMention({ href, label: text, context: note });
		if (result.kind === 'sitemap') await inSlices(pagesOf(result.sitemap?.pages ?? ''), plain);
		if (result.kind !== 'result' || !result.signals) return;
		// A folded menu has links that no reader sees.
		await inSlices(result.signals.links, plain);
		await inSlices(result.signals.mentions ?? [], (mention) => this.addMention(mention));
	}

	private addPage(page: ReadPage): void {
		this.pages.push(page);
		for (const { text, ranking } of page.chunks)
			this.characters += text.length + ranking!.links.join().length + ENTRY_BYTES;
	}

	private addMention({ href, label, context }: Mention): void {
		const { progress, scope, selection } = this.setup!;
		const url = progress.frontier.has(href) ? null : webUrl(href);
		const key = url ? selection.sessions.strip(scope.keyOfLink(url)) : href;
		// Menus repeat on every page.
		const name = `${key} ${label} ${context}`;
		if (!progress.frontier.has(key) || this.seen.has(name)) return;
		this.seen.add(name);
		this.mentions.push({ href: key, label, context });
		this.characters += 2 * name.length;
	}
}
