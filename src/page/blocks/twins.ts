import type { Element } from 'domhandler';
import { isForSmallScreens } from '../display/display';
import { traitsOf } from '../display/traits';
import type { Block } from './block';

/** The blocks of one element, from `start` up to `end`. */
export interface BlockRange {
	start: number;
	end: number;
}

/** How far a copy may stand from the original, in blocks, besides its own length. */
const REACH = 30;
const LONGEST_COPY = 500;

/** Whether an element may repeat another: for phones, or to make a carousel or a ticker go round. */
export function mayBeCopy(element: Element): boolean {
	return traitsOf(element).ariaHidden || isForSmallScreens(element);
}

/** Leaves out each possible copy whose every text is also near it. One that says more stays whole. */
export function withoutCopies(blocks: Block[], candidates: readonly BlockRange[]): Block[] {
	const dropped = new Set<Block>();
	for (const { start, end } of candidates) {
		if (end - start > LONGEST_COPY) continue;
		const reach = REACH + end - start;
		const near = [
			...blocks.slice(Math.max(0, start - reach), start),
			...blocks.slice(end, end + reach),
		];
		const own = blocks.slice(start, end);
		const hasOriginal = ({ text }: Block): boolean =>
			text === '' || near.some((other) => other.text === text && !dropped.has(other));
		if (own.some(({ text }) => text) && own.every(hasOriginal))
			for (const block of own) dropped.add(block);
	}
	if (dropped.size === 0) return blocks;
	const rest = blocks.filter((block) => !dropped.has(block));
	rest.forEach((block, index) => (block.index = index));
	return rest;
}
