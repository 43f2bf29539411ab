import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import pLimit from 'p-limit';
import { digest } from '../../src/scrape/signals/crawl-signals';
import { itemsSize } from '../../src/scrape/memory/result-size';
import { planCrawl } from '../../src/site/plan';
import type { Summary } from '../../src/site/summary';
import { StoreWriter } from '../../src/sync/store/store-writer';
import { SiteSync } from '../../src/sync/store/sync-site';
import { runItems } from '../shared/run';
import { textParameter } from '../shared/source';
import { connectedStore } from './connected-store';
import { crawlSettings, outputCount, repeatTest, showHints } from './crawl-item';

const [SUMMARY, CHANGES] = [0, 1];
/** Each holds the pages that it has fetched ahead. */
const SITES_AT_ONCE = 4;

/** The output Vector Store. */
export async function syncStore(node: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const writers = new Map<string, Promise<StoreWriter>>();
	const isRepeat = repeatTest(node);
	const inTurn = pLimit(SITES_AT_ONCE);
	const syncs: Promise<unknown>[] = [];
	const summaries: Summary[] = [];
	const outputs = await runItems(node, outputCount(node), async (index, options, memory) => {
		const { store, embedder } = await connectedStore(node, index);
		if (isRepeat(index, store.name)) return async () => [];
		if (!writers.has(store.name)) {
			writers.set(store.name, StoreWriter.open(store, embedder, node.getExecutionCancelSignal()));
		}
		const writer = await writers.get(store.name)!;
		const plan = await planCrawl({
			url: textParameter(node, 'url', index),
			output: 'vectorStore',
			options,
			settings: crawlSettings(node, index),
			known: writer.known,
		});
		const mark = digest(`${node.getWorkflow().id} ${node.getNode().id} ${plan.shown}`);
		return async (crawler) => {
			const sync = inTurn(() => new SiteSync(writer, plan, mark).run(crawler));
			syncs.push(sync);
			const { summary, changes } = await sync.catch(async (error) => {
				// One site's bad night fails the node, but only when the other sites are done.
				await Promise.allSettled(syncs);
				throw error;
			});
			summaries.push(summary);
			memory.takeAnyway(itemsSize([summary, ...changes]));
			return [
				{ json: summary, output: SUMMARY },
				...changes.map((json) => ({ json, output: CHANGES })),
			];
		};
	});
	showHints(node, summaries);
	return outputs;
}
