import type { IExecuteFunctions, INodeExecutionData, INodeTypeDescription } from 'n8n-workflow';
import type { Captures } from '../../src/browser/actions/capture';
import type { FileNames } from '../../src/scrape/file-names';
import { acceptedMarkdown, chunkItems, type PageItem } from '../../src/scrape/item';
import { dispositionOf, type PageResult, type Disposition } from '../../src/scrape/page-result';
import { markdownOptions, type MarkdownOptions } from '../../src/options/markdown';
import type { Job } from '../../src/scrape/job';

/** An item on its way out. `output` is the index of the node's output, 0 if left out. */
export interface Emitted extends Pick<INodeExecutionData, 'binary'> {
	json: object;
	output?: number;
	/** Chooses the output when the option `splitByOutcome` is on. */
	disposition?: Disposition;
}

const OUTCOMES: Record<Disposition, string> = {
	success: 'Success',
	retry_later: 'Retry Later',
	refused: 'Refused',
	failed: 'Failed',
};

const FILES = {
	screenshot: ['png', 'image/png'],
	pdf: ['pdf', 'application/pdf'],
} as const satisfies Record<keyof Captures, readonly [extension: string, type: string]>;

const splitOutputs = Object.values(OUTCOMES).map((displayName) => ({ type: 'main', displayName }));

/** One output, or four with the option `splitByOutcome`. An expression may turn it on for any item. */
export const outcomeOutputs: INodeTypeDescription['outputs'] = `={{ $rawParameter.options?.splitByOutcome ? ${JSON.stringify(splitOutputs)} : ["main"] }}`;

export function isSplit(node: IExecuteFunctions): boolean {
	return Boolean(
		node.getNodeParameter('options.splitByOutcome', 0, false, { rawExpressions: true }),
	);
}

/** As `outcomeOutputs` says. n8n would evaluate that in a sandbox, which takes a fifth of a small page's time. */
export function outcomeOutputCount(node: IExecuteFunctions): number {
	return isSplit(node) ? splitOutputs.length : 1;
}

/** Marks a page's items with its outcome, unless they have their own. */
export function byOutcome(result: PageResult, items: Emitted[]): Emitted[] {
	const disposition = dispositionOf(result);
	return items.map((item) => ({ disposition, ...item }));
}

export function outputFor(disposition: Disposition): number {
	return Object.keys(OUTCOMES).indexOf(disposition);
}

export type PageOutput = 'page' | 'chunks' | 'file';

export const pageOutputChoices = [
	{
		name: 'Page',
		value: 'page',
		description: 'One item for each page, with its Markdown and links',
	},
	{
		name: 'Chunks',
		value: 'chunks',
		description: 'Several items for each page, cut to size for a vector store',
	},
	{
		name: 'Markdown File',
		value: 'file',
		description: 'One item for each page, with its main content as a .md file',
	},
];

export function textFor(output: PageOutput): Job['text'] {
	return output === 'chunks' ? 'chunks' : 'markdown';
}

/** Tells of the options that add fields to a page's item, where the output has no such item. */
export function unusedWithOutput(
	output: string,
	{ extraFields, citations }: MarkdownOptions,
): string[] {
	if (output !== 'chunks') return [];
	return [
		...(extraFields.length > 0 ? [markdownOptions.extraFields] : []),
		...(citations ? [markdownOptions.citations] : []),
	].map(
		({ label }) => `"${label}" does not apply to Chunks. Set Output to Page, or remove the option.`,
	);
}

/** A page's items in the form that the user chose. */
export async function pageOutputs(
	node: IExecuteFunctions,
	result: PageResult,
	output: PageOutput,
	names: FileNames,
): Promise<Emitted[]> {
	const { item, chunks } = result;
	const items =
		output === 'chunks'
			? chunkItems(item, chunks).map(
					(json): Emitted =>
						item.success && !json.success ? { json, disposition: 'failed' } : { json },
				)
			: [output === 'file' && item.success ? await fileItem(node, item, names) : { json: item }];
	return await withCaptures(node, result, items, names);
}

async function fileItem(
	node: IExecuteFunctions,
	item: PageItem,
	names: FileNames,
): Promise<Emitted> {
	const text = acceptedMarkdown(item);
	const name = item.file_name
		? names.next(null, item.file_name.replace(/\.\w+$/, ''))
		: names.next(item.final_url, item.title);
	const data = await node.helpers.prepareBinaryData(
		Buffer.from(`${text}\n`),
		name,
		'text/markdown',
	);
	const kept = Object.entries(item).filter(([field]) => !/^(?:raw|fit)_markdown$/.test(field));
	const json = {
		...Object.fromEntries(kept),
		file_name: name,
		...(item.file_name && { source_file_name: item.file_name }),
	};
	return { json, binary: { data } };
}

/** Puts a page's screenshot and PDF on the first of its items, as files named after the page. */
export async function withCaptures(
	node: IExecuteFunctions,
	{ item, captures = {} }: PageResult,
	items: Emitted[],
	names: FileNames,
): Promise<Emitted[]> {
	const [first, ...others] = items;
	const taken = Object.entries(captures) as [keyof Captures, Buffer][];
	if (!first || taken.length === 0) return items;
	const binary = { ...first.binary };
	for (const [field, bytes] of taken) {
		const [extension, type] = FILES[field];
		const name = names.next(item.final_url, item.title, extension);
		binary[field] = await node.helpers.prepareBinaryData(bytes, name, type);
	}
	return [{ ...first, binary }, ...others];
}
