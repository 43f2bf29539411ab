import type { Element } from 'domhandler';
import { displayOf } from '../page/display/display';
import { isDataTable, tableGrid, tableText, type TableGrid } from '../page/table';
import { textOf } from '../page/text';
import { eachElement, firstElement } from '../page/tree';
import type { ExtractionContext } from './context';
import { asTable, isRoleTable } from './role-tables';
import { elementsAt, type Selector } from './schema/locate';

interface Table {
	caption: string;
	headers: string[];
	rows: Array<Record<string, string>>;
}

/** One record a row. With several tables, `_table` gives the row's place in the item's `tables`. */
export function extractTables(context: ExtractionContext, selector: Selector | null): object[] {
	context.running = 'The table selector';
	const scopes = selector ? elementsAt(selector, context.page.tree) : context.page.roots;
	context.running = 'Reading the tables';
	const grids: TableGrid[] = [];
	// One scope may lie in another.
	const chosen = new Set(scopes);
	for (const scope of scopes) {
		// A table that was asked for by name is read even if it looks like layout.
		if (scope.name === 'table') grids.push(tableGrid(scope, context.page.excluded));
		else if (isRoleTable(scope)) grids.push(tableGrid(asTable(scope)));
		else eachElement(scope, (element) => !chosen.has(element) && collect(element, context, grids));
	}
	const tables = withLoneHeaders(grids)
		.map((grid) => readTable(grid, context.elements))
		.filter(({ rows }) => rows.length > 0);

	context.extras.tables = tables.map(({ rows, ...about }) => ({
		...about,
		row_count: rows.length,
	}));
	context.whyEmpty = selector
		? `"${selector.text}" matches no table with rows on this page. Check the selector.`
		: 'The page has no table of data. For a list that only looks like a table, try the Automatic method.';
	return tables.flatMap(({ rows }, index): object[] =>
		tables.length > 1 ? rows.map((row) => Object.assign(row, { _table: index })) : rows,
	);
}

function collect(element: Element, { page }: ExtractionContext, grids: TableGrid[]): boolean {
	if (page.excluded.has(element) || displayOf(element) === 'none') return false;
	if (isRoleTable(element) && !firstElement(element, ({ name }) => name === 'table')) {
		grids.push(tableGrid(asTable(element)));
		return false;
	}
	if (element.name !== 'table') return true;
	const grid = tableGrid(element, page.excluded);
	const isWanted =
		isDataTable(element, grid) || isLoneHeader(grid) || fitsUnder(grids.at(-1), grid);
	if (isWanted) grids.push(grid);
	return true;
}

const isLoneHeader = ({ rows, width }: TableGrid): boolean =>
	width > 1 &&
	rows.length > 0 &&
	rows.every((cells) => cells.every((cell) => !cell || cell.name === 'th'));

/** The header may have one more cell, above the body's scroll bar. */
const fitsUnder = (header: TableGrid | undefined, body: TableGrid): boolean =>
	header !== undefined &&
	isLoneHeader(header) &&
	body.headerRows === 0 &&
	[0, 1].includes(header.width - body.width);

/** A grid whose header stays in view has it in a table of its own, just before the table of its rows. */
function withLoneHeaders(grids: TableGrid[]): TableGrid[] {
	return grids.flatMap((grid, at) => {
		const header = grids[at - 1];
		if (isLoneHeader(grid) && grids[at + 1] && fitsUnder(grid, grids[at + 1])) return [];
		if (!fitsUnder(header, grid)) return grid;
		const top = header.rows.map((cells) => cells.slice(0, grid.width));
		return {
			...grid,
			caption: grid.caption ?? header.caption,
			rows: [...top, ...grid.rows],
			headerRows: top.length,
		};
	});
}

