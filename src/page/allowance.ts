/** An element, with its text, its block and its Markdown. Most take 700 bytes. */
const BYTES_PER_ELEMENT = 1000;
const BYTES_PER_CHARACTER = 10;
/** A line or a cell of a text format, while it is turned into HTML. */
const BYTES_PER_PIECE = 300;

/**
 * The memory that a task may take, which a worker sets. Estimates are held against it, since running
 * into the heap's own limit takes many seconds and does not cover WebAssembly.
 */
export const allowance = {
	bytes: Infinity,
	/** Stays set whoever catches the error, so that the pool can repeat the task with more. */
	wasShort: false,
};

/** Throws before a tree is built that the worker has no memory for. */
export function reserveForHtml(html: string): void {
	reserve(html, /<[a-z!]/gi, BYTES_PER_ELEMENT);
}

/** The same before Markdown, CSV, XML or another text format is read. */
export function reserveForText(text: string): void {
	reserve(text, /[\n\t|,;<]/g, BYTES_PER_PIECE);
}

function reserve(text: string, piece: RegExp, bytesEach: number): void {
	let left = allowance.bytes - text.length * BYTES_PER_CHARACTER;
	// Most pages would fit even if they were nothing but tags, or nothing but separators.
	if (left >= (text.length / '<p>'.length) * BYTES_PER_ELEMENT) return;
	while (left >= 0 && piece.test(text)) left -= bytesEach;
	if (left >= 0) return;
	allowance.wasShort = true;
	throw new RangeError('out of memory');
}
