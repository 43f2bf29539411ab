import { Text, type AnyNode, type ParentNode } from 'domhandler';
import { Line } from './blocks/runs';
import { displayOf, spacesChildren } from './display';
import { collapseSpace } from './space';
import { isElement } from './tree';

export { collapseSpace };

/**
 * The text of a node as a browser shows it, on one line: blocks and `<br>` keep words apart, and
 * scripts and hidden parts are left out. The node itself is read even if it is one of those.
 */
export function textOf(node: AnyNode): string {
	if (node instanceof Text) return collapseSpace(node.data);
	if (!('children' in node)) return '';
	if (node.children.length === 1 && node.firstChild instanceof Text) return textOf(node.firstChild);
	const line = new Line();
	readInto(line, node);
	return line.runs[0]?.text ?? '';
}

function readInto(line: Line, parent: ParentNode): void {
	const spaced = isElement(parent) && spacesChildren(parent);
	for (const child of parent.children) {
		if (child instanceof Text) line.text(child.data, 0, null);
		if (!isElement(child)) continue;
		const display = displayOf(child);
		if (display === 'none' || child.name === 'annotation') continue;
		const apart = spaced || display !== 'inline' || child.name === 'br';
		if (apart) line.boxEdge(child);
		readInto(line, child);
		if (apart) line.boxEdge(child);
	}
}
