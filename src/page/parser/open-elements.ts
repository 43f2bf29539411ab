import { Element, Text, type ChildNode, type ParentNode } from 'domhandler';
import { FORMATTING, MARKER, SCOPE, SPECIAL, TABLE_FRAME, type Tag } from './tags';

/** Chromium's limit. Deeper elements become siblings, so code may recurse over the tree. */
export const MAX_DEPTH = 512;
/** Unclosed formatting is reopened in every later paragraph; this bounds that work. */
const MAX_REOPENED = 12;

export interface OpenElement {
	element: Element;
	readonly tag: Tag;
	readonly foreign: boolean;
	open: boolean;
}

/** The standard's stack of open elements and its list of active formatting elements. */
export class OpenElements {
	readonly stack: OpenElement[] = [];
	top: OpenElement;
	/** Null is a marker. */
	private readonly formatting: Array<OpenElement | null> = [];

	constructor(root: Element, tag: Tag) {
		this.top = this.push(root, tag, false);
	}

	push(element: Element, tag: Tag, foreign: boolean): OpenElement {
		const entry = { element, tag, foreign, open: true };
		this.stack.push(entry);
		tag.open++;
		if (tag.is & MARKER) this.formatting.push(null);
		return (this.top = entry);
	}

	/** Closes the element at a place in the stack, and all inside it. A place of -1 is no element. */
	close(place: number): void {
		if (place < 1) return;
		const { stack, formatting } = this;
		while (stack.length > place) {
			const entry = stack.pop()!;
			entry.open = false;
			entry.tag.open--;
			if (entry.tag.is & MARKER) while (formatting.pop());
		}
		this.top = stack[place - 1];
	}

	pop(): void {
		this.close(this.stack.length - 1);
	}

	/** Closes one element and leaves those inside it open. */
	remove(place: number): void {
		const [entry] = this.stack.splice(place, 1);
		entry.open = false;
		entry.tag.open--;
		this.top = this.stack[this.stack.length - 1];
	}

	/** The place of the innermost open `tag`, or -1 when a barrier comes first. */
	find(tag: Tag, barriers: number, barrier?: Tag, otherBarrier?: Tag): number {
		if (tag.open === 0) return -1;
		for (let place = this.stack.length - 1; place > 0; place--) {
			const met = this.stack[place].tag;
			if (met === tag) return place;
			if (met.is & barriers || met === barrier || met === otherBarrier) break;
		}
		return -1;
	}

	/** Adds content, which goes in front of a table when it stands between the rows or cells. */
	insert(node: ChildNode, target: OpenElement = this.top): void {
		const table = this.tableAround(target);
		if (table) insertBefore(table, node);
		else append(target.element, node);
	}

	insertText(data: string, mayMove: boolean): void {
		const table = mayMove ? this.tableAround(this.top) : null;
		const { children } = this.top.element;
		const previous = table ? table.prev : children.length ? children[children.length - 1] : null;
		if (previous?.type === 'text') previous.data += data;
		else if (table) insertBefore(table, new Text(data));
		else append(this.top.element, new Text(data));
	}

	private tableAround(target: OpenElement): Element | null {
		if (!(target.tag.is & TABLE_FRAME)) return null;
		let element = target.element;
		while (element.name !== 'table') element = element.parent as Element;
		return element;
	}

	rememberFormatting(entry: OpenElement): void {
		const { formatting } = this;
		const first = formatting.lastIndexOf(null) + 1;
		if (formatting.length - first >= MAX_REOPENED) formatting.splice(first, 1);
		formatting.push(entry);
	}

	/** Reopens formatting that a block's end closed, as in `<p><b>one<p>two`. */
	reopenFormatting(): void {
		const { formatting } = this;
		let place = formatting.length;
		while (place > 0 && formatting[place - 1]?.open === false) place--;
		for (; place < formatting.length && this.stack.length < MAX_DEPTH; place++) {
			const { element, tag } = formatting[place]!;
			const copy = copyOf(element);
			this.insert(copy);
			formatting[place] = this.push(copy, tag, false);
		}
	}

