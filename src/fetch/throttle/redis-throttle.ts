import { Redis } from 'ioredis';
import { SettingError } from '../../errors';
import { RetryableError } from '../../net/faults';
import { nodeOptions } from '../../options/node';
import type { Hold, SharedThrottle } from './host-throttle';

export interface RedisSettings {
	host: string;
	port: number;
	database: number;
	user?: string;
	password?: string;
	ssl?: boolean;
	disableTlsVerification?: boolean;
}

const ANSWER_MS = 5000;

/** Each key lives as long as its wait lasts, so that only Redis's own clock counts. */
const keyFor = (host: string, name: string): string => `crawl4ai:pace:{${host}}:${name}`;
const keysFor = (host: string): string[] =>
	['gap', 'pause', 'named'].map((name) => keyFor(host, name));

const CLAIM = `
local gap, pause, named = redis.call('pttl', KEYS[1]), redis.call('pttl', KEYS[2]), redis.call('pttl', KEYS[3])
if gap > 0 or pause > 0 then return { gap, pause, named, tonumber(redis.call('get', KEYS[2]) or 0) } end
if ARGV[1] ~= '0' then redis.call('set', KEYS[1], 1, 'px', ARGV[1]) end`;

const PAUSE = `
for key = 2, 3 do
	local ms = tonumber(ARGV[key])
	if ms > 0 and ms > redis.call('pttl', KEYS[key]) then redis.call('set', KEYS[key], ARGV[1], 'px', ms) end
end`;

/** One pace and one back-off per host for all processes that use the same Redis. */
export class RedisThrottle implements SharedThrottle {
	private constructor(
		private readonly redis: Redis,
		private readonly address: string,
	) {}

	static async connect(settings: RedisSettings): Promise<RedisThrottle> {
		const { host, port, database, user, password, ssl, disableTlsVerification } = settings;
		const redis = new Redis({
			host,
			port,
			db: database,
			username: user || undefined,
			password: password || undefined,
			tls: ssl ? { rejectUnauthorized: !disableTlsVerification } : undefined,
			lazyConnect: true,
			enableOfflineQueue: false,
			connectTimeout: ANSWER_MS,
			commandTimeout: ANSWER_MS,
		});
		// The first error names the cause. Later ones show as failed commands while it reconnects.
		let cause: Error | undefined;
		redis.on('error', (error: Error) => (cause ??= error));
		const address = `${host}:${port}`;
		await redis.connect().catch((error: Error) => (cause ??= error));
		if (!cause) return new RedisThrottle(redis, address);
		redis.disconnect();
		throw new SettingError(
			nodeOptions.sharePace.label,
			`Redis at ${address} cannot be used (${cause.message}), so no page was requested. Check the credential.`,
		);
	}

	async claim(host: string, gapMs: number): Promise<Hold | null> {
		const held = await this.answerTo(this.redis.eval(CLAIM, 3, ...keysFor(host), Math.ceil(gapMs)));
		if (!held) return null;
		const [gap, pauseMs, namedMs, backoffMs] = held as number[];
		return { gapMs: gap, pauseMs, namedMs, backoffMs };
	}

	async timesLeft(host: string, names: string[]): Promise<number[]> {
		return await this.answerTo(
			Promise.all(names.map((name) => this.redis.pttl(keyFor(host, name)))),
		);
	}

	setTimeLeft(host: string, name: string, ms: number): void {
		const key = keyFor(host, name);
		(ms > 0 ? this.redis.set(key, 1, 'PX', Math.ceil(ms)) : this.redis.del(key)).catch(() => {});
	}

	pause(host: string, { backoffMs, pauseMs, namedMs }: Hold): void {
		const values = [backoffMs, pauseMs, namedMs].map((ms) => Math.ceil(Math.max(0, ms)));
		// If Redis is gone, the next claim says so, and nothing is requested without one.
		this.redis.eval(PAUSE, 3, ...keysFor(host), ...values).catch(() => {});
	}

	async close(): Promise<void> {
		await this.redis.quit().catch(() => this.redis.disconnect());
	}

	private async answerTo<T>(command: Promise<T>): Promise<T> {
		try {
			return await command;
		} catch {
			throw new RetryableError(
				'network',
				`Redis at ${this.address}, which keeps the shared pace, does not answer, so the page was not requested. Try again when it is back.`,
			);
		}
	}
}
