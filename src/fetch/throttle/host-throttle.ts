import { LRUCache } from 'lru-cache';
import { unlessAborted } from '../../net/abort';
import { portOf } from '../../net/url';
import { easedBackoff, raisedBackoff } from '../retry';

const JITTER = 0.1;
/** A host that was left alone for this long after a pause starts afresh. */
const FORGET_MS = 60_000;

/** What one request needs of its host's pace. */
export interface ThrottleLimits {
	delayMs: number;
	/** From robots.txt; null for the request for robots.txt itself, which is not a page. */
	crawlDelayMs: number | null;
	maxWaitMs: number;
	/** A pause that binds only some requests. They wait elsewhere, so that they hold up no others. */
	longPause: { current(): Pause | null; refresh(): Promise<void> };
}

/** The host wants a longer pause than the request may wait. */
export interface Pause {
	seconds: number;
	/** Whether the site named it, with Retry-After. */
	named: boolean;
}

/** One page's refusals, which the pace keeps up to date. */
export interface Refusals {
	/** When it was first refused. */
	since: number;
	last: number;
	/** With no success of another page between them. */
	inARow: number;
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
export interface SharedThrottle {
	/** Claims the next start, or says why not yet. Throws a PageError when it cannot tell. */
	claim(host: string, gapMs: number): Promise<Hold | null>;
	pause(host: string, hold: Hold): void;
	/** The milliseconds that are left of some named waits. Throws as `claim` does. */
	timesLeft(host: string, names: string[]): Promise<number[]>;
	setTimeLeft(host: string, name: string, ms: number): void;
	close(): Promise<void>;
}

/** One per host and port for the whole process, so that executions do not add up their load. */
const throttles = new LRUCache<string, HostThrottle>({ max: 50_000 });

/** Spaces the starts of requests to one host, and slows down when the host refuses them. */
export class HostThrottle {
	/** Those that wait for a turn, in order, each with the way to wake it. */
	private readonly line = new Set<{ wake?: () => void }>();
	private readonly activeLimits = new Set<ThrottleLimits>();
	private lastDelayMs = 0;
	private lastTurn = -Infinity;
	private lastStart = -Infinity;
	private lastPageStart = -Infinity;
	private backoffMs = 0;
	private slowedAt = -Infinity;
	private pausedUntil = -Infinity;
	private namedUntil = -Infinity;
	private heldUntil = -Infinity;
	private answeredAt = -Infinity;
	private refusalsInARow = 0;

	private constructor(readonly host: string) {}

	static of(url: URL): HostThrottle {
		const host = `${url.hostname.replace(/\.$/, '')}:${portOf(url)}`;
		const throttle = throttles.get(host) ?? new HostThrottle(host);
		throttles.set(host, throttle);
		return throttle;
	}

	get isRefusing(): boolean {
		return this.refusalsInARow > 0;
	}

	/** While any request waits or runs, its delay holds for all others too. */
	async during<T>(limits: ThrottleLimits, work: () => Promise<T>): Promise<T> {
		this.activeLimits.add(limits);
		try {
			return await work();
		} finally {
			this.activeLimits.delete(limits);
			this.wakeAll();
		}
	}

	/** Waits, first come first served, until a request may start. */
	async turn(limits: ThrottleLimits, signal: AbortSignal): Promise<Pause | null> {
		const waiter: { wake?: () => void } = {};
		this.line.add(waiter);
		try {
			for (;;) {
				signal.throwIfAborted();
				const pause = limits.longPause.current() ?? this.pauseBeyond(limits);
				if (pause) return pause;
				const [first] = this.line;
				const left = this.readyAt(limits, this.lastTurn) - performance.now();
				if (first === waiter && left <= 0) break;
				let timer: NodeJS.Timeout | undefined;
				const woken = new Promise<void>((wake) => {
					waiter.wake = wake;
					if (first === waiter) timer = setTimeout(wake, Math.ceil(left));
				});
				await unlessAborted(woken, signal).finally(() => clearTimeout(timer));
			}
			this.lastTurn = performance.now();
			return null;
		} finally {
			this.line.delete(waiter);
			this.wakeAll();
		}
	}

