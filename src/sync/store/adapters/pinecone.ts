import { setTimeout as sleep } from 'node:timers/promises';
import { digest } from '../../../scrape/signals/crawl-signals';
import { batchesOf } from '../batches';
import type { ChunkStore, Metadata, RowId } from '../chunk-store';

const PREFIX = 'crawl4ai#';
/** They travel in the request's address. */
const IDS_PER_FETCH = 50;
/** A request may have 2 MB, and a vector of 3,072 numbers takes 65 kB. */
const RECORDS_PER_UPSERT = 20;
/** A namespace takes 100 updates and 5,000 deletions in a second. */
const PACE = { ms: 250, updates: 20, deletions: 1000 };

interface Namespace {
	listPaginated(request: {
		prefix: string;
		paginationToken?: string;
	}): Promise<{ vectors?: { id: string }[]; pagination?: { next?: string } }>;
	fetch(ids: string[]): Promise<{ records: Record<string, { metadata?: Metadata }> }>;
	upsert(records: object[]): Promise<void>;
	update(record: object): Promise<void>;
	deleteMany(ids: RowId[]): Promise<void>;
}

/** What is used of LangChain's PineconeStore. */
export interface PineconeStore {
	pineconeIndex: { target: { index: string }; namespace(name: string): Namespace };
	namespace?: string;
	textKey: string;
}

/**
 * Pinecone lists only IDs, and gives metadata only with the vector. So an ID is
 * `crawl4ai#<page>#<key>`, and one record of each page is fetched. With such IDs it also does no harm
 * to write a record again that a listing did not show yet.
 */
export function pineconeAdapter(store: PineconeStore): ChunkStore {
	const { pineconeIndex, namespace = '', textKey } = store;
	const records = pineconeIndex.namespace(namespace);
	const keyOf = (id: string): string => id.slice(id.lastIndexOf('#') + 1);
	return {
		name: `The Pinecone index "${pineconeIndex.target.index}"${namespace && ` with the namespace "${namespace}"`}`,

		async *scan() {
			for (const pages of batchesOf(await idsByPage(records), IDS_PER_FETCH)) {
				const heads = (await records.fetch(pages.map(([head]) => head))).records;
				yield pages.flatMap(([head, ...others]) => {
					const metadata = heads[head]?.metadata;
					const rest = others.map((id) => ({ id, url: metadata?.url, crawl4ai_key: keyOf(id) }));
					return [{ ...metadata, id: head }, ...rest];
				});
			}
		},

		async insert(rows) {
			const all = rows.map(({ text, vector, metadata }) => ({
				id: `${PREFIX}${digest(metadata.url)}#${metadata.crawl4ai_key}`,
				values: vector,
				metadata: { ...withoutNull(metadata), [textKey]: text },
			}));
			for (const some of batchesOf(all, RECORDS_PER_UPSERT)) await records.upsert(some);
			return all.map(({ id }) => id);
		},

		async update(rows) {
			for (const some of batchesOf(rows, PACE.updates)) {
				const calls = some.map(({ id, metadata }) =>
					records.update({ id, metadata: withoutNull(metadata) }),
				);
				await Promise.all([...calls, sleep(PACE.ms)]);
			}
		},

		async delete(ids) {
			for (const some of batchesOf(ids, PACE.deletions)) {
				await Promise.all([records.deleteMany(some), sleep(PACE.ms)]);
			}
		},
	};
}

/** Each page's IDs, lowest key first. */
async function idsByPage(records: Namespace): Promise<string[][]> {
	const pages = new Map<string, string[]>();
	let paginationToken: string | undefined;
	do {
		const { vectors = [], pagination } = await records.listPaginated({
			prefix: PREFIX,
			paginationToken,
		});
		for (const { id } of vectors) {
			const [, page] = id.split('#');
			if (!pages.get(page)?.push(id)) pages.set(page, [id]);
		}
		paginationToken = pagination?.next;
	} while (paginationToken);
	return [...pages.values()].map((ids) => ids.sort());
}

/** Pinecone refuses null, and an update cannot take a field away. */
function withoutNull(metadata: Metadata): Metadata {
	return Object.fromEntries(Object.entries(metadata).map(([name, value]) => [name, value ?? '']));
}