function readTable(given: TableGrid, elements: Map<object, Element>): Table {
	const grid =
		given.headerRows === 0 && (hasBoldFirstRow(given) || hasWordsOverNumbers(given))
			? { ...given, headerRows: 1 }
			: given;
	const { caption, headers, rows } = tableText(grid);
	const body = grid.rows.slice(grid.headerRows);
	const isTitle = (cells: Array<Element | null>): boolean =>
		grid.width > 1 && cells.length === grid.width && cells.every((cell) => cell === cells[0]);

	// With names down the side and none on top, as in a list of specifications, a column is a record.
	const facts = body.filter((cells) => !isTitle(cells));
	const isNamedOnTop = grid.rows.slice(0, grid.headerRows).some((cells) => !isTitle(cells));
	if (!isNamedOnTop && grid.width > 1 && facts.length && facts.every(([cell]) => isName(cell))) {
		let lines = rows.filter((_, y) => !isTitle(body[y]));
		// Some tables set two or three pairs of name and value in each row.
		if (grid.width % 2 === 0 && facts.some((cells) => isName(cells[2]) && !isName(cells[1]))) {
			lines = lines
				.flatMap((cells) => cells.flatMap((name, x) => (x % 2 ? [] : [[name, cells[x + 1]]])))
				.filter(([name, value], at, all) => name && name !== value && all[at - 1]?.[1] !== name);
		}
		const names = distinct(lines.map(([name]) => name.replace(/\s?:$/, '')));
		const record = (x: number): Record<string, string> =>
			Object.fromEntries(names.map((name, y) => [name, lines[y][x + 1] ?? '']));
		const records = Array.from({ length: Math.max(1, lines[0]?.length - 1) }, (_, x) => record(x));
		return { caption: caption || (headers[0] ?? ''), headers: names, rows: records };
	}

	// A header across the whole table is its title, and no part of each column's name.
	const titles = grid.rows.slice(0, grid.headerRows).findIndex((cells) => !isTitle(cells));
	if (titles > 0) {
		const rest = { ...grid, rows: grid.rows.slice(titles), headerRows: grid.headerRows - titles };
		return { ...readTable(rest, elements), caption: caption || textOf(grid.rows[0][0]!) };
	}

	const names = distinct(Array.from({ length: grid.width }, (_, x) => headers[x] ?? ''));
	const records: Table['rows'] = [];
	let group: string | null = null;
	rows.forEach((cells, y) => {
		const repeatsHeader = cells.every((cell, x) => cell === headers[x]);
		if (repeatsHeader || !cells.some(Boolean)) return;
		// Groups start with a title. Without one, a plain wide cell tells more about the row above.
		const startsGroup = body[y][0]?.name === 'th' || isTitle(body[0]);
		if (isTitle(body[y]) && startsGroup && y < rows.length - 1 && !isTitle(body[y + 1]))
			[group] = cells;
		// A note across the table is not a value of every column.
		else if (isTitle(body[y])) records.push({ [names[0]]: cells[0] });
		else {
			const record = Object.fromEntries(cells.map((cell, x) => [names[x], cell]));
			records.push(group === null ? record : { ...record, _group: group });
			const row = body[y].at(-1)?.parent;
			if (row) elements.set(records.at(-1)!, row as Element);
		}
	});
	return { caption, headers: names, rows: records };
}

const isName = (cell: Element | null | undefined): boolean =>
	Boolean(cell && (cell.name === 'th' || textOf(cell).endsWith(':')));

/** A first row with no digits is a header if some column has nothing but numbers under it. */
function hasWordsOverNumbers({ rows }: TableGrid): boolean {
	const [first, ...others] = rows
		.slice(0, 20)
		.map((cells) => cells.map((c) => (c ? textOf(c) : '')));
	// Two columns may be names and values: Colour, red; Weight, 5.
	if (others.length < 2 || first.length < 3 || rows.some(([cell]) => cell?.name === 'th'))
		return false;
	if (!first.every((text) => /^\D{1,40}$/.test(text) && /\p{L}/u.test(text))) return false;
	return first.some((_, x) => others.every((texts) => /^\P{L}*\d\P{L}*$/u.test(texts[x] ?? '')));
}

/** Editors that make no `<th>` leave authors to set the header in bold. */
function hasBoldFirstRow({ rows }: TableGrid): boolean {
	const isBold = (cell: Element | null): boolean => {
		const bold = cell && firstElement(cell, ({ name }) => name === 'b' || name === 'strong');
		return !cell || textOf(cell) === (bold ? textOf(bold) : '');
	};
	const isFilled = rows[0]?.some((cell) => cell && textOf(cell));
	return rows.length > 1 && isFilled && rows[0].every(isBold) && !rows[1].every(isBold);
}

/** Names that can be keys: none empty, and no two the same. */
function distinct(names: string[]): string[] {
	const taken = new Set<string>();
	const counts = new Map<string, number>();
	return names.map((given, index) => {
		const base = given || `column_${index + 1}`;
		let name = base;
		while (taken.has(name)) {
			counts.set(base, (counts.get(base) ?? 1) + 1);
			name = `${base}_${counts.get(base)}`;
		}
		taken.add(name);
		return name;
	});
}
