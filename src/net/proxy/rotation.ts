import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Proxy } from './proxy-list';

const REST_MS = 60_000;

export interface ProxySession {
	id: string;
	lifetimeMs: number;
}

/** Kept for the process, so that turns, sessions and dead proxies outlast one execution. */
const rotations = new LRUCache<string, Rotation>({ max: 100 });

/** Chooses among the proxies of one list. */
export class Rotation {
	private next = 0;
	private readonly restingUntil = new Map<Proxy, number>();
	private readonly sessions = new LRUCache<string, Proxy>({ max: 10_000 });

	private constructor(
		/** Tells lists apart without showing them. */
		readonly id: string,
		private readonly proxies: readonly Proxy[],
	) {}

	static of(proxies: readonly Proxy[]): Rotation {
		const id = createHash('sha256').update(JSON.stringify(proxies)).digest('base64');
		const rotation = rotations.get(id) ?? new Rotation(id, proxies);
		rotations.set(id, rotation);
		return rotation;
	}

	/** The session's proxy, else the next in turn. When all are dead, they are tried all the same. */
	pick(session: ProxySession | null): Proxy {
		const kept = session && this.sessions.get(session.id);
		if (kept && this.isAlive(kept)) return kept;
		let proxy = this.advance();
		for (let left = this.proxies.length; left > 0 && !this.isAlive(proxy); left--) {
			proxy = this.advance();
		}
		if (session) this.sessions.set(session.id, proxy, { ttl: Math.ceil(session.lifetimeMs) });
		return proxy;
	}

	isAlive(proxy: Proxy): boolean {
		return (this.restingUntil.get(proxy) ?? 0) <= performance.now();
	}

	markDead(proxy: Proxy): void {
		this.restingUntil.set(proxy, performance.now() + REST_MS);
	}

	markAlive(proxy: Proxy): void {
		this.restingUntil.delete(proxy);
	}

	private advance(): Proxy {
		return this.proxies[this.next++ % this.proxies.length];
	}
}
