import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { unlessAborted } from '../net/abort';
import { portOf } from '../net/url';

const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 120_000;
/** Each success divides the back-off by this, until it is too small to matter. */
const EASING = 3;
const LEAST_BACKOFF_MS = 125;
/** A host that was left alone for this long after a pause starts afresh. */
const FORGET_MS = 60_000;
const MAX_RETRY_AFTER_MS = 24 * 3_600_000;

/** What one request needs of its host's pace. */
export interface Demand {
	delayMs: number;
	/** From robots.txt; null for the request for robots.txt itself, which is not a page. */
	crawlDelayMs: number | null;
	maxWaitMs: number;
}

/** The host wants a longer pause than the request may wait. */
export interface Pause {
	seconds: number;
	/** Whether the site named it, with Retry-After. */
	named: boolean;
}

/** How long a host must still be left alone, in milliseconds, and for which reason. */
export interface Hold {
	gapMs: number;
	pauseMs: number;
	/** The part of the pause that the site named. */
	namedMs: number;
	backoffMs: number;
}

/** Extends the pace to other processes. */
export interface SharedPace {
	/** Claims the next start, or says why not yet. Throws a PageError when it cannot tell. */
	claim(host: string, gapMs: number): Promise<Hold | null>;
	pause(host: string, hold: Hold): void;
	close(): Promise<void>;
}

/** One per host and port for the whole process, so that executions do not add up their load. */
const paces = new LRUCache<string, Pace>({ max: 50_000 });

/** Spaces the starts of requests to one host, and slows down when the host refuses them. */
export class Pace {
	private readonly line = pLimit(1);
	private readonly demands = new Set<Demand>();
	private lastDelayMs = 0;
	private lastTurn = -Infinity;
	private lastStart = -Infinity;
	private lastPageStart = -Infinity;
	private backoffMs = 0;
	private slowedAt = -Infinity;
	private pausedUntil = -Infinity;
	private namedUntil = -Infinity;
	private heldUntil = -Infinity;
	private wake?: () => void;

	private constructor(readonly host: string) {}

	static of(url: URL): Pace {
		const host = `${url.hostname.replace(/\.$/, '')}:${portOf(url)}`;
		const pace = paces.get(host) ?? new Pace(host);
		paces.set(host, pace);
		return pace;
	}

	/** While any request waits or runs, its delay holds for all others too. */
	async during<T>(demand: Demand, work: () => Promise<T>): Promise<T> {
		this.demands.add(demand);
		try {
			return await work();
		} finally {
			this.demands.delete(demand);
			this.wake?.();
		}
	}

	/** Waits, first come first served, until a request may start. */
	async turn(demand: Demand, signal: AbortSignal): Promise<Pause | null> {
		const wait = async (): Promise<Pause | null> => {
			for (;;) {
				signal.throwIfAborted();
				const pause = this.pauseBeyond(demand);
				if (pause) return pause;
				const left = this.readyAt(demand, this.lastTurn) - performance.now();
				if (left <= 0) break;
				await this.sleep(left, signal);
			}
			this.lastTurn = performance.now();
			return null;
		};
		return this.pauseBeyond(demand) ?? (await unlessAborted(this.line(wait), signal));
	}

	/** Claims the start, unless another request or a refusal came between the turn and now. */
	tryStart(demand: Demand): boolean {
		if (this.readyAt(demand, -Infinity) > performance.now()) return false;
		this.started(demand);
		return true;
	}

	started(demand: Demand): void {
		this.lastStart = performance.now();
		this.lastDelayMs = demand.delayMs;
		if (demand.crawlDelayMs !== null) this.lastPageStart = this.lastStart;
	}

	/** Claims the start from the other processes too. When they object, their wait becomes ours. */
	async tryShared(demand: Demand, shared: SharedPace): Promise<boolean> {
		const hold = await shared.claim(this.host, Math.max(this.gap(), demand.crawlDelayMs ?? 0));
		if (!hold) return true;
		const now = performance.now();
		// The jitter keeps one process from always asking first.
		this.heldUntil = now + hold.gapMs + Math.random() * 5;
		this.pausedUntil = Math.max(this.pausedUntil, now + hold.pauseMs);
		this.namedUntil = Math.max(this.namedUntil, now + hold.namedMs);
		this.backoffMs = Math.max(this.backoffMs, hold.backoffMs);
		return false;
	}

	/** Slows down after a 429 or 503. */
	refused(startedAt: number, retryAfterSeconds: number | null): Hold {
		const now = performance.now();
		// Requests that were already under way tell nothing about the new pace.
		if (startedAt > this.slowedAt) {
			const doubled = Math.max(FIRST_BACKOFF_MS, 2 * this.currentBackoff());
			this.backoffMs = Math.min(doubled, MAX_BACKOFF_MS);
			this.slowedAt = now;
			const jittered = this.backoffMs * (1 + Math.random() / 5);
			this.pausedUntil = Math.max(this.pausedUntil, now + jittered);
		}
		if (retryAfterSeconds !== null) {
			const until = now + Math.min(retryAfterSeconds * 1000, MAX_RETRY_AFTER_MS);
			this.namedUntil = Math.max(this.namedUntil, until);
			this.pausedUntil = Math.max(this.pausedUntil, until);
		}
		const { backoffMs, pausedUntil, namedUntil } = this;
		return { gapMs: 0, pauseMs: pausedUntil - now, namedMs: namedUntil - now, backoffMs };
	}

	answered(startedAt: number): void {
		if (startedAt <= this.slowedAt) return;
		const eased = this.backoffMs / EASING;
		this.backoffMs = eased < LEAST_BACKOFF_MS ? 0 : eased;
	}

	private currentBackoff(): number {
		const quietSince = Math.max(this.lastStart + this.backoffMs, this.pausedUntil);
		if (performance.now() > quietSince + FORGET_MS) this.backoffMs = 0;
		return this.backoffMs;
	}

	private gap(): number {
		let gap = Math.max(this.lastDelayMs, this.currentBackoff());
		for (const { delayMs } of this.demands) gap = Math.max(gap, delayMs);
		return gap;
	}

	private readyAt(demand: Demand, lastTurn: number): number {
		const afterLast = Math.max(this.lastStart, lastTurn) + this.gap();
		const afterPage = this.lastPageStart + (demand.crawlDelayMs ?? 0);
		return Math.max(afterLast, afterPage, this.pausedUntil, this.heldUntil);
	}

	private pauseBeyond({ maxWaitMs }: Demand): Pause | null {
		const now = performance.now();
		const named = this.namedUntil - now > maxWaitMs;
		if (!named && Math.min(this.pausedUntil - now, this.backoffMs) <= maxWaitMs) return null;
		return { seconds: Math.ceil((this.pausedUntil - now) / 1000), named };
	}

	/** Ends early when an answer may have changed the pace. */
	private async sleep(ms: number, signal: AbortSignal): Promise<void> {
		let timer: NodeJS.Timeout | undefined;
		const woken = new Promise<void>((wake) => {
			timer = setTimeout((this.wake = wake), Math.ceil(ms));
		});
		await unlessAborted(woken, signal).finally(() => clearTimeout(timer));
	}
}
