import { specimen } from '../page/specimens';
import { doubles, floats, integers } from './arrays';

/** For each block, the nearest one before it (`step` 1) or after it (`step` -1) that passes a test, or -1. */
export function nearest(count: number, step: 1 | -1, test: (block: number) => boolean): Int32Array {
	const found = integers(count);
	let latest = -1;
	specimen(test);
	for (let block = step > 0 ? 0 : count - 1; block >= 0 && block < count; block += step) {
		found[block] = latest;
		if (test(block)) latest = block;
	}
	return found;
}

/** For each block, a mean of the values before it (`step` 1) or after it, fading over `reach` characters. */
export function trailingMean(
	size: Float32Array,
	values: Float32Array,
	step: 1 | -1,
	reach: number,
): Float32Array {
	const count = size.length;
	const means = floats(count);
	let mean = 0;
	for (let block = step > 0 ? 0 : count - 1; block >= 0 && block < count; block += step) {
		means[block] = mean;
		const weight = size[block] > 0 ? size[block] + 20 : 0;
		mean += ((values[block] - mean) * weight) / (weight + reach);
	}
	return means;
}

/** The sum of a value over the blocks before each block. The last entry is the total. */
export function runningSum(count: number, value: (block: number) => number): Float64Array {
	const sums = doubles(count + 1);
	specimen(value);
	for (let block = 0; block < count; block++) sums[block + 1] = sums[block] + value(block);
	return sums;
}

/** Numbers equal keys alike: each entry becomes the place where its key first occurs. */
export function firstOccurrences(keys: Int32Array): Int32Array {
	const mask = 2 ** Math.ceil(Math.log2(keys.length * 2 + 1)) - 1;
	const table = integers(mask + 1).fill(-1);
	const firsts = integers(keys.length);
	for (let at = 0; at < keys.length; at++) {
		let slot = (Math.imul(keys[at], 0x9e3779b1) >>> 8) & mask;
		while (table[slot] >= 0 && keys[table[slot]] !== keys[at]) slot = (slot + 1) & mask;
		if (table[slot] < 0) table[slot] = at;
		firsts[at] = table[slot];
	}
	return firsts;
}

/** Sums a value over the members of each class, where `classes` comes from `firstOccurrences`. */
export function sumByClass(classes: Int32Array, value: (member: number) => number): Float32Array {
	const sums = floats(classes.length);
	specimen(value);
	for (let member = 0; member < classes.length; member++) sums[classes[member]] += value(member);
	return sums;
}
