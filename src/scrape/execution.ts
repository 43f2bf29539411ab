import { addAbortListener, setMaxListeners } from 'node:events';
import { AssetCache } from '../browser/network/asset-cache';
import { MAX_TABS } from '../browser/pool/max-tabs';
import { HostScheduler } from '../fetch/throttle/host-scheduler';
import type { SharedThrottle } from '../fetch/throttle/host-throttle';
import { failure, type Failure } from '../fetch/outcome';
import { BoundedQueue } from '../net/bounded-queue';
import { contentOptions } from '../options/content';
import { FileKeys } from './file-keys';
import type { Job } from './job';
import { OpenReads } from './memory/open-reads';
import type { OutputShare } from './memory/output-memory';
import { resultSize } from './memory/result-size';
import type { PageResult } from './page-result';
import { WorkerPool } from './workers/worker-pool';

export interface ExecutionSettings {
	concurrency: number;
	/** Stops everything. Calls under way then reject. */
	signal?: AbortSignal;
	/** Closed with the execution. */
	sharedThrottle?: SharedThrottle;
	/** For a caller that holds every page that it reads. */
	memory?: OutputShare;
}

const OMIT = `More pages fit with the option "${contentOptions.omitFields.label}".`;
/** Made once, since an error's stack is a good part of the cost of a short run. */
const ENDED: unknown = AbortSignal.abort().reason;

/** The limits that hold for one run as a whole, however many logins and proxies its items use. */
export class Execution {
	private readonly stopper = new AbortController();
	private readonly stopListener?: Disposable;
	private closing?: Promise<void>;
	private readonly memory?: OutputShare;
	private readonly openReads: OpenReads;
	readonly fileKeys = new FileKeys();
	readonly signal = this.stopper.signal;
	readonly workers = new WorkerPool(this.signal);
	readonly assets = new AssetCache();
	readonly renders: BoundedQueue;
	readonly scheduler: HostScheduler;

	constructor({ concurrency, signal, sharedThrottle, memory }: ExecutionSettings) {
		this.memory = memory;
		this.openReads = new OpenReads(concurrency);
		setMaxListeners(0, this.signal);
		this.stopListener = signal && addAbortListener(signal, () => this.stopper.abort(signal.reason));
		this.renders = new BoundedQueue(Math.min(concurrency, MAX_TABS), MAX_TABS, this.signal);
		const room = (): Promise<void> => this.renders.room().then(() => this.workers.queue.room());
		this.scheduler = new HostScheduler(concurrency, this.signal, room, sharedThrottle);
	}

	/**
	 * Counts a page against the memory for results. The first that finds no room stops the execution,
	 * and for it and all that are unfinished `instead` makes the result.
	 */
	async withinMemory(
		host: string,
		{ text, options }: Job,
		read: () => Promise<PageResult>,
		instead: (failure: Failure) => PageResult,
	): Promise<PageResult> {
		const { memory } = this;
		if (!memory) return await read();
		const result = await this.openReads
			.run(host, async () => (memory.isFull ? null : read()))
			.catch((error) => (memory.isFull ? null : Promise.reject(error)));
		if (result) {
			const bytes = resultSize(result);
			const tooLarge = memory.tooLarge(bytes);
			if (tooLarge) return instead(failure(tooLarge, result.item.status));
			if (memory.fits(bytes)) return (memory.take(bytes), result);
			this.stopper.abort(ENDED);
		}
		const { code, message } = memory.leftOver;
		const mayOmit = text === 'markdown' && options.omitFields.length === 0;
		const leftOver = instead(
			failure({ code, message: mayOmit ? `${message} ${OMIT}` : message }, 0),
		);
		memory.takeAnyway(resultSize(leftOver));
		return leftOver;
	}

	async close(): Promise<void> {
		this.stopListener?.[Symbol.dispose]();
		this.stopper.abort(ENDED);
		// n8n needs most memory now, to save the results.
		if (this.memory?.isLarge) await this.workers.endIdle();
		await (this.closing ??= this.scheduler.shared?.close());
	}
}
