import { isDeepStrictEqual } from 'node:util';
import {
	NodeOperationError,
	type IDataObject,
	type IExecuteFunctions,
	type INodeExecutionData,
} from 'n8n-workflow';
import type { Crawler } from '../../src/scrape/crawler';
import { checkOptions } from '../../src/scrape/job';
import { outputMemory, type OutputShare } from '../../src/scrape/memory/output-memory';
import { SettingError } from '../../src/errors';
import { resolveOptions, type OptionValues } from '../../src/options/definition';
import { withoutPassword } from '../../src/net/url';
import { nodeOptions } from '../../src/options/node';
import type { PageOptions } from '../../src/options/page';
import { yieldToEventLoop } from '../../src/site/slices';
import { Crawlers } from './crawlers';
import { hintAtFailures } from './failure-hints';
import { isSplit, outputFor, type Emitted } from './outputs';
import { isTool } from './tool';

/** The work for one input item. */
export type Work = (crawler: Crawler) => Promise<Emitted[]>;

/** Reads and checks one input item's parameters. It throws for a wrong setting and requests nothing. */
export type Plan = (
	index: number,
	options: PageOptions,
	memory: OutputShare,
) => Work | Promise<Work>;

/**
 * Runs a node: checks every item's settings, then works on all items at once.
 * Results keep the input's order. A wrong setting obeys the node's On Error.
 * `outputs` is how many the node has, without its error output.
 */
export async function runItems(
	node: IExecuteFunctions,
	outputs: number,
	plan: Plan,
): Promise<INodeExecutionData[][]> {
	const memory = await outputMemory.open(node.getExecutionId());
	// An agent gets a short answer, and the pages behind it are not kept.
	const crawlers = new Crawlers(node, isTool(node) ? undefined : memory);
	const planned = (index: number, options: PageOptions): ReturnType<Plan> =>
		plan(index, options, memory);
	const readOptions = optionsReader(node);
	let kept: object | undefined;
	try {
		const works: (() => Promise<Emitted[]>)[] = [];
		for (const index of node.getInputData().keys()) {
			// An expression takes n8n up to a millisecond, which adds up over a long list.
			if (index > 0) await yieldToEventLoop();
			works.push(await planItem(node, planned, crawlers, index, readOptions));
		}
		const results = works.map((work, index) =>
			work().catch((error) => errorItem(node, error, index)),
		);
		const emitted = await Promise.all(results);
		const items = emitted.flat();
		hintAtFailures(node, items);
		kept = items[0]?.json;
		return collect(emitted, isTool(node) ? 1 : outputs);
	} finally {
		memory.end(kept);
		await crawlers.close();
	}
}

type ItemOptions = OptionValues<typeof nodeOptions> & { options: PageOptions };

/** Items with equal options share one object, which is much of what a waiting item holds. */
function optionsReader(node: IExecuteFunctions): (index: number) => ItemOptions {
	let last: { given: object; read: ItemOptions } | undefined;
	return (index) => {
		const given = node.getNodeParameter('options', index, {});
		if (!last || !isDeepStrictEqual(given, last.given))
			last = {
				given,
				read: { ...resolveOptions(nodeOptions, given), options: checkOptions(given) },
			};
		return last.read;
	};
}

async function planItem(
	node: IExecuteFunctions,
	plan: (index: number, options: PageOptions) => ReturnType<Plan>,
	crawlers: Crawlers,
	index: number,
	readOptions: (index: number) => ItemOptions,
): Promise<() => Promise<Emitted[]>> {
	try {
		const { options, keepInput, splitByOutcome, sharePace } = readOptions(index);
		const work = await plan(index, options);
		const crawler = await crawlers.forItem(index, options.concurrency, sharePace);
		const routed = (item: Emitted): Emitted =>
			splitByOutcome && item.disposition ? { ...item, output: outputFor(item.disposition) } : item;
		const input = node.getInputData()[index];
		return async () =>
			(await work(crawler)).map((item) => routed(keepInput ? withInput(item, input) : item));
	} catch (error) {
		const items = errorItem(node, error, index);
		return async () => items;
	}
}

function withInput(item: Emitted, input: INodeExecutionData): Emitted {
	const { url } = input.json;
	const fields =
		typeof url === 'string' ? { ...input.json, url: withoutPassword(url) } : input.json;
	const binary = (input.binary ?? item.binary) && merged(input.binary, item.binary);
	return { ...item, json: merged<unknown>(fields, { ...item.json }), binary };
}

/** Where names clash the result keeps its own, which later nodes rely on, and the input's gets a prefix. */
function merged<T>(
	input: Record<string, T> = {},
	result: Record<string, T> = {},
): Record<string, T> {
	const taken = new Set([...Object.keys(input), ...Object.keys(result)]);
	const kept = Object.entries(input).map(([name, value]) => {
		if (Object.hasOwn(result, name)) while (taken.has(name)) name = `input_${name}`;
		taken.add(name);
		return [name, value];
	});
	return { ...Object.fromEntries(kept), ...result };
}

/** Throws unless the node is set to continue. n8n sends an item with only `error` to the error output. */
function errorItem(node: IExecuteFunctions, error: unknown, itemIndex: number): Emitted[] {
	const { message } = error as Error;
	const stopped = node.getExecutionCancelSignal()?.aborted;
	if (node.continueOnFail() && !stopped) {
		return [{ json: { error: message }, output: isSplit(node) ? outputFor('failed') : 0 }];
	}
	const cause = error instanceof SettingError ? message : (error as Error);
	throw new NodeOperationError(node.getNode(), cause, { itemIndex });
}

function collect(results: Emitted[][], outputs: number): INodeExecutionData[][] {
	const collected = Array.from({ length: outputs }, (): INodeExecutionData[] => []);
	results.forEach((items, item) => {
		for (const { json, binary, output = 0 } of items) {
			(collected[output] ?? collected[0]).push({
				json: json as IDataObject,
				...(binary && { binary }),
				pairedItem: { item },
			});
		}
	});
	return collected;
}
