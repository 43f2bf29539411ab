import { addAbortListener, setMaxListeners } from 'node:events';
import { AssetCache } from '../browser/network/asset-cache';
import { MAX_TABS } from '../browser/pool/tab-pool';
import { HostScheduler } from '../fetch/throttle/host-scheduler';
import type { SharedThrottle } from '../fetch/throttle/host-throttle';
import { BoundedQueue } from '../net/bounded-queue';
import { FileKeys } from './file-keys';
import { WorkerPool } from './worker-pool';

export interface ExecutionSettings {
	concurrency: number;
	/** Stops everything. Calls under way then reject. */
	signal?: AbortSignal;
	/** Closed with the execution. */
	sharedThrottle?: SharedThrottle;
}

/** The limits that hold for one run as a whole, however many logins and proxies its items use. */
export class Execution {
	private readonly stopper = new AbortController();
	private readonly stopListener?: Disposable;
	private closing?: Promise<void>;
	readonly fileKeys = new FileKeys();
	readonly signal = this.stopper.signal;
	readonly workers = new WorkerPool(this.signal);
	readonly assets = new AssetCache();
	readonly renders: BoundedQueue;
	readonly scheduler: HostScheduler;

	constructor({ concurrency, signal, sharedThrottle }: ExecutionSettings) {
		setMaxListeners(0, this.signal);
		this.stopListener = signal && addAbortListener(signal, () => this.stopper.abort(signal.reason));
		this.renders = new BoundedQueue(Math.min(concurrency, MAX_TABS), MAX_TABS, this.signal);
		const room = (): Promise<void> => this.renders.room().then(() => this.workers.queue.room());
		this.scheduler = new HostScheduler(concurrency, this.signal, room, sharedThrottle);
	}

	async close(): Promise<void> {
		this.stopListener?.[Symbol.dispose]();
		this.stopper.abort();
		await (this.closing ??= this.scheduler.shared?.close());
	}
}
