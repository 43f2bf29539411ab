import { archiveHint } from '../../scrape/signals/archive-hints';
import { countUp, type Progress } from '../frontier/progress';
import { RANK, type Entry } from '../frontier/queue';
import { afterOrigin } from '../scope/normalize-url';

/** A shape that has given content is never doubted again. */
const PROVEN = -1;
/** This many archives and no content put a shape's other addresses behind the rest. */
const ARCHIVES_TO_DEMOTE = 3;
const MAX_SHAPES = 20_000;

const COMMAND = /^(?:action|do|mode|view|op|task|type|option|route|controller)$/i;
/** As in `Special:Log`, where the word before the colon says what kind of page it is. */
const NAMESPACE = /^([^:%]{2,20})(?::|%3A)/;

/** What a request gave. `links` means no content, but links to pages that were not yet known. */
export type Yield = 'content' | 'links' | 'nothing';

/**
 * Learns which shapes of address give nothing new, so that the crawl stops requesting them. It goes on
 * sampling them, ever more rarely, and takes them all up again when a sample gives something.
 */
export class UrlShapes {
	private readonly shapes = new WeakMap<Entry, string>();
	/** For each shape: its misses in a row, and under prefixes its archives, the misses that the site named and what was left out. */
	private readonly counts: Map<string, number>;
	private readonly folder: string;

	constructor(private readonly progress: Progress) {
		this.counts = progress.learned.shapes;
		this.folder = progress.root.folder;
	}

	of(entry: Entry): string {
		let shape = this.shapes.get(entry);
		if (shape === undefined) this.shapes.set(entry, (shape = shapeOf(entry.url, this.folder)));
		return shape;
	}

	/** How many more requests the shape is worth before one of them must give something. */
	triesLeft(entry: Entry): number {
		const shape = this.of(entry);
		const misses = this.counts.get(shape) ?? 0;
		// The pages at the top of a site have nothing in common but their place.
		return misses === PROVEN || shape === '*' ? Infinity : this.patience(entry) - misses;
	}

	isProven(entry: Entry): boolean {
		return this.counts.get(this.of(entry)) === PROVEN;
	}

	isSpent(entry: Entry): boolean {
		if (this.triesLeft(entry) > 0) return false;
		const place = (this.counts.get(`left ${this.of(entry)}`) ?? 0) + 1;
		const isSample = (place & (place - 1)) === 0 && place >= (entry.isDoubtful ? 16 : 2);
		return !isSample;
	}

	givesArchives(entry: Entry): boolean {
		const archives = this.counts.get(`archives ${this.of(entry)}`) ?? 0;
		return archives >= ARCHIVES_TO_DEMOTE && this.triesLeft(entry) < Infinity;
	}

	leaveOut(entry: Entry): void {
		const shape = this.of(entry);
		countUp(this.counts, `left ${shape}`);
		const { setAside } = this.progress;
		if (!setAside.get(shape)?.push(entry)) setAside.set(shape, [entry]);
	}

	/** Gives the entries that were left out too soon. */
	learn(entry: Entry, gave: Yield, isArchive: boolean): Entry[] {
		const revived = this.learnShape(entry, gave, isArchive);
		if (gave !== 'content' || entry.parent === null) return revived;
		// The list that named it seemed to give nothing, as long as its links were in doubt.
		const list = shapeOf(entry.parent, this.folder);
		return this.counts.get(list)! > 0 ? revived.concat(this.revive(list, 0)) : revived;
	}

	private learnShape(entry: Entry, gave: Yield, isArchive: boolean): Entry[] {
		const shape = this.of(entry);
		if (this.isProven(entry)) return [];
		if (this.counts.size >= MAX_SHAPES && !this.counts.has(shape)) return [];
		if (isArchive) countUp(this.counts, `archives ${shape}`);
		if (gave === 'nothing') {
			if (entry.rank >= RANK.listed) countUp(this.counts, `named ${shape}`);
			if (this.triesLeft(entry) <= 0) countUp(this.counts, `left ${shape}`);
			countUp(this.counts, shape);
			return [];
		}
		return this.revive(shape, gave === 'content' ? PROVEN : 0);
	}

	private revive(shape: string, misses: number): Entry[] {
		const { setAside } = this.progress;
		this.counts.set(shape, misses);
		const revived = setAside.get(shape) ?? [];
		setAside.delete(shape);
		return revived;
	}

	private patience(entry: Entry): number {
		const { url, isDoubtful, rank } = entry;
		if (rank > RANK.earlySitemap) return Infinity;
		if (!isDoubtful && url.includes('?')) return 3;
		// In a manual's menu or sitemap, contents pages and texts stand side by side.
		if (!isDoubtful) return this.counts.has(`named ${this.of(entry)}`) ? 15 : 5;
		const { kind, word = '' } = archiveHint(url) ?? {};
		if (kind === undefined || kind === 'source') return 1;
		// The next page of a list may be the only way to what is older, since a sitemap may be partial.
		const isMainList =
			kind === 'paging' && !archiveHint(url.replace(new RegExp(`[/?&]${word}.*`, 'i'), '/'));
		if (!this.progress.learned.sources.has('sitemap')) return isMainList ? 20 : 3;
		if (isMainList) return 6;
		return kind === 'gathering' && /^(tag|aut|$)/.test(word) ? 1 : 2;
	}
}

/** `/tag/tea` and `/tag/milk` have one shape, and so have `/a?sort=1` and `/b?sort=2`. */
export function shapeOf(key: string, folder: string): string {
	const address = afterOrigin(key).replace(/#!?\/?/, '/');
	const [path, query] = address.split('?', 2);
	const hint = archiveHint(key);
	const inside = path.startsWith(folder) ? path.slice(folder.length) : path;
	const segments = inside.split('/').filter(Boolean);
	const parts = segments.map((segment, place) => {
		if (/^\d+$/.test(segment)) return segments.length > 1 ? 'N' : '*';
		const namespace = NAMESPACE.exec(segment)?.[0];
		return namespace ?? (place === 0 && segments.length > 1 ? segment : '*');
	});
	const names = (query?.split('&') ?? []).map((pair) =>
		COMMAND.test(pair.split('=')[0]) ? pair : pair.split('=')[0],
	);
	const asked = query ? `?${[...new Set(names)].sort().join('&')}` : '';
	if (!hint) return (parts.join('/') || '*') + asked;
	// The pages of a thread and those of a list of threads differ in their first folder or script.
	const place = /^\d*$/.test(segments[0] ?? '')
		? ''
		: segments.length > 1 || query
			? segments[0]
			: '';
	// `/category/tea` is a list, and `/category/tea/sencha` or `/archives/12` may be none.
	const at = segments.findIndex((segment) => segment.toLowerCase() === hint.word);
	const isFolder = at >= 0 && hint.kind !== 'paging' && hint.kind !== 'source';
	const below = isFolder ? parts.slice(at + 1, at + 4) : hint.isBelow ? ['*'] : [];
	return `${place} ${[hint.word, ...below].join('/')}${asked}`;
}

/** Whether an address, or the link to it, suggests a page without content of its own. */
export function looksLikePlumbing(key: string, rel = ''): boolean {
	if (/\b(?:tag|category|author|search|archives)\b/.test(rel) || archiveHint(key)) return true;
	return /\/(?:Special|Spezial|Sp%C3%A9cial|Especial|Speciale|Talk|User|\w+_talk)(?::|%3A)|[?&]\w+=Special(?::|%3A)/.test(
		key,
	);
}
