import { cpus, loadavg } from 'node:os';
import pLimit from 'p-limit';

export interface Worker {
	isUsable: boolean;
	end(): Promise<void>;
}

/**
 * A new worker spends more than a second on loading and optimising code, so tasks must have waited
 * for twice as long before more are started. The line is sampled, since it empties for moments.
 */
const SAMPLE_MS = 250;
const SAMPLES_TO_GROW = 10;
/** On an overloaded machine another worker adds no speed, and is only worth it to get past a slow task. */
const OVERLOADED_SAMPLE = 1 / 5;
const IDLE_MS = 30_000;
/** One worker stays, so that a schedule of up to an hour always finds it warm. */
const LAST_IDLE_MS = 65 * 60_000;

/** An update in n8n gives no signal, but drops this file from the cache. */
const loaded = require.cache[__filename];
const isReplaced = (): boolean => require.cache[__filename] !== loaded;

let hostCpus: number | undefined;
/** Both numbers are the host's, also in a container. */
const isHostOverloaded = (): boolean => loadavg()[0] > 2 * (hostCpus ??= cpus().length || Infinity);

/** As few workers as keep up with the work. The one that was used last goes first, as it is the warmest. */
export class SharedWorkers<T extends Worker> {
	private readonly line = pLimit(1);
	private readonly idle: { worker: T; timer: NodeJS.Timeout }[] = [];
	private sampler?: NodeJS.Timeout;

	constructor(
		private readonly most: number,
		private readonly start: () => T,
		private readonly isOverloaded = isHostOverloaded,
	) {}

	get isCold(): boolean {
		return this.count + this.line.pendingCount === 0;
	}

	async use<Result>(work: (worker: T) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
		if (this.line.activeCount >= this.line.concurrency) this.watchLine();
		return await this.line(async () => {
			signal?.throwIfAborted();
			const worker = this.take();
			try {
				return await work(worker);
			} finally {
				this.giveBack(worker);
			}
		});
	}

	async endIdle(): Promise<void> {
		const ending = this.idle.splice(0).map(({ worker, timer }) => {
			clearInterval(timer);
			return worker.end();
		});
		this.line.concurrency = Math.max(1, this.count);
		await Promise.all(ending);
	}

	private get count(): number {
		return this.line.activeCount + this.idle.length;
	}

	private take(): T {
		for (let last; (last = this.idle.pop()); ) {
			clearInterval(last.timer);
			if (last.worker.isUsable) return last.worker;
		}
		return this.start();
	}

	private giveBack(worker: T): void {
		if (!worker.isUsable) return;
		let idleMs = 0;
		const timer = setInterval(() => {
			idleMs += IDLE_MS;
			const stays = this.count === 1 && idleMs < LAST_IDLE_MS && !isReplaced();
			if (!stays) {
				clearInterval(timer);
				this.idle.splice(this.idle.indexOf(entry), 1);
				void worker.end();
			}
			this.line.concurrency = Math.max(1, this.count);
		}, IDLE_MS).unref();
		const entry = { worker, timer };
		this.idle.push(entry);
	}

	private watchLine(): void {
		if (this.sampler || this.line.concurrency >= this.most) return;
		let backlog = 0;
		this.sampler = setInterval(() => {
			const sample = this.isOverloaded() ? OVERLOADED_SAMPLE : 1;
			backlog += this.line.pendingCount > 0 ? sample : -sample;
			if (backlog >= SAMPLES_TO_GROW) {
				this.line.concurrency = Math.min(2 * this.line.concurrency, this.most);
				backlog = 1;
			}
			if (backlog > 0 && this.line.concurrency < this.most) return;
			clearInterval(this.sampler);
			this.sampler = undefined;
		}, SAMPLE_MS).unref();
	}
}
