import pLimit from 'p-limit';

/** A read takes 8 KB from its start, however long it then waits for its host. */
const MOST = 2000;
/** Enough to keep the requests busy while others rest before a retry. */
const PER_HOST = { least: 100, perRequest: 3 };

/**
 * Begins the reads of a long list of URLs a part at a time. One host gets only some of the places,
 * so that a slow one at the head of the list does not hold up the others.
 */
export class OpenReads {
	private readonly all = pLimit(MOST);
	/** Counted here, since a list may have a host for each URL, which makes a p-limit for each too costly. */
	private readonly hosts = new Map<string, { reads: number; waiting: (() => void)[] }>();
	private readonly perHost: number;

	constructor(concurrency: number) {
		this.perHost = Math.max(PER_HOST.least, PER_HOST.perRequest * concurrency);
	}

	async run<T>(name: string, read: () => Promise<T>): Promise<T> {
		const host = this.hosts.get(name) ?? { reads: 0, waiting: [] };
		this.hosts.set(name, host);
		if (++host.reads > this.perHost) await new Promise<void>((go) => host.waiting.push(go));
		try {
			return await this.all(read);
		} finally {
			if (--host.reads === 0) this.hosts.delete(name);
			host.waiting.shift()?.();
		}
	}
}
