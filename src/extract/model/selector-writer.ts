import { SettingError } from '../../errors';
import { noRecords, type PageRecords } from '../extraction';
import { withSchema } from '../plan';
import { emptyFieldWarning } from '../schema/apply';
import { ask, SELECTORS_PROMPT, type Chat, type Validation } from './conversation';
import type { LoadedPage, ModelMethod, PageLoader } from './method';

/** After this many pages of a site on which the model found nothing, no more is spent on it. */
const MOST_FAILED_PAGES = 3;

/** Has a model write one schema for one layout, from the first page, and runs it on all pages. */
export function selectorWriter(chat: Chat, instruction: string, tokens: number): ModelMethod {
	const prompt = `${SELECTORS_PROMPT}\n\nWhat to extract: ${instruction}`;
	const faults: string[] = [];
	let schema: unknown;
	let turn: Promise<unknown> = Promise.resolve();

	const unmatched = (): PageRecords =>
		noRecords(
			'no_match',
			`The model wrote no selectors that work on this site. Describe the records differently, or try a stronger model. Its last mistake: ${faults.at(-1)}`,
		);

	const write: ModelMethod = async (loader) => {
		const page = await loader.extract({ ...loader.plan, task: { kind: 'outline', tokens } });
		const sample = page.extraction?.sample;
		if (!page.item.success || !sample) return [page];
		const { value, fault } = await ask(chat, prompt, { page: sample.outline }, (written) =>
			tryOut(written, sample.html, page.item.final_url, loader),
		);
		if (value) ({ schema } = value);
		else faults.push(fault!);
		return [page, value?.records ?? unmatched()];
	};

	return async (loader) => {
		// Pages take turns until one has given a schema. An error of the model's ends them all.
		const writing = turn.then(() =>
			schema || faults.length >= MOST_FAILED_PAGES ? null : write(loader),
		);
		turn = writing;
		const written = await writing;
		if (written) return written;
		if (schema) return [await loader.extract(withSchema(loader.plan, schema))];
		const page = await loader.extract(loader.plan);
		return page.item.success ? [page, unmatched()] : [page];
	};
}

async function tryOut(
	schema: unknown,
	html: string,
	url: string | null,
	loader: PageLoader<LoadedPage>,
): Promise<Validation<{ schema: unknown; records: PageRecords }>> {
	let plan;
	try {
		plan = withSchema(loader.plan, schema);
	} catch (error) {
		if (error instanceof SettingError) return { fault: error.message };
		throw error;
	}
	const { item, extraction } = await loader.extractFrom(html, url, plan);
	if (!item.success || !extraction) return { fault: item.error_message! };
	const fault = extraction.emptyFields?.map(emptyFieldWarning).join(' ');
	return { value: { schema, records: extraction }, fault };
}
