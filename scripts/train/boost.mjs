import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROW_LENGTH } from '../../dist/src/fit/model/features.js';
import { DEPTH } from '../../dist/src/fit/model/trees.js';
import { CACHE, once, ROOT, run } from '../shell.mjs';

const LIGHTGBM = 'lightgbm=4.7.0=cpu*';
const COMMON = {
	objective: 'cross_entropy',
	max_bin: 63,
	max_depth: DEPTH,
	num_threads: 1,
	force_col_wise: true,
	deterministic: true,
	bin_construct_sample_cnt: 20_000,
	seed: 1,
	verbose: -1,
};

function python() {
	const folder = join(CACHE, 'lightgbm');
	const create = ['create', '-y', '-q', '-p', join(folder, 'env'), '--override-channels'];
	once(folder, [LIGHTGBM], () => run('micromamba', [...create, '-c', 'conda-forge', LIGHTGBM]));
	return join(folder, 'env/bin/python');
}

/**
 * The table that boost.py reads. A block under the least weight is drawn with a chance in
 * proportion to its weight, since most blocks are menu entries that hardly count.
 */
function sampleRows(sources, leastWeight) {
	const drawn = [];
	let owed = 0;
	for (const source of sources) {
		source.weights.forEach((weight, block) => {
			if ((owed += Math.min(1, weight / leastWeight)) < 1) return;
			owed--;
			drawn.push([source, block]);
		});
	}
	const row = new Float32Array(ROW_LENGTH);
	const width = 3 + drawn[0][0].write(drawn[0][1], row);
	const table = new Float32Array(drawn.length * width);
	drawn.forEach(([{ write, labels, weights, part }, block], at) => {
		table.set([labels[block], Math.max(1, weights[block] / leastWeight), part], at * width);
		table.set(row.subarray(0, write(block, row)), at * width + 3);
	});
	return { table, width };
}

/** Trains one model for each entry of `leftOut`: on all sources for null, else on those of the other parts. */
export function boost(sources, { leastWeight, ...settings }, leftOut) {
	const { table, width } = sampleRows(sources, leastWeight);
	const folder = mkdtempSync(join(tmpdir(), 'fit-training-'));
	try {
		const [rows, job] = ['rows', 'job.json'].map((name) => join(folder, name));
		writeFileSync(rows, table);
		writeFileSync(
			job,
			JSON.stringify({ rows, width, leftOut, settings: { ...COMMON, ...settings } }),
		);
		const script = join(ROOT, 'scripts/train/boost.py');
		return JSON.parse(run(python(), [script, job], { quiet: true }));
	} finally {
		rmSync(folder, { recursive: true });
	}
}
