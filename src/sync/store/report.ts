import type { Change, ChangeRow } from '../../site/changes/rows';
import { counted, listed, type Summary } from '../../site/summary';
import type { ChunkCounts, PageVersion } from './store-writer';

const MAX_FAILURES_LISTED = 100;

type PageStatus = Pick<ChangeRow, 'url' | 'status' | 'error_code'>;

/** What a sync did about one page. */
export interface StoreChange extends PageStatus {
	/** Null for a page that was not read. */
	title: string | null;
	change: Exclude<Change, 'unchanged'>;
	chunks: ChunkCounts;
}

export interface SyncResult {
	summary: Summary & {
		chunks: ChunkCounts;
		/** Addresses that failed and have never been stored, as no item tells of them. */
		failures: PageStatus[];
	};
	changes: StoreChange[];
}

const NONE: ChunkCounts = { embedded: 0, updated: 0, deleted: 0 };

/** Collects what was written, and tells it with what the crawl found. */
export class SyncReport {
	private readonly pages = new Map<string, Pick<StoreChange, 'title' | 'chunks'>>();

	written({ url, chunks: [{ metadata }] }: PageVersion, chunks: ChunkCounts): void {
		this.pages.set(url, { title: String(metadata.title), chunks });
	}

	removed(url: string, deleted: number): void {
		this.pages.set(url, { title: null, chunks: { ...NONE, deleted } });
	}

	result(crawl: Summary, rows: readonly ChangeRow[]): SyncResult {
		const news = new Map(rows.filter(isNews).map((row) => [row.url, row]));
		const chunks = { ...NONE };
		const changes = [...new Set([...news.keys(), ...this.pages.keys()])].map((url) => {
			// A page that has left the scope has no row.
			const { change = 'removed', status = 0, error_code = null } = news.get(url) ?? {};
			const { title, chunks: own } = this.pages.get(url) ?? { title: null, chunks: { ...NONE } };
			for (const kind of ['embedded', 'updated', 'deleted'] as const) chunks[kind] += own[kind];
			return { url, title, change, chunks: own, status, error_code };
		});
		const failures = rows
			.filter(
				({ change, error_code }) => !change && error_code && error_code !== 'robots_disallowed',
			)
			.slice(0, MAX_FAILURES_LISTED)
			.map(({ url, status, error_code }) => ({ url, status, error_code }));
		const { message, ...rest } = crawl;
		return {
			summary: { message: `${sentenceOn(chunks)} ${message}`, chunks, ...rest, failures },
			changes,
		};
	}
}

function isNews(row: ChangeRow): row is ChangeRow & Pick<StoreChange, 'change'> {
	return row.change !== null && row.change !== 'unchanged';
}

function sentenceOn(chunks: ChunkCounts): string {
	const parts = Object.entries(chunks)
		.filter(([, count]) => count > 0)
		.map(([kind, count]) => `${counted(count, 'chunk was|chunks were')} ${kind}`);
	return parts.length > 0 ? `${listed(parts)}.` : 'No chunk was embedded or deleted.';
}
