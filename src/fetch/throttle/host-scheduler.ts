import pLimit, { type LimitFunction } from 'p-limit';
import type { ThrottleLimits, HostThrottle, Pause, SharedThrottle } from './host-throttle';

/** Its multiples spread evenly over any range without repeating. */
const GOLDEN_RATIO = 0.618034;

/** One execution's requests to one host. They go to the host's pace one at a time. */
class HostQueue {
	/** Waiting or running. */
	requests = 0;
	running = 0;
	private isAtThrottle = false;
	private leaps = 0;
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
		// Neighbours in a list tend to fail together. Asking elsewhere tells a broken section of
		// a site from a host that refuses everything, before the back-off gives the host up.
		const leap = this.throttle.isRefusing ? (++this.leaps * GOLDEN_RATIO) % 1 : 0;
		const place = Math.floor(leap * this.waiting.length);
		(place === 0 ? this.waiting.shift() : this.waiting.splice(place, 1)[0])?.();
	}
}

/**
 * Shares one execution's concurrency among hosts. A request takes a slot only when its host's pace
 * lets it start, and a host gets no more than its share, so a slow one cannot hold up the others.
 */
export class HostScheduler {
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

	async run<T>(
		throttle: HostThrottle,
		limits: ThrottleLimits,
		request: () => Promise<T>,
	): Promise<{ done: T } | { pause: Pause }> {
		const queue =
			this.queues.get(throttle) ?? new HostQueue(throttle, (asking) => this.hasRoom(asking));
		this.queues.set(throttle, queue);
		queue.requests++;
		try {
			return await queue.run((started) =>
				throttle.during(limits, () =>
					this.inTurn(throttle, limits, () => {
						started();
						return request();
					}),
				),
			);
		} finally {
			if (--queue.requests === 0) this.close(throttle);
		}
	}

	private async inTurn<T>(
		throttle: HostThrottle,
		limits: ThrottleLimits,
		request: () => Promise<T>,
	): Promise<{ done: T } | { pause: Pause }> {
		for (;;) {
			const pause = await throttle.turn(limits, this.signal);
			if (pause) return { pause };
			const result = await this.slots(async () => {
				await this.room();
				this.signal.throwIfAborted();
				if (this.shared && !(await throttle.tryShared(limits, this.shared))) return null;
				return throttle.tryStart(limits) ? { done: await request() } : null;
			});
			if (result) return result;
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
