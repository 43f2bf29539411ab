import { Comment, type ChildNode, type Element, type ParentNode } from 'domhandler';
import { displayOf, isHidden, spacesChildren, textLength, type Display } from '../display/display';
import { iconText, isExcludedItem, rowSign } from '../display/icons';
import { specimen } from '../specimens';
import { isCell, isDataTable, isTable, tableGrid } from '../table';
import { textOf } from '../text';
import { traitsOf } from '../display/traits';
import { isElement, isText } from '../tree';
import type { Block } from './block';
import { isListing, readCode } from './code/code';
import { controlsAfter, isListingControl } from './code/code-controls';
import * as containers from './containers';
import { Container, List } from './containers';
import { InlineReader, type ReadContext } from './inline-reader';
import { formulaOf } from './math';
import { isPermalinkIcon } from './permalinks';
import { startsNewPhrase } from './phrases';
import { CODE, LINE_BREAK, STRONG, type Run } from './runs';
import { keepsLineBreaks, styleWithin } from './styles';
import { pairTabs } from './tabs';
import { mayBeCopy, withoutCopies, type BlockRange } from './twins';

/** Past this length, a heading is one whose end tag is missing, and only its start is a heading. */
const LONGEST_HEADING = 400;
const STREAM_SLOT = /[BP]:(?=[\da-f]+$)/;
/** Streamed parts add their depth to their slot's, and the recursion must stay bounded. */
const DEEPEST_SLOT = 100;
const LIST_PART = /^(?:[uo]l|li)$/;

/** Cuts elements into blocks. The elements themselves are read even if the page hides them. */
export function readBlocks(
	roots: readonly Element[],
	within: ParentNode,
	context: ReadContext,
): Block[] {
	const reader = specimen(new BlockReader(within, context));
	for (const root of roots) reader.readRoot(root);
	return withoutCopies(reader.out.blocks, reader.possibleCopies);
}

class BlockReader extends InlineReader {
	readonly possibleCopies: BlockRange[] = [];
	private list: List | null = null;
	private readonly skipped: Set<Element>;
	private readonly tabOfPanel = new Map<Element, Element>();
	private readonly toggled = new Set<string>();
	private inNote = false;
	private depth = 0;

	constructor(within: ParentNode, context: ReadContext) {
		super(within, context);
		this.skipped = new Set(context.excluded);
	}

	readRoot(root: Element): void {
		this.out.element = root;
		this.list = root.name === 'li' ? this.listUpTo(root) : null;
		this.readElement(root, displayOf(root) === 'inline' ? 'inline' : 'block');
		this.out.cut();
	}

	/** The list of an item that a selector has picked out, counted on to that item. */
	private listUpTo(item: Element): List {
		const passed: Element[] = [];
		let node = item.prev;
		for (; node && node !== this.list?.lastItem?.element; node = node.prev) {
			if (isElement(node) && node.name === 'li') passed.push(node);
		}
		const list = node ? this.list! : new List(item.parent as Element, null);
		for (const earlier of passed.reverse()) list.open(earlier);
		return list;
	}

	protected readChildren(parent: Element): void {
		const spaced = spacesChildren(parent);
		this.depth++;
		for (let node = parent.firstChild; node; node = node.next) {
			if (isText(node)) this.readText(node);
			else if (isElement(node)) {
				const display = displayOf(node, this.toggled);
				const apart =
					display === 'inline' && (spaced || (!(this.style & CODE) && startsNewPhrase(node)));
				if (apart) this.out.line.boxEdge(node);
				this.readElement(node, display);
			} else if (node instanceof Comment && node.data === '$?') node = this.skipFallback(node);
		}
		this.depth--;
	}

	/** React streams a placeholder such as "Loading…" between two comments, and the content later. */
	private skipFallback(start: Comment): ChildNode {
		for (let node = start.next, left = 16; node && left > 0; node = node.next, left--) {
			if (!(node instanceof Comment && node.data === '/$')) continue;
			if (isElement(start.next)) this.readStreamed(start.next);
			return node;
		}
		return start;
	}

