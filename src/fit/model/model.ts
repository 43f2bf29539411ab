import { describeContext } from './context-features';
import { ROW_LENGTH, type Features, type RowWriter } from './features';
import { floats } from '../arrays';
import { HASH_BITS } from '../hash';
import type { Layout } from '../layout';
import type { Lexicon } from './lexicon';
import { treeScorer, type Scorer, type StoredTrees } from './trees';

/** As `npm run train` writes it. A lexicon is pairs of a hash, as the step from the last one, and a weight. */
export interface StoredModel {
	/** The length of a row of features, which tells weights made for other features. */
	columns: number;
	names: number[];
	words: number[];
	first: StoredTrees;
	second: StoredTrees;
}

export interface Model {
	lexicon: Lexicon;
	first: Scorer;
	second: Scorer;
}

/** A block that the first stage scores under this, about half of all, is not looked at again. */
export const SETTLED_BELOW = 0.03;

/** About what the trees give an entry of a marked menu, which is not worth their time. */
const MENU_SCORE = 0.005;

export function unpackWeights(pairs: number[]): Int8Array {
	const weights = new Int8Array(2 ** HASH_BITS);
	for (let at = 0, hash = 0; at < pairs.length; at += 2)
		weights[(hash += pairs[at])] = pairs[at + 1];
	return weights;
}

export function loadModel(stored: StoredModel): Model {
	return {
		lexicon: { names: unpackWeights(stored.names), words: unpackWeights(stored.words) },
		first: treeScorer(stored.first),
		second: treeScorer(stored.second),
	};
}

const row = new Float32Array(ROW_LENGTH);

export function firstScores(
	layout: Layout,
	write: RowWriter,
	scorer: Scorer,
	isMenu?: (block: number) => boolean,
): Float32Array {
	return floats(layout.count, (block) => {
		if (layout.texts.size[block] === 0) return 0;
		if (isMenu?.(block)) return MENU_SCORE;
		write(block, row);
		return scorer(row);
	});
}

/** For each block with text, the probability that it is main content. */
export function scoreBlocks(
	layout: Layout,
	features: Features,
	model: Model,
	isMenu: (block: number) => boolean,
): Float32Array {
	const scores = firstScores(layout, features.write, model.first, isMenu);
	const write = describeContext(layout, features, scores);
	return floats(layout.count, (block) => {
		if (scores[block] < SETTLED_BELOW) return scores[block];
		write(block, row);
		return model.second(row);
	});
}
