import { floats, integers } from '../arrays';
import type { Groups } from '../groups';
import type { Texts } from '../texts';

/** Learned weights by word hash, in steps of `WEIGHT_STEP`. A positive one speaks for content. */
export interface Lexicon {
	/** For the words of tags, classes and ids. */
	names: ArrayLike<number>;
	/** For the words of the text. An unknown word, as in another language, weighs nothing. */
	words: ArrayLike<number>;
}

export const WEIGHT_STEP = 1 / 32;

/** What a word's weight is multiplied by, so that many words do not outvote a few. */
export function wordShare(words: number): number {
	return WEIGHT_STEP / Math.sqrt(words + 1);
}

export function nameCounts({ count, nameOwners }: Groups): Int32Array {
	const counts = integers(count);
	for (let at = 0; at < nameOwners.length; at++) counts[nameOwners[at]]++;
	return counts;
}

/** For each group, what its own names say. The page's root says nothing of any one block. */
export function nameScores(groups: Groups, weights: Lexicon['names']): Float32Array {
	const { nameWords, nameOwners } = groups;
	const scores = floats(groups.count);
	const counts = nameCounts(groups);
	for (let at = 0; at < nameWords.length; at++) scores[nameOwners[at]] += weights[nameWords[at]];
	for (let group = 1; group < scores.length; group++) scores[group] *= wordShare(counts[group]);
	scores[0] = 0;
	return scores;
}

/** For each block, what its words say. */
export function wordScores({ words, wordStart }: Texts, weights: Lexicon['words']): Float32Array {
	const scores = floats(wordStart.length - 1);
	for (let block = 0; block < scores.length; block++) {
		let sum = 0;
		for (let at = wordStart[block]; at < wordStart[block + 1]; at++) sum += weights[words[at]];
		scores[block] = sum * wordShare(wordStart[block + 1] - wordStart[block]);
	}
	return scores;
}
