import type { RedisSettings } from '../../src/fetch/throttle/redis-throttle';
import type { SharedThrottle } from '../../src/fetch/throttle/host-throttle';
import { Crawler } from '../../src/scrape/crawler';
import { Execution } from '../../src/scrape/execution';
import type { OutputShare } from '../../src/scrape/memory/output-memory';
import { accessReader, type Access } from './access';
import type { AccessContext } from './context';
import { egressPolicy } from './egress';

/** The crawlers of one run of a node: one for each distinct set of credentials. */
export class Crawlers {
	private readonly readAccess: (index: number) => Promise<Access>;
	private readonly crawlers = new Map<Access, Crawler>();
	private execution?: Promise<Execution>;

	constructor(
		private readonly node: AccessContext,
		private readonly memory?: OutputShare,
	) {
		this.readAccess = accessReader(node);
	}

	/** The concurrency and the Redis of the first item with valid settings hold for all. */
	async forItem(index: number, concurrency: number, sharePace: boolean): Promise<Crawler> {
		const access = await this.readAccess(index);
		const policy = egressPolicy(this.node);
		const signal = this.node.getExecutionCancelSignal();
		const start = async (): Promise<Execution> => {
			const sharedThrottle = sharePace ? await this.connectThrottle(index) : undefined;
			return new Execution({ concurrency, signal, sharedThrottle, memory: this.memory });
		};
		const execution = await (this.execution ??= start());
		const crawler =
			this.crawlers.get(access) ??
			new Crawler({ ...access, policy, concurrency, signal }, execution);
		this.crawlers.set(access, crawler);
		return crawler;
	}

	async close(): Promise<void> {
		await Promise.all([...this.crawlers.values()].map((crawler) => crawler.close()));
	}

	private async connectThrottle(index: number): Promise<SharedThrottle> {
		const { RedisThrottle } =
			require('../../src/fetch/throttle/redis-throttle.js') as typeof import('../../src/fetch/throttle/redis-throttle.js');
		return await RedisThrottle.connect(
			await this.node.getCredentials<RedisSettings>('redis', index),
		);
	}
}
