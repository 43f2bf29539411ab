import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROW_LENGTH } from '../../dist/src/fit/features.js';
import { CACHE_DIR, ROOT } from './cache.mjs';

const VERSION = '4.7.0';
const COMMON = {
	objective: 'cross_entropy',
	max_bin: 63,
	num_threads: 1,
	force_col_wise: true,
	deterministic: true,
	bin_construct_sample_cnt: 20_000,
	seed: 1,
	verbose: -1,
};

function python() {
	const prefix = join(CACHE_DIR, `lightgbm-${VERSION}`);
	const path = join(prefix, 'bin', 'python');
	if (existsSync(path)) return path;
	const create = ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
	try {
		execFileSync('micromamba', [...create, `lightgbm=${VERSION}=cpu*`], {
			stdio: ['ignore', 2, 2],
		});
	} catch (cause) {
		throw new Error('Training needs micromamba on the PATH, to install LightGBM.', { cause });
	}
	return path;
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
		return JSON.parse(execFileSync(python(), [script, job], { maxBuffer: 2 ** 28 }));
	} finally {
		rmSync(folder, { recursive: true });
	}
}
