import type { AnyNode, Element, ParentNode } from 'domhandler';
import { Line } from './blocks/runs';
import { displayOf, spacesChildren } from './display/display';
import { collapseSpace } from './space';
import { firstElement, isElement, isText } from './tree';

export { collapseSpace };

/**
 * The text of a node as a browser shows it, on one line: blocks and `<br>` keep words apart, and
 * scripts and hidden parts are left out. The node itself is read even if it is one of those.
 */
export function textOf(node: AnyNode): string {
	if (isText(node)) return collapseSpace(node.data);
	if (!('children' in node)) return '';
	if (node.children.length === 1 && isText(node.firstChild)) return textOf(node.firstChild);
	const line = new Line();
	readInto(line, node);
	return line.runs[0]?.text ?? '';
}

function readInto(line: Line, parent: ParentNode): void {
	const spaced = isElement(parent) && spacesChildren(parent);
	const { children } = parent;
	for (let at = 0; at < children.length; at++) {
		const child = children[at];
		if (isText(child)) line.text(child.data, 0, null);
		if (!isElement(child)) continue;
		const display = displayOf(child);
		if (display === 'none' || child.name === 'annotation') continue;
		const raised = child.name === 'sup' && raisedNumber(child, line.runs.at(-1)?.text);
		if (raised) {
			line.text(raised, 0, null);
			continue;
		}
		const apart = spaced || display !== 'inline' || child.name === 'br';
		if (apart) line.boxEdge(child);
		readInto(line, child);
		if (apart) line.boxEdge(child);
	}
}

const [PLAIN, RAISED] = ['0123456789-−+', '⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺'];

/** Raised digits must not run into the number before them: 10⁴ is not 104. A linked one is a footnote mark. */
export function raisedNumber(sup: Element, textBefore = ''): string | null {
	const text = /\d$/.test(textBefore.slice(-1)) ? textOf(sup) : '';
	if (!/^[-−+]?\d+(,\s?\d+)*$/.test(text)) return null;
	const isNote = text.includes(',') || firstElement(sup, ({ name }) => name === 'a');
	return isNote ? `[${text}]` : text.replace(/./g, (mark) => RAISED[PLAIN.indexOf(mark)]);
}
