import pLimit, { type LimitFunction } from 'p-limit';
import { unlessAborted } from './abort';

/** Runs a few tasks at a time, and lets whoever feeds it wait while many are queued. */
export class BoundedQueue {
	private readonly limit: LimitFunction;
	private readonly waiting: (() => void)[] = [];

	constructor(
		concurrency: number,
		private readonly capacity: number,
		private readonly signal: AbortSignal,
	) {
		this.limit = pLimit(concurrency);
	}

	async run<T>(task: () => Promise<T>): Promise<T> {
		try {
			return await unlessAborted(this.limit(task), this.signal);
		} finally {
			for (const wake of this.waiting.splice(0)) wake();
		}
	}

	/** Resolves when few tasks are queued, so that downloads do not pile up in memory. */
	async room(): Promise<void> {
		while (this.limit.pendingCount >= this.capacity && !this.signal.aborted) {
			await new Promise<void>((wake) => this.waiting.push(wake));
		}
	}
}
