import pLimit, { type LimitFunction } from 'p-limit';
import type { ThrottleLimits, HostThrottle, Pause, SharedThrottle } from './host-throttle';
import type { Probes } from './long-pause';
import { spreadIndex } from '../retry';

type Scheduled<T> = { done: T } | { pause: Pause };

/** One execution's requests to one host. They go to the host's pace one at a time. */
class HostQueue {
	/** Waiting or running. */
	requests = 0;
	running = 0;
	private isAtThrottle = false;
	private picks = 0;
	private readonly waiting: (() => void)[] = [];

	constructor(
		private readonly throttle: HostThrottle,
		private readonly hasRoom: (queue: HostQueue) => boolean,
	) {}

	/** `work` calls `started` once the pace has let it go. */
	async run<T>(work: (started: () => void) => Promise<T>): Promise<T> {
		await new Promise<void>((go) => {
			this.waiting.push(go);
			this.advance();
		});
		let hasStarted = false;
		const started = (): void => {
			if (!hasStarted) this.isAtThrottle = false;
			hasStarted = true;
			this.advance();
		};
		try {
			return await work(started);
		} finally {
			this.running--;
			started();
		}
	}

	advance(): void {
		if (this.isAtThrottle || this.waiting.length === 0 || !this.hasRoom(this)) return;
		this.isAtThrottle = true;
		this.running++;
		const place = this.throttle.isRefusing ? spreadIndex(++this.picks, this.waiting.length) : 0;
		(place === 0 ? this.waiting.shift() : this.waiting.splice(place, 1)[0])?.();
	}
}

/**
 * Shares one execution's concurrency among hosts. A request takes a slot only when its host's pace
 * lets it start, and a host gets no more than its share, so a slow one cannot hold up the others.
 */
export class HostScheduler {
	readonly probes: Probes = new Map();
	private readonly slots: LimitFunction;
	private readonly queues = new Map<HostThrottle, HostQueue>();

	constructor(
		private readonly concurrency: number,
		private readonly signal: AbortSignal,
		/** Resolves when there is room for one more downloaded page. */
		private readonly room: () => Promise<void>,
		readonly shared?: SharedThrottle,
	) {
		this.slots = pLimit(concurrency);
	}

	/** An open tab's request waits for the pace alone, since the queued ones may wait for that tab. */
	async run<T>(
		throttle: HostThrottle,
		limits: ThrottleLimits,
		request: () => Promise<T>,
		inTab: boolean,
	): Promise<Scheduled<T>> {
		const inTurn = (start: () => Promise<T>): Promise<Scheduled<T>> =>
			throttle.during(limits, async () => {
				const tryStart = async (): Promise<Scheduled<T> | null> => {
					this.signal.throwIfAborted();
					if (this.shared && !(await throttle.tryShared(limits, this.shared))) return null;
					return throttle.tryStart(limits) ? { done: await start() } : null;
				};
				for (;;) {
					const pause = await throttle.turn(limits, this.signal);
					if (pause) return { pause };
					const result = await (inTab ? tryStart() : this.slots(() => this.room().then(tryStart)));
					if (result) return result;
				}
			});
		if (inTab) return await inTurn(request);
		const queue =
			this.queues.get(throttle) ?? new HostQueue(throttle, (asking) => this.hasRoom(asking));
		this.queues.set(throttle, queue);
		queue.requests++;
		try {
			return await queue.run((started) => inTurn(() => (started(), request())));
		} finally {
			if (--queue.requests === 0) this.close(throttle);
		}
	}

	/** Each host has an even share, and what that leaves over goes to the first that ask. */
	private hasRoom({ running }: HostQueue): boolean {
		const share = Math.floor(this.concurrency / this.queues.size);
		if (running === 0 || running < share) return true;
		if (running > share) return false;
		const above = [...this.queues.values()].filter((queue) => queue.running > share);
		return above.length < this.concurrency % this.queues.size;
	}

	private close(throttle: HostThrottle): void {
		this.queues.delete(throttle);
		if (this.queues.size < this.concurrency)
			for (const queue of this.queues.values()) queue.advance();
	}
}
