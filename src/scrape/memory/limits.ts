import { availableParallelism, totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';

export const MB = 1024 * 1024;

/** What a process has, in MB. */
export interface Resources {
	/** The machine's, or the container's if that is less. */
	memory: number;
	/** The old generation. */
	heap: number;
	cpus: number;
}

/** What this package may take of it, in MB. bench/memory.mjs measures the outcome. */
export interface MemoryLimits {
	workers: number;
	/** For one task on a worker of the pool. */
	page: number;
	/** For the one task at a time that needs more. */
	largePage: number;
	/** The results, as JSON, that all executions together may hold. */
	output: number;
}

/** Left to n8n itself, its task runner and other workflows. */
const HOST = { memory: 650, heap: 250 };
/**
 * What one MB of results costs n8n at its peak: while it saves the execution, and more still when someone
 * opens it. It then holds several copies as text, at two bytes a character if a single one needs that.
 */
const OUTPUT_COST = { memory: 18, heap: 16 };
/** n8n saves an execution as one string, and V8 makes none above 512 MB. */
const MAX_OUTPUT = 400;
const MIN_OUTPUT = 4;
/** Beyond this the one thread that fetches cannot keep the workers fed. */
const MAX_WORKERS = 8;
const WORKER_COST = 150;
const PAGE = 128;
const MAX_LARGE_PAGE = 2048;

export function limitsFor({ memory, heap, cpus }: Resources): MemoryLimits {
	const spare = memory - HOST.memory;
	// A small heap is how operators say that the machine is shared, and each worker has one of its own.
	const workers = between(1, Math.min(spare / 4, heap / 2) / WORKER_COST, MAX_WORKERS, cpus);
	const output = Math.min(
		(spare - workers * WORKER_COST) / OUTPUT_COST.memory,
		(heap - HOST.heap) / OUTPUT_COST.heap,
	);
	const page = Math.min(PAGE, Math.floor(heap / 2));
	return {
		workers,
		page,
		largePage: between(page, Math.min(spare / 2, 0.75 * heap), MAX_LARGE_PAGE),
		output: between(MIN_OUTPUT, output, MAX_OUTPUT),
	};
}

function between(least: number, value: number, ...most: number[]): number {
	return Math.max(least, Math.min(Math.floor(value), ...most));
}

/** In MB. V8 gives the young generation three sixty-fourths of the memory, up to this. */
const MAX_YOUNG = parseInt(process.versions.node) >= 24 ? 192 : 48;

/** V8 tells only the sum of both generations. A flag may have made the young one smaller than usual. */
export function oldGeneration(total: number, memory: number, maxYoung = MAX_YOUNG): number {
	return Math.max(total - Math.min((3 * memory) / 64, maxYoung), total / 2);
}

const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity) / MB;

export const LIMITS = limitsFor({
	memory,
	heap: oldGeneration(getHeapStatistics().heap_size_limit / MB, memory),
	cpus: availableParallelism(),
});
