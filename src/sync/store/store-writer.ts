import pLimit from 'p-limit';
import type { KnownPages } from '../../site/changes/known-pages';
import { batchesOf } from './batches';
import type { ChunkRow } from './chunk-rows';
import type { ChunkStore, Embedder, NewRow, RowId, RowUpdate } from './chunk-store';
import { isSameVersion, stateField, StoredPages, type StoredRow } from './stored-pages';

/** One request for embeddings. OpenAI takes 300,000 tokens in one, and Cohere 96 texts. */
export const BATCH = { chunks: 96, tokens: 100_000 };
const ROWS_PER_CALL = 500;

const GOES_ON = 'What was stored so far is kept, and the next run goes on from there.';

/** A page as it should be in the store. */
export interface PageVersion {
	url: string;
	/** Stands in until the crawl has ended and gives the real one. */
	state: string;
	/** Lowest key first, and at least one. */
	chunks: ChunkRow[];
}

export interface ChunkCounts {
	embedded: number;
	/** Only their metadata was written. */
	updated: number;
	deleted: number;
}

/** What it takes to turn a stored page into a version of it. */
interface Difference extends PageVersion {
	/** By key. Inserted rows join them. */
	kept: Map<string, StoredRow>;
	added: ChunkRow[];
	updates: RowUpdate[];
	stale: RowId[];
	counts: ChunkCounts;
}

/** Makes all writes to one store, for any number of crawls, one batch at a time. */
export class StoreWriter {
	private readonly inTurn = pLimit(1);

	private constructor(
		private readonly store: ChunkStore,
		readonly embedder: Embedder,
		private readonly stored: StoredPages,
		/** The pages that the store had when it was opened. */
		readonly known: KnownPages,
		private readonly signal?: AbortSignal,
	) {}

	static async open(
		store: ChunkStore,
		embedder: Embedder,
		signal?: AbortSignal,
	): Promise<StoreWriter> {
		const stored = await StoredPages.read(store, embedder.model, signal).catch((cause) => {
			throw failure(`${store.name} could not be read`, cause, 'Nothing was written.');
		});
		return new StoreWriter(store, embedder, stored, await stored.known(), signal);
	}

	/** The addresses of the pages that a sync wrote. */
	pagesOf(sync: string): string[] {
		return [...this.stored.pages].filter(([, page]) => page.sync === sync).map(([url]) => url);
	}

	/** New rows are written before old ones go. The pages count as changed until they are sealed. */
	async write(versions: PageVersion[], sync: string): Promise<ChunkCounts[]> {
		return await this.inTurn(async () => {
			const differences = versions.map((version) => this.compare(version, sync));
			await this.unseal(versions.map(({ url }) => url));
			await this.insert(differences, sync);
			await this.update(differences.flatMap(({ updates }) => updates));
			await this.delete(differences.flatMap(({ stale }) => stale));
			for (const { url, state, chunks, kept } of differences) {
				const rows = chunks.map(({ key, fields }) => ({ id: kept.get(key)!.id, key, fields }));
				this.stored.pages.set(url, { rows, head: rows[0], sync, state, seal: '' });
			}
			return differences.map(({ counts }) => counts);
		});
	}

	/** Saves the states that a crawl gave at its end. */
	async seal(states: readonly { url: string; state: string }[]): Promise<void> {
		for (const batch of batchesOf(states, ROWS_PER_CALL)) {
			await this.inTurn(async () => {
				const updates = batch.flatMap(({ url, state }) => {
					const page = this.stored.pages.get(url);
					// Another start URL may have written or removed the page since.
					if (!page || !isSameVersion(page.state, state)) return [];
					Object.assign(page, { state, seal: this.stored.sealOf(page) });
					return { id: page.head.id, metadata: { crawl4ai_state: stateField(state, page.seal) } };
				});
				await this.update(updates);
			});
		}
	}

	/** Gives the number of rows that each page had. */
	async remove(urls: readonly string[]): Promise<number[]> {
		return await this.inTurn(async () => {
			const pages = urls.map((url) => this.stored.pages.get(url));
			for (const url of urls) this.stored.pages.delete(url);
			// Heads go last, so that a page that is half gone still has its state.
			const others = pages.flatMap((page) => page?.rows.filter((row) => row !== page.head) ?? []);
			const heads = pages.flatMap((page) => page?.head ?? []);
			for (const rows of [others, heads]) await this.delete(rows.map(({ id }) => id));
			return pages.map((page) => page?.rows.length ?? 0);
		});
	}

