import fc from 'fast-check';
import { DEPTH, treeScorer } from '../../../src/fit/model/trees';

const COLUMNS = 4;
const limit = fc.integer({ min: -4000, max: 4000 }).map((eighths) => eighths / 8);
const treeOf = (depth) => {
	const leaf = fc.integer({ min: -8, max: 8 }).map((eighths) => [-1, eighths / 8]);
	if (depth === 0) return leaf;
	const below = treeOf(depth - 1);
	const split = fc.tuple(fc.nat(COLUMNS - 1), fc.oneof(limit, fc.constant(0)), below, below);
	return fc.oneof(leaf, { weight: 3, arbitrary: split });
};

const walk = ([column, value, left, right], row) =>
	column < 0 ? value : walk(row[column] > value ? right : left, row);

test('a row gets the score of walking each tree by its comparisons, also with odd numbers', () => {
	const odd = fc.constantFrom(0, -0, NaN, Infinity, -Infinity, 1e30, -1e30, 1e-30, -1e-30);
	const row = fc.array(fc.oneof(limit, odd), { minLength: COLUMNS, maxLength: COLUMNS });
	fc.assert(
		fc.property(fc.array(treeOf(DEPTH), { maxLength: 9 }), row, (trees, values) => {
			const sum = trees.reduce((total, tree) => total + walk(tree, values), 0);
			const score = treeScorer(trees.map((tree) => tree.flat(Infinity)));
			expect(score(Float32Array.from(values))).toBe(1 / (1 + Math.exp(-sum)));
		}),
		{ seed: 1, numRuns: 200 },
	);
});
