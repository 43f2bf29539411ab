import { formatOfName } from '../../page/formats';
import type { CrawlSignals } from '../../scrape/signals/crawl-signals';
import { archiveHint } from '../../scrape/signals/archive-hints';
import type { CrawlLink } from '../../scrape/signals/references';
import { isActionLink } from '../frontier/action-links';
import type { Progress } from '../frontier/progress';
import { RANK, type Entry } from '../frontier/queue';
import { Traps } from '../frontier/traps';
import type { CrawlPlan } from '../plan';
import { pathOf } from '../scope/normalize-url';
import { isAttachment, type Scope } from '../scope/scope';
import type { SkipReason, Verdict } from '../verdict';
import { Editions } from './editions';
import { isRecent, type Dates } from './recency';
import { SessionParameters } from './session-parameters';
import { isToolLink } from './tool-links';
import { UrlShapes } from './url-shapes';

/** The page, sitemap or feed that names an address. */
export interface LinkSource {
	key: string;
	depth: number;
	kind: 'page' | 'copy' | 'sitemap' | 'feed';
}

export type Candidate = Partial<CrawlLink> & { href: string; text: string; dates?: Dates };

export const isListed = ({ kind }: LinkSource): boolean => kind === 'sitemap' || kind === 'feed';

/** Which addresses are worth a request and which pages are returned, by what the crawl has learned. */
export class Selection {
	readonly traps: Traps;
	readonly shapes: UrlShapes;
	readonly sessions: SessionParameters;
	private readonly editions: Editions;
	/** Links that act. One may be named so in a menu, and stand elsewhere as a bare icon. */
	private readonly actions = new Set<string>();

	constructor(
		private readonly plan: CrawlPlan,
		private readonly progress: Progress,
		private readonly scope: Scope,
		private readonly hasLogin: boolean,
	) {
		const { learned, frontier, root } = progress;
		this.traps = new Traps(learned, progress.wordings);
		this.shapes = new UrlShapes(progress);
		this.sessions = new SessionParameters(learned.sessions);
		this.editions = new Editions(learned.editions, root.origin + root.folder, (url) =>
			frontier.done.has(url),
		);
	}

	/** Why a link is not queued. */
	reasonToSkip(url: URL, key: string, link: Candidate, source: LinkSource): SkipReason | null {
		const { site, job, known } = this.plan;
		if (isListed(source)) {
			if (!this.scope.has(url, key)) return 'out_of_scope';
			// A wiki's feed lists its edits.
			if (source.kind === 'feed' && isToolLink(url, link, source.key)) return 'tool';
			return isFile(key) ? 'file' : this.isOtherEdition(key) ? 'other_edition' : null;
		}
		if (link.confirms || isActionLink(url, link.text, this.hasLogin)) this.actions.add(key);
		if (link.submits || this.actions.has(key)) return 'action';
		if (link.nofollow && job.options.respectRobots) return 'nofollow';
		// A document outside the folder that has a row, and is no seed, belongs to another crawl.
		const isAllowed =
			this.scope.has(url, key) || (this.scope.allows(url, key) && !known?.get(url)?.state);
		if (!isAllowed) return 'out_of_scope';
		if (isFile(key)) return 'file';
		if (!site.includeArchives && isToolLink(url, link, source.key)) return 'tool';
		if (this.isOtherEdition(key)) return 'other_edition';
		if (this.traps.isTrap(key, source.key, source.kind === 'copy')) return 'trap';
		return site.maxDepth >= 0 && source.depth >= site.maxDepth ? 'too_deep' : null;
	}

	/** Why a queued entry is not to be requested after all. */
	reasonToDrop(entry: Entry): SkipReason | null {
		const { kind, url, rank, parent } = entry;
		if (kind !== 'page' && kind !== 'listed' && kind !== 'canonical' && kind !== 'known')
			return null;
		// A sitemap, a redirect or an old row may name one too. Without a login it does no harm.
		if (this.hasLogin && isActionLink(new URL(url))) return 'action';
		if (kind === 'known') return null;
		if (this.isOtherEdition(url)) return 'other_edition';
		// An index of terms is large, has no row to spare its download, and names no page of its own.
		const isIndex = entry.isDoubtful && /index$/.test(archiveHint(url)?.word ?? '');
		if (isIndex && this.plan.known?.size && !this.plan.returnsArchives) return 'archive';
		if (rank === RANK.suspect && this.traps.isSpent(url, parent)) return 'trap';
		if (kind === 'page' && this.learnsShapes && this.shapes.isSpent(entry)) return 'nothing_new';
		return this.reasonByListedDate(entry);
	}

