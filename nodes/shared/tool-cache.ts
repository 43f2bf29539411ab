import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { IExecuteFunctions } from 'n8n-workflow';
import type { PageResult } from '../../src/scrape/page-result';
import { accessReader } from './access';

const KEPT_MS = 5 * 60_000;
const MOST_BYTES = 64 * 1024 * 1024;

/** What a tool has read. `bytes` is about the memory that it holds, or null if it must not be kept. */
export interface Kept<T> {
	value: T;
	bytes: number | null;
}

/** Gives `work` what an earlier call left, and keeps what it gives. */
export type ToolCache = <T>(work: (earlier?: T) => Promise<Kept<T>>) => Promise<T>;

const cache = new LRUCache<string, Kept<unknown>>({
	maxSize: MOST_BYTES,
	ttl: KEPT_MS,
	ttlAutopurge: true,
});
const underWay = new Map<string, Promise<unknown>>();

/**
 * The place where calls of a tool leave what they read, for the next part or question. Calls share it
 * only within one workflow, with equal credentials and with equal `settings`, which must hold the URL
 * and every option. They take turns, so that calls made together read nothing twice.
 */
export async function toolCache(
	node: IExecuteFunctions,
	index: number,
	settings: unknown,
): Promise<ToolCache> {
	const { identity } = await accessReader(node)(index);
	// A workflow that was never saved has no id.
	const owner = node.getWorkflow().id ?? `execution ${node.getExecutionId()}`;
	const key = createHash('sha256')
		.update(JSON.stringify([owner, node.getNode().type, identity, settings]))
		.digest('hex');

	const update: ToolCache = async <T>(work: (earlier?: T) => Promise<Kept<T>>) => {
		const earlier = cache.get(key) as Kept<T> | undefined;
		// What is added later expires with what was read first.
		const expires = Date.now() + (earlier ? cache.getRemainingTTL(key) : KEPT_MS);
		// Work that fails may leave it half changed.
		cache.delete(key);
		const kept = await work(earlier?.value);
		const ttl = Math.floor(expires - Date.now());
		if (kept.bytes !== null && ttl > 0) cache.set(key, kept, { size: kept.bytes + 1000, ttl });
		return kept.value;
	};
	return async (work) => {
		const turn = (underWay.get(key) ?? Promise.resolve()).catch(() => {}).then(() => update(work));
		underWay.set(key, turn);
		try {
			return await turn;
		} finally {
			if (underWay.get(key) === turn) underWay.delete(key);
		}
	};
}

/** Reads pages, unless an earlier call did. A failure is never kept. */
export async function readOnce(
	cached: ToolCache,
	read: () => Promise<PageResult[]>,
): Promise<PageResult[]> {
	return await cached<PageResult[]>(async (earlier) => {
		const value = earlier ?? (await read()).map((page) => ({ ...page, captures: undefined }));
		return { value, bytes: value.every(({ item }) => item.success) ? bytesOf(value) : null };
	});
}

/** About the memory that plain data holds. */
export function bytesOf(data: unknown): number {
	return 2 * JSON.stringify(data).length;
}
