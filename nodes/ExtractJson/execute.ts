import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { Crawler } from '../../src/scrape/crawler';
import { FileNames } from '../../src/scrape/file-names';
import type { PageResult } from '../../src/scrape/page-result';
import { readListing, recordItems } from '../../src/scrape/pagination';
import { planExtraction, type ExtractionSettings } from '../../src/extract/plan';
import { resolveOptions } from '../../src/options/definition';
import { methodOptions, paginationOptions, recordPageOptions } from '../../src/options/extract';
import { showHint } from '../shared/hint';
import { byOutcome, type Emitted, outcomeOutputCount, withCaptures } from '../shared/outputs';
import { runItems } from '../shared/run';
import { sourceReaders } from '../shared/source-readers';
import { isTool, readToolCall } from '../shared/tool';
import { readOnce, toolCache } from '../shared/tool-cache';
import { recordsAnswer } from './tool';

const MOST_BANNERS = 3;

export async function execute(node: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const asRecords = isTool(node) || node.getNodeParameter('output', 0) === 'records';
	const usesModel = node.getNodeParameter('method', 0) === 'model';
	const planModel = usesModel
		? (require('./model.js') as typeof import('./model.js')).modelPlanner(node)
		: null;

	const names = new FileNames();
	async function itemsOf(result: PageResult): Promise<Emitted[]> {
		const items = (asRecords ? recordItems(result.item) : [result.item]).map((json) => ({
			json,
		}));
		return byOutcome(result, await withCaptures(node, result, items, names));
	}

	const notices = new Set<string>();
	const outputs = await runItems(node, outcomeOutputCount(node), async (index, options) => {
		const settings = settingsOf(node, index);
		const extraction = planExtraction({ ...settings, flat: asRecords && !isTool(node) });
		const { maxPages } = resolveOptions(paginationOptions, settings);
		const readers = sourceReaders(node, index);
		const call = isTool(node) ? readToolCall(node, index) : null;
		const model = await planModel?.(index, settings);
		// Records alone need no Markdown, which is most of a page's cost.
		const text = asRecords && options.requiredPhrases.length === 0 ? 'none' : 'markdown';

		const isUrl = node.getNodeParameter('source', index) === 'url';
		// A model's answer depends on more than these settings.
		const cached =
			call && isUrl && !model
				? await toolCache(node, index, [node.getNodeParameter('url', index), options, settings])
				: null;

		const readAll = async (crawler: Crawler): Promise<PageResult[]> => {
			const job = { options, text, extraction } as const;
			const sources = readers.map((read) =>
				readListing(crawler, (asked) => read(crawler, asked), job, maxPages, model),
			);
			const listings = await Promise.all(sources);
			for (const listing of listings) for (const notice of listing.notices) notices.add(notice);
			return listings.flatMap((listing) => listing.results);
		};
		return async (crawler) => {
			const results = await (cached ? readOnce(cached, () => readAll(crawler)) : readAll(crawler));
			if (call) return [{ json: recordsAnswer(results, call) }];
			return (await Promise.all(results.map(itemsOf))).flat();
		};
	});
	const shown = [...notices].slice(0, MOST_BANNERS);
	const rest = notices.size - shown.length;
	if (rest > 0) shown.push(`The items’ warnings have ${rest} more like these.`);
	for (const notice of shown) showHint(node, notice);
	return outputs;
}

/** n8n leaves out the parameters that the chosen method does not show. */
function settingsOf(node: IExecuteFunctions, index: number): ExtractionSettings {
	const get = (name: string): unknown => node.getNodeParameter(name, index, null);
	const names = [
		...Object.keys({ ...methodOptions, ...paginationOptions, ...recordPageOptions }),
		'schema',
	];
	return {
		...node.getNodeParameter('options', index, {}),
		...Object.fromEntries(names.map((name) => [name, get(name)])),
		fields: [get('fields.values') ?? []].flat(),
		recordPageFields: [get('recordPageFields.values') ?? []].flat(),
		customPatterns: [get('customPatterns.values') ?? []].flat(),
	};
}
