import type { Dates } from '../selection/recency';

/** Why an address is queued. `resume` strings hold these names. */
export const ENTRY_KINDS = [
	'start',
	'page',
	/** A page of an earlier run, to check again. */
	'known',
	/** A page that a sitemap names, to list without a request. */
	'listed',
	/** A page that is listed already, to read for its links. */
	'explore',
	/** An address that a page names as its canonical one, and that no link has named. */
	'canonical',
	/** A link that is only tested. */
	'probe',
	/** robots.txt, for the sitemaps that it names. */
	'robots',
	'sitemap',
	/** A place where a sitemap or a feed may be. */
	'guess',
] as const;

export interface Entry {
	url: string;
	kind: (typeof ENTRY_KINDS)[number];
	depth: number;
	parent: string | null;
	/** Higher ranks go first, and equal ones in the order of their coming. */
	rank: number;
	/** Set when its address or its link suggests a page without content of its own. */
	isDoubtful?: boolean;
	/** From a feed or a sitemap. */
	dates?: Dates;
}

/** Keyword scores lie between `known` and `earlySitemap`. */
export const RANK = {
	next: 2_000_000,
	known: 1_000_000,
	earlySitemap: 0.5,
	/** Named by the site's navigation or its feed, or by both a link and its sitemap. */
	named: 0.3,
	/** Named by its sitemap alone. */
	listed: 0.2,
	plain: 0,
	sitemap: -1,
	doubtful: -1.5,
	explore: -2,
	suspect: -3,
} as const;

export function isSitemap({ kind }: Entry): boolean {
	return kind === 'robots' || kind === 'sitemap' || kind === 'guess';
}

interface Line {
	rank: number;
	/** Also holds entries that have since left or been given another rank. */
	entries: Entry[];
	head: number;
}

/** The addresses that a crawl has met, and the order in which it takes those that wait. */
export class Frontier {
	/** Addresses that only led to another. */
	readonly aliases = new Set<string>();
	readonly done = new Set<string>();
	private readonly waiting = new Map<string, Entry>();
	private readonly lines: Line[] = [];

	get size(): number {
		return this.waiting.size;
	}

	has(id: string): boolean {
		return this.done.has(id) || this.waiting.has(id);
	}

	/** Whether the address is queued or done, and is not known to be a redirect. */
	isQueuedOrDone(url: string): boolean {
		return this.has(url) && !this.aliases.has(url);
	}

	waitingFor(key: string): Entry | undefined {
		return this.waiting.get(key);
	}

	/** Does nothing for an address that was met before. */
	add(entry: Entry): boolean {
		const id = idOf(entry);
		if (this.has(id)) return false;
		this.waiting.set(id, entry);
		this.lineOf(entry.rank).entries.push(entry);
		return true;
	}

	rerank(entry: Entry, rank: number): void {
		if (rank === entry.rank) return;
		entry.rank = rank;
		this.lineOf(rank).entries.push(entry);
	}

	finish(entry: Entry): void {
		this.drop(entry);
		this.done.add(idOf(entry));
	}

	/** Takes an entry out of line as if it had never been met. */
	drop(entry: Entry): void {
		this.waiting.delete(idOf(entry));
	}

	/** Undoes `finish`. */
	putBack(entry: Entry): void {
		this.done.delete(idOf(entry));
		this.aliases.delete(entry.url);
		this.add({ ...entry });
	}

	/** The waiting entries, next first. */
	*[Symbol.iterator](): Generator<Entry, undefined> {
		for (const line of this.lines) {
			if (line.head * 2 > line.entries.length) {
				line.entries = line.entries.slice(line.head);
				line.head = 0;
			}
			for (let at = line.head; at < line.entries.length; at++) {
				const entry = line.entries[at];
				if (entry.rank === line.rank && this.waiting.get(idOf(entry)) === entry) yield entry;
				else if (at === line.head) line.head++;
			}
		}
	}

	private lineOf(rank: number): Line {
		let line = this.lines.find((other) => other.rank === rank);
		if (!line) {
			this.lines.push((line = { rank, entries: [], head: 0 }));
			this.lines.sort((a, b) => b.rank - a.rank);
		}
		return line;
	}
}

/** One address can be a page, and also be tested, explored or read as a sitemap. */
function idOf(entry: Entry): string {
	const { kind, url } = entry;
	if (isSitemap(entry)) return `sitemap ${url}`;
	return kind === 'probe' || kind === 'explore' ? `${kind} ${url}` : url;
}
