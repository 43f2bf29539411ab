import type { PageResult } from '../page-result';

/** What a chunk's or a record's item holds beside the chunk or the record, and its page's address and title. */
const ITEM_OVERHEAD = 150;
/** A longer text is measured where it is, since its copy would be garbage in n8n's heap. */
const LONG_TEXT = 10_000;

/** The bytes of an object as JSON. */
export function jsonSize(value: object): number {
	const texts = Object.entries(value).filter(
		([, field]) => typeof field === 'string' && field.length > LONG_TEXT,
	);
	const rest = texts.length > 0 ? { ...value, ...Object.fromEntries(texts.map(blank)) } : value;
	const size = Buffer.byteLength(JSON.stringify(rest));
	return texts.reduce((sum, [, text]) => sum + Buffer.byteLength(text) + escapesIn(text), size);
}

const blank = ([name]: [string, unknown]): [string, string] => [name, ''];

function escapesIn(text: string): number {
	let count = 0;
	for (const escaped of '\n\t"\\') {
		for (let at = text.indexOf(escaped); at >= 0; at = text.indexOf(escaped, at + 1)) count++;
	}
	return count;
}

export function itemsSize(items: readonly object[]): number {
	return items.reduce((sum: number, item) => sum + jsonSize(item), 0);
}

/** The bytes of the items that a page gives: those of its chunks, if it has any. */
export function resultSize({ item, chunks = [], captures }: PageResult): number {
	const captured = (captures?.screenshot?.length ?? 0) + (captures?.pdf?.length ?? 0);
	if (chunks.length === 0)
		return captured + jsonSize(item) + (item.data?.length ?? 0) * ITEM_OVERHEAD;
	const perChunk = ITEM_OVERHEAD + jsonSize([item.final_url, item.final_url, item.title]);
	return chunks.reduce((sum, chunk) => sum + jsonSize(chunk) + perChunk, captured);
}
