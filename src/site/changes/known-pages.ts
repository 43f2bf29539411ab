import { normalizeUrl, webUrl } from '../scope/normalize-url';
import { siteOf } from '../scope/scope';
import { inSlices } from '../slices';
import { readState, type PageState } from './state';

export interface KnownPage {
	/** The state as it was stored. */
	stored: string;
	/** Null when that is empty or unreadable. */
	state: PageState | null;
}

/** The `{ url, state }` rows that were saved from earlier runs, for any number of crawls. */
export class KnownPages {
	/** The number of the latest run that saved any of them. */
	lastRun = 0;
	size = 0;
	private readonly sites = new Map<string, Map<string, KnownPage>>();

	/** Rows without a web address are passed over. Of repeated rows, the latest counts. */
	static async from(rows: Iterable<{ url?: unknown; state?: unknown }>): Promise<KnownPages> {
		const known = new KnownPages();
		await inSlices(rows, ({ url, state }) => {
			const address = typeof url === 'string' && webUrl(url);
			if (address) known.add(address, typeof state === 'string' ? state.trim() : '');
		});
		return known;
	}

	get(url: URL): KnownPage | undefined {
		return this.sites.get(siteOf(url))?.get(normalizeUrl(url));
	}

	/** The rows of the hosts that pass a test, by their keys. */
	*on(isWanted: (host: URL) => boolean): Generator<[string, KnownPage]> {
		for (const pages of this.sites.values()) {
			if (isWanted(new URL(pages.keys().next().value!))) yield* pages;
		}
	}

	private add(url: URL, stored: string): void {
		const pages = this.sites.get(siteOf(url)) ?? new Map<string, KnownPage>();
		this.sites.set(siteOf(url), pages);
		const key = normalizeUrl(url);
		const state = readState(stored);
		const earlier = pages.get(key);
		if (!earlier) this.size++;
		if (!earlier || (state?.run ?? -1) > (earlier.state?.run ?? -1))
			pages.set(key, { stored, state });
		this.lastRun = Math.max(this.lastRun, state?.run ?? 0);
	}
}
