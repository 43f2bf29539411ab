import type { Problem } from '../errors';
import { consult, READING_BRIEF, type Chat } from '../extract/model/conversation';
import type { RecordShape } from '../extract/model/record-shape';
import type { Chunk } from '../chunks/chunker';
import { modelOptions, type ModelOptions } from '../options/extract';
import { withRecords, type Method } from './pagination';

/** The method in which a model reads each page's main content and fills the user's JSON Schema. */
export function readingByModel(
	chat: Chat,
	shape: RecordShape,
	instruction: string,
	{ modelInputTokens, maxPageParts }: ModelOptions,
): Method {
	const wish = instruction && `\n\nWhat to extract: ${instruction}`;
	const brief = `${READING_BRIEF}\n\n${shape.text}${wish}`;

	return async (load, job) => {
		const options = { ...job.options, chunkTokens: modelInputTokens, chunkOverlap: 0 };
		const result = await load({ ...job, options, text: 'chunks' });
		if (!result.item.success) return result;
		const parts = packed(result.chunks ?? [], modelInputTokens);
		if (parts.length > maxPageParts) {
			const message = `The page would go to the model in ${parts.length} parts. Raise the option ${modelOptions.maxPageParts.label}, or narrow the page with a query or selectors.`;
			return withRecords(result, { data: [] }, [], { code: 'too_large', message });
		}

		const data: object[] = [];
		const earlier = new Set<string>();
		const warnings: string[] = [];
		for (const [index, part] of parts.entries()) {
			const page = { title: result.item.title, section: part[0].headings, page: textOf(part) };
			const { value = [], fault } = await consult(chat, brief, page, shape.validate);
			const where = parts.length > 1 ? ` for part ${index + 1} of ${parts.length}` : '';
			if (fault) warnings.push(`Records were left out of the model's answer${where}. ${fault}`);
			// What the page's title says comes back from every part.
			data.push(...value.filter((record) => !earlier.has(JSON.stringify(record))));
			for (const record of value) earlier.add(JSON.stringify(record));
		}
		const problem: Problem = {
			code: 'no_match',
			message: warnings[0] ?? 'The model found no records in the main content of this page.',
		};
		return withRecords(result, { data }, warnings, data.length > 0 ? null : problem);
	};
}

const textOf = (chunks: Chunk[]): string => chunks.map(({ text }) => text).join('\n\n');

/** Chunks end at headings, so several may fit in one call. */
function packed(chunks: Chunk[], budget: number): Chunk[][] {
	const parts: Chunk[][] = [];
	let used = Infinity;
	for (const chunk of chunks) {
		if (used + chunk.tokens > budget) {
			parts.push([]);
			used = 0;
		}
		parts[parts.length - 1].push(chunk);
		used += chunk.tokens + 1;
	}
	return parts;
}