	private compare(version: PageVersion, sync: string): Difference {
		const page = this.stored.pages.get(version.url);
		const wanted = new Set(version.chunks.map(({ key }) => key));
		const kept = new Map<string, StoredRow>();
		const stale: RowId[] = [];
		for (const row of page?.rows ?? []) {
			if (wanted.has(row.key) && !kept.has(row.key)) kept.set(row.key, row);
			else stale.push(row.id);
		}
		const added = version.chunks.filter(({ key }) => !kept.has(key));
		const counts = { embedded: added.length, updated: 0, deleted: stale.length };
		const updates = version.chunks.flatMap((chunk) => {
			const row = kept.get(chunk.key);
			if (!row) return [];
			if (row.fields !== chunk.fields) counts.updated++;
			else if (row !== page!.head && chunk !== version.chunks[0]) return [];
			return { id: row.id, metadata: metadataOf(chunk, version, sync) };
		});
		return { ...version, kept, added, updates, stale, counts };
	}

	/** A change of metadata alone would leave the seal fitting, however far it got. */
	private async unseal(urls: string[]): Promise<void> {
		const pages = urls.flatMap((url) => this.stored.pages.get(url) ?? []);
		const updates = pages
			.filter(({ seal }) => seal)
			.map(({ head, state }) => ({ id: head.id, metadata: { crawl4ai_state: stateField(state) } }));
		for (const page of pages) page.state = '';
		await this.update(updates);
	}

	private async insert(differences: Difference[], sync: string): Promise<void> {
		const all = differences.flatMap((page) => page.added.map((chunk) => ({ page, chunk })));
		const largest = all.reduce((most, { chunk }) => Math.max(most, chunk.tokens), 1);
		const size = Math.min(BATCH.chunks, Math.ceil(BATCH.tokens / largest));
		for (const batch of batchesOf(all, size)) {
			const vectors = await this.embed(batch.map(({ chunk }) => chunk.text));
			const rows = batch.map(({ page, chunk }, at) => ({
				text: chunk.text,
				vector: vectors[at],
				metadata: metadataOf(chunk, page, sync),
			}));
			const ids = await this.writing(() => this.store.insert(rows));
			batch.forEach(({ page, chunk: { key, fields } }, at) =>
				page.kept.set(key, { id: ids[at], key, fields }),
			);
		}
	}

	private async embed(texts: string[]): Promise<number[][]> {
		return await this.attempt('The embeddings model failed', async () => {
			const vectors = await this.embedder.embed(texts);
			// Some clients answer an error with empty vectors.
			const count = vectors.filter((vector) => vector?.length > 0).length;
			if (count !== texts.length) throw new Error(`${texts.length} texts gave ${count} vectors`);
			return vectors;
		});
	}

	private async update(updates: RowUpdate[]): Promise<void> {
		for (const batch of batchesOf(updates, ROWS_PER_CALL)) {
			await this.writing(() => this.store.update(batch));
		}
	}

	private async delete(ids: RowId[]): Promise<void> {
		for (const batch of batchesOf(ids, ROWS_PER_CALL)) {
			await this.writing(() => this.store.delete(batch));
		}
	}

	private async writing<T>(call: () => Promise<T>): Promise<T> {
		return await this.attempt(`${this.store.name} could not be written`, call);
	}

	private async attempt<T>(problem: string, call: () => Promise<T>): Promise<T> {
		this.signal?.throwIfAborted();
		return await call().catch((cause) => {
			throw failure(problem, cause, GOES_ON);
		});
	}
}

function metadataOf(chunk: ChunkRow, page: PageVersion, sync: string): NewRow['metadata'] {
	return {
		...chunk.metadata,
		url: page.url,
		crawl4ai_key: chunk.key,
		crawl4ai_fields: chunk.fields,
		crawl4ai_sync: sync,
		crawl4ai_state: chunk === page.chunks[0] ? stateField(page.state) : '',
	};
}

function failure(problem: string, cause: Error, outcome: string): Error {
	return new Error(`${problem}: ${cause.message.trim().replace(/\.$/, '')}. ${outcome}`, { cause });
}
