import { BOOKKEEPING, type ChunkStore, type RowId, type ScannedRow } from '../chunk-store';

const SCAN_ROWS = 5000;

/** What is used of LangChain's PGVectorStore. n8n has checked its names, and quotes the table's. */
export interface PgVectorStore {
	pool: { query<Row>(sql: string, values: unknown[]): Promise<{ rows: Row[] }> };
	client?: { release(): void };
	tableName: string;
	computedTableName: string;
	collectionName: string;
	collectionTableName?: string;
	idColumnName: string;
	contentColumnName: string;
	metadataColumnName: string;
	vectorColumnName: string;
	getOrCreateCollection(): Promise<string>;
}

/** The table makes the IDs, so they may be UUIDs or numbers. */
export async function pgVectorAdapter(store: PgVectorStore): Promise<ChunkStore> {
	// The store holds a connection that it never uses. One for each input item would empty the pool.
	store.client?.release();
	store.client = undefined;
	const table = store.computedTableName;
	const [id, content, metadata, vector] = [
		store.idColumnName,
		store.contentColumnName,
		store.metadataColumnName,
		store.vectorColumnName,
	].map((name) => `"${name.replaceAll('"', '""')}"`);
	const collection = store.collectionTableName ? await store.getOrCreateCollection() : null;
	const query = async <Row>(sql: (bind: (value: unknown) => string) => string): Promise<Row[]> => {
		const values: unknown[] = [];
		const text = sql((value) => `$${values.push(value)}`);
		return (await store.pool.query<Row>(text, values)).rows;
	};
	const bookkeeping = BOOKKEEPING.map((name) => `${metadata}->>'${name}' AS ${name}`).join();
	return {
		name: `The table "${store.tableName}"${collection ? ` with the collection "${store.collectionName}"` : ''}`,

		async *scan() {
			// A table that has been used with collections has this column, and then holds theirs too.
			const columns = await query(
				(bind) => `SELECT FROM pg_attribute
					WHERE attrelid = ${bind(table)}::regclass AND attname = 'collection_id'`,
			);
			for (let last: RowId | undefined; ; ) {
				const rows = await query<ScannedRow>(
					(bind) => `SELECT ${id} AS id, ${bookkeeping} FROM ${table}
						WHERE ${metadata}->>'crawl4ai_key' IS NOT NULL
						${columns.length > 0 ? `AND collection_id IS NOT DISTINCT FROM ${bind(collection)}` : ''}
						${last === undefined ? '' : `AND ${id} > ${bind(last)}`}
						ORDER BY ${id} LIMIT ${SCAN_ROWS}`,
				);
				yield rows;
				if (rows.length < SCAN_ROWS) return;
				last = rows.at(-1)!.id;
			}
		},

		async insert(rows) {
			const columns = [content, metadata, vector, ...(collection ? ['collection_id'] : [])];
			const values = rows.map((row) =>
				[row.text, JSON.stringify(row.metadata), JSON.stringify(row.vector), collection].slice(
					0,
					columns.length,
				),
			);
			const made = await query<{ id: RowId }>(
				(bind) => `INSERT INTO ${table} (${columns})
					VALUES ${values.map((row) => `(${row.map(bind)})`)} RETURNING ${id} AS id`,
			);
			return made.map((row) => row.id);
		},

		async update(rows) {
			const changes = Object.fromEntries(rows.map((row) => [row.id, row.metadata]));
			await query(
				(bind) => `UPDATE ${table}
					SET ${metadata} = ${metadata}::jsonb || (${bind(JSON.stringify(changes))}::jsonb -> ${id}::text)
					WHERE ${id} = ANY(${bind(rows.map((row) => row.id))})`,
			);
		},

		async delete(ids) {
			await query((bind) => `DELETE FROM ${table} WHERE ${id} = ANY(${bind(ids)})`);
		},
	};
}
