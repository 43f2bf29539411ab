import { boxAround, centreY, middleOf, overlapOf, shareOf, widthOf, type Box } from '../geometry';
import type { Line } from '../lines';
import { columnAt, findColumns, type Entry, type TableLine } from './columns';
import { findRows, isUnderline, isValue, ruleBetween } from './rows';
import { TOUCH, type Rules } from './rules';

export interface Cell {
	lines: Entry[];
	row: number;
	column: number;
	rowSpan: number;
	columnSpan: number;
}

export interface Table extends Box {
	/** Only those with text. */
	cells: Cell[];
	cuts: number[];
	rowCount: number;
	headerRows: number;
}

const MAX_HEADER_LINES = 9;

/** Sorts the lines of a table into cells. `isRuled` says that lines are drawn between its columns. */
export function buildTable(textLines: Line[], rules: Rules, isRuled: boolean): Table {
	const { cuts, lines } = findColumns(textLines, rules, isRuled);
	const box = boxAround(textLines);
	const across = rules.across.filter((rule) => !isUnderline(rule, lines));
	const headerLines = countHeaderLines(lines, across, box);
	const header = headerCells(lines.slice(0, headerLines), cuts, { ...rules, across }, box);
	const headerRows = header.reduce((most, cell) => Math.max(most, cell.row + cell.rowSpan), 0);
	const wide = across.filter((rule) => isRuled || overlapOf(rule, box) > widthOf(box) / 2);
	const rows = findRows(lines.slice(headerLines), wide);
	const body = bodyCells(rows, cuts, isRuled ? across : [], box);
	for (const cell of body) cell.row += headerRows;
	return {
		...box,
		cells: [...header, ...body],
		cuts,
		rowCount: headerRows + rows.length,
		headerRows,
	};
}

