import { addAbortListener } from 'node:events';
import type { Socket } from 'node:net';
import { LRUCache } from 'lru-cache';
import { exchange, type HttpRequest, type Reply } from './exchange';
import { isHangUp } from './faults';
import { headerOf, type ReplyHeaders } from './headers';

/** Servers and firewalls drop connections that have been quiet, seldom sooner than this. */
const STALE_MS = 1000;
/** Longer than the rests between a page's retries, which so get connections of their own. */
const NO_REUSE_MS = 30_000;
/** Just below the 5 seconds of Apache and Node. */
const USUAL_IDLE_MS = 4000;
const MAX_IDLE_MS = 30_000;

interface Idle {
	since: number;
	/** Takes the socket out of the pool. */
	take(): Socket;
}

/** Keeps connections open between requests. Giving up a request also gives up its connection. */
export class Connections {
	private readonly idle = new Map<string, Idle[]>();
	/** Where a kept connection has just been hung up on, as by one that closes after each answer unannounced. */
	private readonly noReuse = new LRUCache<string, true>({ max: 1000, ttl: NO_REUSE_MS });

	/** Only requests with the same `key` share connections. `signal` holds until the answer begins. */
	async request(
		key: string,
		request: HttpRequest,
		dial: () => Promise<Socket>,
		signal: AbortSignal,
	): Promise<Reply> {
		signal.throwIfAborted();
		const kept = this.idle.get(key)?.at(-1);
		const idleMs = performance.now() - (kept?.since ?? 0);
		const socket = kept?.take() ?? (await dial());
		const stop = addAbortListener(signal, () => socket.destroy());
		try {
			return await exchange(socket, request, (headers) => this.keep(key, socket, headers));
		} catch (error) {
			signal.throwIfAborted();
			if (!kept || !isHangUp(error)) throw error;
			for (const other of this.idle.get(key) ?? []) other.take().destroy();
			if (idleMs <= STALE_MS) this.noReuse.set(key, true);
			// RFC 9112, 9.3.1: the other side let the connection go before it saw the request. A site's
			// fresh one may have been reset by the request itself, which only a paced retry may repeat.
			const isToProxy = !request.target.startsWith('/');
			if (request.method !== 'GET' || !(isToProxy || idleMs > STALE_MS)) throw error;
			return await this.request(key, request, dial, signal);
		} finally {
			stop[Symbol.dispose]();
		}
	}

	private keep(key: string, socket: Socket, headers: ReplyHeaders): void {
		const seconds = /timeout=(\d+)/i.exec(headerOf(headers, 'keep-alive') ?? '')?.[1];
		const ms = seconds ? Math.min(Number(seconds) * 1000 - 2000, MAX_IDLE_MS) : USUAL_IDLE_MS;
		if (ms <= 0 || this.noReuse.has(key)) return void socket.destroy();
		const drop = (): void => void idle.take().destroy();
		const timer = setTimeout(drop, ms).unref();
		const idle: Idle = {
			since: performance.now(),
			take: () => {
				clearTimeout(timer);
				const others = this.idle.get(key)!.filter((other) => other !== idle);
				if (others.length > 0) this.idle.set(key, others);
				else this.idle.delete(key);
				return socket.off('data', drop).off('end', drop).off('close', drop).ref();
			},
		};
		// Bytes that nobody asked for would be taken for the next response.
		socket.on('data', drop).on('end', drop).on('close', drop).resume().unref();
		this.idle.set(key, [...(this.idle.get(key) ?? []), idle]);
	}
}
