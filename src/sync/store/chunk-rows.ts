import { digest } from '../../scrape/signals/crawl-signals';
import { chunkItems } from '../../scrape/item';
import type { PageResult } from '../../scrape/page-result';
import { inSlices } from '../../site/slices';
import type { Metadata } from './chunk-store';

/** Fields of a chunk item that tell of one request, and so are not stored. */
const PASSING = new Set(['status', 'success', 'error_code', 'warnings']);

/** A chunk as it is to be stored. */
export interface ChunkRow {
	key: string;
	text: string;
	tokens: number;
	metadata: Metadata;
	/** Stands for `metadata`. */
	fields: string;
}

/** A page's chunks, lowest key first. A key depends on the text, and not on where in the page it is. */
export async function chunkRows({ item, chunks }: PageResult, model: string): Promise<ChunkRow[]> {
	const repeats = new Map<string, number>();
	const rows: ChunkRow[] = [];
	await inSlices(chunkItems(item, chunks), ({ text, ...about }) => {
		const earlier = repeats.get(text) ?? 0;
		repeats.set(text, earlier + 1);
		const kept = Object.entries(about).filter(([name]) => !PASSING.has(name));
		const json = JSON.stringify(Object.fromEntries(kept), (_, value: unknown) =>
			typeof value === 'string' ? storable(value) : value,
		);
		rows.push({
			key: digest(JSON.stringify([model, text, earlier])),
			text: storable(text),
			tokens: about.tokens,
			metadata: JSON.parse(json) as Metadata,
			fields: digest(json),
		});
	});
	return rows.sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** PostgreSQL refuses a NUL and half a surrogate pair, and one such page would stop every run. */
const storable = (text: string): string => text.replace(/[\0\p{Surrogate}]/gu, '');