/** The header ends at the first line drawn right across the table, or else where the figures start. */
function countHeaderLines(lines: TableLine[], across: Box[], box: Box): number {
	const isFigure = (entry: Entry): boolean =>
		isValue(entry) && !/^(?:\(?\d\)|(?:19|20)\d\d\b.{0,6}|.*\/.*\/.*|[#%]|\(%\))$/.test(entry.text);
	const isRecord = ({ entries }: TableLine): boolean =>
		(entries[0].first === 0 ||
			(entries.length > 2 && !isValue(entries[0]) && entries.slice(1).every(isFigure))) &&
		shareOf(entries.slice(1), isFigure) >= 0.5;
	const firstRecord = lines.findIndex(isRecord);
	const limit = Math.min(firstRecord < 0 ? lines.length - 1 : firstRecord, MAX_HEADER_LINES);
	const width = Math.max(...lines.map(({ entries }) => entries.length));
	const ruledOff = (count: number): boolean => {
		const covered = ruleBetween(lines[count - 1], lines[count], across).reduce(
			(sum, rule) => sum + Math.max(0, overlapOf(rule, box)),
			0,
		);
		return covered > widthOf(box) * 0.9;
	};
	const named = new Set<number>();
	for (let count = 1; count <= Math.max(1, limit) && count < lines.length; count++) {
		for (const { first } of lines[count - 1].entries) named.add(first);
		// Under headers that span columns, those of the single columns are still to come.
		if (!ruledOff(count) || (named.size < width - 1 && count < limit)) continue;
		const isPlain =
			width === 2 &&
			firstRecord !== 1 &&
			!lines[0].entries[0].bold &&
			ruledOff(Math.min(count + 1, lines.length - 1));
		const isLikeNext = lines[0].entries[0].bold === lines[count].entries[0].bold;
		return (firstRecord === 0 &&
			isLikeNext &&
			lines[0].entries.every((entry, at) => at === 0 || isValue(entry))) ||
			(isPlain && firstRecord < 0)
			? 0
			: count;
	}
	const bold = lines.findIndex(({ entries }) => !entries.every((entry) => entry.bold));
	let count =
		firstRecord >= 0 && firstRecord <= MAX_HEADER_LINES
			? firstRecord
			: bold > 0 && bold <= 3
				? bold
				: Number(width > 2);
	// A label alone on its line belongs to the rows under it.
	while (
		count > 0 &&
		lines[count - 1].entries.every(({ last }) => last === 0) &&
		(count > 1 || width > 1)
	)
		count--;
	return count;
}

/** Stacks the lines of each header, and gives a header over several columns a row of its own. */
function headerCells(lines: TableLine[], cuts: number[], rules: Rules, box: Box): Cell[] {
	const cells: Cell[] = [];
	const lowest: (Cell | undefined)[] = [];
	lines.forEach((line, at) => {
		for (const entry of line.entries) {
			const [column, last] = headerSpan(entry, line, lines[at + 1], cuts, rules, box);
			const columnSpan = last - column + 1;
			const above = lowest[column];
			const isParted = (cell: Cell): boolean =>
				ruleBetween(cell.lines[cell.lines.length - 1], entry, rules.across).some(
					(rule) => overlapOf(rule, entry) > 0,
				);
			if (above?.column === column && above.columnSpan === columnSpan && !isParted(above)) {
				above.lines.push(entry);
				continue;
			}
			const row = Math.max(
				0,
				...lowest
					.slice(column, last + 1)
					.map((cell) => (cell ? cell.row + 1 : 0))
					.filter(Boolean),
			);
			cells.push({ lines: [entry], row, column, rowSpan: 1, columnSpan });
			for (let x = column; x <= last; x++) lowest[x] = cells[cells.length - 1];
		}
	});
	const rowCount = cells.reduce((most, { row }) => Math.max(most, row + 1), 0);
	for (const cell of cells) {
		const isLowest = lowest
			.slice(cell.column, cell.column + cell.columnSpan)
			.every((one) => one === cell);
		if (isLowest) cell.rowSpan = rowCount - cell.row;
	}
	return cells;
}

/** A header covers the columns between the lines drawn beside it, or over the line drawn under it. */
function headerSpan(
	entry: Entry,
	line: TableLine,
	next: TableLine | undefined,
	cuts: number[],
	{ across, down }: Rules,
	box: Box,
): [number, number] {
	const walls = down
		.filter(({ top, bottom }) => top < centreY(entry) && bottom > centreY(entry))
		.map(({ left }) => left);
	const under =
		next &&
		ruleBetween(line, next, across).find((rule) => overlapOf(rule, entry) > widthOf(entry) / 2);
	const walled = walls.length > 0 && {
		left: walls.findLast((x) => x < middleOf(entry)) ?? box.left,
		right: walls.find((x) => x > middleOf(entry)) ?? box.right,
	};
	const isOwn = (span: { left: number; right: number }): boolean =>
		line.entries.every((other) => other === entry || overlapOf(other, span) <= 0) &&
		(span === walled || Math.abs(middleOf(span) - middleOf(entry)) < widthOf(span) / 5);
	const span = next && [walled, under].find((one) => one && isOwn(one));
	if (!span) return [entry.first, entry.last];
	const inset = Math.min(entry.size, widthOf(span) / 3) + TOUCH;
	return [columnAt(span.left + inset, cuts), columnAt(span.right - inset, cuts)];
}

/** A cell goes on into the rows below where the line between them leaves its column open. */
function bodyCells(rows: TableLine[][], cuts: number[], across: Box[], box: Box): Cell[] {
	const cells: Cell[] = [];
	const edges = [box.left, ...cuts, box.right];
	const between = rows.map((row, at) =>
		at > 0 ? ruleBetween(rows[at - 1].at(-1)!, row[0], across) : [],
	);
	const grid = rows.map((row) => {
		const columns: Entry[][] = [];
		for (const entry of row.flatMap(({ entries }) => entries)) {
			(columns[isValue(entry) ? columnAt(middleOf(entry), cuts) : entry.first] ??= []).push(entry);
		}
		return columns;
	});
	for (let column = 0; column <= cuts.length; column++) {
		const x = (edges[column] + edges[column + 1]) / 2;
		const isOpen = (row: number): boolean =>
			between[row]?.length > 0 && !between[row].some(({ left, right }) => left < x && right > x);
		for (let start = 0, end = 1; start < rows.length; start = end++) {
			while (isOpen(end)) end++;
			const filled = grid
				.slice(start, end)
				.flatMap((row, at) => (row[column] ? { lines: row[column], row: start + at } : []));
			const isOneText =
				filled.length === 1 ||
				(filled.length > 1 &&
					filled
						.slice(1)
						.every(
							({ lines }, at) =>
								!isValue(lines[0]) && lines[0].y - filled[at].lines.at(-1)!.y < lines[0].size * 1.3,
						) &&
					filled.length < end - start);
			if (isOneText)
				cells.push({
					lines: filled.flatMap(({ lines }) => lines),
					row: start,
					column,
					rowSpan: end - start,
					columnSpan: 1,
				});
			else
				for (const { lines, row } of filled)
					cells.push({ lines, row, column, rowSpan: 1, columnSpan: 1 });
		}
	}
	return cells;
}
