import type { Element } from 'domhandler';
import { isElement } from '../tree';

/** A document's HTML says with this where an element stood. It holds for all inside the element. */
export const PAGE_ATTRIBUTE = 'data-document-page';

/** The page, slide or sheet of a document that an element starts on, counted from 1. */
export function pageNumberOf(element: Element | null): number | null {
	for (let node: Element['parent'] = element; isElement(node); node = node.parent) {
		const number = node.attribs[PAGE_ATTRIBUTE];
		if (number) return Number(number);
	}
	return null;
}
