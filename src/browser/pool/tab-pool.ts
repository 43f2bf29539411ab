import pLimit from 'p-limit';
import { unlessAborted, withDeadline } from '../../net/abort';
import { MAX_TABS } from './max-tabs';
import type { RemoteBrowser } from './remote';
import { SharedBrowser } from './shared-browser';
import { SILENCE_MS, Tab, type TabSettings } from './tab';

const PAGES_PER_TAB = 100;
const TIDY_MS = 500;
const RESET_MS = 5000;
const OPEN_MS = 60_000;

interface Kept {
	tab: Tab;
	browser: SharedBrowser;
	owner: TabPool;
	/** Equal for pages that may follow each other in one tab. */
	key: string;
	pages: number;
}

const places = pLimit(MAX_TABS);
/** Oldest first. */
const parked = new Set<Kept>();

/** One execution's share of the browser. No tab ever passes to another execution. */
export class TabPool {
	/** With one page of each execution in the shared line, executions take turns. */
	private readonly gate = pLimit(1);
	private readonly working = new Set<Promise<unknown>>();
	private readonly browsers = new Set<SharedBrowser>();

	constructor(
		private readonly remote: RemoteBrowser | undefined,
		private readonly signal: AbortSignal,
	) {}

	/** Lends a clean tab. Throws `needs_browser` if no browser can be had. */
	async use<T>(
		settings: TabSettings,
		identity: unknown,
		work: (tab: Tab) => Promise<T>,
	): Promise<T> {
		const key = JSON.stringify([settings, identity]);
		return await new Promise<T>((resolve, reject) => {
			const lend = async (): Promise<void> => {
				this.signal.throwIfAborted();
				const lending = this.lend(settings, key, work, resolve);
				this.working.add(lending);
				await lending.finally(() => this.working.delete(lending));
			};
			void this.gate(
				() => new Promise<void>((next) => void places(() => (next(), lend())).catch(reject)),
			);
		});
	}

	/** Call it once the signal has fired. `now` does not wait for an unused browser to go idle. */
	async close(now: boolean): Promise<void> {
		await Promise.allSettled(this.working);
		await Promise.all([...parked].filter(({ owner }) => owner === this).map(discard));
		if (now) await Promise.all([...this.browsers].map((browser) => browser.closeIfUnused()));
	}

	private async lend<T>(
		settings: TabSettings,
		key: string,
		work: (tab: Tab) => Promise<T>,
		deliver: (result: Promise<T>) => void,
	): Promise<void> {
		const browser = SharedBrowser.hold(this.remote);
		this.browsers.add(browser);
		try {
			const kept = this.unpark(browser, key) ?? (await this.open(browser, settings, key));
			const result = work(kept.tab);
			await Promise.allSettled([result]);
			const tidying = this.tidy(kept);
			// The next page starts with this result, and opens another tab if this one is not ready.
			await withDeadline(TIDY_MS, Error, undefined, () => tidying).catch(() => {});
			deliver(result);
			await tidying;
		} finally {
			browser.release();
		}
	}

	private async tidy(kept: Kept): Promise<void> {
		if (++kept.pages < PAGES_PER_TAB && (await this.isReset(kept.tab))) parked.add(kept);
		else await discard(kept);
	}

	private unpark(browser: SharedBrowser, key: string): Kept | undefined {
		for (const kept of parked) {
			if (kept.browser.isClosed || !kept.tab.isAlive) void discard(kept);
			else if (kept.owner === this && kept.browser === browser && kept.key === key) {
				parked.delete(kept);
				return kept;
			}
		}
		return undefined;
	}

	private async open(shared: SharedBrowser, settings: TabSettings, key: string): Promise<Kept> {
		const [oldest] = parked;
		if (parked.size + places.activeCount > MAX_TABS) await discard(oldest);
		const { browser } = await unlessAborted(shared.started, this.signal);
		try {
			const late = (): Error => new Error('it opens no page');
			const tab = await withDeadline(OPEN_MS, late, undefined, () => Tab.open(browser, settings));
			return { tab, browser: shared, owner: this, key, pages: 0 };
		} catch (error) {
			shared.retire();
			throw error;
		}
	}

	private async isReset(tab: Tab): Promise<boolean> {
		if (!tab.isAlive) return false;
		try {
			await withDeadline(RESET_MS, Error, this.signal, () => tab.reset());
			return true;
		} catch {
			return false;
		}
	}
}

async function discard(kept: Kept): Promise<void> {
	parked.delete(kept);
	await withDeadline(SILENCE_MS, Error, undefined, () => kept.tab.close()).catch(() => {
		kept.browser.retire();
	});
}
