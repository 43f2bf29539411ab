import { PAGE_ATTRIBUTE } from '../../../blocks/page-numbers';
import type { LineJoiner } from '../hyphens';
import { BULLET, type Line } from '../lines';
import { isMostlyRightToLeft } from '../right-to-left';
import type { Cell, Table } from './cells';

export interface PageTable extends Table {
	page: number;
}

const textOf = (cells: Cell[]): string =>
	cells.flatMap(({ lines }) => lines.map(({ text }) => text)).join(' ');
const headerOf = ({ cells, headerRows }: Table): string =>
	textOf(cells.filter(({ row }) => row < headerRows));

/** Whether a table at the top of a page is the rest of the one that ended the page before. */
export function continuesTable(parts: PageTable[], table: PageTable): boolean {
	const before = parts[parts.length - 1];
	if (table.page !== before.page + 1 || table.cuts.length !== before.cuts.length) return false;
	if (table.headerRows > 0 && headerOf(table) === headerOf(parts[0])) return true;
	const hasOwnHeader = table.cells.some(
		({ row, lines }) => row < table.headerRows && lines[0].bold,
	);
	return !hasOwnHeader && table.cuts.every((x, at) => Math.abs(x - before.cuts[at]) < 24);
}

/** One table from its parts on several pages. A header that is repeated is written once. */
export function tableHtml(parts: PageTable[], joiner: LineJoiner): string {
	const [first] = parts;
	const isMirrored = isMostlyRightToLeft(textOf(first.cells));
	const rows = parts.map((part) => rowsHtml(part, joiner, isMirrored));
	const body = parts.flatMap((part, at) =>
		rows[at].slice(headerOf(part) === headerOf(first) ? part.headerRows : 0),
	);
	// Long cells would make it pass for a page's layout, unless it has a header, if only an empty one.
	const head =
		rows[0].slice(0, first.headerRows).join('') || `<tr>${'<th>'.repeat(first.cuts.length + 1)}`;
	return `<table ${PAGE_ATTRIBUTE}=${first.page}><thead>${head}<tbody>${body.join('')}</table>`;
}

function rowsHtml(
	{ cells, cuts, rowCount, page }: PageTable,
	joiner: LineJoiner,
	isMirrored: boolean,
): string[] {
	const slots = Array.from({ length: rowCount }, () => Array<string>(cuts.length + 1).fill('<td>'));
	for (const { row, column, rowSpan, columnSpan } of cells) {
		for (const covered of slots.slice(row, row + rowSpan))
			covered.fill('', column, column + columnSpan);
	}
	for (const { lines, row, column, rowSpan, columnSpan } of cells) {
		const spans = rowSpan * columnSpan > 1 ? ` rowspan=${rowSpan} colspan=${columnSpan}` : '';
		// Two headers that claim one place share it.
		slots[row][column] += (slots[row][column] ? ' ' : `<td${spans}>`) + cellHtml(lines, joiner);
	}
	return slots.map(
		(row) => `<tr ${PAGE_ATTRIBUTE}=${page}>${(isMirrored ? row.reverse() : row).join('')}`,
	);
}

function cellHtml(lines: Line[], joiner: LineJoiner): string {
	const items: Line[][] = [];
	for (const line of lines) {
		if (items.length === 0 || BULLET.test(line.text)) items.push([line]);
		else items[items.length - 1].push(line);
	}
	return items.map((item) => joiner.html(item).replace(/^[\uf000-\uf0ff](?= )/, '•')).join('<br>');
}
