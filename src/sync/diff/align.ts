import { diffArrays } from 'diff';
import type { TextBlock } from './blocks';

/** Blocks that went, and those that stand in their place. */
export interface Hunk {
	removed: TextBlock[];
	added: TextBlock[];
}

/** The diff's time grows with the square of this. */
const MAX_EDITS = 1000;
const HAS_WORD = /\p{L}{4}|[\p{sc=Han}\p{sc=Hangul}]{2}/u;

/**
 * Blocks with words are matched first, and the rest only between those. Otherwise a price could be
 * matched with the same price of another product, and the products' names be called the change.
 */
export function findHunks(before: TextBlock[], after: TextBlock[]): Hunk[] {
	const hasWord = ({ key }: TextBlock): boolean => HAS_WORD.test(key);
	return hunksBetween({ removed: before, added: after }, hasWord).flatMap((gap) =>
		hunksBetween(gap, () => true),
	);
}

function hunksBetween({ removed, added }: Hunk, mayMatch: (block: TextBlock) => boolean): Hunk[] {
	const hunks: Hunk[] = [];
	let [from, to] = [0, 0];
	const matches = matchedPlaces(
		placesIn(removed, added, mayMatch),
		placesIn(added, removed, mayMatch),
	);
	for (const [old, now] of [...matches, [removed.length, added.length]]) {
		if (old > from || now > to)
			hunks.push({ removed: removed.slice(from, old), added: added.slice(to, now) });
		[from, to] = [old + 1, now + 1];
	}
	return hunks;
}

interface Placed {
	key: string;
	place: number;
}

/** A block that the other side lacks cannot match, and leaving it out keeps a rewrite cheap. */
function placesIn(
	blocks: TextBlock[],
	others: TextBlock[],
	mayMatch: (block: TextBlock) => boolean,
): Placed[] {
	const keys = new Set(others.map(({ key }) => key));
	return blocks.flatMap((block, place) =>
		keys.has(block.key) && mayMatch(block) ? { key: block.key, place } : [],
	);
}

/** None for texts that were shuffled beyond `MAX_EDITS`. */
function matchedPlaces(before: Placed[], after: Placed[]): number[][] {
	const comparator = (a: Placed, b: Placed): boolean => a.key === b.key;
	const runs = diffArrays(before, after, { comparator, maxEditLength: MAX_EDITS }) ?? [];
	const matches: number[][] = [];
	let [old, now] = [0, 0];
	for (const { added, removed, count } of runs) {
		if (added) now += count;
		else if (removed) old += count;
		else for (let n = 0; n < count; n++) matches.push([before[old++].place, after[now++].place]);
	}
	return matches;
}
