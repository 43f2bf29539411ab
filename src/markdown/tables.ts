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
	const headers = columnHeaders(grid).map((stack) =>
		stack
			.map((cell) => write(cell, STRONG))
			.filter(Boolean)
			.join(' / '),
	);
	const rows = grid.rows
		.slice(grid.headerRows)
		.map((row) => {
			// A title across the whole table is said once; a value across some columns holds for each.
			const title = row.length === grid.width && row.every((cell) => cell === row[0]);
			return (title ? [row[0]] : row).map((cell) => write(cell, 0));
		})
		.filter((row) => row.some(Boolean));
	// GFM has no table without a header. A row of data would be a wrong one, so it stays empty.
	const header =
		grid.headerRows > 0 ? headers : isBoldRow(grid.rows[0], cells) ? rows.shift()! : [];
	const full = Array.from({ length: grid.width }, (_, x) => header?.[x] ?? '');
	if (rows.length === 0 && !full.some(Boolean)) return '';
	return [full, full.map(() => '---'), ...rows.map((row) => padRow(row, grid))]
		.map((row) => `| ${row.join(' | ')} |`)
		.join('\n');
}

/** Editors without header cells make the first row bold. */
function isBoldRow(row: Array<Element | null>, cells: TableContent['cells']): boolean {
	const runs = row.flatMap((cell) => (cell ? cells.get(cell)! : []));
	return runs.length > 0 && runs.every(({ style, kind }) => style & STRONG || kind === 'break');
}
