import type { Block } from '../page/page';

/** What a cut costs, from the best place for one to the worst. Levels and depths are added to some. */
export const COST = {
	page: 0,
	heading: 10,
	term: 20,
	block: 40,
	beforeListing: 60,
	insideBlock: 70,
	/** After a heading, a signature, a question or a lead-in, which says little alone. */
	afterLead: 100,
} as const;

/** What each piece of a listing repeats: a fence, or a table's header. */
export interface Frame {
	head: string;
	foot: string;
}

/** A block, or a piece of one, with its Markdown. */
export interface Unit {
	block: Block;
	text: string;
	tokens: number;
	/** The headings and the defined terms that it stands under. A heading stands under itself. */
	path: readonly Block[];
	/** The innermost headings and terms at or above it, which a link may lead to. */
	targets: readonly Block[];
	/** Of a cut before it. */
	cost: number;
	/** Decides between cuts of one cost: the lowest wins. */
	rank: number;
	/** Stands for its length where an edited word must change nothing. */
	weight: number;
	/** Set for a piece: how many of the ways to divide a text have been used on it. */
	piece?: { dividers: number; frame: Frame | null };
}

const MARKS = /[.,;:!?](?=\s|$)|[。、，！？\n]/g;

/** A text's punctuation and line ends, which stay when a word is added, changed or removed. */
export function marksOf(text: string): string {
	return text.match(MARKS)?.join('') ?? '';
}

/** Gives each name a number that looks random, and another each time that it comes again. */
export function ranker(): (name: string) => number {
	const repeats = new Map<string, number>();
	return (name) => {
		const count = (repeats.get(name) ?? 0) + 1;
		repeats.set(name, count);
		// FNV-1a, with a last round that spreads the count over all bits.
		let hash = 0x811c9dc5;
		for (let at = 0; at < name.length; at++)
			hash = Math.imul(hash ^ name.charCodeAt(at), 0x1000193);
		hash = Math.imul(hash ^ count, 0x85ebca6b);
		return Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35) >>> 0;
	};
}
