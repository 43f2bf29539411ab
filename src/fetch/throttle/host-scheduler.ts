import pLimit, { type LimitFunction } from 'p-limit';
import type { Demand, Pace, Pause, SharedPace } from './host-throttle';

/** Its multiples spread evenly over any range without repeating. */
const GOLDEN_RATIO = 0.618034;

/** One execution's requests to one host. They go to the host's pace one at a time. */
class Lane {
	/** Waiting or running. */
	requests = 0;
	running = 0;
	private isAtPace = false;
	private leaps = 0;
	private readonly waiting: (() => void)[] = [];

	constructor(
		private readonly pace: Pace,
		private readonly hasRoom: (lane: Lane) => boolean,
	) {}

	/** `work` calls `started` once the pace has let it go. */
	async run<T>(work: (started: () => void) => Promise<T>): Promise<T> {
		await new Promise<void>((go) => {
			this.waiting.push(go);
			this.advance();
		});
		let hasStarted = false;
		const started = (): void => {
			if (!hasStarted) this.isAtPace = false;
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
		if (this.isAtPace || this.waiting.length === 0 || !this.hasRoom(this)) return;
		this.isAtPace = true;
		this.running++;
		// Neighbours in a list tend to fail together. Asking elsewhere tells a broken section of
		// a site from a host that refuses everything, before the back-off gives the host up.
		const leap = this.pace.isRefusing ? (++this.leaps * GOLDEN_RATIO) % 1 : 0;
		const place = Math.floor(leap * this.waiting.length);
		(place === 0 ? this.waiting.shift() : this.waiting.splice(place, 1)[0])?.();
	}
}

/**
 * Shares one execution's concurrency among hosts. A request takes a slot only when its host's pace
 * lets it start, and a host gets no more than its share, so a slow one cannot hold up the others.
 */
export class Lanes {
	private readonly slots: LimitFunction;
	private readonly lanes = new Map<Pace, Lane>();

	constructor(
		private readonly concurrency: number,
		private readonly signal: AbortSignal,
		/** Resolves when there is room for one more downloaded page. */
		private readonly room: () => Promise<void>,
		readonly shared?: SharedPace,
	) {
		this.slots = pLimit(concurrency);
	}

	async run<T>(
		pace: Pace,
		demand: Demand,
		request: () => Promise<T>,
	): Promise<{ done: T } | { pause: Pause }> {
		const lane = this.lanes.get(pace) ?? new Lane(pace, (asking) => this.hasRoom(asking));
		this.lanes.set(pace, lane);
		lane.requests++;
		try {
			return await lane.run((started) =>
				pace.during(demand, () =>
					this.inTurn(pace, demand, () => {
						started();
						return request();
					}),
				),
			);
		} finally {
			if (--lane.requests === 0) this.close(pace);
		}
	}

	private async inTurn<T>(
		pace: Pace,
		demand: Demand,
		request: () => Promise<T>,
	): Promise<{ done: T } | { pause: Pause }> {
		for (;;) {
			const pause = await pace.turn(demand, this.signal);
			if (pause) return { pause };
			const result = await this.slots(async () => {
				await this.room();
				this.signal.throwIfAborted();
				if (this.shared && !(await pace.tryShared(demand, this.shared))) return null;
				return pace.tryStart(demand) ? { done: await request() } : null;
			});
			if (result) return result;
		}
	}

	/** Each host has an even share, and what that leaves over goes to the first that ask. */
	private hasRoom({ running }: Lane): boolean {
		const share = Math.floor(this.concurrency / this.lanes.size);
		if (running === 0 || running < share) return true;
		if (running > share) return false;
		const above = [...this.lanes.values()].filter((lane) => lane.running > share);
		return above.length < this.concurrency % this.lanes.size;
	}

	private close(pace: Pace): void {
		this.lanes.delete(pace);
		if (this.lanes.size < this.concurrency) for (const lane of this.lanes.values()) lane.advance();
	}
}
