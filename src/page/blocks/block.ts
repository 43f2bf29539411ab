import type { ChildNode, Element } from 'domhandler';
import type { TableGrid } from '../table';
import type { Code } from './code';
import type { Container } from './containers';
import type { Run } from './runs';

export type BlockKind = 'heading' | 'paragraph' | 'code' | 'table' | 'math' | 'rule';

export interface TableContent {
	grid: TableGrid;
	cells: Map<Element, Run[]>;
}

/** The smallest piece of a page that is kept or dropped whole. It never ends inside a sentence. */
export interface Block {
	/** Its place in `Page.blocks`. */
	index: number;
	kind: BlockKind;
	/** 1 to 6 for a heading, else 0. */
	level: number;
	/** The nearest block-level element around it; the `<pre>` or `<table>` itself for those. */
	element: Element | null;
	/** The nodes it is made of. */
	nodes: ChildNode[];
	/** The list items, quotes and footnotes it stands in, outermost first. */
	nesting: readonly Element[];
	/** What a reader sees, with white space collapsed. Empty for an image or a rule. */
	text: string;
	/** How much of `text` is inside links. */
	linkChars: number;
	linkCount: number;
	imageCount: number;
	/** The innermost of `nesting`, with its number or label. */
	container: Container | null;
	/** The content of any block but a listing, in reading order. */
	runs: Run[];
	code: Code | null;
	table: TableContent | null;
}
