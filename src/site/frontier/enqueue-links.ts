import type { Link, PageLink } from '../../page/links';
import { RANK, type Entry } from './queue';
import { isActionLink } from './action-links';
import { keywordScorer } from './keywords';
import { normalizeUrl, pathOf, webUrl } from '../scope/normalize-url';
import type { CrawlPlan } from '../plan';
import type { Progress } from './progress';
import { siteOf, type Scope } from '../scope/scope';
import { pagesOf, usualSitemaps, type SitemapResult } from '../sitemaps/fetch-sitemap';
import { inSlices } from '../slices';
import type { CrawlStats } from '../stats';
import type { Seed, SkipReason, Verdict } from '../verdict';
import { Traps } from './traps';

const MAX_QUEUED = 1_000_000;
const MAX_SITEMAP_NESTING = 5;
/** With keywords or for a list of URLs, this many sitemaps are read before ordinary pages. */
const EARLY_SITEMAPS = 8;

/** Addresses that can be told not to be pages without a request. */
const FILE =
	/\.(a?png|jpe?g|gif|webp|avif|svgz?|ico|bmp|tiff?|heic|psd|eps|css|woff2?|[ot]tf|eot|mp[34]|m4[av]|mov|avi|mkv|webm|wav|og[gv]|flac|zip|t?gz|bz2|xz|zst|7z|rar|tar|dmg|exe|msi|apk|deb|rpm|iso|jar|whl|wasm|docx?|xlsx?|pptx?|od[tsp]|epub|ics|rss|atom)$/i;

/** The page or sitemap that names an address. */
interface LinkSource {
	key: string;
	depth: number;
	kind: 'page' | 'copy' | 'sitemap';
}

/** Decides which of the addresses that a crawl meets are queued, and how soon they are read. */
export class LinkEnqueuer {
	private readonly traps: Traps;
	private readonly followsLinks: boolean;
	private readonly score: (key: string, text: string) => number;
	/** Links that act. One may be named so in a menu, and stand elsewhere as a bare icon. */
	private readonly actions = new Set<string>();
	private earlySitemaps: number;

	constructor(
		private readonly plan: CrawlPlan,
		private readonly progress: Progress,
		private readonly scope: Scope,
		private readonly stats: CrawlStats,
		private readonly hasLogin: boolean,
	) {
		const { discovery, keywords } = plan.site;
		this.traps = new Traps(progress);
		this.score = keywordScorer(keywords);
		this.followsLinks = discovery === 'auto' ? !progress.root.isSitemap : discovery !== 'sitemaps';
		const wantsEarly = keywords.length > 0 || plan.listsOnly;
		this.earlySitemaps = wantsEarly && !plan.progress ? EARLY_SITEMAPS : 0;
	}

	/** Sitemaps wait until the links run out, so a small crawl never pays for them. */
	queueSitemaps(): void {
		const { discovery, maxDepth } = this.plan.site;
		const wanted = discovery === 'auto' ? maxDepth < 0 : discovery !== 'links' && maxDepth !== 0;
		const { origin, isSitemap } = this.progress.root;
		if (wanted && !isSitemap) this.queueSitemap(`${origin}/robots.txt`, 'robots', 0);
	}

	/** Known pages go first: a new page can be told to be a copy only of one that is still there. */
	async addSeeds(seeds: Iterable<Seed>): Promise<void> {
		const { frontier } = this.progress;
		const levels = new Map<number, string[]>();
		await inSlices(seeds, (seed) => {
			const depth = seed.depth ?? Math.max(1, this.plan.site.maxDepth);
			if (!levels.get(depth)?.push(seed.url)) levels.set(depth, [seed.url]);
		});
		for (const [depth, urls] of [...levels].sort(([a], [b]) => a - b)) {
			await inSlices(urls.sort(), (url) => {
				const waiting = frontier.waitingFor(url);
				if (!waiting) frontier.add({ url, kind: 'known', depth, parent: null, rank: RANK.known });
				else if (waiting.kind !== 'start') {
					waiting.kind = 'known';
					frontier.promote(waiting, RANK.known);
				}
			});
		}
	}

	/** Queues what a verdict leads to, and gives those of its links that could become pages. */
	async record(verdict: Verdict): Promise<string[]> {
		const { frontier, originals } = this.progress;
		const { kind, entry, url, fingerprint } = verdict;
		if (fingerprint && !originals.has(fingerprint)) originals.set(fingerprint, url);
		if (kind === 'redirect') {
			frontier.aliases.add(url);
			if (entry.kind === 'known' && verdict.isInScope && !verdict.failure) {
				this.queue({ ...entry, url: verdict.target, kind: 'page', rank: RANK.plain });
			}
		} else if (kind === 'page' && entry.kind === 'listed') {
			if (this.followsLinks) frontier.add({ ...entry, kind: 'explore', rank: RANK.explore });
		} else if (kind === 'skipped' ? verdict.reason === 'noindex' : kind !== 'failed') {
			frontier.done.add(url);
		}
		return await this.follow(verdict);
	}

	/** Why a queued entry is not to be requested after all. */
	reasonToDrop({ kind, url, rank, parent }: Entry): SkipReason | null {
		// A release that did not tell them apart may have stored or queued one.
		const isOld = kind === 'known' || (kind === 'page' && this.plan.progress !== null);
		if (this.actions.has(url) || (isOld && isActionLink(new URL(url)))) return 'action';
		return rank === RANK.suspect && this.traps.isSpent(url, parent) ? 'trap' : null;
	}

