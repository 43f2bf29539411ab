export interface GridCell {
	html: string;
	text: string;
	columnSpan?: number;
	rowSpan?: number;
}

/** Null is a place that the span of another cell covers. */
export type GridRow = (GridCell | null)[];

const FIGURE = /^[^\p{L}\d]{0,3}\d[^\p{L}]*$/u;
const YEAR = /^(?:19|20)\d\d\b/;
const MAX_HEADER_ROWS = 3;

const isFilled = (cell?: GridCell | null): cell is GridCell => !!cell && cell.html !== '';
const isBlank = (row: GridRow): boolean => row.every((cell) => cell !== null && !isFilled(cell));
const isFigure = (cell?: GridCell | null): boolean => !!cell && FIGURE.test(cell.text);
const filledCount = (row: GridRow): number => row.filter(isFilled).length;
const widthOf = (rows: GridRow[]): number =>
	rows.reduce((most, row) => Math.max(most, row.length), 0);

/** A sheet may hold several tables, parted by empty rows or columns, with titles above and notes below. */
export function sheetHtml(rows: GridRow[]): string {
	return regionsOf(rows).flatMap(sideBySide).map(regionHtml).join('');
}

/** An empty row inside a table does not end it. Only a title or a new header after it does. */
function regionsOf(rows: GridRow[]): GridRow[][] {
	const regions: GridRow[][] = [];
	let hasTable = false;
	rows.forEach((row, at) => {
		if (isBlank(row)) return;
		const region = regions.at(-1);
		const isNew =
			!region ||
			(isBlank(rows[at - 1])
				? !hasTable || startsTable(rows, at, region)
				: hasTable && isBeside(row, region));
		if (isNew) regions.push([row]);
		else region.push(row);
		hasTable = (hasTable && !isNew) || filledCount(row) > 1;
	});
	return regions;
}

function startsTable(rows: GridRow[], at: number, region: GridRow[]): boolean {
	const [row, next] = [rows[at], rows[at + 1]];
	if (region.length === 1) return filledCount(region[0]) < filledCount(row);
	if (filledCount(row) === 1)
		return !next || filledCount(next) < 2 || isHeaderOf(next, rows[at + 2]);
	const sample = [...region.slice(0, 3), ...region.slice(-20)];
	const isElsewhere = row.some(
		(cell, x) => isFilled(cell) && !sample.some((other) => isFilled(other[x])),
	);
	const isNarrower =
		!!next &&
		[row, next].every((one) => filledCount(one) < Math.min(...sample.slice(1).map(filledCount)));
	return isElsewhere || (!row.some(isFigure) && (isNarrower || isHeaderOf(row, next)));
}

/** Whether a row starts to the right of all that the table's first and last rows hold. */
function isBeside(row: GridRow, region: GridRow[]): boolean {
	const start = row.findIndex((cell) => cell === null || isFilled(cell));
	const endsBefore = (other: GridRow): boolean =>
		other.slice(start).every((cell) => cell && !isFilled(cell));
	return (
		start > 1 &&
		region.length > 2 &&
		filledCount(row) > 1 &&
		[...region.slice(0, 3), ...region.slice(-3)].every(endsBefore)
	);
}

function isHeaderOf(row: GridRow, next?: GridRow): boolean {
	return (
		!!next && next.some(isFigure) && !row.some((cell) => isFigure(cell) && !YEAR.test(cell!.text))
	);
}

/** Tables beside each other differ in height. A column that is only empty parts nothing. */
function sideBySide(rows: GridRow[]): GridRow[][] {
	const heights = Array<number>(widthOf(rows)).fill(0);
	rows.forEach((row, y) =>
		row.forEach((cell, x) => (cell === null || isFilled(cell)) && (heights[x] = y + 1)),
	);
	const parts: { start: number; end: number; height: number }[] = [];
	heights.forEach((height, x) => {
		if (height === 0) return;
		if (!heights[x - 1]) parts.push({ start: x, end: x, height });
		const part = parts[parts.length - 1];
		[part.end, part.height] = [x + 1, Math.max(part.height, height)];
	});
	const areApart = parts.every(
		({ start, end, height }, at) =>
			end - start > 1 && height > 1 && height !== parts[at - 1]?.height,
	);
	if (parts.length < 2 || !areApart) return [rows.map((row) => row.slice(parts[0]?.start))];
	return parts.map(({ start, end }) =>
		rows.map((row) => row.slice(start, end)).filter((row) => !isBlank(row)),
	);
}

