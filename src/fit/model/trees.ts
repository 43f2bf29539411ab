import { ROW_LENGTH } from './features';

/**
 * Boosted trees as stored: for each tree its nodes, root first and the left branch before the right.
 * A split is a feature's place and a limit, at or under which a row goes left. A leaf is -1 and its value.
 */
export type StoredTrees = number[][];

/** Gives the probability for a row of features. */
export type Scorer = (row: Float32Array) => number;

/** No tree is deeper. Training keeps to it. */
export const DEPTH = 6;
const LEAVES = 2 ** DEPTH;

/**
 * Turns the bits of each 32-bit float into a 31-bit integer, so that they sort alike to within the last bit.
 * What is no number sorts first.
 */
function rank(bits: Int32Array, ranks: Int32Array): void {
	for (let at = 0; at < ranks.length; at++) {
		const isNumber = (bits[at] & 0x7fffffff) <= 0x7f800000;
		ranks[at] = isNumber ? (bits[at] ^ ((bits[at] >> 31) & 0x7fffffff)) >> 1 : -0x40000000;
	}
}

interface PaddedTrees {
	columns: Uint16Array;
	/** As ranks. */
	limits: Int32Array;
	leaves: Float32Array;
	/** One more than the last column that a tree reads. */
	width: number;
}

/** Every tree padded to full depth, with the children of node n at 2n and 2n + 1. */
function padTrees(trees: StoredTrees): PaddedTrees {
	const end = Math.ceil(trees.length / 4) * 4 * LEAVES;
	const columns = new Uint16Array(end);
	const values = new Float32Array(end);
	const leaves = new Float32Array(end + LEAVES);
	let tree: number[];
	let width = 1;
	let base = 0;
	let at = 0;
	const unfold = (node: number, below: number): void => {
		const column = tree[at++];
		const value = tree[at++];
		if (column < 0) {
			for (let leaf = node * below; leaf < (node + 1) * below; leaf++) leaves[base + leaf] = value;
			return;
		}
		columns[base + node] = column;
		values[base + node] = value;
		if (column >= width) width = column + 1;
		unfold(2 * node, below / 2);
		unfold(2 * node + 1, below / 2);
	};
	for (tree of trees) {
		at = 0;
		unfold(1, LEAVES);
		base += LEAVES;
	}
	const limits = new Int32Array(end);
	rank(new Int32Array(values.buffer), limits);
	return { columns, limits, leaves, width };
}

/**
 * A step takes the sign of a difference of ranks, so a walk has no branch for the processor to guess.
 * A comparison would be six times slower until V8's last compiler has had its turn. Four walks side by
 * side hide each other's waits for memory.
 */
function sumOfLeaves(ranks: Int32Array, { columns, limits, leaves }: PaddedTrees): number {
	let sum = 0;
	for (let one = 0; one < columns.length; one += 4 * LEAVES) {
		const two = one + LEAVES;
		const three = two + LEAVES;
		const four = three + LEAVES;
		let a = 1;
		let b = 1;
		let c = 1;
		let d = 1;
		for (let step = 0; step < DEPTH; step++) {
			a = (a << 1) | ((limits[one + a] - ranks[columns[one + a]]) >>> 31);
			b = (b << 1) | ((limits[two + b] - ranks[columns[two + b]]) >>> 31);
			c = (c << 1) | ((limits[three + c] - ranks[columns[three + c]]) >>> 31);
			d = (d << 1) | ((limits[four + d] - ranks[columns[four + d]]) >>> 31);
		}
		sum += leaves[one + a] + leaves[two + b] + leaves[three + c] + leaves[four + d];
	}
	return sum;
}

export function treeScorer(trees: StoredTrees): Scorer {
	const padded = padTrees(trees);
	const ranks = new Int32Array(padded.width);
	const bits = new Int32Array(ROW_LENGTH);
	const values = new Float32Array(bits.buffer);
	return (row) => {
		values.set(row);
		rank(bits, ranks);
		return 1 / (1 + Math.exp(-sumOfLeaves(ranks, padded)));
	};
}