	async addSitemap(entry: Entry, from: URL, { sitemap, fault }: SitemapResult): Promise<void> {
		if (fault && entry.kind === 'sitemap') {
			this.stats.warn(`The sitemap ${entry.url} could not be read. ${fault}`);
		}
		if (!sitemap) return;
		if (sitemap.truncated) this.stats.warn(`${entry.url} is too long; only its start was read.`);
		const source = { key: normalizeUrl(from), depth: 0, kind: 'sitemap' } as const;
		await inSlices(pagesOf(sitemap), (link) => this.offer(link, source, false));
		await inSlices(entry.depth < MAX_SITEMAP_NESTING ? sitemap.sitemaps : [], (href) => {
			const url = webUrl(href);
			// Only robots.txt may name a sitemap on another host.
			if (
				url &&
				(entry.kind === 'robots' || siteOf(url) === siteOf(from) || this.scope.isOnSite(url))
			) {
				this.queueSitemap(normalizeUrl(url), 'sitemap', entry.depth + 1);
			}
		});
		if (entry.kind !== 'robots') return;
		const { origin, folder } = this.progress.root;
		for (const url of usualSitemaps(origin, folder, sitemap.sitemaps.length > 0)) {
			this.queueSitemap(url, 'guess', 1);
		}
	}

	private async follow({ kind, entry, url, links = [], wording }: Verdict): Promise<string[]> {
		const { frontier } = this.progress;
		const isCopy = kind === 'duplicate';
		const source = { key: url, depth: entry.depth, kind: isCopy ? 'copy' : 'page' } as const;
		const keys: string[] = [];
		const found: string[] = [];
		await inSlices(this.followsLinks ? links : [], (link) => {
			const before = frontier.size;
			const nofollow = link.nofollow && this.plan.job.options.respectRobots;
			const key = this.offer(link, source, nofollow);
			if (key && !nofollow) keys.push(key);
			if (key && frontier.size > before) found.push(key);
		});
		if (wording) this.traps.learn(url, wording, isCopy, found);
		return keys;
	}

	private offer(
		{ href, text, acts }: Link & Partial<PageLink>,
		source: LinkSource,
		nofollow: boolean,
	): string | null {
		const { frontier } = this.progress;
		// Most links are a menu's, met before and already in the form of a key.
		if (frontier.done.has(href) && !frontier.aliases.has(href)) return href;
		if (frontier.waitingFor(href)) return this.meetAgain(href, text, source);
		const url = webUrl(href);
		if (!url) return null;
		const key = this.scope.keyOfLink(url);
		if (frontier.has(key)) return this.meetAgain(key, text, source);
		if (source.kind !== 'sitemap' && (acts || isActionLink(url, text, this.hasLogin))) {
			this.actions.add(key);
		}
		const reason = this.skipReasonFor(url, key, source, nofollow);
		if (reason) {
			if (this.scope.isOnSite(url) || source.kind === 'sitemap') this.stats.skip(key, reason);
			if (!/^(trap|nofollow|action)$/.test(reason)) this.queueProbe(url, source);
			return reason === 'too_deep' ? key : null;
		}
		const isListed = source.kind === 'sitemap';
		const suspect = !isListed && this.traps.isSuspect(key, source.key);
		const kind = isListed && this.plan.listsOnly ? 'listed' : 'page';
		const rank = suspect ? RANK.suspect : this.score(key, text);
		this.queue({ url: key, kind, depth: source.depth + 1, parent: source.key, rank });
		return key;
	}

	private skipReasonFor(
		url: URL,
		key: string,
		source: LinkSource,
		nofollow: boolean,
	): SkipReason | null {
		const { maxDepth } = this.plan.site;
		if (this.actions.has(key) && source.kind !== 'sitemap') return 'action';
		if (nofollow) return 'nofollow';
		if (!this.scope.has(url, key)) return 'out_of_scope';
		if (FILE.test(pathOf(key))) return 'file';
		if (source.kind === 'sitemap') return null;
		if (this.traps.isTrap(key, source.key, source.kind === 'copy')) return 'trap';
		return maxDepth >= 0 && source.depth >= maxDepth ? 'too_deep' : null;
	}

	private meetAgain(key: string, text: string, source: LinkSource): string {
		const { frontier } = this.progress;
		const entry = frontier.waitingFor(key);
		if (!entry) return key;
		entry.parent ??= source.key;
		if (source.kind !== 'sitemap' && source.depth + 1 < entry.depth) {
			Object.assign(entry, { depth: source.depth + 1, parent: source.key });
		}
		if (source.kind === 'sitemap' || entry.rank !== RANK.suspect) {
			frontier.promote(entry, this.score(key, text));
		}
		return key;
	}

	private queueProbe(url: URL, source: LinkSource): void {
		const key = normalizeUrl(url);
		const { site, known } = this.plan;
		if (!site.checkAllLinks || known || this.scope.filter.isExcluded(key)) return;
		const entry = { url: key, depth: source.depth + 1, parent: source.key, rank: RANK.explore };
		this.progress.frontier.add({ ...entry, kind: 'probe' });
	}

	private queueSitemap(url: string, kind: Entry['kind'], depth: number): void {
		const rank = this.earlySitemaps-- > 0 ? RANK.earlySitemap : RANK.sitemap;
		this.queue({ url, kind, depth, parent: null, rank });
	}

	private queue(entry: Entry): void {
		const { frontier } = this.progress;
		if (frontier.size >= MAX_QUEUED) {
			this.stats.warn(
				`More than ${MAX_QUEUED} URLs wait, so some were left out. Narrow the scope.`,
			);
		} else if (frontier.add(entry)) this.stats.unskip(entry.url);
	}
}
