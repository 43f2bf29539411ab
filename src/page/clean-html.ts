import { render } from 'dom-serializer';
import { Element, Text, type AnyNode, type ChildNode } from 'domhandler';
import { formulaOf } from './blocks/math';
import { displayOf } from './display/display';
import { imageAddress } from './images';
import type { Block, Page } from './page';
import { bodyOf, isElement, isText } from './tree';

const KEPT_ATTRIBUTE =
	/^(?:alt|class|colspan|datetime|dir|display|encoding|height|id|lang|reversed|rowspan|scope|start|title|width)$/;
/** Their content is kept, but they would submit, load or swallow something in the reader's hands. */
const UNWRAPPED = /^(?:body|form|html|noscript|object|applet|plaintext|textarea|frameset|frame)$/;
const PLAIN_NAME = /^[a-z][a-z\d-]*$/;

/** The HTML of some blocks inside their ancestors: no scripts or handlers, and absolute addresses. */
export function cleanHtml(page: Page, blocks: readonly Block[]): string {
	const chosen = new Set<AnyNode>(blocks.flatMap((block) => block.nodes));
	const ancestors = new Set<AnyNode>();
	for (const node of chosen) {
		for (let up = node.parent; up && !ancestors.has(up); up = up.parent) ancestors.add(up);
	}
	const copy = (node: ChildNode, inside: boolean): ChildNode[] => {
		const whole = inside || chosen.has(node);
		if (isText(node)) return whole ? [new Text(node.data)] : [];
		if (!isElement(node) || page.excluded.has(node)) return [];
		if (!whole && !ancestors.has(node)) return node.name === 'br' ? breakAfter(node, chosen) : [];
		if (node.name === 'script') {
			const formula = formulaOf(node);
			return formula ? [new Text(`$${formula.tex}$`)] : [];
		}
		if (!ancestors.has(node) && displayOf(node) === 'none') return [];
		const children = node.children.flatMap((child) => copy(child, whole));
		const name = node.name === 'xmp' ? 'pre' : node.name;
		if (UNWRAPPED.test(name) || !PLAIN_NAME.test(name)) return children;
		if (displayOf(node) === 'none' && !/^(?:div|p|span)$/.test(name)) return children;
		return [new Element(name, cleanAttributes(node, page), children)];
	};
	return render(copy(bodyOf(page.tree), false), { encodeEntities: 'utf8' });
}

/** The break that ended a chosen paragraph, which keeps it apart from the next. */
function breakAfter({ prev }: Element, chosen: ReadonlySet<AnyNode>): ChildNode[] {
	return prev && chosen.has(prev) ? [new Element('br', {})] : [];
}

function cleanAttributes(element: Element, page: Page): Record<string, string> {
	const { name, attribs } = element;
	const kept = Object.entries(attribs).filter(([attribute]) => KEPT_ATTRIBUTE.test(attribute));
	const href = name === 'a' && attribs.href !== undefined && page.resolve(attribs.href);
	const src = name === 'img' && imageAddress(element, page.baseUrl);
	return { ...(href && { href }), ...(src && { src }), ...Object.fromEntries(kept) };
}
