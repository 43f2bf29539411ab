import type { ChildNode, Element } from 'domhandler';
import { collapseSpace } from '../text';
import { Block, type BlockKind, type Code } from './block';
import { isGutterBlock, languageOfBarBlock } from './code/code-controls';
import { dropTypedMarker, type Container } from './containers';
import { appendRun, Line, Run } from './runs';

/** Cuts the content that the reader meets into blocks. */
export class BlockCollector {
	readonly blocks: Block[] = [];
	line = new Line();
	/** The nodes of the block under way. */
	nodes: ChildNode[] = [];
	element: Element | null = null;
	container: Container | null = null;
	/** The heading level of the block under way, or 0. */
	level = 0;
	/** In a heading or a cell, which Markdown keeps on one line: what a block's edge turns into. */
	edge: 'space' | 'break' | null = null;

	/** Marks the start or end of a block-level element. */
	cut(): void {
		if (this.edge === 'space') this.line.space();
		else if (this.edge === 'break') this.line.break();
		else if (this.line.runs.length > 0) {
			const runs = this.line.take();
			const { container } = this;
			if (container && this.blocks.at(-1)?.container !== container)
				dropTypedMarker(runs, container);
			const block = this.add(
				this.level ? 'heading' : 'paragraph',
				this.element,
				this.nodes.splice(0),
				runs,
			);
			block.level = this.level;
			this.level = 0;
		}
	}

	/** Two `<br>` in a row are how many pages end a paragraph. */
	lineBreak(): void {
		if (this.edge || this.line.endsInBreak) this.cut();
		else this.line.break();
	}

	/** Adds a row's tick or cross, once. It joins the row's text, which may be in another box. */
	sign(sign: string, leads: boolean): void {
		const { line } = this;
		const last = this.blocks.at(-1);
		if (leads) {
			if (!/[✓✗]/.test(line.marker)) line.marker += `${sign} `;
		} else if (line.runs.length > 0) {
			if (!line.runs.some(({ text }) => text.includes(sign))) line.text(` ${sign} `, 0, null);
		} else if (last?.kind === 'paragraph' && !last.text.includes(sign)) {
			appendRun(last.runs, new Run('text', ` ${sign}`));
			last.text += ` ${sign}`;
		}
	}

	/** Adds a block that is one whole element. */
	addWhole(kind: BlockKind, element: Element, runs: Run[], text?: string): Block {
		this.cut();
		const block = this.add(kind, element, [element], runs);
		if (text !== undefined) block.text = collapseSpace(text);
		return block;
	}

	/** Adds a listing, and takes back the line numbers and the bar that were read before it. */
	addListing(listing: Element, code: Code): void {
		this.cut();
		const { blocks } = this;
		if (blocks.length > 0 && isGutterBlock(blocks.at(-1)!, code.source, listing)) blocks.pop();
		const language = blocks.length > 0 ? languageOfBarBlock(blocks.at(-1)!, listing) : null;
		if (language !== null) {
			blocks.pop();
			code.language ||= language;
		}
		this.addWhole('code', listing, [], code.source).code = code;
	}

	/** Collects what `read` meets as one line, apart from the block under way. */
	oneLine(read: () => void): Run[] {
		const { line, nodes, edge } = this;
		this.line = new Line();
		this.nodes = [];
		this.edge = 'break';
		read();
		const runs = this.line.take();
		this.line = line;
		this.nodes = nodes;
		this.edge = edge;
		return runs;
	}

	private add(kind: BlockKind, element: Element | null, nodes: ChildNode[], runs: Run[]): Block {
		const block = new Block(this.blocks.length, kind, element, nodes, this.container, runs);
		this.blocks.push(block);
		return block;
	}
}
