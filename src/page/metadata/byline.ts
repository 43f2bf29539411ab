import type { ChildNode, Element } from 'domhandler';
import type { Block, Page } from '../page';
import { isElement } from '../tree';

export const LONGEST_LINE = 160;

/** The short blocks around the title, where a byline stands: those after it first. */
export function linesNear(page: Page, title: Block | null, reach: number): Block[] {
	if (!title) return [];
	const after = page.blocks.slice(title.index + 1, title.index + 1 + reach);
	const before = page.blocks.slice(Math.max(0, title.index - 3), title.index).reverse();
	const nextTitle = after.findIndex((block) => block.level > 0 && block.linkChars > 30);
	// Below a linked headline, names and dates belong to the page it leads to.
	return [...(nextTitle < 0 ? after : after.slice(0, nextTitle)), ...before].filter(
		(block) => block.kind !== 'code' && block.text && block.text.length <= LONGEST_LINE,
	);
}

/** A line's elements, outermost first. */
export function elementsOf(line: Block): Element[] {
	const nodes: ChildNode[] = line.nodes.slice(0, 40);
	for (const node of nodes) {
		if (isElement(node) && nodes.length < 80) nodes.push(...node.children.slice(0, 20));
	}
	return [line.element, ...nodes].filter(isElement);
}
