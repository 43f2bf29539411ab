import type { ErrorCode, Problem } from '../errors';
import { extractOptions } from '../options/extract';
import type { Page } from '../page/page';
import { extractAuto } from './auto/records';
import { withinDeadline } from './deadline';
import { ExtractionContext } from './context';
import { extractJsonRecords } from './json-source/records';
import { outlineOf } from './model/outline';
import { findNextPage, type Unfollowed } from './next-page';
import { extractPatterns } from './patterns';
import type { ExtractionPlan, Task } from './plan';
import { extractProduct } from './product/record';
import { linkOf } from './record-links';
import { flatRecord } from './rows';
import { applySchema } from './schema/apply';
import { extractStructured } from './structured/entities';
import { extractTables } from './tables';

export interface PageRecords {
	/** Fields for the item: `data`, and any others that the method returns. */
	fields: { data: object[] };
	warnings: string[];
	/** `no_match`, or a deadline that passed. */
	problem: Problem | null;
	/** The address of each record's own page, if the plan needs them. */
	links?: Array<string | null>;
}

export interface Extraction extends PageRecords {
	/** The fields of a schema that no record filled. */
	emptyFields?: string[];
	/** The address of the next page, if the plan asks for it and there is one. */
	next: string | null;
	/** Why the list may go on although there is no next page to read. */
	unfollowed?: Unfollowed;
	/** For a model that writes selectors: what it is shown, and the page to try them on. */
	sample?: { outline: string; html: string };
}

export const noRecords = (code: ErrorCode, message: string): PageRecords => ({
	fields: { data: [] },
	warnings: [],
	problem: { code, message },
});

export function extract(page: Page, plan: ExtractionPlan): Extraction {
	const context = new ExtractionContext(page, plan.locale, plan.flatPrices);
	const done = withinDeadline(plan.extractionTimeoutMs, () => {
		const { task, nextPage, recordPages } = plan;
		const records = run(context, task);
		const data = plan.flatRecords ? records.map((record) => flatRecord(record)) : records;
		const field = recordPages?.linkField ?? '';
		// A link field is named as the user sees it, and only the record as read knows its element.
		const links =
			nextPage || recordPages
				? (field ? data : records).map((record) =>
						linkOf(record, field, page.resolve, context.elements.get(record)),
					)
				: undefined;
		const sample =
			task.kind === 'outline'
				? { outline: outlineOf(page, task.tokens), html: page.html }
				: undefined;
		context.running = 'The next page selector';
		return {
			data,
			sample,
			links,
			...(nextPage ? findNextPage(context, nextPage.selector) : { next: null }),
		};
	});
	if (!done) {
		const message = `${context.running} was stopped after ${plan.extractionTimeoutMs} ms on this page. Simplify its selector or pattern, or raise the option ${extractOptions.extractionTimeoutMs.label}.`;
		return { ...noRecords('timeout', message), next: null };
	}
	const { data, ...rest } = done;
	const problem: Problem | null =
		data.length === 0 && context.whyEmpty ? { code: 'no_match', message: context.whyEmpty } : null;
	const { extras, warnings, emptyFields } = context;
	return { fields: { data, ...extras }, warnings, problem, emptyFields, ...rest };
}

function run(context: ExtractionContext, task: Task): object[] {
	switch (task.kind) {
		case 'schema':
			if (task.written) context.extras.schema = task.written;
			return applySchema(context, task.schema);
		case 'structured':
			return extractStructured(context, task.types);
		case 'tables':
			return extractTables(context, task.selector);
		case 'patterns':
			return extractPatterns(context, task.patterns);
		case 'auto':
			return extractAuto(context, task.base);
		case 'product':
			return extractProduct(context);
		case 'json':
			return extractJsonRecords(context, task.path);
		case 'model':
		case 'outline':
			return [];
	}
}
