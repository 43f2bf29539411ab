import type { IExecuteFunctions } from 'n8n-workflow';
import { PartPicker } from '../../src/chunks/pack';
import type { PageOptions } from '../../src/options/page';
import { resolveOptions } from '../../src/options/definition';
import { searchOptions } from '../../src/options/search';
import type { PageResult } from '../../src/scrape/page-result';
import { searchPage } from '../../src/search/passages';
import type { Work } from './run';
import { sourceReaders } from './source-readers';
import { readOnce, toolCache } from './tool-cache';
import {
	failureAnswer,
	noteOn,
	passagesAnswer,
	readToolCall,
	toolJob,
	toolQuery,
	type ToolCall,
} from './tool';

/** One page for an agent: its main content part by part or, with a query, its best passages. */
export async function planPageCall(
	node: IExecuteFunctions,
	index: number,
	options: PageOptions,
): Promise<Work> {
	const readers = sourceReaders(node, index);
	const call = readToolCall(node, index);
	const query = toolQuery(node, index);
	const job = toolJob(query ? { ...options, query: '' } : options, call);
	const isUrl = node.getNodeParameter('source', index, 'url') === 'url';
	const cached =
		isUrl && (await toolCache(node, index, [node.getNodeParameter('url', index), job]));
	return async (crawler) => {
		const readAll = (): Promise<PageResult[]> =>
			Promise.all(readers.map((read) => read(crawler, job)));
		const pages = await (cached ? readOnce(cached, readAll) : readAll());
		return await Promise.all(
			pages.map(async (page) => ({ json: await pageAnswer(page, query, call) })),
		);
	};
}

async function pageAnswer(page: PageResult, query: string, call: ToolCall): Promise<object> {
	const { item, chunks = [] } = page;
	if (!item.success) return failureAnswer(page);
	const about = {
		url: item.final_url,
		status: item.status,
		success: true,
		title: item.title,
		...(item.warnings.length > 0 && { warnings: item.warnings }),
	};
	if (query) {
		const { maxPassages } = resolveOptions(searchOptions, {});
		return { ...about, ...passagesAnswer(await searchPage(page, query, maxPassages), call) };
	}
	const picker = new PartPicker<string>(call.part, call.budget);
	for (const { text, tokens } of chunks) picker.add({ value: text, tokens });
	return {
		...about,
		fit_markdown: picker.picked.join('\n\n'),
		...noteOn(picker, { canNarrow: true, isComplete: true }),
	};
}