function regionHtml(rows: GridRow[]): string {
	const paragraph = (row: GridRow): string =>
		`<p>${row
			.filter(isFilled)
			.map(({ html }) => html)
			.join(' ')}</p>`;
	// Above a wide table, a name and its value, such as the date of the export, are no header.
	const wide = rows.slice(0, 12).findIndex((row) => row.findLastIndex(isFilled) > 1);
	const start =
		wide > 0 &&
		filledCount(rows[wide]) > 3 &&
		isHeaderOf(rows[wide], rows[wide + 1]) &&
		!rows[0].includes(null)
			? wide
			: rows.findIndex((row) => filledCount(row) > 1);
	if (start < 0) return rows.length > 3 ? tableHtml(rows, 1) : rows.map(paragraph).join('');
	// A lone cell is a title if it stands on the left; further right, it heads the columns under it.
	const isTitle = (row: GridRow): boolean => isFilled(row[0]) && !(row[0].rowSpan! > 1);
	const firstOfTable = rows.findIndex((row, at) => at === start || !isTitle(row));
	return rows.slice(0, firstOfTable).map(paragraph).join('') + tableHtml(rows.slice(firstOfTable));
}

/** The first row names the columns, unless it has figures where the next has. Merged names take further rows. */
export function guessHeaderRows(rows: GridRow[]): number {
	const [first, second = []] = rows;
	const years = first.filter((cell) => isFigure(cell) && YEAR.test(cell!.text)).length;
	const figures = first.filter((cell, x) => isFigure(cell) && isFigure(second[x])).length;
	if (
		figures > (years > 1 || !isFigure(first[0]) ? years : 0) &&
		(isFilled(first[0]) || years === 0)
	)
		return 0;
	let count = 1;
	// Saved as CSV, a merged name is followed by empty cells.
	const hasGroups = (row: GridRow): boolean =>
		(row === first &&
			row.slice(1).some((cell) => cell && !isFilled(cell)) &&
			second.every(isFilled)) ||
		row.some((cell) => isFilled(cell) && (cell.columnSpan! > 1 || cell.rowSpan! > 1));
	while (
		count < Math.min(MAX_HEADER_ROWS, rows.length - 1) &&
		hasGroups(rows[count - 1]) &&
		isHeaderOf(rows[count], rows[count + 1])
	)
		count++;
	return count;
}

export function tableHtml(rows: GridRow[], headerRows = guessHeaderRows(rows)): string {
	const cellHtml = (cell: GridCell | null): string => {
		if (!cell) return '';
		const { html, columnSpan = 1, rowSpan = 1 } = cell;
		return `<td${columnSpan * rowSpan > 1 ? ` colspan=${columnSpan} rowspan=${rowSpan}` : ''}>${html}`;
	};
	// No span reaches from the header into the body, so the header takes in the rows that it covers.
	const reach = (count: number): number =>
		Math.max(
			count,
			...rows
				.slice(0, count)
				.flatMap((row, y) =>
					row.filter((cell) => cell && cell.rowSpan! > 1).map((cell) => y + cell!.rowSpan!),
				),
		);
	const count =
		reach(headerRows) > MAX_HEADER_ROWS && reach(headerRows) > headerRows ? 0 : reach(headerRows);
	const html = rows.map((row) => `<tr>${row.map(cellHtml).join('')}`);
	// Long cells would make it pass for a page's layout, unless it has a header, if only an empty one.
	const head = html.slice(0, count).join('') || `<tr>${'<th>'.repeat(widthOf(rows))}`;
	return `<table><thead>${head}<tbody>${html.slice(count).join('')}</table>`;
}
