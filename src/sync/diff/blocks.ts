import MarkdownIt from 'markdown-it';
import { emptyMarks } from '../../site/changes/noise/noise';

/** A paragraph, heading, list item, code block or table row of a Markdown text. */
export interface TextBlock {
	markdown: string;
	/** Its inline Markdown, or its code, with the noise marked. A table row has one for each cell. */
	parts: string[];
	/** Equal for blocks that differ only in noise. */
	key: string;
	isCode: boolean;
	/** For a table row: the first two lines of its table, and the cells of the header. */
	table?: { head: string; labels: string[] };
	/** The block before it, and the heading that it stands under. */
	previous?: TextBlock;
	heading?: TextBlock;
}

const parser = new MarkdownIt().disable(['reference', 'inline', 'text_join']);
/** An item that is put into a numbered list renumbers all after it. */
const ITEM_NUMBER = /^([\s>]*)\d+\. /;

/** `marked` holds the same lines with their noise marked. */
export function splitBlocks(lines: readonly string[], marked: readonly string[]): TextBlock[] {
	const blocks: TextBlock[] = [];
	let heading: TextBlock | undefined;
	let table: TextBlock['table'];
	const add = ([from, to]: number[], parts: string[], isCode = false): TextBlock => {
		const markdown = withoutIndent(lines.slice(from, to));
		const key = emptyMarks(marked.slice(from, to).join('\n')).replace(ITEM_NUMBER, '$11. ').trim();
		blocks.push({ markdown, parts, key, isCode, table, previous: blocks.at(-1), heading });
		return blocks.at(-1)!;
	};
	const tokens = parser.parse(marked.join('\n'), {});
	tokens.forEach(({ type, map, content }, place) => {
		if (type === 'fence' || type === 'code_block') add(map!, [content], true);
		else if (type === 'hr') add(map!, ['---']);
		else if (type === 'paragraph_open') add(map!, [tokens[place + 1].content]);
		else if (type === 'heading_open') {
			heading = undefined;
			heading = add(map!, [tokens[place + 1].content]);
		} else if (type === 'tr_open') {
			const isHeader = tokens[place - 1].type === 'thead_open';
			const row = add(isHeader ? [map![0], map![0] + 2] : map!, []);
			if (isHeader) table = { head: row.markdown, labels: row.parts };
		} else if (type === 'th_open' || type === 'td_open') {
			blocks.at(-1)!.parts.push(tokens[place + 1].content);
		} else if (type === 'table_close') table = undefined;
	});
	return blocks;
}

/** A row is no Markdown by itself, so the rows of one table come as one, under its header. */
export function blocksAsMarkdown(blocks: readonly TextBlock[]): string[] {
	const written: string[] = [];
	blocks.forEach(({ markdown, table }, place) => {
		const previous = blocks[place - 1];
		if (table && previous?.table !== table && previous?.parts !== table.labels)
			written.push(table.head);
		written.push(table ? `${written.pop()}\n${markdown}` : markdown);
	});
	return written;
}

/** Four spaces before a nested item would make it code. */
function withoutIndent(lines: readonly string[]): string {
	const indent = lines[0].search(/\S|$/);
	return lines.map((line) => line.slice(Math.min(indent, line.search(/\S|$/)))).join('\n');
}
