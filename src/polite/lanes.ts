import pLimit, { type LimitFunction } from 'p-limit';
import type { Demand, Pace, Pause, SharedPace } from './pace';

interface Lane {
	limit: LimitFunction;
	requests: number;
}

/**
 * Shares one execution's concurrency among hosts. A request takes a slot only when its host's pace
 * lets it start, and a host gets no more than its share, so a slow one cannot hold up the others.
 */
export class Lanes {
	private readonly slots: LimitFunction;
	private readonly lanes = new Map<Pace, Lane>();
	private share: number;

	constructor(
		private readonly concurrency: number,
		private readonly signal: AbortSignal,
		/** Resolves when there is room for one more downloaded page. */
		private readonly room: () => Promise<void>,
		readonly shared?: SharedPace,
	) {
		this.slots = pLimit(concurrency);
		this.share = concurrency;
	}

	async run<T>(
		pace: Pace,
		demand: Demand,
		request: () => Promise<T>,
	): Promise<{ done: T } | { pause: Pause }> {
		const lane = this.enter(pace);
		try {
			return await lane.limit(() => pace.during(demand, () => this.inTurn(pace, demand, request)));
		} finally {
			this.leave(pace, lane);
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

	private enter(pace: Pace): Lane {
		const lane = this.lanes.get(pace) ?? { limit: pLimit(this.share), requests: 0 };
		lane.requests++;
		this.lanes.set(pace, lane);
		this.reshare();
		return lane;
	}

	private leave(pace: Pace, lane: Lane): void {
		if (--lane.requests === 0) this.lanes.delete(pace);
		this.reshare();
	}

	private reshare(): void {
		const share = Math.ceil(this.concurrency / Math.max(1, this.lanes.size));
		if (share === this.share) return;
		this.share = share;
		for (const lane of this.lanes.values()) lane.limit.concurrency = share;
	}
}
