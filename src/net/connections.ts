import type { Socket } from 'node:net';
import { LRUCache } from 'lru-cache';
import { Client, type Dispatcher } from 'undici';
import { isHangUp } from './faults';

/** Servers and firewalls drop connections that have been quiet, seldom sooner than this. */
const STALE_MS = 1000;
/** Longer than the rests between a page's retries, which so get connections of their own. */
const NO_REUSE_MS = 30_000;

export type Dial = () => Promise<Socket>;

/** One socket at a time, dialled on behalf of the request that is using it. */
class Connection {
	readonly client: Client;
	idleSince = Infinity;

	constructor(
		origin: string,
		public dial: Dial,
	) {
		this.client = new Client(origin, {
			// The caller's one deadline covers the headers and the body.
			headersTimeout: 0,
			bodyTimeout: 0,
			maxHeaderSize: 256 * 1024,
			keepAliveMaxTimeout: 30_000,
			connect: (_options, done) =>
				void this.dial().then(
					(socket) => done(null, socket),
					(error: Error) => done(error, null),
				),
		});
	}

	end(): void {
		this.client.destroy(() => {});
	}
}

/**
 * Keeps connections open between requests. Unlike undici's own pool it knows which request a
 * connection is being opened for, so that giving up the request also gives up the attempt.
 */
export class Connections {
	private readonly idle = new Map<string, Connection[]>();
	/** Where a kept connection has just been hung up on, as by one that closes after each answer unannounced. */
	private readonly noReuse = new LRUCache<string, true>({ max: 1000, ttl: NO_REUSE_MS });

	/** Only requests with the same `key` share connections. */
	async request(
		key: string,
		options: Dispatcher.RequestOptions & { origin: string },
		dial: Dial,
	): Promise<Dispatcher.ResponseData> {
		const connection = this.idle.get(key)?.pop() ?? this.open(key, options.origin, dial);
		const idleMs = performance.now() - connection.idleSince;
		connection.dial = dial;
		try {
			const reply = await connection.client.request(options);
			// A body that nobody reads yet may fail too; its reader still finds the error.
			reply.body.on('error', () => {});
			reply.body.once('close', () => {
				if (reply.body.readableEnded) this.keep(key, connection);
				else connection.end();
			});
			return reply;
		} catch (error) {
			connection.end();
			if (idleMs < 0 || !isHangUp(error)) throw error;
			for (const other of this.idle.get(key)?.splice(0) ?? []) other.end();
			if (idleMs <= STALE_MS) this.noReuse.set(key, true);
			// RFC 9112, 9.3.1: the other side let the connection go before it saw the request. A site's
			// fresh one may have been reset by the request itself, which only a paced retry may repeat.
			const isToProxy = !options.path.startsWith('/');
			if (options.method !== 'GET' || !(isToProxy || idleMs > STALE_MS)) throw error;
			return await this.request(key, options, dial);
		}
	}

	private open(key: string, origin: string, dial: Dial): Connection {
		const connection = new Connection(origin, dial);
		connection.client.on('disconnect', () => {
			const others = this.idle.get(key)?.filter((other) => other !== connection) ?? [];
			if (others.length > 0) this.idle.set(key, others);
			else this.idle.delete(key);
		});
		return connection;
	}

	private keep(key: string, connection: Connection): void {
		if (!connection.client.stats.connected || this.noReuse.has(key)) return connection.end();
		connection.idleSince = performance.now();
		this.idle.set(key, [...(this.idle.get(key) ?? []), connection]);
	}
}
