import type { ChildNode, Element } from 'domhandler';
import type { TableGrid } from '../table';
import type { Container } from './containers';
import { totalsOf, type Run } from './runs';

export interface Code {
	source: string;
	/** Empty when the page does not say. */
	language: string;
}

export type BlockKind = 'heading' | 'paragraph' | 'code' | 'table' | 'math' | 'rule';

export interface TableContent {
	grid: TableGrid;
	cells: Map<Element, Run[]>;
}

const NO_NESTING: readonly Element[] = [];

/**
 * The smallest piece of a page that is kept or dropped whole. It never ends inside a sentence.
 *
 * Blocks, runs and containers are classes, and their arrays are no literals, for the garbage
 * collector's sake. V8 learns to allocate a busy literal straight into the old generation, where
 * one dead object that points into the tree keeps the whole page from being freed cheaply.
 */
export class Block {
	/** 1 to 6 for a heading, else 0. */
	level = 0;
	/** The list items, quotes and footnotes it stands in, outermost first. */
	readonly nesting: readonly Element[];
	/** What a reader sees, with white space collapsed. Empty for an image or a rule. */
	text: string;
	/** How much of `text` is inside links. */
	readonly linkChars: number;
	readonly linkCount: number;
	readonly imageCount: number;
	/** The page, slide or sheet of a document that it starts on, from 1. Null where there are none. */
	page: number | null = null;
	code: Code | null = null;
	table: TableContent | null = null;

	constructor(
		/** Its place in `Page.blocks`. */
		public index: number,
		readonly kind: BlockKind,
		/** The nearest block-level element around it; the `<pre>` or `<table>` itself for those. */
		readonly element: Element | null,
		/** The nodes it is made of. */
		readonly nodes: ChildNode[],
		/** The innermost of `nesting`, with its number or label. */
		readonly container: Container | null,
		/** The content of any block but a listing, in reading order. */
		readonly runs: Run[],
	) {
		this.nesting = container?.elements ?? NO_NESTING;
		const totals = totalsOf(runs);
		this.text = totals.text;
		this.linkChars = totals.linkChars;
		this.linkCount = totals.linkCount;
		this.imageCount = totals.imageCount;
	}
}
