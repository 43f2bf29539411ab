import type { ChildNode, Element } from 'domhandler';
import type { Block } from '../page/page';
import { specimen } from '../page/specimens';
import { isElement, isText } from '../page/tree';
import { floats, integers } from './arrays';
import { mix } from './hash';
import { Mark, readNames, type Names } from './names';
import { firstOccurrences } from './sequence';

/**
 * The page's tree, reduced to where it branches: wrappers around the same blocks are one group.
 * Each block is a group too, and group 0 is the page. A parent comes before its children.
 */
export interface Groups {
	count: number;
	parent: Int32Array;
	/** The group that is each block. */
	ofBlock: Int32Array;
	/** The first and the last block in each group. */
	first: Int32Array;
	last: Int32Array;
	marks: Int32Array;
	topics: Int32Array;
	/** Equal for groups that a template made alike. */
	style: Int32Array;
	/** For each group, the first of its siblings that a template made like it. */
	kin: Int32Array;
	/** The hashes of all name words, and the group of each. */
	nameWords: number[];
	nameOwners: number[];
}

/** The inline elements that name a block, such as a byline's `<time>`, come first in it. */
const INLINE_ELEMENTS = 4;
/** In a longer block they are a word of a sentence, and say nothing about the rest. */
const LONGEST_NAMED_BY_INLINE = 120;

const addTextLength = (sum: number, node: ChildNode): number =>
	sum + (isText(node) ? node.data.trim().length : 0);

function leadingElements(nodes: ChildNode[], found: Element[]): Element[] {
	for (let at = 0; at < nodes.length && found.length < INLINE_ELEMENTS; at++) {
		const node = nodes[at];
		if (!isElement(node)) continue;
		found.push(node);
		if (node.name !== 'svg') leadingElements(node.children, found);
	}
	return found;
}

/** The elements around the blocks, parents first. Place 0 stands for the document. */
function ancestry(blocks: readonly Block[]): {
	elements: Element[];
	parents: number[];
	holders: Int32Array;
} {
	const places = new Map<Element, number>();
	const elements = new Array<Element>(1);
	const parents = [0];
	const unseen: Element[] = [];
	const holders = integers(blocks.length, (at) => {
		const block = blocks[at];
		let place = 0;
		for (let up = block.element; up && isElement(up); up = up.parent as Element | null) {
			place = places.get(up) ?? 0;
			if (place > 0) break;
			unseen.push(up);
		}
		for (let element = unseen.pop(); element; element = unseen.pop()) {
			parents.push(place);
			place = elements.push(element) - 1;
			places.set(element, place);
		}
		return place;
	});
	return { elements, parents, holders };
}

export function groupBlocks(blocks: readonly Block[]): Groups {
	const { elements, parents, holders } = ancestry(blocks);
	const held = integers(elements.length);
	const opener = integers(elements.length).fill(blocks.length);
	for (let block = blocks.length - 1; block >= 0; block--) {
		held[holders[block]]++;
		opener[holders[block]] = block;
	}
	for (let place = elements.length - 1; place > 0; place--) {
		held[parents[place]] += held[place];
		opener[parents[place]] = Math.min(opener[parents[place]], opener[place]);
	}

	const most = elements.length + blocks.length;
	const [parent, marks, topics, style] = [0, 0, 0, 0].map(() => integers(most));
	const nameWords: number[] = [];
	const nameOwners: number[] = [];
	const name = (group: number, names: Names): void => {
		marks[group] |= names.marks;
		topics[group] |= names.topics;
		for (let at = 0; at < names.words.length; at++) {
			nameWords.push(names.words[at]);
			nameOwners.push(group);
		}
	};
	let count = 1;
	const groupAt = integers(elements.length);
	for (let place = 1; place < elements.length; place++) {
		const outer = parents[place];
		const wraps = held[place] === held[outer];
		if (!wraps) parent[count] = groupAt[outer];
		const group = (groupAt[place] = wraps ? groupAt[outer] : count++);
		const names = readNames(elements[place], blocks[opener[place]].level > 0);
		name(group, names);
		if (!wraps) style[group] = names.style;
	}
	const ofBlock = integers(blocks.length, (at) => {
		const block = blocks[at];
		const place = holders[at];
		const alone = held[place] === 1 && groupAt[place] > 0;
		if (!alone) parent[count] = groupAt[place];
		const group = alone ? groupAt[place] : count++;
		style[group] = mix(style[group], block.level);
		if (
			block.text.length > LONGEST_NAMED_BY_INLINE ||
			block.kind === 'code' ||
			block.kind === 'table'
		)
			return group;
		// A sentence with a button in it is no button.
		const isMostlyText = block.nodes.reduce(addTextLength, 0) > block.text.length / 2;
		const outer = marks[group];
		for (const inline of leadingElements(block.nodes, [])) {
			if (inline !== block.element) name(group, readNames(inline, block.level > 0));
		}
		if (isMostlyText) marks[group] &= outer | Mark.byline;
		return group;
	});

	const first = integers(count).fill(blocks.length);
	const last = integers(count);
	for (let block = 0; block < blocks.length; block++)
		first[ofBlock[block]] = last[ofBlock[block]] = block;
	for (let group = count - 1; group > 0; group--) {
		first[parent[group]] = Math.min(first[parent[group]], first[group]);
		last[parent[group]] = Math.max(last[parent[group]], last[group]);
	}
	const kin = firstOccurrences(integers(count, (group) => mix(style[group], parent[group])));
	return { count, parent, ofBlock, first, last, marks, topics, style, kin, nameWords, nameOwners };
}

/** For each group, the sum of a value over its blocks. */
export function sumByGroup(groups: Groups, value: (block: number) => number): Float32Array {
	const { parent, ofBlock, count } = groups;
	const sums = floats(count);
	specimen(value);
	for (let block = 0; block < ofBlock.length; block++) sums[ofBlock[block]] = value(block);
	for (let group = count - 1; group > 0; group--) sums[parent[group]] += sums[group];
	return sums;
}

/** The largest group around a block that has at most so many blocks, and not the block `without`. */
export function around(groups: Groups, block: number, most: number, without = -1): number {
	let group = groups.ofBlock[block];
	for (let up = groups.parent[group]; up > 0; group = up, up = groups.parent[up])
		if (groups.last[up] - groups.first[up] >= most || holds(groups, up, without)) break;
	return group;
}

export function holds(groups: Groups, group: number, block: number): boolean {
	return groups.first[group] <= block && block <= groups.last[group];
}
