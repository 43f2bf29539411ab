import { NodeOperationError, type IExecuteFunctions, type INodeExecutionData } from 'n8n-workflow';
import { FileNames } from '../../src/scrape/file-names';
import type { PageItem } from '../../src/scrape/item';
import type { OutputShare } from '../../src/scrape/memory/output-memory';
import { MB } from '../../src/scrape/memory/limits';
import { itemsSize, jsonSize, resultSize } from '../../src/scrape/memory/result-size';
import type { PageResult } from '../../src/scrape/page-result';
import { resolveOptions } from '../../src/options/definition';
import { siteOptions } from '../../src/options/site';
import { runCrawl } from '../../src/site/crawl';
import type { SitePage } from '../../src/site/verdict';
import { planCrawl, type OutputBudget, type SiteOutput } from '../../src/site/plan';
import type { Summary } from '../../src/site/summary';
import { errorSettingsWarning } from '../shared/failure-hints';
import { pageOutputs, unusedWithOutput, type Emitted } from '../shared/outputs';
import { runItems } from '../shared/run';
import { textParameter } from '../shared/source';
import { isTool } from '../shared/tool';
import { crawlSettings, outputCount, repeatTest, showHints } from './crawl-item';
import { readKnownPages, type KnownInput } from './known-pages';
import { search } from './search';
import { syncStore } from './sync-store';
import { planToolCall } from './tool';

const [PAGES, SUMMARY, CHANGES] = [0, 1, 2];

/** What a row of Changes usually takes. */
const ROW_BYTES = 350;

const FILTER_FAILED = 'To send failed pages another way, add an If node that tests "success".';

export async function execute(node: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	if (isTool(node))
		return await runItems(node, outputCount(node), (index, options) =>
			planToolCall(node, index, options),
		);
	if (node.getNodeParameter('output', 0) === 'search') return await search(node);
	const output = node.getNodeParameter('output', 0) as SiteOutput;
	if (output === 'vectorStore') return await syncStore(node);
	const tracks = node.getNodeParameter('trackChanges', 0, false) === true;
	const names = new FileNames();
	const summaries: Summary[] = [];
	const isRepeat = repeatTest(node);
	let rowsLoading: Promise<KnownInput> | undefined;
	let allowance: OutputBudget | undefined;
	const outputs = await runItems(node, outputCount(node), async (index, options, memory) => {
		const input = tracks ? await (rowsLoading ??= readKnownPages(node)) : undefined;
		const known = input?.known;
		if (tracks && isRepeat(index)) return async () => [];
		const settings = crawlSettings(node, index);
		// Each known page gets a row at the end, however full the memory is by then.
		if (known && !allowance) memory.reserve(known.size * ROW_BYTES);
		allowance ??= {
			left: resolveOptions(siteOptions, settings).maxOutputMb * MB,
			weigh: (page) => weightOf(page, output),
			memory,
		};
		const url = textParameter(node, 'url', index);
		const plan = await planCrawl({ url, output, options, settings, known, allowance });
		return async (crawler) => {
			const items: Emitted[] = [];
			for await (const event of runCrawl(crawler, plan)) {
				if (event.kind === 'page') {
					const hasDiff = event.change === 'changed' && output !== 'chunks';
					const diff =
						hasDiff && (await input!.versions.diffOf(event.result.item, crawler.workers));
					if (diff) memory.takeAnyway(jsonSize(diff));
					if (event.change === 'new') memory.reserve(ROW_BYTES);
					for (const item of await pageItems(node, event, output, names))
						items.push(diff ? { ...item, json: { ...item.json, diff } } : item);
					continue;
				}
				// A loop that resumes would never end.
				if (memory.isSpent) throw new NodeOperationError(node.getNode(), spentMessage(memory));
				event.summary.warnings.unshift(
					...(input?.warnings ?? []),
					...unusedWithOutput(output, options),
					...(event.summary.failed > 0 && !tracks ? errorSettingsWarning(node, FILTER_FAILED) : []),
				);
				memory.takeAnyway(itemsSize([event.summary, ...event.changes]));
				items.push({ json: event.summary, output: SUMMARY });
				for (const json of event.changes) items.push({ json, output: CHANGES });
				summaries.push(event.summary);
			}
			return items;
		};
	});
	showHints(node, summaries);
	return tracks && node.getInputData().length > 1 ? withoutOverlap(outputs) : outputs;
}

async function pageItems(
	node: IExecuteFunctions,
	{ result, depth, parent_url, page_type, found_on, change }: SitePage,
	output: Exclude<SiteOutput, 'vectorStore'>,
	names: FileNames,
): Promise<Emitted[]> {
	// With change tracking, all that leaves on Pages is embedded, and this page has no text.
	if (change && output === 'chunks' && !result.chunks?.length) return [];
	const items: Emitted[] =
		output === 'urls'
			? [{ json: urlItem(result.item) }]
			: await pageOutputs(node, result, output, names);
	const place = {
		depth,
		parent_url,
		page_type,
		...(found_on && { found_on }),
		...(change && { change }),
	};
	return items.map((item) => ({ ...item, json: { ...item.json, ...place } }));
}

function urlItem(item: PageItem): object {
	const { final_url, url, status, success, error_code, error_message } = item;
	const { published = null, modified = null } = item.metadata;
	return {
		url: success ? final_url : url,
		status,
		success,
		error_code,
		error_message,
		published,
		modified,
	};
}

function weightOf(page: PageResult, output: SiteOutput): number {
	if (output === 'urls') return jsonSize(urlItem(page.item));
	return resultSize(
		output === 'file' ? { ...page, item: { ...page.item, raw_markdown: '' } } : page,
	);
}

function spentMessage({ capacity }: OutputShare): string {
	return `This execution's earlier runs fill the ${capacity} that n8n has for results, since it keeps them all until the execution ends. Move Crawl Site and the nodes that save its pages into a sub-workflow that returns only the Summary, or give the last "resume" to a new execution.`;
}

/** Where the scopes of two start URLs overlap, a page must still be embedded and saved only once. */
function withoutOverlap(outputs: INodeExecutionData[][]): INodeExecutionData[][] {
	const startOf = ({ pairedItem }: INodeExecutionData): number =>
		(pairedItem as { item: number }).item;
	const owners = new Map<unknown, INodeExecutionData>();
	for (const row of outputs[CHANGES]) {
		const owner = owners.get(row.json.url);
		if (!owner || (row.json.outdated && !owner.json.outdated)) owners.set(row.json.url, row);
	}
	const isOwn = (item: INodeExecutionData): boolean => {
		const owner = owners.get(item.json.final_url ?? item.json.url);
		return !owner || startOf(owner) === startOf(item);
	};
	return outputs.with(PAGES, outputs[PAGES].filter(isOwn)).with(CHANGES, [...owners.values()]);
}
