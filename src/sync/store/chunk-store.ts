export type RowId = string | number;
export type Metadata = Record<string, unknown>;

/** The metadata by which a sync knows its rows again. Stores hold these names, so they must never change. */
export interface Bookkeeping {
	url: string;
	/** Stands for the text and the model that embedded it. A row without one is not ours. */
	crawl4ai_key: string;
	/** Stands for the chunk's other metadata. */
	crawl4ai_fields: string;
	/** Stands for the node and the start URL that wrote the row. */
	crawl4ai_sync: string;
	/** Empty but on the row with the page's lowest key. See `StoredPages`. */
	crawl4ai_state: string;
}

export const BOOKKEEPING = [
	'url',
	'crawl4ai_key',
	'crawl4ai_fields',
	'crawl4ai_sync',
	'crawl4ai_state',
] as const satisfies readonly (keyof Bookkeeping)[];

/** Of the rows that hold no state, a store may give only the address and the key. */
export type ScannedRow = { id: RowId } & { [name in keyof Bookkeeping]?: unknown };

export interface NewRow {
	text: string;
	vector: number[];
	metadata: Metadata & Bookkeeping;
}

export interface RowUpdate {
	id: RowId;
	/** Merged into what the row has. */
	metadata: Metadata;
}

/** What a sync needs of a vector store. No method is given an empty list, and none need be atomic. */
export interface ChunkStore {
	/** Says which table, collection or namespace it is, in words for a message. */
	name: string;
	/** Every row with a key, in batches. Others may come too. */
	scan(): AsyncIterable<ScannedRow[]>;
	/** Gives the new rows' IDs, in order. */
	insert(rows: NewRow[]): Promise<RowId[]>;
	update(rows: RowUpdate[]): Promise<void>;
	delete(ids: RowId[]): Promise<void>;
}

export interface Embedder {
	/** Vectors of different models cannot be compared, so another name has everything embedded again. */
	model: string;
	embed(texts: string[]): Promise<number[][]>;
}
