import { Text, type AnyNode, type ParentNode } from 'domhandler';
import { displayOf, spacesChildren } from './display';
import { isElement } from './tree';

// The ideographic space has a width of its own, so it stays.
// eslint-disable-next-line no-control-regex
const IRREGULAR = /[^\S \u3000]| {2}|[\0-\x08\x0e-\x1f\x7f\xad]/;
// eslint-disable-next-line no-control-regex
const UNPRINTED = /[\0-\x08\x0e-\x1f\x7f\xad]/g;

/** Trims text, collapses its white space and removes soft hyphens and control characters. */
export function collapseSpace(text: string): string {
	const trimmed = text.trim();
	if (!IRREGULAR.test(trimmed)) return trimmed;
	return trimmed
		.replace(UNPRINTED, '')
		.replace(/[^\S\u3000]+/g, ' ')
		.trim();
}

/**
 * The text of a node as a browser shows it, on one line: blocks and `<br>` keep words apart, and
 * scripts and hidden parts are left out. The node itself is read even if it is one of those.
 */
export function textOf(node: AnyNode): string {
	if (node instanceof Text) return collapseSpace(node.data);
	return 'children' in node ? collapseSpace(shownText(node)) : '';
}

function shownText(parent: ParentNode): string {
	const spaced = isElement(parent) && spacesChildren(parent);
	let text = '';
	for (const child of parent.children) {
		if (child instanceof Text) text += child.data;
		if (!isElement(child)) continue;
		const display = displayOf(child);
		if (display === 'none' || child.name === 'annotation') continue;
		const apart = spaced || display !== 'inline' || child.name === 'br';
		text += apart ? ` ${shownText(child)} ` : shownText(child);
	}
	return text;
}
