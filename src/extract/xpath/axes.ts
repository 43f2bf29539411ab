import { Element, type AnyNode } from 'domhandler';

export interface Attribute {
	type: 'attribute';
	name: string;
	data: string;
	parent: Element;
}

export type XNode = AnyNode | Attribute;

/** Returns true to end the walk. */
export type Visitor = (node: XNode) => boolean;

export const isAttribute = (node: XNode): node is Attribute => node.type === 'attribute';

export const isElementNode = (node: XNode): node is Element => node instanceof Element;

const childrenOf = (node: XNode): AnyNode[] => ('children' in node ? node.children : []);

function descendants(top: XNode, visit: Visitor): boolean {
	let node: AnyNode | null = childrenOf(top)[0] ?? null;
	while (node) {
		if (visit(node)) return true;
		let next: AnyNode | null = childrenOf(node)[0] ?? null;
		for (let up: AnyNode = node; !next && up !== top; up = up.parent!) next = up.next;
		node = next;
	}
	return false;
}

function along(link: 'next' | 'prev' | 'parent', start: XNode, visit: Visitor): boolean {
	for (let node = (start as AnyNode)[link]; node; node = node[link]) if (visit(node)) return true;
	return false;
}

const withDescendants = (node: XNode, visit: Visitor): boolean =>
	visit(node) || descendants(node, visit);

const withAncestors = (node: XNode, visit: Visitor): boolean =>
	visit(node) || along('parent', node, visit);

const lastToFirst = (node: XNode, visit: Visitor): boolean =>
	childrenOf(node).findLastIndex((child) => lastToFirst(child, visit)) >= 0 || visit(node);

/** Each axis visits its nodes nearest first. */
export const axes = {
	self: (node, visit) => visit(node),
	child: (node, visit) => childrenOf(node).some(visit),
	parent: (node, visit) => node.parent !== null && visit(node.parent),
	descendant: descendants,
	'descendant-or-self': withDescendants,
	ancestor: (node, visit) => along('parent', node, visit),
	'ancestor-or-self': withAncestors,
	'following-sibling': (node, visit) => along('next', node, visit),
	'preceding-sibling': (node, visit) => along('prev', node, visit),
	following: (node, visit) =>
		(isAttribute(node) && descendants(node.parent, visit)) ||
		withAncestors(node, (up) => along('next', up, (later) => withDescendants(later, visit))),
	preceding: (node, visit) =>
		withAncestors(node, (up) => along('prev', up, (earlier) => lastToFirst(earlier, visit))),
	attribute: (parent, visit) =>
		isElementNode(parent) &&
		Object.keys(parent.attribs).some((name) =>
			visit({ type: 'attribute', name, data: parent.attribs[name], parent }),
		),
} satisfies Record<string, (node: XNode, visit: Visitor) => boolean>;

export type Axis = keyof typeof axes;

export function rootOf(node: XNode): XNode {
	while (node.parent) node = node.parent;
	return node;
}

const ranks = new WeakMap<XNode, Map<XNode, number>>();

function rankAll(root: XNode): Map<XNode, number> {
	const rank = new Map<XNode, number>();
	withDescendants(root, (node) => !rank.set(node, rank.size));
	ranks.set(root, rank);
	return rank;
}

/** In document order, each node once. */
export function inOrder(nodes: XNode[]): XNode[] {
	if (nodes.length < 2) return nodes;
	const root = rootOf(nodes[0]);
	const rank = ranks.get(root) ?? rankAll(root);
	const byRank = new Map<number, XNode>();
	for (const node of nodes) {
		if (isAttribute(node)) {
			const names = Object.keys(node.parent.attribs);
			const fraction = (names.indexOf(node.name) + 1) / (names.length + 1);
			byRank.set(rank.get(node.parent)! + fraction, node);
		} else byRank.set(rank.get(node)!, node);
	}
	return [...byRank.keys()].sort((a, b) => a - b).map((key) => byRank.get(key)!);
}
