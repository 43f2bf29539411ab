import type { ChildNode, Document, Element } from 'domhandler';
import type { MarkdownOptions } from '../options/markdown';
import { parseTree } from './tree';

export type BlockKind = 'heading' | 'paragraph' | 'code' | 'table' | 'math' | 'rule';

/** The smallest piece of a page that is kept or dropped whole. It never ends inside a sentence. */
export interface Block {
	/** Its place in `Page.blocks`. */
	index: number;
	kind: BlockKind;
	/** 1 to 6 for a heading, else 0. */
	level: number;
	/** The nearest block-level element around it, or null for text at the top of a fragment. */
	element: Element | null;
	/** The nodes it is made of. */
	nodes: ChildNode[];
	/** The list items and quotes it stands in, outermost first. */
	nesting: readonly Element[];
	/** What a reader sees, with white space collapsed. Empty for an image or a rule. */
	text: string;
	/** How much of `text` is inside links. */
	linkChars: number;
	linkCount: number;
	imageCount: number;
}

export interface Page {
	url: string | null;
	/** What relative addresses are resolved against: `<base>`, else the page's URL. */
	baseUrl: string | null;
	/** Never changed after parsing. */
	tree: Document;
	blocks: Block[];
}

export function readPage(html: string, url: string | null, _options: MarkdownOptions): Page {
	return { url, baseUrl: url, tree: parseTree(html), blocks: [] };
}
