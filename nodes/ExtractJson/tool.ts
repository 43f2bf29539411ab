import { PartPicker, type Piece } from '../../src/chunks/pack';
import type { PageResult } from '../../src/scrape/page-result';
import { countTokens } from '../../src/chunks/tokens';
import { failureAnswer, noteOn, type ToolCall } from '../shared/tool';

/** No text has more characters to a token than this, for practical purposes. */
const MOST_CHARS_PER_TOKEN = 6;

/** The records of the part that an agent asked for, within its budget, and how to get the rest. */
export function recordsAnswer(results: PageResult[], { part, budget }: ToolCall): object {
	const { item } = results[0];
	if (!item.success) return failureAnswer(results[0]);

	const picker = new PartPicker<object>(part, budget);
	const records = results.flatMap((result) => result.item.data ?? []);
	// Counting runs on n8n's thread, so it stops as soon as this part is known to be full.
	for (const piece of piecesOf(records, budget)) {
		picker.add(piece);
		if (picker.hasMore) break;
	}
	const warnings = new Set(
		results.flatMap(({ item: page }) =>
			page.success ? page.warnings : `${page.url} gave no records: ${page.error_code}.`,
		),
	);
	return {
		url: item.final_url,
		status: item.status,
		success: true,
		data: picker.picked,
		...(warnings.size > 0 && { warnings: [...warnings].slice(0, 5) }),
		...noteOn(picker, { canNarrow: false, isComplete: false }),
	};
}

/** A record that is over the budget comes as slices of its JSON text, to be joined in order. */
function* piecesOf(records: object[], budget: number): Generator<Piece<object>> {
	const longest = budget * MOST_CHARS_PER_TOKEN;
	for (const [index, value] of records.entries()) {
		const text = JSON.stringify(value);
		const tokens = text.length > longest ? Infinity : countTokens(text);
		if (tokens <= budget) yield { value, tokens };
		else yield* slicesOf(text, index + 1, budget, longest);
	}
}

function* slicesOf(
	text: string,
	record: number,
	budget: number,
	longest: number,
): Generator<Piece<object>> {
	for (let start = 0, length = longest; start < text.length; ) {
		const end = start + length;
		const value = { record, json_slice: text.slice(start, end), continues: end < text.length };
		const tokens = countTokens(JSON.stringify(value));
		if (tokens > budget) length = Math.floor(value.json_slice.length * (budget / tokens) * 0.95);
		else {
			yield { value, tokens };
			start = end;
		}
	}
}
