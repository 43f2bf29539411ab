import { PageError } from '../../errors';
import type { WorkerPool } from '../../scrape/workers/worker-pool';
import type { DiffTask, PageDiff } from './page-diff';

const DIFF = { module: 'sync/diff/page-diff', name: 'diffPages' };
const LIMIT_MS = 30_000;

/** Null for pages so large that comparing them takes more time or memory than a worker has. */
export async function diffInWorker(workers: WorkerPool, task: DiffTask): Promise<PageDiff | null> {
	try {
		return await workers.run<PageDiff>(DIFF, task, LIMIT_MS);
	} catch (error) {
		if (error instanceof PageError) return null;
		throw error;
	}
}
