import { unescape } from 'node:querystring';
import type { Element } from 'domhandler';
import { LINE_BREAK, type Run } from '../../page/blocks/runs';
import { addressOfLink } from '../../page/links/links';
import type { Block, Page } from '../../page/page';

/** What one link says about the page that it leads to. */
export interface Mention {
	href: string;
	/** Its text, its title and the anchor that it names. */
	label: string;
	/** The words around it: its sentence or row, its definition, and the item or heading above it. */
	context: string;
}

interface Span {
	from: number;
	to: number;
}

/** How much text on either side of a link is about it. */
const NEAR = 120;
const LONGEST_ENTRY = 60;
const MOST_MENTIONS = 50_000;

/** A line's text, and where each of its links stands in that. */
function linkSpansOf(line: readonly Run[]): { text: string; spans: Map<Element, Span> } {
	const spans = new Map<Element, Span>();
	let text = '';
	for (const run of line) {
		const from = text.length;
		text += run.kind === 'break' ? ' ' : run.text;
		if (run.link) spans.set(run.link, { from: spans.get(run.link)?.from ?? from, to: text.length });
	}
	return { text, spans };
}

/** A link that stands alone is described by the text after it. */
function descriptionOf(block: Block, next?: Block): string {
	if (next?.kind !== 'paragraph' || block.linkChars <= block.text.length / 2) return '';
	return next.linkChars < next.text.length / 2 ? next.text.slice(0, 2 * NEAR) : '';
}

function anchorOf(href: string): string {
	const anchor = /#([^#]*)/.exec(href)?.[1] ?? '';
	return anchor.includes('%') ? unescape(anchor) : anchor;
}

/** The lines of a block: the block itself, or each row of a table with a row that only continues it. */
function linesOf({ table, runs }: Block): Run[][] {
	if (!table) return [runs];
	const lines: Run[][] = [];
	for (const row of table.grid.rows) {
		const cells = [...new Set(row)].map((cell) => (cell && table.cells.get(cell)) ?? []);
		const line = cells.flatMap((cell) => [...cell, LINE_BREAK]);
		if (lines.length > 0 && !line.some(({ link }) => link))
			lines.at(-1)!.push(...line.slice(0, NEAR));
		else lines.push(line);
	}
	return lines;
}

/** Every link that a reader sees, each time that it stands on the page. */
export function readMentions(page: Page): Mention[] {
	const mentions: Mention[] = [];
	/** The heading, and then the open list item of each level. */
	const above: string[] = [];
	const addMentions = (line: Run[], block: Block, outside: string): void => {
		const { text, spans } = linkSpansOf(line);
		// In a book's index, the entry stands before its links, and says more than they do.
		const lead = spans.values().next().value?.from ?? 0;
		const entry = lead <= LONGEST_ENTRY && text.endsWith(', ', lead) ? text.slice(0, lead) : '';
		// In a menu, the neighbours of a link are other links.
		const isMenu = spans.size > 2 && block.linkChars > 0.8 * block.text.length && !block.table;
		spans.forEach(({ from, to }, { attribs }) => {
			const href = addressOfLink(attribs.href, page);
			if (!href || mentions.length >= MOST_MENTIONS) return;
			const label = `${entry}${text.slice(from, to)} ${attribs.title ?? ''} ${anchorOf(attribs.href)}`;
			const context = isMenu
				? outside
				: `${outside} ${text.slice(Math.max(0, from - NEAR), from)} ${text.slice(to, to + NEAR)}`;
			mentions.push({ href, label: label.slice(0, 2 * NEAR), context });
		});
	};
	page.blocks.forEach((block, at) => {
		const level = block.level > 0 ? 0 : block.nesting.length;
		if (block.linkCount > 0) {
			const heading = block.level > 0 ? '' : (above[level - 1] ?? above[0] ?? '');
			const outside = `${heading} ${descriptionOf(block, page.blocks[at + 1])}`;
			for (const line of linesOf(block)) addMentions(line, block, outside);
		}
		if (block.level > 0 || level > 0) above.splice(level, Infinity, block.text.slice(0, NEAR));
	});
	return mentions;
}
