/**
 * Boosted trees as stored: for each tree its nodes, root first and the left branch before the right.
 * A split is a feature's place and a limit, at or under which a row goes left. A leaf is -1 and its value.
 */
export type StoredTrees = number[][];

/** Gives the probability for a row of features. */
export type Scorer = (row: Float32Array) => number;

export function treeScorer(trees: StoredTrees): Scorer {
	const count = trees.reduce((sum, tree) => sum + tree.length / 2, 0);
	const feature = new Int16Array(count);
	const value = new Float32Array(count);
	const right = new Int32Array(count);
	const roots = new Int32Array(trees.length);
	let node = 0;
	trees.forEach((tree, index) => {
		roots[index] = node;
		const open: number[] = [];
		for (let at = 0; at < tree.length; at += 2, node++) {
			feature[node] = tree[at];
			value[node] = tree[at + 1];
			if (tree[at] >= 0) open.push(node);
			else if (open.length > 0) right[open.pop() as number] = node + 1;
		}
	});
	return (row) => {
		let sum = 0;
		for (let tree = 0; tree < roots.length; tree++) {
			let at = roots[tree];
			for (let column = feature[at]; column >= 0; column = feature[at]) {
				at = row[column] <= value[at] ? at + 1 : right[at];
			}
			sum += value[at];
		}
		return 1 / (1 + Math.exp(-sum));
	};
}
