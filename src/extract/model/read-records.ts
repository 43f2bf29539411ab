import { pack } from '../../chunks/pack';
import { modelOptions, type ModelOptions } from '../../options/extract';
import { resolveUrl } from '../../page/links/address';
import { noRecords } from '../extraction';
import { linkOf } from '../record-links';
import { ask, RECORDS_PROMPT, type Chat } from './conversation';
import type { ModelMethod } from './method';
import type { RecordShape } from './record-shape';

/** The method in which a model reads each page's main content and fills the user's JSON Schema. */
export function modelReader(
	chat: Chat,
	shape: RecordShape,
	instruction: string,
	{ modelInputTokens, maxPageParts }: ModelOptions,
): ModelMethod {
	const wanted = instruction && `\n\nWhat to extract: ${instruction}`;
	const prompt = `${RECORDS_PROMPT}\n\n${shape.text}${wanted}`;

	return async (loader) => {
		const page = await loader.chunk(modelInputTokens);
		if (!page.item.success) return [page];
		// Chunks end at headings, so several may fit in one call.
		const parts = pack(page.chunks ?? [], modelInputTokens);
		if (parts.length > maxPageParts) {
			const message = `The page would go to the model in ${parts.length} parts. Raise the option ${modelOptions.maxPageParts.label}, or narrow the page with a query or selectors.`;
			return [page, noRecords('too_large', message)];
		}

		const data: object[] = [];
		const earlier = new Set<string>();
		const warnings: string[] = [];
		for (const [index, part] of parts.entries()) {
			const text = part.map((chunk) => chunk.text).join('\n\n');
			const shown = { title: page.item.title, section: part[0].headings, page: text };
			const { value = [], fault } = await ask(chat, prompt, shown, shape.validate);
			const where = parts.length > 1 ? ` for part ${index + 1} of ${parts.length}` : '';
			if (fault) warnings.push(`Records were left out of the model's answer${where}. ${fault}`);
			// What the page's title says comes back from every part.
			data.push(...value.filter((record) => !earlier.has(JSON.stringify(record))));
			for (const record of value) earlier.add(JSON.stringify(record));
		}
		const resolve = (written: string): string | null => resolveUrl(written, page.item.final_url);
		const links = data.map((record) =>
			linkOf(record, loader.plan.recordPages?.linkField ?? '', resolve),
		);
		if (data.length > 0) return [page, { fields: { data }, warnings, problem: null, links }];
		const message =
			warnings[0] ??
			'The model found no records in the main content of this page. Check What to Extract and the JSON Schema against the page.';
		return [page, { ...noRecords('no_match', message), warnings }];
	};
}
