import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Job } from '../../src/scrape/job';

/** Call it before loading the crawler. A first worker takes longer to load, and does so meanwhile. */
export async function startWorker(text: Job['text']): Promise<void> {
	const { warmUp } =
		require('../../src/scrape/workers/warm-up.js') as typeof import('../../src/scrape/workers/warm-up.js');
	warmUp(text);
	await nextTurn();
}
