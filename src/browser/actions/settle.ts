import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from './clock';
import type { Activity } from '../in-page/watch';
import type { Tab } from '../pool/tab';
import type { Traffic } from '../network/traffic';

/** Frameworks hand work from task to task, which shows in no timer and no request. */
const QUIET_MS = 60;

/** How long after its last news a page may still do each of these things, in milliseconds. */
const PATIENCE = {
	filled: { nothing: 0, timer: 3000, request: 8000 },
	sparse: { nothing: 1000, timer: 6000, request: 10_000 },
	unfinished: { nothing: 1500, timer: 10_000, request: 60_000 },
};
/** A ticker grows for ever. */
const LONGEST_GROWTH_MS = 10_000;

export interface Settled {
	/** Rises whenever the page holds more than it ever did. */
	size: number;
	/** False if it was still loading when patience or time ran out. */
	complete: boolean;
	unfinished: boolean;
}

/** A page that is being read. */
export interface Scene {
	tab: Tab;
	traffic: Traffic;
	clock: Clock;
	signal: AbortSignal;
}

/**
 * Waits until the page has nothing left to do that is likely to add to its content. Once its size
 * is above `enough`, only requests under way are waited for, and no timers.
 */
export async function settle(
	{ tab, traffic, clock, signal }: Scene,
	enough = Infinity,
): Promise<Settled> {
	let size = -1;
	let filledAt = clock.left;
	for (let pause = QUIET_MS; ; ) {
		await sleep(pause, undefined, { signal });
		const before = traffic.endedAt;
		const page = (await tab.unlessNavigating(tab.activity())) ?? NAVIGATING;
		const grew = page.size > size;
		if (grew) traffic.renew();
		size = page.size;
		if (page.unfinished) filledAt = clock.left;
		const isSparse = page.sparse && size <= enough;
		const patience = PATIENCE[page.unfinished ? 'unfinished' : isSparse ? 'sparse' : 'filled'];
		const waited = performance.now() - traffic.newsAt;
		const loading = traffic.awaited > 0 || !page.loaded;
		const outOfTime = clock.spare === 0 || filledAt - clock.left > LONGEST_GROWTH_MS;
		// The clock stands still while the next document is fetched, however long that takes.
		if (clock.isRunning && (outOfTime || (loading && waited > patience.request))) {
			return {
				size,
				unfinished: page.unfinished,
				complete: !loading && waited > PATIENCE.filled.timer,
			};
		}
		const quietFor = Math.min(page.sinceChange, performance.now() - traffic.endedAt);
		const inTransit = page.asking > traffic.awaited + traffic.polls;
		const stirring = inTransit || quietFor < QUIET_MS || traffic.endedAt !== before;
		const listening = traffic.openSockets + traffic.polls > 0;
		const expects = listening || waited + (page.nextTimer ?? Infinity) < patience.timer;
		const busy = (stirring || (expects && size <= enough)) && waited < patience.timer;
		if (!loading && !busy && waited >= patience.nothing) {
			return { size, unfinished: page.unfinished, complete: true };
		}
		pause = Math.min(250, Math.max(QUIET_MS, waited / 4));
	}
}

const NAVIGATING: Activity = {
	loaded: false,
	unfinished: true,
	sparse: false,
	size: 0,
	sinceChange: 0,
	asking: 0,
	nextTimer: null,
};