	/** Reads a streamed part where its script would put it: `S:1` goes to `B:1` or `P:1`. */
	private readStreamed({ attribs: { id } }: Element): void {
		const part = STREAM_SLOT.test(id) && this.byId(id.replace(STREAM_SLOT, 'S:'));
		if (!part || this.skipped.has(part) || this.depth > DEEPEST_SLOT) return;
		this.skipped.add(part);
		this.readChildren(part);
	}

	private readElement(element: Element, display: Display): void {
		if (this.skipped.size > 0 && this.skipped.has(element)) return;
		const formula = display !== 'none' || element.name === 'script' ? formulaOf(element) : null;
		if (formula) return this.readFormula(formula, element);
		const mayBeIcon = display === 'none' || element.firstChild === null;
		if (mayBeIcon && this.readSign(element)) return;
		if (display === 'none') {
			if (element.name === 'noscript') this.readFallbackImages(element);
			else if (element.name === 'template') this.readStreamed(element);
			else if (element.name === 'svg') this.out.line.boxEdge(element);
			return;
		}
		if (isListingControl(element) || containers.isWordMarker(element)) return;
		if (this.heading && isPermalinkIcon(element)) return;
		if (this.inNote && this.footnotes.isNoteControl(element)) return;

		if (element.name === 'button' || element.name === 'a') this.noteToggle(element);

		const { out, style, keepsLines } = this;
		this.style = styleWithin(element, style);
		this.keepsLines ||= keepsLineBreaks(element);
		if (isListing(element)) this.readListing(element);
		else if (display === 'block' && !(out.edge && isCell(element))) this.readBlock(element);
		else {
			const { nodes } = out;
			const before = nodes.length;
			const blockCount = out.blocks.length;
			if (display !== 'inline') out.line.boxEdge(element);
			if (traitsOf(element).role === 'tablist') this.moveTabs(element);
			this.readInline(element);
			if (display !== 'inline') out.line.boxEdge(element);
			if (out.blocks.length === blockCount && out.line.runs.length > 0) {
				while (nodes.length > before) nodes.pop();
				nodes.push(element);
			}
		}
		this.style = style;
		this.keepsLines = keepsLines;
	}

	/** Without its cross, "not included" would read as included. */
	private readSign(icon: Element): boolean {
		if (this.link || this.out.edge === 'space') return false;
		const found = rowSign(icon);
		if (!found || isHidden(icon)) return false;
		this.out.sign(found.sign, found.leads);
		return true;
	}

	private readBlock(element: Element): void {
		const { out, list, inNote } = this;
		out.cut();
		const start = out.blocks.length;
		const { element: outer, container } = out;
		out.element = element;
		this.moveTabs(element);
		if (this.tabOfPanel.size > 0) this.readTabLabel(element);
		const note = this.footnotes.labelOfNote(element);
		if (out.edge && !LIST_PART.test(element.name)) this.readChildren(element);
		else if (note !== undefined && !out.edge) {
			out.container = new Container('note', element, null, note);
			this.inNote = true;
			this.readChildren(element);
		} else this.readStructure(element);
		out.cut();
		if (out.blocks.length > start && mayBeCopy(element))
			this.possibleCopies.push({ start, end: out.blocks.length });
		out.element = outer;
		out.container = container;
		this.inNote = inNote;
		if (!containers.isWordItem(element) && element.name !== 'li') this.list = list;
	}

	private readStructure(element: Element): void {
		const { out } = this;
		const level = headingLevel(element);
		if (level > 0) return this.readHeading(element, level);
		if (isTable(element)) return this.readTable(element);
		switch (element.name) {
			case 'hr':
				if (!out.container) out.addWhole('rule', element, []);
				return;

			case 'ul':
			case 'ol':
			case 'menu':
			case 'dir':
				this.list = new List(element, this.containerOfList(element));
				break;
			case 'blockquote':
				out.container = new Container('quote', element, out.container);
				this.list = null;
				break;
			default:
				if (element.name === 'li' || containers.isWordItem(element)) return this.readItem(element);
		}
		this.readChildren(element);
	}

