import type { PageItem } from '../../scrape/item';
import type { WorkerPool } from '../../scrape/workers/worker-pool';
import { normalizeUrl, webUrl } from '../../site/scope/normalize-url';
import { diffInWorker } from './in-worker';
import type { PageDiff, PageVersion } from './page-diff';

type Row = Record<string, unknown>;

/** What the rows of Known Pages hold of their pages' earlier `fit_markdown` and `data`. */
export class SavedVersions {
	private byUrl?: Map<string, Row>;

	constructor(private readonly rows: readonly Row[]) {}

	/** Null when the page's row holds neither. */
	async diffOf(page: PageItem, workers: WorkerPool): Promise<PageDiff | null> {
		this.byUrl ??= new Map(this.rows.filter(holdsVersion).map((row) => [keyOf(row.url), row]));
		const row = this.byUrl.get(keyOf(page.final_url));
		if (!row) return null;
		const hasText = isFilled(row.fit_markdown);
		const before: PageVersion = {
			fit_markdown: hasText ? String(row.fit_markdown) : '',
			data: recordsIn(row.data),
		};
		if (!hasText && !(before.data && page.data)) return null;
		const after = { fit_markdown: hasText ? page.fit_markdown : '', data: page.data };
		return await diffInWorker(workers, { before, after });
	}
}

const isFilled = (cell: unknown): boolean => (cell ?? '') !== '';
const holdsVersion = (row: Row): boolean => isFilled(row.fit_markdown) || isFilled(row.data);

function keyOf(address: unknown): string {
	const url = webUrl(String(address));
	return url ? normalizeUrl(url) : '';
}

/** A table's cell holds a list as JSON text. */
function recordsIn(cell: unknown): object[] | undefined {
	try {
		const data: unknown = typeof cell === 'string' ? JSON.parse(cell) : cell;
		return Array.isArray(data) ? data : undefined;
	} catch {
		return undefined;
	}
}
