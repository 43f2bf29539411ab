import type { Block } from '../page/page';
import { Terms } from './terms';
import { splitWords } from './words';

/** BM25's usual constants: how fast repeats of a word saturate, and how much length counts. */
const K1 = 1.2;
const B = 0.75;
/**
 * On a short page, or for a word that is all over it, even the best passage scores below the
 * default threshold of 1. Scores are then scaled so that the best one has this.
 */
const LEAST_BEST_SCORE = 2;

/** How much it says of a text that it has a term, when `holders` of `total` texts do. */
export function rarity(holders: number, total: number): number {
	return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}

/** What a term's repeats are worth, in a text of a length relative to the mean. */
export function frequency(count: number, relativeLength: number): number {
	// A code block or a table is long by nature, and no worse an answer for that.
	return (count * (K1 + 1)) / (count + K1 * (1 - B + B * Math.min(relativeLength, 2)));
}

function bm25(texts: string[][], terms: Terms): number[] {
	const blocksWith = new Map<number, number>();
	const passages = texts.map((words) => {
		const counts = new Map<number, number>();
		for (const { term, isWhole } of words.flatMap((word) => terms.hitsIn(word))) {
			if (isWhole) counts.set(term, (counts.get(term) ?? 0) + 1);
		}
		for (const term of counts.keys()) blocksWith.set(term, (blocksWith.get(term) ?? 0) + 1);
		return { length: words.length, counts };
	});
	const meanLength = passages.reduce((sum, { length }) => sum + length, 0) / passages.length;
	const scores = passages.map(({ length, counts }) => {
		let score = 0;
		for (const [term, count] of counts) {
			score +=
				rarity(blocksWith.get(term)!, passages.length) * frequency(count, length / meanLength);
		}
		return score;
	});
	const best = scores.reduce((most, score) => Math.max(most, score), 0);
	return best > 0 && best < LEAST_BEST_SCORE
		? scores.map((score) => (score / best) * LEAST_BEST_SCORE)
		: scores;
}

/**
 * The blocks that match a query, in page order. A match brings the heading above it, a matching
 * heading brings its text, and a sentence that introduces code, a table or a list brings that.
 */
export function matchQuery(
	blocks: readonly Block[],
	query: { text: string; threshold: number; language: string | null },
): Block[] {
	const texts = blocks.map((block) => splitWords(block.text));
	const scores = bm25(texts, new Terms(query.text, texts.flat(), query.language));
	const matches = scores.map((score) => score > 0 && score >= query.threshold);
	// A page's title is about all of it, so it brings its text only when nothing else matches.
	const titleLeads = !blocks.some((block, at) => matches[at] && block.level !== 1);
	const kept = [...matches];
	let heading = -1;
	let matchedLevel = Infinity;
	let introduced = false;
	blocks.forEach((block, at) => {
		if (block.kind === 'heading') {
			heading = at;
			if (block.level <= matchedLevel) {
				matchedLevel = matches[at] && (block.level > 1 || titleLeads) ? block.level : Infinity;
			}
		}
		introduced &&=
			block.kind !== 'heading' && (block.kind !== 'paragraph' || block.nesting.length > 0);
		kept[at] ||= introduced || matchedLevel < Infinity;
		introduced ||= matches[at] && /[:：]$/.test(block.text);
		if (kept[at] && heading >= 0) kept[heading] = true;
	});
	return blocks.filter((_, at) => kept[at]);
}
