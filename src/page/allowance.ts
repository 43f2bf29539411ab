import { workerData } from 'node:worker_threads';

const MB = 1024 * 1024;

/** An element, with its text, its block and its Markdown. Most take 700 bytes. */
const BYTES_PER_ELEMENT = 1000;
const BYTES_PER_CHARACTER = 10;
/** A line or a cell of a text format, while it is turned into HTML. */
const BYTES_PER_PIECE = 300;

/**
 * The memory that a task on this thread may take. The heap's own limit is no way to enforce it: a flag
 * of the process overrides it, and a large allocation at the limit aborts the whole process.
 */
export const allowance = {
	bytes: ((workerData as { allowanceMb?: number } | null)?.allowanceMb ?? Infinity) * MB,
	/** Stays set whoever catches the error, so that the pool can repeat the task with more. */
	wasShort: false,
};

/** Throws before a tree is built that the thread has no memory for. */
export function reserveForHtml(html: string): void {
	reserve(html, /<[a-z!]/gi, BYTES_PER_ELEMENT);
}

/** The same before Markdown, CSV, XML or another text format is read. */
export function reserveForText(text: string): void {
	reserve(text, /[\n\t|,;<]/g, BYTES_PER_PIECE);
}

function reserve(text: string, piece: RegExp, bytesEach: number): void {
	let pieces = (allowance.bytes - text.length * BYTES_PER_CHARACTER) / bytesEach;
	if (pieces >= text.length) return;
	while (pieces >= 0 && piece.test(text)) pieces--;
	if (pieces >= 0) return;
	allowance.wasShort = true;
	throw new RangeError('out of memory');
}