	/** Why a page that was read is not returned. A known page always is. */
	reasonToLeaveOut(
		entry: Entry,
		url: string,
		signals: CrawlSignals,
		dates: Dates,
	): SkipReason | null {
		const { since, returnsArchives } = this.plan;
		if (entry.kind !== 'start' && this.isOtherEdition(url)) return 'other_edition';
		if (signals.isArchive && !returnsArchives && (entry.kind !== 'start' || since !== null)) {
			return 'archive';
		}
		const recent = since === null || isRecent(dates, since);
		return recent ? null : recent === null ? 'undated' : 'too_old';
	}

	/** Call it before the page is classified: it may show itself to be another edition's. */
	learnEdition(entry: Entry, url: string, signals: CrawlSignals): void {
		if (this.plan.site.allEditions) return;
		// Behind a 304 the start's language is unknown, and no other page may stand in for it.
		this.editions.learn(url, signals, entry.kind === 'start', !this.plan.known?.size);
	}

	/** `found` are the entries that the page was the first to name. Gives those to queue again. */
	learn(verdict: Verdict, found: readonly Entry[]): Entry[] {
		const { kind, entry, url, wording } = verdict;
		if (kind === 'duplicate') this.sessions.learnCopy(url, verdict.sameAs);
		if (kind === 'page') this.sessions.learnPage(url);
		if (wording !== undefined) this.traps.learn(url, wording, kind === 'duplicate', found);
		if (kind === 'skipped' && verdict.reason === 'nothing_new') this.shapes.leaveOut(entry);
		if (entry.kind !== 'page' && entry.kind !== 'known') return [];
		if (kind === 'page' || kind === 'not_modified')
			return this.shapes.learn(entry, 'content', false);
		const reason = kind === 'skipped' ? verdict.reason : null;
		if (reason === 'too_old' || reason === 'undated')
			return this.shapes.learn(entry, 'content', false);
		// A broken link or a redirect says nothing of its neighbours, unless they are in doubt anyway.
		const isMiss = kind === 'duplicate' || reason === 'archive' || reason === 'noindex';
		const isDeadEnd = kind === 'redirect' ? verdict.sameAs !== null : kind === 'failed';
		if (!isMiss && !(isDeadEnd && entry.isDoubtful && !entry.dates)) return [];
		// Every page that is known looks like nothing new, so only a sitemap can stand in for archives.
		const isOnlyWay =
			reason === 'archive' &&
			this.plan.known?.size &&
			!this.progress.learned.sources.has('sitemap');
		const leadsOn =
			isOnlyWay ||
			found.some((it) => (!it.isDoubtful && it.rank >= RANK.plain) || this.shapes.isProven(it));
		return this.shapes.learn(entry, leadsOn ? 'links' : 'nothing', reason === 'archive');
	}

	get hasOtherEditions(): boolean {
		return this.editions.hasOthers;
	}

	/** An audit looks at every link. */
	get learnsShapes(): boolean {
		return !this.plan.site.checkAllLinks && !this.plan.site.includeArchives;
	}

	private isOtherEdition(key: string): boolean {
		const { site, filter } = this.plan;
		if (!this.editions.isOther(key) || isAttachment(key)) return false;
		// A pattern that names it, and not the crawl's own folder too, asks for it.
		const { origin, folder } = this.progress.root;
		return !(
			site.includeUrls.length > 0 &&
			filter.isIncluded(key) &&
			!filter.isIncluded(origin + folder)
		);
	}

	private reasonByListedDate({ kind, dates, depth, isDoubtful, parent }: Entry): SkipReason | null {
		const { since } = this.plan;
		if (since === null) return null;
		const recent = dates ? isRecent(dates, since) : null;
		if (recent !== null) return recent ? null : 'too_old';
		if (kind === 'listed') return 'undated';
		const { sources } = this.progress.learned;
		// What the start page shows may be newer than its feed or sitemap.
		const isOnStart = depth === 1 && !isDoubtful && this.progress.frontier.done.has(parent ?? '');
		if (isOnStart) return null;
		return sources.has('whole period') || (sources.has('dated sitemap') && !dates)
			? 'undated'
			: null;
	}
}

const isFile = (key: string): boolean => formatOfName(pathOf(key)) === 'other';
