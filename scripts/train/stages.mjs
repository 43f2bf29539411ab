import { describeContext } from '../../dist/src/fit/model/context-features.js';
import { describeBlocks, ROW_LENGTH } from '../../dist/src/fit/model/features.js';
import { firstScores, SETTLED_BELOW, unpackWeights } from '../../dist/src/fit/model/model.js';
import { sumByClass } from '../../dist/src/fit/sequence.js';
import { treeScorer } from '../../dist/src/fit/model/trees.js';
import { boost } from './boost.mjs';
import { trainLexicon } from './lexicon.mjs';
import { partOf } from './pages.mjs';

const FIRST = {
	leastWeight: 0.025,
	num_iterations: 60,
	learning_rate: 0.18,
	num_leaves: 24,
	min_data_in_leaf: 300,
	feature_fraction: 0.14,
	lambda_l2: 30,
};
const SECOND = {
	leastWeight: 0.008,
	num_iterations: 240,
	learning_rate: 0.055,
	num_leaves: 32,
	min_data_in_leaf: 120,
	feature_fraction: 0.18,
	lambda_l2: 100,
};
const PARTS = [0, 1, 2];

/**
 * The true texts often stop early, or skip long listings and late replies. A long block that is
 * built like the page's content but missing from its truth is weak evidence of boilerplate.
 */
function discountAbridged({ page, layout, labels, weights }, { peer, twin }) {
	if (page.set !== 'wcxb') return weights;
	const { size } = layout.texts;
	const content = sumByClass(peer, (block) => labels[block] * size[block]);
	return weights.map((weight, block) => {
		const skipped = labels[block] < 0.3 && size[block] > 100 && twin[block] === block;
		return skipped && content[peer[block]] > 500 ? weight * 0.3 : weight;
	});
}

/**
 * Trains the lexicon and both stages of trees. Each step learns from what the one before makes of
 * domains that it has not seen, because that is all it will get in use.
 */
export function trainModel(examples) {
	const parts = examples.map(({ page }) => partOf(page, PARTS.length, 'stages'));
	const lexicons = PARTS.map((part) => {
		const { names, words } = trainLexicon(examples.filter((_, at) => parts[at] !== part));
		return { names: unpackWeights(names), words: unpackWeights(words) };
	});
	const noWords = unpackWeights([]);
	const sources = examples.map((example, at) => {
		const lexicon = lexicons[parts[at]];
		// Some pages stand in for those in languages whose words the lexicon lacks.
		const foreign = partOf(example.page, 6, 'foreign') === 0;
		const features = describeBlocks(
			example.layout,
			foreign ? { ...lexicon, words: noWords } : lexicon,
		);
		const weights = discountAbridged(example, features);
		return { ...example, weights, part: parts[at], features, write: features.write };
	});

	const [first, ...heldOut] = boost(sources, FIRST, [null, ...PARTS]);
	const scorers = heldOut.map(treeScorer);
	const inContext = sources.map((source) => {
		const scores = firstScores(source.layout, source.write, scorers[source.part]);
		const weights = source.weights.map((weight, block) =>
			scores[block] < SETTLED_BELOW ? 0 : weight,
		);
		return { ...source, weights, write: describeContext(source.layout, source.features, scores) };
	});
	const [second] = boost(inContext, SECOND, [null]);
	const columns = inContext
		.find(({ layout }) => layout.count > 0)
		.write(0, new Float32Array(ROW_LENGTH));
	return { columns, ...trainLexicon(examples), first, second };
}
