import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 8;
const CLOCK_EVERY = 64;

let lastPause = 0;

/** Lets the event loop turn, unless it did a moment ago. */
export async function yieldToEventLoop(): Promise<void> {
	if (performance.now() - lastPause < SLICE_MS) return;
	await nextTurn();
	lastPause = performance.now();
}

/** Goes through a list of any length without holding up the rest of the process. */
export async function inSlices<T>(items: Iterable<T>, each: (item: T) => unknown): Promise<void> {
	let count = 0;
	for (const item of items) {
		each(item);
		if (++count % CLOCK_EVERY === 0) await yieldToEventLoop();
	}
}
