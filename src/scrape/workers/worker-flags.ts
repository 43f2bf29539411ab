/**
 * V8's defaults suit a program that runs for hours. With them, a worker spends as long on optimising
 * as on converting during its first hundred pages.
 */
const FOR_SHORT_RUNS = [
	// Room from the start spares a dozen collections while the heap would grow.
	'--initial-old-space-size=48',
	// All that a page needs dies with it, however long it seems to live.
	'--no-allocation-site-pretenuring',
	'--v8-pool-size=1',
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
		'--no-osr-from-maglev',
		'--no-baseline-batch-compilation',
		'--no-maglev-inlining',
		'--no-maglev-loop-peeling',
	],
};

/**
 * `youngMb` is room for all that most pages allocate, so that they see no collection. `garbage` is
 * what a heap may hold, in percent of what is alive, where V8 allows up to 300. A large page or a
 * small server has no room for the higher figures, and elsewhere the lower would cost a fifth more CPU time.
 */
const HEAP = { roomy: { youngMb: 16, garbage: 100 }, tight: { youngMb: 8, garbage: 35 } };

export function workerFlags(isTight: boolean): string[] {
	const { youngMb, garbage } = isTight ? HEAP.tight : HEAP.roomy;
	const tuning = TUNING[parseInt(process.versions.node)];
	const sizes = [`--min-semi-space-size=${youngMb}`, `--heap-growing-percent=${garbage}`];
	return [
		'--expose-gc',
		`--max-semi-space-size=${youngMb}`,
		...(tuning ? [...tuning, ...sizes] : []),
	];
}
