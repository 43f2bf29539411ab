/**
 * V8's defaults suit a program that runs for hours. With them, a worker spends as long on optimising
 * as on converting during its first hundred pages.
 */
const FOR_SHORT_RUNS = [
	// Room for the tree of most pages from the start spares a dozen collections while the heap would grow.
	'--min-semi-space-size=8',
	'--initial-old-space-size=48',
	// Beyond that, garbage may be a third of what a large page holds, and not three times as much.
	'--heap-growing-percent=35',
	'--single-threaded-gc',
	// Each regex is compiled once, and nothing is compiled again after a rest.
	'--no-regexp-tier-up',
	'--no-flush-bytecode',
];

/** By Node's major version. An unknown flag would stop Node, so a version gets only what was measured on it. */
const TUNING: Partial<Record<number, string[]>> = {
	20: [...FOR_SHORT_RUNS, '--max-inlined-bytecode-size-cumulative=100'],
	24: [
		...FOR_SHORT_RUNS,
		// The quick compiler does the work, and the costly one gets only code that stays hot.
		'--invocation-count-for-turbofan=100000',
		'--invocation-count-for-maglev=300',
		'--invocation-count-for-feedback-allocation=2',
		'--no-baseline-batch-compilation',
		'--no-maglev-inlining',
		'--no-maglev-loop-peeling',
	],
};

export const WORKER_FLAGS = [
	'--max-semi-space-size=8',
	...(TUNING[parseInt(process.versions.node)] ?? []),
];
