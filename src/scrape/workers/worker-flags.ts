/**
 * V8's defaults suit a program that runs for hours. With them, a worker spends as long on optimising
 * as on converting during its first hundred pages.
 */
const FOR_SHORT_RUNS = [
	// Room for the tree of most pages from the start spares a dozen collections while the heap would grow.
	'--min-semi-space-size=16',
	'--initial-old-space-size=48',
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
		'--invocation-count-for-turbofan=1000000',
		'--invocation-count-for-maglev=300',
		'--invocation-count-for-feedback-allocation=2',
		'--no-osr-from-maglev',
		'--no-baseline-batch-compilation',
		'--no-maglev-inlining',
		'--no-maglev-loop-peeling',
	],
};

/**
 * How much garbage a heap may hold, in percent of what is alive. V8 allows up to 300. A large page
 * or a small server has no room for that. Elsewhere the lower figure would cost a sixth more CPU time.
 */
const GARBAGE = { roomy: 100, tight: 35 };

export function workerFlags(isTight: boolean): string[] {
	const tuning = TUNING[parseInt(process.versions.node)];
	const growth = `--heap-growing-percent=${isTight ? GARBAGE.tight : GARBAGE.roomy}`;
	return ['--expose-gc', '--max-semi-space-size=16', ...(tuning ? [...tuning, growth] : [])];
}