	/** Claims the start, unless another request or a refusal came between the turn and now. */
	tryStart(limits: ThrottleLimits): boolean {
		if (limits.longPause.current() || this.readyAt(limits, -Infinity) > performance.now())
			return false;
		this.started(limits);
		return true;
	}

	started(limits: ThrottleLimits): void {
		this.lastStart = performance.now();
		this.lastDelayMs = limits.delayMs;
		if (limits.crawlDelayMs !== null) this.lastPageStart = this.lastStart;
	}

	/** Claims the start from the other processes too. When they object, their wait becomes ours. */
	async tryShared(limits: ThrottleLimits, shared: SharedThrottle): Promise<boolean> {
		const claiming = shared.claim(this.host, Math.max(this.gap(), limits.crawlDelayMs ?? 0));
		const [hold] = await Promise.all([claiming, limits.longPause.refresh()]);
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
	refused(startedAt: number, retryAfterSeconds: number | null, page: Refusals): Hold {
		const now = performance.now();
		page.inARow = this.answeredAt > page.last ? 1 : page.inARow + 1;
		page.since = Math.min(page.since, (page.last = now));
		// Requests that were already under way tell nothing about the new pace.
		if (startedAt > this.slowedAt) {
			const inARow = { host: ++this.refusalsInARow, page: page.inARow };
			this.backoffMs = raisedBackoff(this.currentBackoff(), inARow, this.answeredAt > page.since);
			this.slowedAt = now;
			const jittered = this.backoffMs * (1 + Math.random() * JITTER);
			this.pausedUntil = Math.max(this.pausedUntil, now + jittered);
		}
		if (retryAfterSeconds !== null) {
			const until = now + retryAfterSeconds * 1000;
			this.namedUntil = Math.max(this.namedUntil, until);
			this.pausedUntil = Math.max(this.pausedUntil, until);
		}
		const { backoffMs, pausedUntil, namedUntil } = this;
		return { gapMs: 0, pauseMs: pausedUntil - now, namedMs: namedUntil - now, backoffMs };
	}

	answered(startedAt: number): void {
		if (startedAt <= this.slowedAt) return;
		this.answeredAt = performance.now();
		this.refusalsInARow = 0;
		this.backoffMs = easedBackoff(this.backoffMs);
	}

	private currentBackoff(): number {
		const quietSince = Math.max(this.lastStart + this.backoffMs, this.pausedUntil);
		if (performance.now() > quietSince + FORGET_MS) this.backoffMs = this.refusalsInARow = 0;
		return this.backoffMs;
	}

	private gap(): number {
		let gap = Math.max(this.lastDelayMs, this.currentBackoff());
		for (const { delayMs } of this.activeLimits) gap = Math.max(gap, delayMs);
		return gap;
	}

	private readyAt(limits: ThrottleLimits, lastTurn: number): number {
		const afterLast = Math.max(this.lastStart, lastTurn) + this.gap();
		const afterPage = this.lastPageStart + (limits.crawlDelayMs ?? 0);
		return Math.max(afterLast, afterPage, this.pausedUntil, this.heldUntil);
	}

	private pauseBeyond({ maxWaitMs }: ThrottleLimits): Pause | null {
		const now = performance.now();
		const named = this.namedUntil - now > maxWaitMs;
		if (!named && Math.min(this.pausedUntil - now, this.backoffMs) <= maxWaitMs) return null;
		return { seconds: Math.ceil((this.pausedUntil - now) / 1000), named };
	}

	/** An answer may have shortened the wait, or made it longer than some may wait. */
	private wakeAll(): void {
		for (const { wake } of this.line) wake?.();
	}
}
