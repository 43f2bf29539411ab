import { Worker } from 'node:worker_threads';
import { LoadingLock } from './loading-lock';
import type { WorkerCall, WorkerReply, WorkerSettings } from './worker';

/** The heap's limit only catches what no estimate foresaw, so it stays well clear of the allowance. */
const HEAP_MARGIN_MB = 384;
/** Holds the tree of most pages. V8's own choice, up to 192 MB, is no faster. */
const YOUNG_GENERATION_MB = 48;

const locks = new Set<LoadingLock>();
const closeLocks = (): void => locks.forEach((lock) => lock.closeSync());

/** One thread, which runs one call at a time. It does not keep the process alive between calls. */
export class WorkerThread {
	isUsable = true;
	private readonly lock = new LoadingLock();
	private readonly worker: Worker;
	private answer?: (reply: WorkerReply) => void;

	constructor(allowanceMb: number) {
		this.worker = new Worker(require.resolve('#dist/scrape/worker'), {
			workerData: { lock: this.lock.memory, allowanceMb } satisfies WorkerSettings,
			resourceLimits: {
				maxOldGenerationSizeMb: allowanceMb + HEAP_MARGIN_MB,
				maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
			},
		});
		// An exit ends the threads too.
		if (locks.size === 0) process.on('exit', closeLocks);
		locks.add(this.lock);
		this.worker
			.on('message', (reply: WorkerReply) => this.answer?.(reply))
			.on('messageerror', (error) => this.answer?.({ kind: 'failed', error }))
			.on('error', (error) => this.die(error))
			.on('exit', () => {
				this.die(new Error('a thread ended unexpectedly'));
				locks.delete(this.lock);
				if (locks.size === 0) process.off('exit', closeLocks);
			})
			.unref();
	}

	/** The caller's deadline is what keeps the process alive meanwhile. */
	async call(call: WorkerCall): Promise<WorkerReply> {
		try {
			return await new Promise((answer) => {
				this.answer = answer;
				this.worker.postMessage(call);
			});
		} finally {
			this.answer = undefined;
		}
	}

	/** Ends the thread as soon as that is safe, and resolves when its memory is free. */
	async end(): Promise<void> {
		this.isUsable = false;
		await this.lock.close();
		await this.worker.terminate();
	}

	private die(error: NodeJS.ErrnoException): void {
		this.isUsable = false;
		const isOutOfMemory = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
		this.answer?.(isOutOfMemory ? { kind: 'out_of_memory' } : { kind: 'failed', error });
	}
}
