import { randomUUID } from 'node:crypto';
import { BOOKKEEPING, type ChunkStore, type Metadata, type RowId } from '../chunk-store';

const SCAN_POINTS = 1000;

interface Scrolled {
	points: { id: RowId; payload?: Record<string, Metadata | undefined> | null }[];
	next_page_offset?: RowId | null;
}

/** What is used of LangChain's QdrantVectorStore, which has made the collection if there was none. */
export interface QdrantStore {
	client: {
		scroll(collection: string, request: object): Promise<Scrolled>;
		upsert(collection: string, request: object): Promise<unknown>;
		batchUpdate(collection: string, request: object): Promise<unknown>;
		delete(collection: string, request: object): Promise<unknown>;
	};
	collectionName: string;
	contentPayloadKey: string;
	metadataPayloadKey: string;
}

export function qdrantAdapter(store: QdrantStore): ChunkStore {
	const { client, collectionName, contentPayloadKey, metadataPayloadKey: key } = store;
	return {
		name: `The Qdrant collection "${collectionName}"`,

		// Strict mode, as on Qdrant Cloud, refuses a filter on a field without an index.
		async *scan() {
			const with_payload = BOOKKEEPING.map((name) => `${key}.${name}`);
			let offset: RowId | undefined;
			do {
				const request = { offset, limit: SCAN_POINTS, with_payload, with_vector: false };
				const found = await client.scroll(collectionName, request).catch(explain);
				yield found.points.map(({ id, payload }) => ({ ...payload?.[key], id }));
				offset = found.next_page_offset ?? undefined;
			} while (offset !== undefined);
		},

		async insert(rows) {
			const points = rows.map(({ text, vector, metadata }) => ({
				id: randomUUID(),
				vector,
				payload: { [contentPayloadKey]: text, [key]: metadata },
			}));
			await client.upsert(collectionName, { wait: true, points }).catch(explain);
			return points.map(({ id }) => id);
		},

		async update(rows) {
			const operations = rows.map(({ id, metadata }) => ({
				set_payload: { points: [id], key, payload: metadata },
			}));
			await client.batchUpdate(collectionName, { wait: true, operations }).catch(explain);
		},

		async delete(ids) {
			await client.delete(collectionName, { wait: true, points: ids }).catch(explain);
		},
	};
}

/** The client's own message is only the status text. */
function explain(cause: Error & { data?: { status?: { error?: string } } }): never {
	throw new Error(cause.data?.status?.error ?? cause.message, { cause });
}
