import type { Element } from 'domhandler';
import type { TableContent } from '../page/blocks/block';
import { STRONG } from '../page/blocks/runs';
import { columnHeaders, padRow } from '../page/table';
import { writeOneLine, type InlineSettings } from './inline';

/** A cell that spans rows is repeated so that each row reads alone, unless it is this long. */
const LONGEST_REPEATED = 300;

export function pipeTable({ grid, cells }: TableContent, settings: InlineSettings): string {
	const written = new Map<Element, string>();
	const write = (cell: Element | null, implied: number): string => {
		if (!cell) return '';
		const known = written.get(cell);
		if (known !== undefined) return known.length > LONGEST_REPEATED ? '' : known;
		const markdown = writeOneLine(cells.get(cell)!, settings, '<br>', implied).replaceAll(
			'|',
			'\\|',
		);
		written.set(cell, markdown);
		return markdown;
	};
	// A title across the whole table is said once; a value across some columns holds for each.
	const titles = new Set(
		grid.rows
			.filter((row) => row.length === grid.width && row.every((cell) => cell === row[0]))
			.map(([cell]) => cell),
	);
	const writeAt = (cell: Element | null, x: number, implied: number): string =>
		x > 0 && titles.has(cell) ? '' : write(cell, implied);
	const headers = columnHeaders(grid).map((stack, x) =>
		stack
			.map((cell) => writeAt(cell, x, STRONG))
			.filter(Boolean)
			.join(' / '),
	);
	const rows = grid.rows
		.slice(grid.headerRows)
		.map((row) => row.map((cell, x) => writeAt(cell, x, 0)))
		.filter((row) => row.some(Boolean));
	// Columns that are empty throughout only make room on the page.
	const used = new Set<number>();
	for (const row of [headers, ...rows]) row.forEach((text, x) => text && used.add(x));
	if (used.size === 0) return '';
	// GFM has no table without a header. A row of data would be a wrong one, so it stays empty.
	const header = Array.from({ length: grid.width }, (_, x) => headers[x] ?? '');
	return [header, header.map(() => '---'), ...rows.map((row) => padRow(row, grid))]
		.map((row) => `| ${row.filter((_, x) => used.has(x)).join(' | ')} |`)
		.join('\n');
}
