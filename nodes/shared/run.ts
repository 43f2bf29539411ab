import {
	NodeOperationError,
	type IDataObject,
	type IExecuteFunctions,
	type INodeExecutionData,
} from 'n8n-workflow';
import { Crawler } from '../../src/scrape/crawler';
import type { PageItem } from '../../src/scrape/item';
import { checkOptions } from '../../src/scrape/job';
import { SettingError } from '../../src/errors';
import { resolveOptions } from '../../src/options/definition';
import { fetchOptions } from '../../src/options/fetch';
import { nodeOptions } from '../../src/options/node';
import type { PageOptions } from '../../src/options/page';
import { readAccess } from './access';
import { showHint } from './hint';
import { outputFor, type Emitted } from './outputs';

/** The work for one input item. */
export type Work = (crawler: Crawler) => Promise<Emitted[]>;

/** Reads and checks one input item's parameters. It throws for a wrong setting and requests nothing. */
export type Plan = (index: number, options: PageOptions) => Work | Promise<Work>;

/**
 * Runs a node: checks every item's settings, then works on all items at once with one crawler.
 * Results keep the input's order. A wrong setting obeys the node's On Error.
 */
export async function runItems(
	node: IExecuteFunctions,
	plan: Plan,
): Promise<INodeExecutionData[][]> {
	const inputs = node.getInputData();
	const failed = (error: unknown, index: number): Emitted[] => errorItem(node, error, index);
	let crawler: Crawler;
	try {
		const { concurrency } = resolveOptions(fetchOptions, node.getNodeParameter('options', 0, {}));
		crawler = new Crawler({ ...(await readAccess(node)), concurrency });
	} catch (error) {
		return collect(
			node,
			inputs.map((_, index) => failed(error, index)),
		);
	}
	try {
		const works: Work[] = [];
		for (const index of inputs.keys()) works.push(await planItem(node, plan, index));
		const results = works.map((work, index) =>
			work(crawler).catch((error) => failed(error, index)),
		);
		const emitted = await Promise.all(results);
		hintAtFailures(node, emitted.flat());
		return collect(node, emitted);
	} finally {
		await crawler.close();
	}
}

async function planItem(node: IExecuteFunctions, plan: Plan, index: number): Promise<Work> {
	try {
		const given = node.getNodeParameter('options', index, {});
		const { keepInput } = resolveOptions(nodeOptions, given);
		const work = await plan(index, checkOptions(given));
		if (!keepInput) return work;
		const input = node.getInputData()[index];
		return async (crawler) => (await work(crawler)).map((item) => withInput(item, input));
	} catch (error) {
		const items = errorItem(node, error, index);
		return async () => items;
	}
}

/** A failed page is an item like any other, so the node shows a green tick and the cause is easily missed. */
function hintAtFailures(node: IExecuteFunctions, items: Emitted[]): void {
	const pages = items.map(({ json }) => json as Partial<PageItem>);
	const failed = pages.filter((page) => page.success === false && 'status' in page);
	if (failed.length === 0) return;
	const [{ url, error_message }] = failed;
	const which =
		failed.length === 1
			? 'One page could not be read'
			: `${failed.length} pages could not be read. The first`;
	showHint(node, `${which}${url ? ` (${url.slice(0, 200)})` : ''}: ${error_message}`);
}

function withInput(item: Emitted, input: INodeExecutionData): Emitted {
	const binary = (input.binary ?? item.binary) && { ...input.binary, ...item.binary };
	return { ...item, json: { ...input.json, ...item.json }, binary };
}

/** Throws unless the node is set to continue. n8n sends an item with only `error` to the error output. */
function errorItem(node: IExecuteFunctions, error: unknown, itemIndex: number): Emitted[] {
	const { message } = error as Error;
	const stopped = node.getExecutionCancelSignal()?.aborted;
	if (node.continueOnFail() && !stopped) {
		return [{ json: { error: message }, output: outputFor(node, 'failed') }];
	}
	const cause = error instanceof SettingError ? message : (error as Error);
	throw new NodeOperationError(node.getNode(), cause, { itemIndex });
}

function collect(node: IExecuteFunctions, results: Emitted[][]): INodeExecutionData[][] {
	const outputs = node.getNodeOutputs().filter(({ category }) => category !== 'error');
	const collected: INodeExecutionData[][] = Array.from(
		{ length: Math.max(1, outputs.length) },
		() => [],
	);
	results.forEach((items, item) => {
		for (const { json, binary, output = 0 } of items) {
			collected[output]?.push({
				json: json as IDataObject,
				...(binary && { binary }),
				pairedItem: { item },
			});
		}
	});
	return collected;
}
