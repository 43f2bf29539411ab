import { setTimeout as sleep } from 'node:timers/promises';

const FREE = 0;
const CLOSED = -1;
const POLL_MS = 5;

/**
 * Keeps a thread from being ended while it loads a module. When that interrupts the require() of an
 * ES module, Node 20 aborts the whole process ("IsGraphAsync must be used on an instantiated module").
 * Both threads make one of these over the same memory, which counts the nested loads.
 */
export class LoadingLock {
	private readonly depth: Int32Array;

	constructor(readonly memory = new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) {
		this.depth = new Int32Array(memory);
	}

	/** For the worker. Once the lock is closed, it waits here for its end. */
	whileLoading<T>(load: () => T): T {
		const before = Math.max(Atomics.load(this.depth, 0), FREE);
		if (Atomics.compareExchange(this.depth, 0, before, before + 1) === CLOSED) {
			Atomics.wait(this.depth, 0, CLOSED);
		}
		try {
			return load();
		} finally {
			Atomics.store(this.depth, 0, before);
		}
	}

	/** Resolves when the worker is not loading, and never will be again. */
	async close(): Promise<void> {
		while (!this.tryToClose()) await sleep(POLL_MS);
	}

	/** The same for a process that is exiting, in which no timer runs. */
	closeSync(): void {
		while (!this.tryToClose()) Atomics.wait(this.depth, 0, Atomics.load(this.depth, 0), POLL_MS);
	}

	private tryToClose(): boolean {
		return Atomics.compareExchange(this.depth, 0, FREE, CLOSED) <= FREE;
	}
}
