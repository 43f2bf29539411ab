import { unescape } from 'node:querystring';
import type { Element, ParentNode } from 'domhandler';
import { eachElement } from '../tree';

export type IdIndex = (id: string) => Element | undefined;

/** Finds the element that `#id` leads to. Most pages never ask, so the index is built on first use. */
export function idIndex(root: ParentNode): IdIndex {
	let elements: Map<string, Element> | undefined;
	// A fragment may be percent-encoded where the id is not.
	return (id) => (elements ??= collect(root)).get(id) ?? elements.get(unescape(id));
}

function collect(root: ParentNode): Map<string, Element> {
	const elements = new Map<string, Element>();
	eachElement(root, (element) => {
		const id = element.attribs.id ?? (element.name === 'a' ? element.attribs.name : undefined);
		if (id !== undefined && !elements.has(id)) elements.set(id, element);
	});
	return elements;
}
