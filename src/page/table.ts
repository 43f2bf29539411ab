import type { ChildNode, Element } from 'domhandler';
import { STRONG } from './blocks/runs';
import { styleWithin } from './blocks/styles';
import { displayOf, textLength } from './display/display';
import { iconText } from './display/icons';
import { textOf } from './text';
import { byTraits } from './display/traits';
import { eachElement, firstElement, isElement, isText } from './tree';

/** A table with its spans resolved: a cell that spans several slots stands in each of them. */
export interface TableGrid {
	caption: Element | null;
	/** Null is a slot that no cell fills. A row may be shorter than `width`. */
	rows: Array<Array<Element | null>>;
	width: number;
	/** How many of the first rows name the columns. */
	headerRows: number;
	/** Whether the first cell of every other row names that row. */
	rowHeaders: boolean;
}

export interface TableText {
	caption: string;
	/** One name a column, with stacked headers joined. Empty when the table has no header row. */
	headers: string[];
	rows: string[][];
}

/** Spans may add this many slots, and this many more for each cell, so a grid grows linearly. */
const SPARE_SLOTS = 64;
const SPARE_SLOTS_PER_CELL = 16;
/** Characters that the cells of one table may repeat over their spans. */
const MOST_REPEATED_TEXT = 4_000_000;

export const isTable = byTraits(
	({ name, role }) => name === 'table' || role === 'table' || role === 'grid',
);

export function isCell(element: Element): boolean {
	const { role } = element.attribs;
	return element.name === 'td' || role === 'cell' || role === 'gridcell' || isHeaderCell(element);
}

function isHeaderCell(cell: Element | null): boolean {
	const role = cell?.attribs.role;
	return cell?.name === 'th' || role === 'columnheader' || role === 'rowheader';
}

/** The grid of a `<table>`, or of other elements that ARIA roles make one. */
export function tableGrid(table: Element, excluded?: ReadonlySet<Element>): TableGrid {
	const nearest = (parent: Element, test: (element: Element) => boolean): Element[] => {
		const found: Element[] = [];
		eachElement(parent, (element) => {
			if (displayOf(element) === 'none' || excluded?.has(element)) return false;
			if (!test(element)) return !isTable(element);
			found.push(element);
			return false;
		});
		return found;
	};
	const parts = table.name === 'table' ? nearest(table, () => true) : [];
	const sections =
		table.name !== 'table'
			? [table]
			: ['thead', 'tbody', 'tfoot'].flatMap((name) => parts.filter((part) => part.name === name));
	const groups = sections.map((section) =>
		nearest(section, ({ name, attribs }) => name === 'tr' || attribs.role === 'row').map((row) =>
			nearest(row, isCell),
		),
	);
	const rows = placeCells(groups).filter((row) => row.length > 0);
	const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
	let caption = parts.find((part) => part.name === 'caption') ?? null;
	if (!caption && hasTitleRow(rows, width)) caption = rows.shift()![0];
	const headerRows = countHeaderRows(rows);
	const body = rows.slice(headerRows);
	return {
		caption,
		rows,
		width,
		headerRows,
		rowHeaders: width > 1 && body.length > 0 && body.every((row) => isHeaderCell(row[0])),
	};
}

/** One cell across the table, above the names of the columns, is its caption. */
function hasTitleRow(rows: TableGrid['rows'], width: number): boolean {
	const [first, second] = rows;
	if (rows.length < 3 || width < 2 || first.length < width || second.includes(first[0]))
		return false;
	return (
		first.every((cell) => cell === first[0]) &&
		new Set(second).size > 1 &&
		countHeaderRows(rows.slice(1, 3)) > 0
	);
}

function placeCells(groups: Element[][][]): TableGrid['rows'] {
	const lines = groups.flat();
	let spare = lines.reduce((sum, cells) => sum + cells.length * SPARE_SLOTS_PER_CELL, SPARE_SLOTS);
	// Authors write colspan="100" for "the whole row"; no more columns exist than cells can start.
	const mostCells = lines.reduce((most, cells) => Math.max(most, cells.length), 0);
	const starts = new Set<number>();
	const placed = groups.flatMap((group) => {
		const rows: TableGrid['rows'] = group.map(() => []);
		group.forEach((cells, y) => {
			let x = 0;
			for (const cell of cells) {
				while (rows[y][x]) x++;
				starts.add(x);
				const { colspan, rowspan } = cell.attribs;
				let across = Math.min(span(colspan), mostCells + SPARE_SLOTS_PER_CELL);
				let down = Math.min(rowspan === '0' ? Infinity : span(rowspan), group.length - y);
				const cost = across * down - 1 + (down > 1 ? (down - 1) * Math.max(0, x - 8) : 0);
				if (cost > spare) across = down = 1;
				else spare -= cost;
				for (let row = y; row < y + down; row++) {
					while (rows[row].length < x + across) rows[row].push(null);
					for (let column = x; column < x + across; column++) rows[row][column] ??= cell;
				}
			}
		});
		return rows;
	});
	return placed.map((row) => row.filter((_, x) => starts.has(x)));
}

function span(written: string | undefined): number {
	return written === undefined ? 1 : Math.max(1, parseInt(written, 10) || 1);
}

