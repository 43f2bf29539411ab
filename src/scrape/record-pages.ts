import { put } from '../extract/json';
import type { ExtractionPlan } from '../extract/plan';
import { PRODUCT_FIELDS } from '../extract/product/record';
import { resolveOptions } from '../options/definition';
import { recordPageOptions } from '../options/extract';
import { pageOptions } from '../options/page';
import type { Job } from './job';
import type { PageResult } from './page-result';

/** Reads an address that a page of the list gave. */
export type Follow = (address: string, job: Job, from: PageResult) => Promise<PageResult>;

type Row = Record<string, unknown>;

/** These options describe the list's page: a record's page has no such button to press or phrase to hold. */
const FOR_THE_LIST = [
	'waitForSelector',
	'waitForExpression',
	'scrollToEnd',
	'loadMoreSelector',
	'steps',
	'pageScript',
	'screenshot',
	'pdf',
	'includeSelectors',
	'requiredPhrases',
];

/** The results with each record's own page read into it. A record whose page fails stays, and says why. */
export async function withRecordPages(
	results: PageResult[],
	list: Job & { extraction: ExtractionPlan },
	follow: Follow,
): Promise<{ results: PageResult[]; notice?: string }> {
	const { task, most } = list.extraction.recordPages!;
	const kept = Object.entries(list.options).filter(([name]) => !FOR_THE_LIST.includes(name));
	const options = { ...resolveOptions(pageOptions, {}), ...Object.fromEntries(kept) };
	const extraction = {
		...list.extraction,
		task,
		nextPage: null,
		recordPages: null,
		flatRecords: false,
	};
	const job: Job = { options, text: 'none', extraction };
	const names =
		task.kind === 'schema' ? task.schema.fields.map(({ name }) => name) : PRODUCT_FIELDS;
	const pages = new Map<string, Promise<{ fields?: object; note: string | null }>>();
	const failures: string[] = [];

	async function read(
		link: string,
		from: PageResult,
	): Promise<{ fields?: object; note: string | null }> {
		const { item } = await follow(link, job, from);
		return item.success
			? { fields: item.data?.[0], note: item.warnings.join(' ') || null }
			: { note: `${item.error_code}: ${item.error_message}` };
	}

	async function completed(
		record: object,
		link: string | null | undefined,
		from: PageResult,
	): Promise<Row> {
		const address = link?.replace(/#(?![!/]).*/, '');
		if (address && !pages.has(address) && pages.size < most)
			pages.set(address, read(address, from));
		const unopened = address
			? `Its page was not opened: ${recordPageOptions.maxRecordPages.label} is ${most}.`
			: `The record has no link. Set ${recordPageOptions.linkField.label} to the field that holds its address.`;
		const { fields, note } = (await pages.get(address ?? '')) ?? { note: unopened };
		if (!fields) failures.push(`${address ? `(${address}) ` : ''}${note}`);
		return { ...joined(record, fields ?? {}, names), record_page_note: note };
	}

	const done = results.map(async (result) => {
		const { item, extraction: found } = result;
		if (!item.success) return result;
		const data = (item.data ?? []).map((record, at) =>
			completed(record, found?.links?.[at], result),
		);
		return { ...result, item: { ...item, data: await Promise.all(data) } };
	});
	const all = await Promise.all(done);
	const which =
		failures.length === 1
			? 'One record lacks the fields of its own page'
			: `${failures.length} records lack the fields of their own pages. The first`;
	return { results: all, notice: failures.length > 0 ? `${which}: ${failures[0]}` : undefined };
}

/** What the page says replaces what the list said. Every record gets every field, so that rows are alike. */
function joined(record: object, fields: object, names: readonly string[]): Row {
	const row: Row = { ...record };
	const found = fields as Row;
	for (const name of new Set([...names, ...Object.keys(found)]))
		put(row, name, found[name] ?? row[name] ?? null);
	// The list's former price may belong to a price that the page has replaced.
	if (typeof row.original_price === 'number' && row.original_price <= Number(row.price))
		row.original_price = null;
	return row;
}
