/** Several times the number of tokens, and a power of two. */
const SLOTS = 1 << 18;
/** The most bytes that a token has. */
const LONGEST = 128;
const NO_TOKEN = -1;
/** A pair is one number, so that the lowest is that of the lowest rank, and of those the leftmost. */
const RANK_UNIT = 2 ** 32;

/**
 * The tokens of a byte pair encoding, in typed arrays. Unlike a map of strings, they are quick to
 * fill, are looked up without making a string, and give the garbage collector nothing to visit.
 */
export class Vocabulary {
	private readonly bytes: Buffer;
	/** Where each token starts in `bytes`, by rank. */
	private readonly starts: Int32Array;
	/** A hash table of ranks, with linear probing. */
	private readonly slots = new Int32Array(SLOTS).fill(NO_TOKEN);

	/** `tokens` are in the order of their ranks, each as text or as bytes. */
	constructor(tokens: ReadonlyArray<string | number[]>) {
		const bytes = (this.bytes = Buffer.allocUnsafeSlow(tokens.length * LONGEST));
		const starts = (this.starts = new Int32Array(tokens.length + 1));
		for (let rank = 0; rank < tokens.length; rank++) {
			const token = tokens[rank];
			const start = starts[rank];
			const isText = typeof token === 'string';
			if (!isText) bytes.set(token, start);
			const end = (starts[rank + 1] = start + (isText ? bytes.write(token, start) : token.length));
			this.slots[this.slotOf(bytes, start, end)] = rank;
		}
		this.bytes = Buffer.from(bytes.subarray(0, starts[tokens.length]));
	}

	has(text: Buffer, start: number, end: number): boolean {
		return this.rankOf(text, start, end) !== NO_TOKEN;
	}

	/** How many tokens are left of single bytes when the pair of the lowest rank is joined, again and again. */
	countMerged(text: Buffer, from: number, to: number): number {
		const length = to - from;
		// The parts are a linked list. Each is known by its start, and has the rank of its pair with the next.
		const next: number[] = [];
		const previous: number[] = [];
		const ranks: number[] = [];
		const pairs: number[] = [];
		const offer = (start: number): void => {
			const second = next[start];
			const rank =
				second < length ? this.rankOf(text, from + start, from + next[second]) : NO_TOKEN;
			ranks[start] = rank;
			if (rank !== NO_TOKEN) push(pairs, rank * RANK_UNIT + start);
		};
		for (let at = 0; at < length; at++) {
			next.push(at + 1);
			previous.push(at - 1);
		}
		for (let at = 0; at < length; at++) offer(at);
		let count = length;
		while (pairs.length > 0) {
			const pair = popLowest(pairs);
			const start = pair >>> 0;
			if (ranks[start] * RANK_UNIT + start !== pair) continue;
			count--;
			ranks[next[start]] = NO_TOKEN;
			next[start] = next[next[start]];
			if (next[start] < length) previous[next[start]] = start;
			offer(start);
			if (start > 0) offer(previous[start]);
		}
		return count;
	}

	private rankOf(text: Buffer, start: number, end: number): number {
		return end - start > LONGEST ? NO_TOKEN : this.slots[this.slotOf(text, start, end)];
	}

	/** The slot that holds these bytes, or the empty one where they would go. */
	private slotOf(text: Buffer, start: number, end: number): number {
		const { bytes, starts, slots } = this;
		let hash = 0;
		for (let at = start; at < end; at++) hash = Math.imul(hash + text[at] + 1, 0x9e3779b1) >> 1;
		for (let slot = (hash >> 10) & (SLOTS - 1); ; slot = (slot + 1) & (SLOTS - 1)) {
			const rank = slots[slot];
			if (rank === NO_TOKEN) return slot;
			const offset = starts[rank] - start;
			if (starts[rank + 1] !== end + offset) continue;
			let at = start;
			while (at < end && text[at] === bytes[at + offset]) at++;
			if (at === end) return slot;
		}
	}
}

/** These two keep a binary heap, without which a long run of one letter would take quadratic time. */
function push(heap: number[], value: number): void {
	let at = heap.length;
	for (; at > 0 && heap[(at - 1) >> 1] > value; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
	heap[at] = value;
}

function popLowest(heap: number[]): number {
	const lowest = heap[0];
	const last = heap.pop()!;
	let at = 0;
	for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
		if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
		if (heap[child] >= last) break;
		heap[at] = heap[child];
	}
	if (heap.length > 0) heap[at] = last;
	return lowest;
}
