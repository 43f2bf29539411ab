import { unescape } from 'node:querystring';
import type { Element } from 'domhandler';
import { LINE_BREAK, type Run } from '../../page/blocks/runs';
import { addressOfLink } from '../../page/links';
import type { Block, Page } from '../../page/page';

/** What one link says about the page that it leads to. */
export interface Mention {
	href: string;
	/** Its text, its title and the anchor that it names. */
	label: string;
	/** The words around it: its sentence or row, its definition, and the item or heading above it. */
	context: string;
}

/** How much text on either side of a link is about it. */
const NEAR = 120;
const LONGEST_ENTRY = 60;
const MOST_MENTIONS = 50_000;

const textOfRuns = (runs: readonly Run[]): string =>
	runs.map(({ kind, text }) => (kind === 'break' ? ' ' : text)).join('');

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
	page.blocks.forEach((block, at) => {
		const level = block.level > 0 ? 0 : block.nesting.length;
		const next = page.blocks[at + 1];
		// A link that stands alone is described by the text after it.
		const isDescribed =
			block.linkChars > block.text.length / 2 && next?.linkChars < next?.text.length / 2;
		const outside = [
			block.level > 0 ? '' : (above[level - 1] ?? above[0] ?? ''),
			isDescribed && next.kind === 'paragraph' ? next.text.slice(0, 2 * NEAR) : '',
		].join(' ');
		for (const line of block.linkCount > 0 ? linesOf(block) : []) {
			const text = textOfRuns(line);
			const spans = new Map<Element, [start: number, end: number]>();
			let end = 0;
			for (const run of line) {
				const start = end;
				end += run.kind === 'break' ? 1 : run.text.length;
				if (run.link) spans.set(run.link, [spans.get(run.link)?.[0] ?? start, end]);
			}
			// In a book's index, the entry stands before its links, and says more than they do.
			const [[lead] = [0]] = spans.values();
			const entry =
				lead <= LONGEST_ENTRY && /, $/.test(text.slice(0, lead)) ? text.slice(0, lead) : '';
			for (const [{ attribs }, [from, to]] of spans) {
				const href = addressOfLink(attribs.href, page);
				if (!href || mentions.length >= MOST_MENTIONS) continue;
				const anchor = unescape(attribs.href.split('#')[1] ?? '');
				const [before, after] = [
					text.slice(Math.max(0, from - NEAR), from),
					text.slice(to, to + NEAR),
				];
				// In a menu, the neighbours of a link are other links.
				const isMenu = spans.size > 2 && block.linkChars > 0.8 * block.text.length && !block.table;
				mentions.push({
					href,
					label: `${entry}${text.slice(from, to)} ${attribs.title ?? ''} ${anchor}`.slice(
						0,
						2 * NEAR,
					),
					context: isMenu ? outside : `${outside} ${before} ${after}`,
				});
			}
		}
		if (block.level > 0 || level > 0) above.splice(level, Infinity, block.text.slice(0, NEAR));
	});
	return mentions;
}
