import { setTimeout as sleep } from 'node:timers/promises';
import type { Problem } from '../../errors';
import { LIMITS, MB } from './limits';

/** Each execution may hold this part whatever the others do, so that a large one cannot fail the small ones. */
const GUARANTEED_PART = 1 / 32;
/** A full collection holds up the process, so it must promise at least this part. */
const WORTH_COLLECTING = 1 / 8;
const COLLECTION_INTERVAL_MS = 10_000;

/** What one run of a node may add to the results that n8n holds. */
export class OutputShare {
	taken = 0;
	/** Whether something was refused. */
	isFull = false;
	private hasResults = false;
	/** The part of `taken` that is only set aside so far. */
	private reserved = 0;

	constructor(
		private readonly memory: OutputMemory,
		readonly execution: string,
	) {}

	get left(): number {
		return this.memory.leftFor(this.execution);
	}

	/** Whether this run could add nothing to what earlier ones of its execution hold, as no later one can. */
	get isSpent(): boolean {
		return this.isFull && !this.hasResults && this.memory.heldBy(this.execution) > this.taken;
	}

	get isLarge(): boolean {
		return this.taken > this.memory.capacity / 2;
	}

	/** In words, e.g. "26 MB". */
	get capacity(): string {
		return `${Math.round(this.memory.capacity / MB)} MB`;
	}

	/** Notes a refusal. */
	fits(bytes: number): boolean {
		const fits = bytes <= this.left;
		this.isFull ||= !fits;
		return fits;
	}

	take(bytes: number): void {
		this.hasResults ||= bytes > 0;
		this.add(bytes);
	}

	/** Sets room aside for `takeAnyway`. Half of what is left stays free, so that the run gets somewhere. */
	reserve(bytes: number): void {
		const granted = Math.max(0, Math.min(bytes, Math.floor(this.left / 2)));
		this.reserved += granted;
		this.add(granted);
	}

	/** For what is returned whether it fits or not, such as a Summary. */
	takeAnyway(bytes: number): void {
		const prepared = Math.min(bytes, this.reserved);
		this.reserved -= prepared;
		this.add(bytes - prepared);
	}

	/** Set for a result that would not fit even if it were the only one. */
	tooLarge(bytes: number): Problem | null {
		if (bytes <= this.memory.capacity) return null;
		return {
			code: 'too_large',
			message: `The page gives ${Math.ceil(bytes / MB)} MB of results, and n8n has memory for ${this.capacity}. Leave out fields that you do not need, read a part of the page, or give n8n more memory.`,
		};
	}

	/** For each URL that is not returned. */
	get leftOver(): Problem {
		return {
			code: 'output_limit',
			message: `Not read, because the ${this.capacity} that n8n has for the results of all running executions are used up. Send the remaining items in batches to a sub-workflow that saves its pages and returns little, or give n8n more memory.`,
		};
	}

	/** The run is over. What it took stays taken for as long as something holds `result`. */
	end(result?: object): void {
		this.add(-this.reserved);
		this.reserved = 0;
		this.memory.releaseWith(result, this);
	}

	private add(bytes: number): void {
		this.taken += bytes;
		this.memory.add(this.execution, bytes);
	}
}

/**
 * Counts the results that the executions of a process hold. n8n keeps those of every run of a node
 * until it has saved the execution, and gives no signal when it has, so the garbage collector is asked.
 */
export class OutputMemory {
	private readonly held = new Map<string, number>();
	private total = 0;
	/** The shares of runs that are over. */
	private readonly ended = new Set<OutputShare>();
	private readonly results = new FinalizationRegistry<OutputShare>((share) => this.release(share));
	private collection = {
		at: -Infinity,
		survivors: new WeakSet<OutputShare>(),
		done: Promise.resolve(),
	};

	constructor(readonly capacity: number) {}

	async open(execution: string): Promise<OutputShare> {
		if (this.isWorthCollecting(execution)) {
			const survivors = new WeakSet(this.ended);
			this.collection = { at: performance.now(), survivors, done: collectGarbage() };
		}
		await this.collection.done;
		return new OutputShare(this, execution);
	}

	heldBy(execution: string): number {
		return this.held.get(execution) ?? 0;
	}

	leftFor(execution: string): number {
		const guaranteed = GUARANTEED_PART * this.capacity - this.heldBy(execution);
		return Math.max(this.capacity - this.total, guaranteed);
	}

	add(execution: string, bytes: number): void {
		const held = this.heldBy(execution) + bytes;
		this.total += bytes;
		if (held > 0) this.held.set(execution, held);
		else this.held.delete(execution);
	}

	releaseWith(result: object | undefined, share: OutputShare): void {
		if (!result || share.taken === 0) return this.release(share);
		this.ended.add(share);
		this.results.register(result, share);
	}

	private release(share: OutputShare): void {
		this.ended.delete(share);
		this.add(share.execution, -share.taken);
	}

	private isWorthCollecting(asking: string): boolean {
		const worth = WORTH_COLLECTING * this.capacity;
		if (this.total - this.heldBy(asking) < worth) return false;
		const { at, survivors } = this.collection;
		const isRecent = performance.now() - at < COLLECTION_INTERVAL_MS;
		let bytes = 0;
		for (const share of this.ended) {
			if (share.execution !== asking && !(isRecent && survivors.has(share))) bytes += share.taken;
		}
		return bytes >= worth;
	}
}

/** The inspector does this within the process: no port is opened, and no flag of V8 changes. */
async function collectGarbage(): Promise<void> {
	if (!process.features.inspector) return;
	const { Session } = require('node:inspector') as typeof import('node:inspector');
	const session = new Session();
	session.connect();
	// The timer keeps the event loop turning, which the collection waits for.
	const turning = setInterval(() => {}, 5);
	await new Promise((done) => session.post('HeapProfiler.collectGarbage', done));
	clearInterval(turning);
	// Finalizers run in a later turn.
	await sleep(20);
	session.disconnect();
}

export const outputMemory = new OutputMemory(LIMITS.output * MB);