function countHeaderRows(rows: TableGrid['rows']): number {
	const inHead = (cell: Element | null): boolean =>
		(cell?.parent?.parent as Element | undefined)?.name === 'thead';
	const names = (cell: Element | null): boolean =>
		isHeaderCell(cell) && cell!.attribs.scope !== 'row' && cell!.attribs.role !== 'rowheader';
	const isHeader = (row: Array<Element | null>): boolean =>
		row.some(inHead) ||
		(row.some(names) &&
			row.every((cell, x) => !cell || isHeaderCell(cell) || (x === 0 && !textLength(cell, 1))));
	let count = 0;
	while (count < rows.length && isHeader(rows[count])) {
		// Under the column names, one cell across the table is the title of a group of rows.
		const row = rows[count];
		if (count > 0 && !row.some(inHead) && row.every((cell) => cell === row[0])) break;
		count++;
	}
	// Editors without header cells make the first row bold.
	if (count === 0 && rows.length > 1 && isBoldRow(rows[0]) && !isBoldRow(rows[1])) return 1;
	if (count === 0 && rows.length > 1 && hasEmptyCorner(rows)) return 1;
	return count === rows.length && count > 1 ? 1 : count;
}

/** An empty corner above the names of the rows makes the rest of its row the names of the columns. */
function hasEmptyCorner([[corner, ...names], second]: TableGrid['rows']): boolean {
	const filled = (cell: Element | null): boolean => cell !== null && textLength(cell, 1) > 0;
	return isHeaderCell(second[0]) && !filled(corner) && names.length > 1 && names.every(filled);
}

function isBoldRow(row: Array<Element | null>): boolean {
	const isBold = (node: ChildNode): boolean =>
		isElement(node)
			? (styleWithin(node, 0) & STRONG) !== 0 || node.children.every(isBold)
			: !(isText(node) && node.data.trim());
	const filled = row.filter(isElement).filter((cell) => textLength(cell, 1) > 0);
	return new Set(filled).size > 1 && filled.every(isBold);
}

/** The header cells above each column, from the top, each once. */
export function columnHeaders({ rows, width, headerRows }: TableGrid): Element[][] {
	const header = rows.slice(0, headerRows);
	return Array.from({ length: headerRows ? width : 0 }, (_, x) =>
		[...new Set(header.map((row) => row[x]))].filter(isElement),
	);
}

export function tableText(grid: TableGrid): TableText {
	const texts = new Map<Element, string>();
	let repeated = 0;
	const read = (cell: Element | null): string => {
		if (!cell) return '';
		const known = texts.get(cell);
		if (known === undefined) return texts.set(cell, textOf(cell) || iconText(cell)).get(cell)!;
		repeated += known.length;
		return repeated > MOST_REPEATED_TEXT ? '' : known;
	};
	return {
		caption: read(grid.caption),
		headers: columnHeaders(grid).map((cells) => cells.map(read).filter(Boolean).join(' / ')),
		rows: grid.rows.slice(grid.headerRows).map((row) => padRow(row.map(read), grid)),
	};
}

/** Fills a short row up, unless one freak row has made the table far wider than the others. */
export function padRow(cells: string[], { width }: TableGrid): string[] {
	if (width - cells.length <= SPARE_SLOTS) while (cells.length < width) cells.push('');
	return cells;
}

const PAGE_PARTS = /^(?:h1|main|article|nav|aside|footer|header)$/;
const TEXT_PARTS = /^(?:h2|pre|blockquote|hr|form|textarea)$/;
/** A cell with more text than this, in a table with no headers, is a column of the page. */
const LONGEST_DATA_CELL = 600;
const LONGEST_KEY = 50;

/** Whether a table holds data, as opposed to arranging the page. */
export function isDataTable(table: Element, grid: TableGrid): boolean {
	const { role } = table.attribs;
	if (role === 'presentation' || role === 'none' || grid.rows.length === 0) return false;
	const headed = grid.headerRows > 0 || grid.rowHeaders;
	const labelled = headed || grid.caption !== null || grid.rows.some((row) => isHeaderCell(row[0]));
	if (grid.width < 2 && !(grid.headerRows > 0 && grid.rows.length > 1)) return false;
	if (grid.rows.length < 2 && !labelled) return false;
	const keyed = !labelled && hasKeyColumn(grid);
	let layout = false;
	eachElement(table, (element) => {
		const { name } = element;
		if (layout) return false;
		if (name === 'td') {
			const limit = LONGEST_DATA_CELL * (labelled ? 8 : keyed ? 3 : 1);
			layout = textLength(element, limit) >= limit && (!labelled || grid.rows.length < 3);
		} else if (name === 'table') layout = !headed || grid.width < 2;
		else if (/^h[3-6]$/.test(name)) layout = !labelled && !keyed && grid.rows.length < 3;
		else if (keyed && (name === 'pre' || name === 'blockquote')) return true;
		else layout = labelled ? name === 'h1' : PAGE_PARTS.test(name) || TEXT_PARTS.test(name);
		return true;
	});
	if (layout || hasTextOutsideCells(table)) return false;
	const filled = (cell: Element | null): boolean => cell !== null && textLength(cell, 1) > 0;
	return labelled || grid.rows.some((row) => new Set(row.filter(filled)).size > 1);
}

/** Whether every row starts with a few plain words, as a name does and a menu or a poster's card does not. */
function hasKeyColumn({ rows, width }: TableGrid): boolean {
	return rows.every(([key, value, ...rest]) => {
		if (!key || key === value || rest.length + 2 < width) return false;
		const length = textLength(key, LONGEST_KEY);
		return (
			length > 0 &&
			length < LONGEST_KEY &&
			!firstElement(key, ({ name }) => /^(?:a|img|br)$/.test(name))
		);
	});
}

/** The parser keeps text out of a real table's frame. Nothing does that for ARIA's. */
function hasTextOutsideCells(parent: Element): boolean {
	return (
		parent.name !== 'table' &&
		parent.children.some((child) =>
			isElement(child)
				? !isCell(child) &&
					displayOf(child) !== 'none' &&
					(child.name === 'table' || hasTextOutsideCells(child))
				: isText(child) && child.data.trim() !== '',
		)
	);
}