	/** The adoption agency algorithm, which untangles `<b>one<p>two</b>three`. */
	closeFormatting(tag: Tag): void {
		for (let round = 0; round < 8; round++) {
			const listed = this.findFormatting(tag);
			if (listed < 0) return round ? undefined : this.close(this.find(tag, SPECIAL));
			const entry = this.formatting[listed]!;
			const place = entry.open ? this.stack.lastIndexOf(entry) : -1;
			let block = -1;
			for (let inner = this.stack.length - 1; place > 0 && inner > place; inner--) {
				if (this.stack[inner].tag.is & SCOPE) return;
				if (this.stack[inner].tag.is & SPECIAL) block = inner;
			}
			if (block < 0) {
				if (listed === this.formatting.length - 1) this.formatting.pop();
				else this.formatting.splice(listed, 1);
				return this.close(place);
			}
			this.moveOut(place, block);
		}
	}

	/** Ends a link at the start of the next, even where an end tag could not reach it. */
	endUnclosed(tag: Tag): void {
		const listed = this.findFormatting(tag);
		if (listed < 0) return;
		const entry = this.formatting[listed]!;
		this.closeFormatting(tag);
		if (this.formatting[listed] !== entry) return;
		this.formatting.splice(listed, 1);
		this.remove(this.stack.lastIndexOf(entry));
	}

	findFormatting(tag: Tag): number {
		for (let place = this.formatting.length - 1; place >= 0 && this.formatting[place]; place--) {
			if (this.formatting[place]!.tag === tag) return place;
		}
		return -1;
	}

	/** Moves a block out of a formatting element, and a copy of that element into the block. */
	private moveOut(place: number, blockPlace: number): void {
		const { stack, formatting } = this;
		const entry = stack[place];
		const block = stack[blockPlace];
		let moved = block.element;
		let bookmark = entry;
		detach(moved);
		for (let inner = blockPlace - 1; inner > place; inner--) {
			const between = stack[inner];
			const listed = between.tag.is & FORMATTING ? formatting.lastIndexOf(between) : -1;
			if (listed < 0 || blockPlace - inner > 3) {
				if (listed >= 0) formatting.splice(listed, 1);
				this.remove(inner);
				continue;
			}
			if (bookmark === entry) bookmark = between;
			between.element = copyOf(between.element);
			append(between.element, moved);
			moved = between.element;
		}
		this.insert(moved, stack[place - 1]);

		const copy = copyOf(entry.element, block.element.children);
		for (const child of copy.children) child.parent = copy;
		block.element.children = [];
		append(block.element, copy);
		const reopened = { ...entry, element: copy };
		formatting.splice(formatting.lastIndexOf(bookmark) + 1, 0, reopened);
		formatting.splice(formatting.lastIndexOf(entry), 1);
		stack.splice(stack.lastIndexOf(block) + 1, 0, reopened);
		entry.tag.open++;
		this.remove(place);
	}
}

function copyOf({ name, attribs, traits }: Element, children?: ChildNode[]): Element {
	const copy = new Element(name, attribs, children);
	copy.traits = traits;
	return copy;
}

export function append(parent: ParentNode, node: ChildNode): void {
	const { children } = parent;
	node.parent = parent;
	if (children.length === 0) {
		// Most elements have one child, and a push would reserve room for 17.
		parent.children = listOf(node);
		return;
	}
	node.prev = children[children.length - 1];
	node.prev.next = node;
	children.push(node);
}

/** Not a literal, for the reason given at `Block`. */
function listOf(...nodes: ChildNode[]): ChildNode[] {
	return nodes;
}

// domutils' versions search from the first sibling, and these nodes are among the last.
function insertBefore(sibling: Element, node: ChildNode): void {
	const { children } = sibling.parent!;
	children.splice(children.lastIndexOf(sibling), 0, node);
	node.parent = sibling.parent;
	node.prev = sibling.prev;
	node.next = sibling;
	if (node.prev) node.prev.next = node;
	sibling.prev = node;
}

function detach(node: Element): void {
	const { children } = node.parent!;
	children.splice(children.lastIndexOf(node), 1);
	if (node.prev) node.prev.next = node.next;
	if (node.next) node.next.prev = node.prev;
	node.prev = node.next = null;
}
