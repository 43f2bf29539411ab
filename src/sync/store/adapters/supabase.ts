import { batchesOf } from '../batches';
import {
	BOOKKEEPING,
	type ChunkStore,
	type Metadata,
	type RowId,
	type ScannedRow,
} from '../chunk-store';

const SCAN_ROWS = 1000;
/** They travel in the request's address. */
const IDS_PER_REQUEST = 100;
const UPDATES_AT_ONCE = 10;

const NEEDS_ACCESS =
	'it let no row be changed. Give the credential the service role key, which passes row level security';

interface Reply {
	data: unknown;
	error: { message?: string } | null;
	status: number;
}

/** What is used of the query builder of supabase-js. */
interface Query extends PromiseLike<Reply> {
	select(columns: string): Query;
	insert(rows: object[]): Query;
	update(values: object): Query;
	delete(): Query;
	eq(column: string, value: RowId): Query;
	gt(column: string, value: RowId): Query;
	in(column: string, values: RowId[]): Query;
	not(column: string, operator: string, value: null): Query;
	order(column: string): Query;
	limit(count: number): Query;
}

/** What is used of LangChain's SupabaseVectorStore. */
export interface SupabaseStore {
	client: { from(table: string): Query };
	tableName: string;
}

/** The table makes the IDs, which are numbers in the one of Supabase's guide. */
export function supabaseAdapter({ client, tableName }: SupabaseStore): ChunkStore {
	const table = (): Query => client.from(tableName);
	const columns = ['id', ...BOOKKEEPING.map((name) => `${name}:metadata->>${name}`)].join();
	return {
		name: `The Supabase table "${tableName}"`,

		async *scan() {
			// A project may cap its answers below the limit, so only an empty one is the last.
			for (let last: RowId | undefined; ; ) {
				const ours = table().select(columns).not('metadata->>crawl4ai_key', 'is', null);
				const next = last === undefined ? ours : ours.gt('id', last);
				const rows = await rowsOf<ScannedRow>(next.order('id').limit(SCAN_ROWS));
				if (rows.length === 0) return;
				yield rows;
				last = rows.at(-1)!.id;
			}
		},

		async insert(rows) {
			const values = rows.map(({ text, vector, metadata }) => ({
				content: text,
				embedding: JSON.stringify(vector),
				metadata,
			}));
			return (await rowsOf(table().insert(values).select('id'))).map(({ id }) => id);
		},

		// PostgREST can only replace a column, and with one value in a request.
		async update(rows) {
			const changes = new Map(rows.map(({ id, metadata }) => [id, metadata]));
			const merge = async ({ id, metadata }: { id: RowId; metadata: Metadata }): Promise<void> => {
				const values = { metadata: { ...metadata, ...changes.get(id) } };
				await changing(table().update(values).eq('id', id));
			};
			for (const ids of batchesOf([...changes.keys()], IDS_PER_REQUEST)) {
				const query = table().select('id,metadata').in('id', ids);
				const found = await rowsOf<{ id: RowId; metadata: Metadata }>(query);
				for (const some of batchesOf(found, UPDATES_AT_ONCE)) await Promise.all(some.map(merge));
			}
		},

		async delete(ids) {
			for (const some of batchesOf(ids, IDS_PER_REQUEST)) {
				await changing(table().delete().in('id', some));
			}
		},
	};
}

async function rowsOf<Row = { id: RowId }>(query: Query): Promise<Row[]> {
	const { data, error, status } = await query;
	if (error) throw new Error(error.message || `it answered with status ${status}`);
	return data as Row[];
}

/** Row level security refuses an update or a delete by finding no rows. */
async function changing(query: Query): Promise<void> {
	if ((await rowsOf(query.select('id'))).length === 0) throw new Error(NEEDS_ACCESS);
}
