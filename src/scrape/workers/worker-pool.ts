import pLimit from 'p-limit';
import { PageError } from '../../errors';
import { withDeadline } from '../../net/abort';
import { BoundedQueue } from '../../net/bounded-queue';
import { LIMITS } from '../memory/limits';
import { SharedWorkers } from './shared-workers';
import type { WorkerCall, WorkerFunction, WorkerReply } from './worker';
import { WorkerProcess } from './worker-process';

export const WORKERS = LIMITS.workers;
const WARM_UP_MS = 30_000;

const workers = new SharedWorkers(WORKERS, () => new WorkerProcess(LIMITS.page));
const largeTasks = pLimit(1);

/** The work of one execution on the workers that all share. */
export class WorkerPool {
	/** No execution has more tasks in the shared line than there may be workers, so they take turns. */
	readonly queue: BoundedQueue;
	private endsIdle = false;

	constructor(private readonly signal: AbortSignal) {
		this.queue = new BoundedQueue(WORKERS, 2 * WORKERS, signal);
	}

	/**
	 * Throws a PageError when the task runs out of time or memory, which costs no other task.
	 * Waiting for a worker does not count toward `limitMs`.
	 */
	async run<Result>(target: WorkerFunction, task: unknown, limitMs: number): Promise<Result> {
		const call = { ...target, task };
		const reply = await this.queue.run(async () => {
			const first = await workers.use((worker) => callInTime(worker, call, limitMs), this.signal);
			if (this.endsIdle) await workers.endIdle();
			if (first.kind !== 'out_of_memory') return first;
			return await largeTasks(() => this.runLarge(call, limitMs));
		});
		if (reply.kind === 'done') return reply.result as Result;
		if (reply.kind === 'failed') throw reply.error;
		throw new PageError(
			'too_large',
			`The page or file needs more than the ${LIMITS.largePage} MB of memory that this server can spare for one. Use a smaller one or a part of it, or give the server more memory.`,
		);
	}

	/** Starts a first worker on a small task, so that it loads its code while the first page is fetched. */
	warmUp(target: WorkerFunction, task: unknown): void {
		if (!workers.isCold) return;
		// Whatever fails here fails again, and is reported, for the page itself.
		workers.use((worker) => callInTime(worker, { ...target, task }, WARM_UP_MS)).catch(() => {});
	}

	/** Ends the workers that have nothing to do, now and when a task of this execution is done. */
	async endIdle(): Promise<void> {
		this.endsIdle = true;
		await workers.endIdle();
	}

	/** On a worker of its own, whose end gives the memory back at once. */
	private async runLarge(call: WorkerCall, limitMs: number): Promise<WorkerReply> {
		this.signal.throwIfAborted();
		// The limits leave no room for it beside workers that only wait.
		await workers.endIdle();
		const worker = new WorkerProcess(LIMITS.largePage);
		try {
			return await callInTime(worker, call, limitMs, this.signal);
		} finally {
			await worker.end();
		}
	}
}

async function callInTime(
	worker: WorkerProcess,
	call: WorkerCall,
	limitMs: number,
	signal?: AbortSignal,
): Promise<WorkerReply> {
	const late = (): Error =>
		new PageError(
			'timeout',
			`The page took more than ${limitMs / 1000} seconds to process. Use a smaller page or simpler selectors.`,
		);
	try {
		return await withDeadline(limitMs, late, signal, () => worker.call(call));
	} catch (error) {
		void worker.end();
		throw error;
	}
}
