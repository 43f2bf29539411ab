import type { CrawlSignals } from '../../scrape/signals/crawl-signals';
import type { LinkEnqueuer } from '../frontier/enqueue-links';
import type { Progress } from '../frontier/progress';
import { RANK, type Entry } from '../frontier/queue';
import type { CrawlPlan } from '../plan';
import { normalizeUrl, webUrl } from '../scope/normalize-url';
import { siteOf, type Scope } from '../scope/scope';
import { isRecent } from '../selection/recency';
import { inSlices } from '../slices';
import type { CrawlStats } from '../stats';
import { pagesOf, usualSitemaps, type SitemapResult } from './fetch-sitemap';
import type { Sitemap } from './parse-sitemap';

const MAX_NESTING = 5;
/** So many are read before the pages. Those of a larger site wait until the links run out. */
const EARLY_SITEMAPS = 10;
const USUAL_FEEDS = ['feed', 'rss.xml', 'index.xml', 'feed.xml', 'atom.xml'];

/** Finds a site's sitemaps and its feed, and offers what they list. */
export class SitemapEnqueuer {
	constructor(
		private readonly plan: CrawlPlan,
		private readonly progress: Progress,
		private readonly scope: Scope,
		private readonly links: LinkEnqueuer,
		private readonly stats: CrawlStats,
	) {}

	/** `start` is what the start page points to, if it was read. */
	begin(start?: CrawlSignals): void {
		const { discovery, maxDepth } = this.plan.site;
		const wanted = discovery === 'auto' ? maxDepth < 0 : discovery !== 'links' && maxDepth !== 0;
		const { origin, folder, isSitemap } = this.progress.root;
		if (!wanted || isSitemap) return;
		const linked = start?.links
			.map(({ href }) => href)
			.filter((href) => /\/(feed|rss|atom)(\/|\.xml)?$/.test(href))
			.filter((href) => this.scope.isOnSite(new URL(href)));
		const feed = [...(start?.feeds ?? []), ...(linked ?? [])].find(
			(href) => !/comments/i.test(href),
		);
		// Only the option needs a feed enough to ask where it usually is.
		if (feed || this.plan.since !== null)
			this.queue(feed ?? origin + folder + USUAL_FEEDS[0], 'guess', 1);
		for (const href of start?.sitemaps ?? []) this.queue(href, 'guess', 1);
		this.queue(`${origin}/robots.txt`, 'robots', 0);
	}

	async record(entry: Entry, from: URL, { sitemap, fault }: SitemapResult): Promise<void> {
		if (fault && entry.kind === 'sitemap') {
			this.stats.warn(`The sitemap ${entry.url} could not be read. ${fault}`);
		}
		if (!sitemap) return this.guessAgain(entry);
		if (sitemap.truncated)
			this.stats.warn(
				`${entry.url} is too long, so only its start was read. Pages that only its rest names may be missing: ask the site's owner to split it.`,
			);
		await this.offerPages(sitemap, from);
		const { since } = this.plan;
		await inSlices(
			entry.depth < MAX_NESTING ? pagesOf(sitemap.sitemaps) : [],
			({ href, dates }) => {
				const url = webUrl(href);
				// Only robots.txt may name a sitemap on another host.
				const mayName =
					url &&
					(entry.kind === 'robots' || siteOf(url) === siteOf(from) || this.scope.isOnSite(url));
				const isOld = since !== null && isRecent(dates ?? {}, since) === false;
				if (isOld) this.progress.learned.sources.set('dated sitemap', 1);
				else if (mayName) this.queue(href, 'sitemap', entry.depth + 1);
			},
		);
		if (entry.kind !== 'robots') return;
		const { origin, folder } = this.progress.root;
		for (const url of usualSitemaps(origin, folder, sitemap.sitemaps !== ''))
			this.queue(url, 'guess', 1);
	}

	private async offerPages({ pages, isFeed }: Sitemap, from: URL): Promise<void> {
		const { sources } = this.progress.learned;
		const source = {
			key: normalizeUrl(from),
			depth: 0,
			kind: isFeed ? 'feed' : 'sitemap',
		} as const;
		await inSlices(pagesOf(pages), (link) => {
			if (!this.links.offer(link, source)) return;
			if (!isFeed) sources.set('sitemap', 1);
			const recent = this.plan.since === null ? null : isRecent(link.dates ?? {}, this.plan.since);
			// A feed holds the newest pages, so one that reaches back far enough holds all that are wanted.
			if (isFeed && recent === false) sources.set('whole period', 1);
			if (!isFeed && recent !== null) sources.set('dated sitemap', 1);
		});
	}

	private guessAgain({ kind, url }: Entry): void {
		if (kind !== 'guess') return;
		const { origin, folder } = this.progress.root;
		if (url === `${origin}/sitemap.xml`)
			return this.queue(`${origin}/sitemap_index.xml`, 'guess', 1);
		const place = USUAL_FEEDS.findIndex((name) => url === origin + folder + name);
		const next = this.plan.since !== null && place >= 0 && USUAL_FEEDS[place + 1];
		if (next) this.queue(origin + folder + next, 'guess', 1);
	}

	private queue(href: string, kind: Entry['kind'], depth: number): void {
		const url = webUrl(href);
		const { sources } = this.progress.learned;
		const count = sources.get('queued') ?? 0;
		// Dates spare requests only when all are known first.
		const rank =
			count < EARLY_SITEMAPS || this.plan.since !== null ? RANK.earlySitemap : RANK.sitemap;
		if (url && this.links.queue({ url: normalizeUrl(url), kind, depth, parent: null, rank })) {
			sources.set('queued', count + 1);
		}
	}
}