	/** Editors put a sublist after its item, or in an empty item of its own, as often as inside. */
	private containerOfList(element: Element): Container | null {
		const { container, blocks } = this.out;
		const previous = blocks.at(-1)?.container?.path ?? [];
		const level = containers.levelOfList(element, container !== null);
		if (level > 0) return previous[Math.min(level, previous.length) - 1] ?? container;
		if (this.list?.lastItem && (element.parent as Element).name.match(/^[uo]l$/)) {
			return this.list.lastItem;
		}
		if (container?.kind !== 'item') return container;
		const sibling = previous[container.path.length - 1];
		if (sibling === container || sibling?.list === container.list) return sibling;
		return container.label === null ? (container.path.at(-2) ?? null) : container;
	}

	private readItem(item: Element): void {
		const { out } = this;
		// Word's items have no list around them: a run of them is one.
		const interrupted = item.name === 'p' && out.blocks.at(-1)?.container !== this.list?.lastItem;
		const list = this.list && !interrupted ? this.list : new List(null, out.container);
		out.container = list.open(item);
		const { label } = out.container;
		if (out.edge === 'break') out.line.marker = label === null ? '- ' : `${label}. `;
		if (isExcludedItem(item)) out.sign('✗', true);
		this.list = null;
		this.readChildren(item);
		out.line.marker = '';
		this.list = list;
	}

	private readHeading(heading: Element, level: number): void {
		const { out } = this;
		out.level = level;
		if (textLength(heading, LONGEST_HEADING) < LONGEST_HEADING) out.edge = 'space';
		this.heading = heading;
		this.readChildren(heading);
		this.heading = null;
		out.edge = null;
		out.cut();
		out.level = 0;
	}

	private readListing(element: Element): void {
		const { out } = this;
		const code = readCode(element, (inner) => this.skipped.has(inner));
		if (code.source === '') return;
		if (!out.edge) {
			out.addListing(element, code);
			for (const control of controlsAfter(element)) this.skipped.add(control);
			return;
		}
		for (const line of code.source.split('\n')) {
			out.cut();
			out.line.codeLine(line, this.link);
		}
		out.cut();
	}

	private readTable(table: Element): void {
		const grid = tableGrid(table, this.skipped);
		if (!isDataTable(table, grid)) return this.readChildren(table);
		if (grid.caption) this.readElement(grid.caption, 'block');
		const cells = new Map<Element, Run[]>();
		const runs: Run[] = [];
		for (const row of grid.rows) {
			for (const cell of row) {
				if (!cell || cells.has(cell)) continue;
				const content = this.out.oneLine(() => {
					this.readElement(cell, 'block');
					if (this.out.line.runs.length === 0) this.out.line.text(iconText(cell), 0, null);
				});
				cells.set(cell, content);
				for (const run of content) runs.push(run);
				if (content.length > 0) runs.push(LINE_BREAK);
			}
		}
		if (runs.length > 0) this.out.addWhole('table', table, runs).table = { grid, cells };
	}

	private noteToggle({ attribs }: Element): void {
		const target = attribs['data-bs-target'] ?? attribs['data-target'] ?? attribs.href;
		const id = attribs['aria-controls'] ?? (target?.[0] === '#' ? target.slice(1) : undefined);
		if (id) this.toggled.add(id);
	}

	private moveTabs(list: Element): void {
		const pairs = pairTabs(list);
		if (pairs.length === 0) return;
		for (const [panel, tab] of pairs) {
			if (this.skipped.has(tab)) continue;
			this.tabOfPanel.set(panel, tab);
			this.skipped.add(tab);
			if (panel.attribs.id) this.toggled.add(panel.attribs.id);
		}
	}

	private readTabLabel(panel: Element): void {
		const tab = this.tabOfPanel.get(panel);
		if (!tab) return;
		const { style } = this;
		this.style |= STRONG;
		const link = tab.children.find(isElement);
		const onlyLink = link?.name === 'a' && textOf(link) === textOf(tab);
		this.readChildren(onlyLink ? link : tab);
		this.style = style;
		this.out.cut();
	}
}

function headingLevel(element: Element): number {
	const { name, attribs } = element;
	if (name.length === 2 && name[0] === 'h' && name !== 'hr') return Number(name[1]) || 0;
	if (traitsOf(element).role !== 'heading') return 0;
	return Math.min(6, Math.max(1, parseInt(attribs['aria-level'], 10) || 2));
}
