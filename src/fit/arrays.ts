// A page needs some two hundred short typed arrays, and a buffer of its own costs each more than
// filling it does. So they are cut from larger ones, which are freed with their last array.

import { specimen } from '../page/specimens';

const SLAB_BYTES = 256 * 1024;
let slab = new ArrayBuffer(0);
let used = 0;

/** The place in `slab` of so many unused bytes. */
function reserve(length: number): number {
	if (used + length > slab.byteLength) {
		slab = new ArrayBuffer(Math.max(length, SLAB_BYTES));
		used = 0;
	}
	const start = used;
	used += Math.ceil(length / 8) * 8;
	return start;
}

type Value = (at: number) => number;

function filled<Numbers extends Float32Array | Int32Array | Uint8Array>(
	array: Numbers,
	value?: Value,
): Numbers {
	if (!value) return array;
	specimen(value);
	for (let at = 0, { length } = array; at < length; at++) array[at] = value(at);
	return array;
}

export function floats(length: number, value?: Value): Float32Array {
	const start = reserve(4 * length);
	return filled(new Float32Array(slab, start, length), value);
}

export function doubles(length: number): Float64Array {
	const start = reserve(8 * length);
	return new Float64Array(slab, start, length);
}

export function integers(length: number, value?: Value): Int32Array {
	const start = reserve(4 * length);
	return filled(new Int32Array(slab, start, length), value);
}

export function bytes(length: number, value?: Value): Uint8Array {
	const start = reserve(length);
	return filled(new Uint8Array(slab, start, length), value);
}
