import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { PageError } from '../errors';
import { withDeadline } from '../net/abort';
import { LoadingLock } from './loading-lock';
import type { WorkerCall } from './worker';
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
const running = new Set<LoadingLock>();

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
	const filename = require.resolve(`#dist/${target.module}`);
	const late = (): Error =>
		new PageError(
			'timeout',
			`The page took more than ${limitMs / 1000} seconds to process. Use a smaller page or simpler selectors.`,
		);
	try {
		return await withDeadline(limitMs, late, undefined, (signal) =>
			runUntil(signal, { filename, name: target.name, task }),
		);
	} catch (error) {
		if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
		throw new PageError(
			'too_large',
			'The page needs more memory to process than is allowed. Use a smaller page.',
		);
	}
}

/** The signal ends the task's thread, as soon as that is safe. */
async function runUntil<Result>(
	signal: AbortSignal,
	call: Omit<WorkerCall, 'lock'>,
): Promise<Result> {
	const lock = new LoadingLock();
	const ending = new AbortController();
	signal.addEventListener('abort', () => void lock.close().then(() => ending.abort()));
	running.add(lock);
	try {
		pool ??= startPool();
		return await pool.run({ ...call, lock: lock.memory }, { signal: ending.signal });
	} finally {
		running.delete(lock);
	}
}

function startPool(): Piscina {
	// An exit ends the threads too.
	process.once('exit', () => running.forEach((lock) => lock.closeSync()));
	const started = new Piscina({
		filename: require.resolve('#dist/scrape/worker'),
		name: 'runTask',
		minThreads: 0,
		maxThreads: THREADS,
		idleTimeout: IDLE_MS,
		recordTiming: false,
		resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
	});
	// A thread that dies between tasks is replaced. Unheard, its error would end the process.
	return started.on('error', () => {});
}
