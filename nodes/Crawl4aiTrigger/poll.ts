import { randomUUID } from 'node:crypto';
import {
	NodeOperationError,
	type IDataObject,
	type INodeExecutionData,
	type IPollFunctions,
} from 'n8n-workflow';
import { SettingError } from '../../src/errors';
import { resolveOptions } from '../../src/options/definition';
import { nodeOptions } from '../../src/options/node';
import { triggerParameters } from '../../src/options/trigger';
import { outputMemory } from '../../src/scrape/memory/output-memory';
import { SiteWatcher } from '../../src/sync/watch/new-page/site-watcher';
import { PageWatcher } from '../../src/sync/watch/page-changed';
import { planWatch, type WatchPlan } from '../../src/sync/watch/plan';
import { poll, sample } from '../../src/sync/watch/poll';
import type { Watcher, WatchItem } from '../../src/sync/watch/watcher';
import type { AccessContext } from '../shared/context';
import { Crawlers } from '../shared/crawlers';

/** What n8n answers for a poll that no timeout watches, and what holds where it cannot be asked. */
const UNWATCHED_BUDGET_MS = 300_000;
/** Someone waits for a test, and n8n gives up publishing a workflow after 84 seconds. */
const AWAITED_BUDGET_MS = 45_000;
/** The rest of the budget is for closing connections and handing over. */
const WORKING_SHARE = 0.9;

/** n8n's default scheduler polls with one context until the workflow is published again. */
const hasPolled = new WeakSet<IPollFunctions>();
const isPolling = new WeakSet<IPollFunctions>();

type Output = INodeExecutionData[][] | null;

export async function runPoll(node: IPollFunctions): Promise<Output> {
	// That scheduler does not wait for the last poll, and two at once would report a change twice.
	if (isPolling.has(node)) return null;
	isPolling.add(node);
	const deadline = new AbortController();
	const timer = setTimeout(() => deadline.abort(), WORKING_SHARE * budgetOf(node));
	hasPolled.add(node);
	const crawlers = new Crawlers(accessContext(node));
	try {
		const settings = settingsOf(node);
		const plan = planWatch(settings);
		const { sharePace } = resolveOptions(nodeOptions, settings);
		const crawler = await crawlers.forItem(0, plan.job.options.concurrency, sharePace);
		const watcher: Watcher<unknown> =
			plan.event === 'newPage' ? new SiteWatcher(crawler, plan) : new PageWatcher(crawler, plan);
		const run = node.getMode() === 'manual' ? showSample : pollAndRemember;
		return await run(node, plan, watcher, deadline.signal);
	} catch (error) {
		const cause = error instanceof SettingError ? error.message : (error as Error);
		throw new NodeOperationError(node.getNode(), cause);
	} finally {
		clearTimeout(timer);
		isPolling.delete(node);
		await crawlers.close();
	}
}

async function pollAndRemember(
	node: IPollFunctions,
	plan: WatchPlan,
	watcher: Watcher<unknown>,
	deadline: AbortSignal,
): Promise<Output> {
	const data = node.getWorkflowStaticData('node');
	// A poll has no execution yet, and starts one of its own.
	const memory = await outputMemory.open(randomUUID());
	const polling = poll(plan, watcher, data.state, deadline, memory);
	const { items, state, mustBeSaved, unfinished } = await polling.catch((error) => {
		memory.end();
		throw error;
	});
	memory.end(items[0]);
	if (JSON.stringify(state) !== JSON.stringify(data.state)) data.state = state;
	if (unfinished > 0) {
		node.logger.info(`${node.getNode().name} left ${unfinished} URLs for its next poll`, {
			workflowId: node.getWorkflow().id,
		});
	}
	// By default n8n saves the state only when it starts an execution. One without items runs no node.
	return items.length > 0 || mustBeSaved ? asOutput(items) : null;
}

async function showSample(
	node: IPollFunctions,
	plan: WatchPlan,
	watcher: Watcher<unknown>,
	deadline: AbortSignal,
): Promise<Output> {
	const items = await sample(plan, watcher, deadline);
	if (items.some(({ success }) => success)) return asOutput(items);
	const [{ url, error_message }] = items;
	throw new NodeOperationError(node.getNode(), `${url} cannot be read. ${error_message}`);
}

const asOutput = (items: WatchItem[]): Output => [
	items.map((item) => ({ json: item as unknown as IDataObject })),
];

function budgetOf(node: IPollFunctions): number {
	const budget = node.getPollBudgetMs?.() ?? UNWATCHED_BUDGET_MS;
	return budget === UNWATCHED_BUDGET_MS && !hasPolled.has(node) ? AWAITED_BUDGET_MS : budget;
}

function settingsOf(node: IPollFunctions): Record<string, unknown> {
	const own = Object.keys(triggerParameters).map((name) => [name, node.getNodeParameter(name, '')]);
	return { ...(node.getNodeParameter('options', {}) as object), ...Object.fromEntries(own) };
}

/** A poll has no items, so its getters take no index. */
function accessContext(node: IPollFunctions): AccessContext {
	return {
		helpers: node.helpers,
		getNode: () => node.getNode(),
		getCredentials: (type) => node.getCredentials(type),
		getNodeParameter: (name, _index, fallback) => node.getNodeParameter(name, fallback),
		getExecutionCancelSignal: () => undefined,
	};
}
