import pLimit from 'p-limit';
import { unlessAborted } from '../../net/abort';
import type { PageItem } from '../../scrape/item';
import type { OutputShare } from '../../scrape/memory/output-memory';
import { jsonSize } from '../../scrape/memory/result-size';
import type { Target, WatchPlan } from './plan';
import {
	bytesOf,
	MAX_STATE_BYTES,
	readTargetStates,
	watchState,
	type TargetState,
	type WatchState,
} from './state';
import { countFailure, failingItem, unreadItem, type Watcher, type WatchItem } from './watcher';

/** More URLs are open than requests may run, so that one host's pace does not hold up the others. */
const OPEN_PER_REQUEST = 10;
const SAMPLES = 5;
const OUT_OF_TIME = {
	code: 'timeout',
	message: 'It could not be read in the time that n8n gives one poll. Check that the site answers.',
} as const;

export interface PollResult {
	items: WatchItem[];
	state: WatchState;
	/** Whether it has learned something that gave no item, and that a restart must not lose. */
	mustBeSaved: boolean;
	/** How many URLs it had no time or memory for. They go first in the next poll. */
	unfinished: number;
}

/** Checks the URLs until `timeUp` fires or their items fill `output`. The caller then closes the crawler. */
export async function poll<Memory>(
	plan: WatchPlan,
	watcher: Watcher<Memory>,
	stored: unknown,
	timeUp: AbortSignal,
	output?: OutputShare,
): Promise<PollResult> {
	const full = new AbortController();
	const deadline = AbortSignal.any([timeUp, full.signal]);
	const queue = queueOf(plan, readTargetStates<Memory>(stored, watcher.shape));
	await untilDeadline(plan, queue, deadline, async (turn) => {
		const failure = await watcher.check(turn.target, turn.state.memory, (memory, item) => {
			if (deadline.aborted) return;
			turn.state.memory = memory;
			turn.hasAdvanced = true;
			if (!item) return;
			turn.items.push(item);
			output?.take(jsonSize(item));
			if (output && output.left <= 0) full.abort();
		});
		if (!deadline.aborted) finish(turn, failure, plan);
	});
	for (const turn of full.signal.aborted ? [] : stalled(queue, plan))
		finish(turn, unreadItem(turn.target, plan.job, OUT_OF_TIME), plan);

	// A site with a long backlog has had its turn, and must not keep the others waiting.
	const isWaiting = (turn: Turn<Memory>): boolean => !turn.isDone && !turn.hasAdvanced;
	const next = [...queue.filter(isWaiting), ...queue.filter((turn) => !isWaiting(turn))];
	const targets = next.map(({ state }) => state);
	const memories = targets.flatMap(({ memory }) => memory ?? []) as Memory[];
	const state = watchState(watcher.shape, targets);
	const excess = bytesOf(state) - MAX_STATE_BYTES;
	if (excess > 0) watcher.shrink(memories, bytesOf(memories) - excess);
	return {
		items: queue.sort((a, b) => a.place - b.place).flatMap(({ items }) => items.sort(oldestFirst)),
		state,
		mustBeSaved: queue.some(hasCaughtUp),
		unfinished: queue.filter(({ isDone }) => !isDone).length,
	};
}

/** An item for each of the first URLs, as an event would give it. Nothing is recorded. */
export async function sample<Memory>(
	plan: WatchPlan,
	watcher: Watcher<Memory>,
	deadline: AbortSignal,
): Promise<WatchItem[]> {
	const targets = plan.targets.slice(0, SAMPLES);
	const items = targets.map((target) => failingItem(unreadItem(target, plan.job, OUT_OF_TIME)));
	await untilDeadline(plan, [...targets.keys()], deadline, async (place) => {
		items[place] = await watcher.sample(targets[place]);
	});
	return items.map((item) => ({ sample: true, ...item }));
}

/** One URL's part in a poll. */
interface Turn<Memory> {
	target: Target;
	/** In the user's list. */
	place: number;
	/** Unset for a URL that the last poll did not have. */
	before?: Readonly<TargetState<Memory>>;
	state: TargetState<Memory>;
	items: WatchItem[];
	hasAdvanced?: boolean;
	isDone?: boolean;
}

/** URLs that were just added go first, and the rest in the order that the last poll left. */
function queueOf<Memory>(plan: WatchPlan, states: TargetState<Memory>[]): Turn<Memory>[] {
	const ranks = new Map(states.map(({ key }, rank) => [key, rank]));
	const rankOf = ({ target }: Turn<Memory>): number => ranks.get(target.key) ?? -1;
	return plan.targets
		.map((target, place): Turn<Memory> => {
			const before = states[ranks.get(target.key) ?? -1];
			return { target, place, before, state: { ...before, key: target.key }, items: [] };
		})
		.sort((a, b) => rankOf(a) - rankOf(b));
}

async function untilDeadline<Task>(
	plan: WatchPlan,
	tasks: Task[],
	deadline: AbortSignal,
	run: (task: Task) => Promise<void>,
): Promise<void> {
	const limit = pLimit(OPEN_PER_REQUEST * plan.job.options.concurrency);
	try {
		await unlessAborted(limit.map(tasks, run), deadline);
	} catch (error) {
		if (!deadline.aborted) throw error;
	} finally {
		limit.clearQueue();
	}
}

function finish<Memory>(turn: Turn<Memory>, failure: PageItem | null, plan: WatchPlan): void {
	const { key, memory } = turn.state;
	turn.isDone = true;
	if (!failure) turn.state = { key, memory };
	// After its report, a failure leaves the state as it is, so that n8n need not write it.
	else if (!turn.state.isReported && countFailure(turn.state, plan))
		turn.items.push(failingItem(failure));
}

/**
 * The URLs that had the whole poll and got nowhere: at the head of the queue, the first of each host.
 * They count as failures, since they would otherwise stay there and use up every poll.
 */
function stalled<Memory>(queue: Turn<Memory>[], plan: WatchPlan): Turn<Memory>[] {
	const head = queue.slice(0, plan.job.options.concurrency).filter(({ isDone }) => !isDone);
	const firstOn = (host: string): unknown => queue.find(({ target }) => target.url.host === host);
	return head.filter((turn) => !turn.hasAdvanced && firstOn(turn.target.url.host) === turn);
}

/** Whether a URL was read at last, after an earlier poll had no time for it or reported it as failing. */
function hasCaughtUp<Memory>({ before, state }: Turn<Memory>): boolean {
	if (!before) return false;
	return (
		(!before.memory && Boolean(state.memory)) || (before.isReported === true && !state.isReported)
	);
}

function oldestFirst(a: WatchItem, b: WatchItem): number {
	const keyOf = ({ metadata, url }: WatchItem): string => `${metadata.published ?? ''} ${url}`;
	return keyOf(a).localeCompare(keyOf(b), 'en', { numeric: true });
}
