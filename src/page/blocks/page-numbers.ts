import type { Element } from 'domhandler';
import { closest } from '../tree';

/** A document's HTML says with this where an element stood. It holds for all inside the element. */
export const PAGE_ATTRIBUTE = 'data-document-page';

/** The page, slide or sheet of a document that an element starts on, counted from 1. */
export function pageNumberOf(element: Element | null): number | null {
	const numbered = element && closest(element, ({ attribs }) => Boolean(attribs[PAGE_ATTRIBUTE]));
	return numbered && Number(numbered.attribs[PAGE_ATTRIBUTE]);
}
