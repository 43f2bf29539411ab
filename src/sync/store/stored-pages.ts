import { digest } from '../../scrape/signals/crawl-signals';
import { KnownPages } from '../../site/changes/known-pages';
import { readState, writeState } from '../../site/changes/state';
import { normalizeUrl, webUrl } from '../../site/scope/normalize-url';
import type { ChunkStore, RowId, ScannedRow } from './chunk-store';

export interface StoredRow {
	id: RowId;
	key: string;
	/** Empty when the store did not say. */
	fields: string;
}

export interface StoredPage {
	rows: StoredRow[];
	/** The row with the lowest key, which holds the page's state. */
	head: StoredRow;
	sync: string;
	/** As Track Changes gives it. */
	state: string;
	/** Empty while the page is being written. */
	seal: string;
}

/**
 * What a store holds, by page and without texts or vectors.
 *
 * A page's state is stored as `<seal>.<state>`. The seal is written last, and stands for the model and
 * for exactly the rows that the page should have. So whatever left a page incomplete, be it a kill, two
 * runs at once or a row deleted by hand, the seal no longer fits, and the page counts as changed.
 */
export class StoredPages {
	readonly pages = new Map<string, StoredPage>();

	private constructor(private readonly model: string) {}

	static async read(store: ChunkStore, model: string, signal?: AbortSignal): Promise<StoredPages> {
		const stored = new StoredPages(model);
		for await (const rows of store.scan()) {
			signal?.throwIfAborted();
			for (const row of rows) stored.add(row);
		}
		return stored;
	}

	sealOf({ rows }: StoredPage): string {
		return digest(JSON.stringify([this.model, rows.map(({ key }) => key).sort()]));
	}

	/** The pages as a crawl takes them. */
	async known(): Promise<KnownPages> {
		return await KnownPages.from(this.knownRows());
	}

	private *knownRows(): Generator<{ url: string; state: string }> {
		for (const [url, page] of this.pages) {
			yield { url, state: page.seal === this.sealOf(page) ? page.state : outdated(page.state) };
		}
	}

	private add(found: ScannedRow): void {
		const [address, key] = [webUrl(textOf(found.url)), textOf(found.crawl4ai_key)];
		if (!address || !key) return;
		// As the crawl will name the page, also if an earlier release spelt it otherwise.
		const url = normalizeUrl(address);
		const row = { id: found.id, key, fields: textOf(found.crawl4ai_fields) };
		const page = this.pages.get(url);
		page?.rows.push(row);
		if (page && page.head.key <= key) return;
		const [, seal = '', state = ''] = /^([^.]*)\.(.*)/.exec(textOf(found.crawl4ai_state)) ?? [];
		const sync = textOf(found.crawl4ai_sync);
		this.pages.set(url, { rows: page?.rows ?? [row], head: row, sync, state, seal });
	}
}

export function stateField(state: string, seal = ''): string {
	return `${seal}.${state}`;
}

/** Whether two states tell of one version of a page, cut in one way. */
export function isSameVersion(one: string, other: string): boolean {
	const [a, b] = [readState(one), readState(other)];
	return a !== null && a.content === b?.content && a.shape === b.shape;
}

/** A state that no page matches. Unlike a blank one, it still tells the guard what the page was. */
function outdated(text: string): string {
	const state = readState(text);
	return state ? writeState({ ...state, shape: '', pending: null }) : '';
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');
