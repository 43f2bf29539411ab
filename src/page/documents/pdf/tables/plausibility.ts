import { intersects, middleOf, shareOf, widthOf, type Box, type Span } from '../geometry';
import { BULLET, isNumber, LEADER, MARKER, type Line } from '../lines';
import type { Row } from './aligned-regions';
import type { Table } from './cells';
import { isValue } from './rows';
import type { Rules } from './rules';

const EQUATION_NUMBER = /^\([\d.]+\)$/;

export function isFilled({ cells, cuts, rowCount }: Table, share: number): boolean {
	const slots = cells.reduce((sum, cell) => sum + cell.rowSpan * cell.columnSpan, 0);
	return cuts.length > 0 && cells.length >= 3 && slots >= share * rowCount * (cuts.length + 1);
}

/** Icons and rounded frames are no sign of a chart. */
export function hasDrawing(drawings: Box[], box: Box): boolean {
	const inner = {
		left: box.left + 6,
		right: box.right - 6,
		top: box.top + 6,
		bottom: box.bottom - 6,
	};
	const isFrame = (one: Box): boolean =>
		one.left < inner.left &&
		one.right > inner.right &&
		one.top < inner.top &&
		one.bottom > inner.bottom;
	return drawings.some(
		(one) =>
			Math.min(widthOf(one), one.bottom - one.top) > 24 && intersects(one, inner) && !isFrame(one),
	);
}

/** Whether it is running text, set in columns. */
export function isTextColumns({ cells, cuts, rowCount }: Table): boolean {
	const lines = cells.flatMap((cell) => cell.lines);
	if (rowCount <= 2 && lines.length > 30 * (cuts.length + 1)) return true;
	const first = cells.filter(({ column }) => column === 0).flatMap((cell) => cell.lines);
	return rowCount <= 2 && [first, lines].every((some) => isRunningText(some));
}

export function isRunningText(lines: Line[]): boolean {
	return (
		lines.length > 1 &&
		shareOf(lines, (line) => widthOf(line) > line.size * 9 && !isNumber(line.text)) > 0.65 &&
		shareOf(lines, ({ text }) => !/^[\p{Lu}\d\p{P}\p{S}]/u.test(text)) >= 0.4
	);
}

/** The outlines of bars cross like a grid, but their sides are short and their labels few. */
export function isBarChart(
	{ cells, cuts, rowCount, headerRows }: Table,
	{ down }: Rules,
	outline: Box,
): boolean {
	const filled = cells.length / (rowCount * (cuts.length + 1));
	const length = down.reduce((sum, { top, bottom }) => sum + bottom - top, 0);
	const walled =
		length / new Set(down.map(({ left }) => left)).size / (outline.bottom - outline.top);
	const isNamed = cells.some(
		({ row, lines }) => row === 0 && row < headerRows && !isValue(lines[0]),
	);
	return (walled < 0.45 && filled < (isNamed ? 0.5 : 0.85)) || (filled < 0.3 && !isNamed);
}

/** Lists, tables of contents, listings, formulas and columns of text have aligned gaps too. */
export function isAlignedTable(table: Table, region: Row[]): boolean {
	const { cells, cuts, rowCount, headerRows } = table;
	const body = cells.filter(({ row }) => row >= headerRows);
	const columns = [0, ...cuts].map((_, at) =>
		body.filter(({ column }) => column === at).map(({ lines }) => lines[0]),
	);
	const figures = shareOf(
		columns.slice(1).flat(),
		(entry) => isValue(entry) || /^\W?\d[\d.,]* ?\p{L}{1,5}$/u.test(entry.text),
	);
	const isNamed = cells.some(({ row, lines }) => row < headerRows && lines[0].bold);
	const rowsWithData = new Set(cells.filter(({ column }) => column > 0).map(({ row }) => row)).size;
	if (
		!isFilled(table, 0.4) ||
		rowsWithData < (cuts.length > 1 && (figures > 0.5 || isNamed) ? 2 : 3)
	)
		return false;
	if (
		shareOf(
			body.flatMap(({ lines }) => lines),
			({ first, last }) => last > first,
		) > 0.12
	)
		return false;
	if (isList(columns, table, figures) || isContents(columns, table, region, figures)) return false;
	if (columns[cuts.length].every(({ text }) => EQUATION_NUMBER.test(text)) && isMathematics(region))
		return false;
	if (figures >= 0.5) return !isListing(region) || headerRows > 0;
	if (isListing(region) || shareOf(columns, isAligned) < 0.7 || !isFilled(table, 0.65))
		return false;
	if (
		!isNamed &&
		(isMathematics(region) ||
			(cuts.length === 1 && columns.some(isRepetitive)) ||
			rowsWithData < rowCount * 0.7)
	)
		return false;
	const linesAt = (at: number): Line[] =>
		body.filter(({ column }) => column === at).flatMap(({ lines }) => lines);
	return !(isRunningText(linesAt(0)) && isRunningText(linesAt(cuts.length)));
}

function isList([first]: Line[][], { cuts, headerRows }: Table, figures: number): boolean {
	const isMarker = ({ text }: Line): boolean =>
		BULLET.test(text) ||
		(figures < 0.5 && (MARKER.test(text) || (/^\d{1,3}$/.test(text) && headerRows === 0)));
	return cuts.length === 1 && shareOf(first, isMarker) > 0.6;
}

function isContents(
	columns: Line[][],
	{ cuts, headerRows }: Table,
	region: Row[],
	figures: number,
): boolean {
	const pages = columns[cuts.length].map(({ text }) => Number(text));
	const ascends =
		shareOf(pages, Number.isInteger) > 0.8 && !pages.some((page, at) => page < pages[at - 1]);
	const isLed = shareOf(region, ({ text }) => text.search(LEADER) >= 0) > 0.4;
	return (
		cuts.length <= 2 &&
		((ascends && (headerRows === 0 || isLed || figures < 0.7)) || (isLed && figures < 0.6))
	);
}

function isListing(region: Row[]): boolean {
	return (
		shareOf(region, ({ monospaced }) => monospaced) > 0.8 ||
		shareOf(region, ({ text }) => /[;{}]$|\/\/ /.test(text)) > 0.3
	);
}

function isMathematics(region: Row[]): boolean {
	return shareOf(region, ({ html }) => /[=≤≥∑∈]|<su[bp]>/.test(html)) > 0.4;
}

function isAligned(column: Line[]): boolean {
	const edges = [({ left }: Span) => left, ({ right }: Span) => right, middleOf];
	return edges.some((edge) => {
		const places = column.map(edge).sort((a, b) => a - b);
		return shareOf(places, (x) => Math.abs(x - places[places.length >> 1]) < 2.5) >= 0.6;
	});
}

/** Such as the tags in the margin of a reference manual. */
function isRepetitive(column: Line[]): boolean {
	return (
		new Set(column.map(({ text }) => text)).size <= column.length / 2 ||
		column.every(({ text }) => /^\[.*\]$/.test(text))
	);
}
