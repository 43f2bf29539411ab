import { LRUCache } from 'lru-cache';
import { startBrowser, type Started } from './launch';
import type { RemoteBrowser } from './remote';

const IDLE_MS = 10_000;
/** A browser grows with every page it has seen. */
export const PAGES_PER_BROWSER = 1000;

/** The browser that new pages go to: the local one, and one for each remote endpoint. */
const current = new Map<string, SharedBrowser>();
/** With those that are retired but still have pages. */
const running = new Set<SharedBrowser>();

/** How long each remote browser let its last session live. Hosted ones have a limit, such as 30 seconds. */
const sessionLimits = new LRUCache<string, number>({ max: 100, ttl: 3_600_000 });
/** An end sooner than this is a crash. */
const MIN_SESSION_MS = 2000;

/** A browser that all executions share. It starts on first use and closes itself when idle. */
export class SharedBrowser {
	readonly started: Promise<Started>;
	private readonly since = performance.now();
	private users = 0;
	private pages = 0;
	private idleTimer?: NodeJS.Timeout;
	private closing?: Promise<void>;

	private constructor(
		private readonly key: string,
		remote?: RemoteBrowser,
	) {
		this.started = startBrowser(remote);
		this.started.then(
			({ browser }) =>
				browser.once('disconnected', () => {
					const ms = performance.now() - this.since;
					if (remote && !this.closing && ms > MIN_SESSION_MS) sessionLimits.set(key, ms);
					void this.close();
				}),
			() => this.close(),
		);
	}

	/** Keeps a browser open for one page, until `release`. */
	static hold(remote?: RemoteBrowser): SharedBrowser {
		const key = JSON.stringify(remote ?? null);
		current.get(key)?.retireIfOld();
		const shared = current.get(key) ?? new SharedBrowser(key, remote);
		current.set(key, shared);
		running.add(shared);
		clearTimeout(shared.idleTimer);
		shared.users++;
		if (++shared.pages === PAGES_PER_BROWSER) shared.retire();
		return shared;
	}

	get isClosed(): boolean {
		return this.closing !== undefined;
	}

	release(): void {
		if (--this.users > 0 || this.closing) return;
		if (current.get(this.key) !== this) void this.close();
		else this.idleTimer = setTimeout(() => void this.close(), IDLE_MS);
	}

	/** Sends later pages to a new browser. This one closes when its last page is done. */
	retire(): void {
		if (current.get(this.key) === this) current.delete(this.key);
	}

	/** A page that starts in the second half of a limited session may not get to its end. */
	private retireIfOld(): void {
		if (performance.now() - this.since < (sessionLimits.get(this.key) ?? Infinity) / 2) return;
		this.retire();
		void this.closeIfUnused();
	}

	async closeIfUnused(): Promise<void> {
		if (this.users === 0) await this.close();
	}

	/** A remote browser is only left, with our contexts in it closed. */
	async close(): Promise<void> {
		this.retire();
		clearTimeout(this.idleTimer);
		await (this.closing ??= this.started
			.then(({ browser }) => browser.close())
			.catch(() => {})
			.finally(() => running.delete(this)));
	}
}

/** Closes every browser at once, so that a program can exit without waiting for them to go idle. */
export async function closeBrowsers(): Promise<void> {
	await Promise.all([...running].map((shared) => shared.close()));
}
