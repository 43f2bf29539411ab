import type { CrawlPlan } from '../plan';
import { normalizeUrl, webUrl } from '../scope/normalize-url';
import type { Scope } from '../scope/scope';
import { isListed, type Candidate, type LinkSource, type Selection } from '../selection/selection';
import { isAboutItsPage } from '../selection/tool-links';
import { looksLikePlumbing } from '../selection/url-shapes';
import { inSlices } from '../slices';
import type { CrawlStats } from '../stats';
import type { Seed, Verdict } from '../verdict';
import { keywordScorer } from './keywords';
import type { Progress } from './progress';
import { RANK, type Entry } from './queue';

const MAX_QUEUED = 1_000_000;
/** After this many canonical addresses that gave no page, the site's are not believed. */
const WRONG_CANONICALS = 3;

/** Queues the addresses that a crawl meets, each as soon as it deserves. */
export class LinkEnqueuer {
	private readonly followsLinks: boolean;
	private readonly score: (key: string, text: string) => number;
	/** Entries that have let their canonical address go first. */
	private readonly deferred = new WeakSet<Entry>();
	private wrongCanonicals = 0;

	constructor(
		private readonly plan: CrawlPlan,
		private readonly progress: Progress,
		private readonly scope: Scope,
		private readonly selection: Selection,
		private readonly stats: CrawlStats,
	) {
		const { discovery, keywords } = plan.site;
		this.score = keywordScorer(keywords);
		this.followsLinks = discovery === 'auto' ? !progress.root.isSitemap : discovery !== 'sitemaps';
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
					frontier.rerank(waiting, RANK.known);
				}
			});
		}
	}

	/** Queues what a verdict leads to, and gives those of its links that could become pages. */
	async record(verdict: Verdict): Promise<string[]> {
		const { frontier, originals } = this.progress;
		const { kind, entry, url, fingerprints = [] } = verdict;
		for (const fingerprint of fingerprints)
			if (!originals.has(fingerprint)) originals.set(fingerprint, url);
		if (kind === 'redirect') {
			frontier.aliases.add(url);
			if (entry.kind === 'known' && verdict.isInScope && !verdict.failure) {
				this.queue({ ...entry, url: verdict.target, kind: 'page', rank: RANK.named });
			}
		} else if (kind === 'page' && entry.kind === 'listed') {
			if (this.followsLinks) frontier.add({ ...entry, kind: 'explore', rank: RANK.explore });
		} else if (kind !== 'failed' && verdict.links && entry.kind !== 'explore') {
			frontier.done.add(url);
		}
		const { keys, found } = await this.follow(verdict);
		for (const revived of this.selection.learn(verdict, found)) {
			frontier.putBack(revived);
			this.stats.unskip(revived.url);
		}
		return keys;
	}

	/** Has a page's canonical address read before it, so that the page is the copy if they are equal. */
	putsCanonicalFirst(entry: Entry, url: string, canonical: string | null): boolean {
		const { frontier } = this.progress;
		const target = entry.kind === 'page' && !this.deferred.has(entry) && webUrl(canonical ?? '');
		if (!target || this.wrongCanonicals >= WRONG_CANONICALS || !this.followsLinks) return false;
		const key = this.scope.keyOfLink(target);
		const isItself = [url, entry.url].some(
			(it) => it.replace(/\/$/, '') === key.replace(/\/$/, ''),
		);
		if (isItself || frontier.done.has(key) || !this.scope.has(target, key)) return false;
		this.deferred.add(entry);
		const waiting = frontier.waitingFor(key);
		if (waiting) frontier.rerank(waiting, RANK.next);
		else
			this.queue({
				url: key,
				kind: 'canonical',
				depth: entry.depth,
				parent: entry.parent,
				rank: RANK.next,
			});
		return true;
	}

	noteWrongCanonical(): void {
		this.wrongCanonicals++;
	}

	/** Moves an entry behind the others once its shape has given only archives. */
	demotes(entry: Entry): boolean {
		const isAhead = entry.kind === 'page' && entry.rank >= RANK.plain && entry.rank <= RANK.named;
		if (!isAhead || this.plan.returnsArchives || !this.selection.shapes.givesArchives(entry))
			return false;
		this.progress.frontier.rerank(entry, RANK.doubtful);
		return true;
	}

	/** Gives the link's key if it could become a page of this crawl, and its entry if that is new. */
	offer(link: Candidate, source: LinkSource): { key: string; added?: Entry } | null {
		const { frontier } = this.progress;
		const { href } = link;
		// Most links are a menu's, met before and already in the form of a key.
		if (frontier.done.has(href) && !frontier.aliases.has(href)) return { key: href };
		if (frontier.waitingFor(href)) return this.meetAgain(href, link, source);
		const url = webUrl(href);
		if (!url) return null;
		const key = this.selection.sessions.strip(this.scope.keyOfLink(url));
		if (frontier.has(key)) return this.meetAgain(key, link, source);
		const reason = this.selection.reasonToSkip(url, key, link, source);
		if (reason) {
			if (this.scope.isOnSite(url) || isListed(source)) this.stats.skip(key, reason);
			if (!/^(trap|nofollow|action)$/.test(reason)) this.queueProbe(url, source);
			return reason === 'too_deep' ? { key } : null;
		}
		const isDoubtful =
			looksLikePlumbing(key.replace(this.progress.root.folder, '/'), link.rel) ||
			(link.region !== 'main' && isAboutItsPage(key, source.key));
		const entry: Entry = {
			url: key,
			kind: isListed(source) && this.plan.listsOnly ? 'listed' : 'page',
			depth: source.depth + 1,
			parent: source.key,
			rank: RANK.suspect,
			...(isDoubtful && { isDoubtful }),
			...(link.dates && { dates: link.dates }),
		};
		if (isListed(source) || !this.selection.traps.isSuspect(key, source.key)) {
			entry.rank = this.rankOf(entry, link, source);
		}
		return this.queue(entry) ? { key, added: entry } : { key };
	}

	queue(entry: Entry): boolean {
		const { frontier } = this.progress;
		if (frontier.size >= MAX_QUEUED) {
			this.stats.warn(
				`More than ${MAX_QUEUED} URLs wait, so some were left out. Narrow the crawl with "Scope" or "Exclude URLs".`,
			);
			return false;
		}
		if (!frontier.add(entry)) return false;
		this.stats.unskip(entry.url);
		return true;
	}

	private async follow(verdict: Verdict): Promise<{ keys: string[]; found: Entry[] }> {
		const { kind, entry, url, links = [], images = [] } = verdict;
		const isCopy = kind === 'duplicate' && verdict.isExact;
		const source = { key: url, depth: entry.depth, kind: isCopy ? 'copy' : 'page' } as const;
		const keys: string[] = [];
		const found: Entry[] = [];
		await inSlices(this.followsLinks ? links : [], (link) => {
			const offered = this.offer(link, source);
			if (offered?.added) found.push(offered.added);
			if (offered && !(link.nofollow && this.plan.job.options.respectRobots))
				keys.push(offered.key);
		});
		for (const image of images.map(webUrl)) if (image) this.queueProbe(image, source);
		return { keys, found };
	}

	/** What the site's navigation and feed name comes first, then its sitemap's pages, then the rest. */
	private rankOf(entry: Entry, { text, region }: Candidate, source: LinkSource): number {
		const score = this.score(entry.url, text);
		if (score > 0) return score;
		if (entry.isDoubtful && source.kind !== 'feed' && !this.plan.returnsArchives)
			return RANK.doubtful;
		if (source.kind === 'sitemap') return entry.rank === RANK.plain ? RANK.named : RANK.listed;
		const isNamed = source.kind === 'feed' || region === 'nav' || entry.rank === RANK.listed;
		return isNamed ? RANK.named : RANK.plain;
	}

	private meetAgain(key: string, link: Candidate, source: LinkSource): { key: string } {
		const { frontier } = this.progress;
		const entry = frontier.waitingFor(key);
		if (!entry) return { key };
		entry.parent ??= source.key;
		if (link.dates) entry.dates = { ...link.dates, ...entry.dates };
		if (!isListed(source) && (source.depth + 1 < entry.depth || entry.rank === RANK.listed)) {
			Object.assign(entry, { depth: source.depth + 1, parent: source.key });
		}
		const isDemoted = entry.rank === RANK.doubtful && !entry.isDoubtful;
		if (isDemoted || (entry.rank === RANK.suspect && !isListed(source))) return { key };
		const rank = this.rankOf(entry, link, source);
		if (rank > entry.rank) frontier.rerank(entry, rank);
		return { key };
	}

	private queueProbe(url: URL, source: LinkSource): void {
		const key = normalizeUrl(url);
		if (!this.plan.isAudit || this.scope.filter.isExcluded(key)) return;
		const entry = { url: key, depth: source.depth + 1, parent: source.key, rank: RANK.explore };
		this.progress.frontier.add({ ...entry, kind: 'probe' });
	}
}
