import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { PageError } from '../errors';
import { withDeadline } from '../net/abort';
import { BoundedQueue } from '../net/bounded-queue';

/** Beyond this the one thread that fetches cannot keep the workers fed. */
const MAX_THREADS = 8;
const IDLE_MS = 30_000;
const HEAP_MB = 2048;

export const THREADS = Math.min(availableParallelism(), MAX_THREADS);

/** A function that a worker runs: a module under dist/src, and the name it exports. */
export interface WorkerFunction {
	module: string;
	name: string;
}

/** Tasks wait here and not in the pool, so that waiting does not count toward their deadline. */
const threads = pLimit(THREADS);
let pool: Piscina | undefined;

/** The work of one execution in the pool that all share. Its threads start on first use and end when idle. */
export class WorkerPool {
	/** No execution has more tasks in the shared line than there are threads, so they take turns. */
	readonly queue: BoundedQueue;

	constructor(private readonly signal: AbortSignal) {
		this.queue = new BoundedQueue(THREADS, 2 * THREADS, signal);
	}

	/** Throws a PageError when the task runs out of time or memory, which costs no other task. */
	async run<Result>(target: WorkerFunction, task: unknown, limitMs: number): Promise<Result> {
		const start = (): Promise<Result> => {
			this.signal.throwIfAborted();
			return runInPool<Result>(target, task, limitMs);
		};
		return await this.queue.run(() => threads(start));
	}

	/** Starts a first thread on a small task, so that it loads its code while the first page is fetched. */
	warmUp(target: WorkerFunction, task: unknown): void {
		if (threads.activeCount > 0 || pool?.threads.length) return;
		// Whatever fails here fails again, and is reported, for the page itself.
		threads(() => runInPool(target, task, IDLE_MS)).catch(() => {});
	}
}

async function runInPool<Result>(
	target: WorkerFunction,
	task: unknown,
	limitMs: number,
): Promise<Result> {
	const workers = (pool ??= startPool());
	const filename = require.resolve(`#dist/${target.module}`);
	const late = (): Error =>
		new PageError(
			'timeout',
			`The page took more than ${limitMs / 1000} seconds to process. Use a smaller page or simpler selectors.`,
		);
	try {
		return await withDeadline(limitMs, late, undefined, (signal) =>
			workers.run(task, { filename, name: target.name, signal }),
		);
	} catch (error) {
		if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
		throw new PageError(
			'too_large',
			'The page needs more memory to process than is allowed. Use a smaller page.',
		);
	}
}

function startPool(): Piscina {
	const started = new Piscina({
		minThreads: 0,
		maxThreads: THREADS,
		idleTimeout: IDLE_MS,
		recordTiming: false,
		resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
	});
	// A thread that dies between tasks is replaced. Unheard, its error would end the process.
	return started.on('error', () => {});
}
