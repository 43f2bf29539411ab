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
	num_iterations: 340,
	learning_rate: 0.068,
	num_leaves: 40,
	min_data_in_leaf: 60,
	feature_fraction: 0.12,
	extra_trees: true,
	lambda_l2: 100,
};

/** Most pages are articles, and the other kinds are harder. A variant counts for less than a real page. */
function pageWeight({ set, page_type, variant }) {
	if (variant || set === 'recipes') return 0.5;
	return set === 'wcxb' && page_type !== 'article' ? 1.5 : 1;
}

const PARTS = [0, 1, 2];

/**
 * The true texts often stop early, or skip long listings and late replies. A long block that is
 * built like the page's content but missing from its truth is weak evidence of boilerplate.
 */
function discountAbridged({ page, layout, labels, weights }, { peer, twin }) {
	if (page.set !== 'wcxb' && page.set !== 'forums') return weights;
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
	const stagePart = (page) => partOf(page, PARTS.length, 'stages');
	const real = examples.filter(({ page }) => !page.variant);
	const lexicons = PARTS.map((part) => {
		const { names, words } = trainLexicon(real.filter(({ page }) => stagePart(page) !== part));
		return { names: unpackWeights(names), words: unpackWeights(words) };
	});
	const noWords = unpackWeights([]);
	const sources = examples.map((example) => {
		const part = stagePart(example.page);
		const lexicon = lexicons[part];
		// Some pages stand in for those in languages whose words the lexicon lacks.
		const foreign = partOf(example.page, example.page.variant ? 2 : 8, 'foreign') === 0;
		const features = describeBlocks(
			example.layout,
			foreign ? { ...lexicon, words: noWords } : lexicon,
		);
		const share = pageWeight(example.page);
		const weights = discountAbridged(example, features).map((weight) => weight * share);
		return { ...example, weights, part, features, write: features.write };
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
	return { columns, ...trainLexicon(real), first, second };
}
