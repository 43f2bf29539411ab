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
 * Pads every tree to full depth, with the children of node n at 2n and 2n + 1. A walk then has no
 * branch for the processor to guess, and four walks side by side hide each other's waits for memory.
 */
export function treeScorer(trees: StoredTrees): Scorer {
	const end = Math.ceil(trees.length / 4) * 4 * LEAVES;
	const columns = new Uint16Array(end);
	const limits = new Float32Array(end);
	const leaves = new Float32Array(end + LEAVES);
	trees.forEach((tree, index) => {
		const base = index * LEAVES;
		let at = 0;
		const unfold = (node: number, below: number): void => {
			const [column, value] = [tree[at++], tree[at++]];
			if (column < 0) {
				leaves.fill(value, base + node * below, base + (node + 1) * below);
				return;
			}
			columns[base + node] = column;
			limits[base + node] = value;
			unfold(2 * node, below / 2);
			unfold(2 * node + 1, below / 2);
		};
		unfold(1, LEAVES);
	});
	return (row) => {
		let sum = 0;
		for (let one = 0; one < end; one += 4 * LEAVES) {
			const two = one + LEAVES;
			const three = two + LEAVES;
			const four = three + LEAVES;
			let a = 1;
			let b = 1;
			let c = 1;
			let d = 1;
			for (let step = 0; step < DEPTH; step++) {
				a = (a << 1) | +(row[columns[one + a]] > limits[one + a]);
				b = (b << 1) | +(row[columns[two + b]] > limits[two + b]);
				c = (c << 1) | +(row[columns[three + c]] > limits[three + c]);
				d = (d << 1) | +(row[columns[four + d]] > limits[four + d]);
			}
			sum += leaves[one + a] + leaves[two + b] + leaves[three + c] + leaves[four + d];
		}
		return 1 / (1 + Math.exp(-sum));
	};
}
