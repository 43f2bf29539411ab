import type { Element } from 'domhandler';
import { imageSource } from '../../page/images';
import { columnHeaders, tableGrid } from '../../page/table';
import { textOf } from '../../page/text';
import { isElement } from '../../page/tree';
import { readDate } from '../../page/values/date';
import { PRICE } from '../../page/values/price';
import { isFormerPrice } from '../schema/price-text';
import { namesOf, type Census } from './census';
import { findColumns, type Column } from './columns';
import { classesOf, classWorth, placeStep } from './naming';

/** A field as it is written in a schema. */
export interface Field {
	name: string;
	selector?: string;
	type: string;
	attribute?: string;
}

type Test = (cell: Element, text: string) => unknown;

const MOST_OTHER_FIELDS = 6;
const MEANINGS =
	/(?<![a-z])(author|brand|vendor|company|location|category|rating|reviews?|score|comments|duration|salary|sku|address|venue|subtitle|badge|availability|stock|colou?r|size|year)(-(name|text|count|value|label|link))?$/;
const REMARK = /\d (\w+ )?(reviews?|ratings?|comments?|ago)\b|out of \d/i;
const LAYOUT_WORDS =
	/^(text|content|inner|outer|wrap(per)?|container|item|body|box|info|details?|meta|link|label|value|row|col|cell|left|right|top|bottom|header|footer|title|name|heading|button|btn|card|list|main|small|large|price|image|icons?|media|column|more|save|trigger|primary|secondary|.{1,3})$/;

const share = ({ cells, texts }: Column, test: Test): number =>
	cells.filter((cell, index) => test(cell, texts[index])).length / cells.length;

const variety = (values: unknown[]): number => new Set(values).size / values.length;

const named = (column: Column, names: RegExp): number =>
	share(column, (cell) => names.test(namesOf(cell)));

const isPrice = (text: string): boolean => text.length < 80 && PRICE.test(text);
const isDate = (text: string): boolean =>
	text.length < 60 && Object.values(readDate(text, null))[0] !== 'unreadable';

function around(cell: Element, test: (element: Element) => unknown, steps = 3): boolean {
	const { parent } = cell;
	return Boolean(test(cell)) || (steps > 0 && isElement(parent) && around(parent, test, steps - 1));
}

/** Measures how many of a column's cells are in or around the cells of this one. */
function overlapWith(taken: Column | undefined): (column: Column) => number {
	const cells = new Set<unknown>(taken?.cells);
	const outer = new Set<unknown>();
	for (const cell of taken?.cells ?? []) {
		for (let up = cell.parent; up && !outer.has(up); up = up.parent) outer.add(up);
	}
	return (column) =>
		share(column, (cell) => outer.has(cell) || around(cell, (up) => cells.has(up), 8));
}

/** Names the parts that the records have in common. */
export function nameFields(records: Element[], census: Census): Field[] {
	const columns = findColumns(records, census);
	const fields: Field[] = [];
	const taken: Array<(column: Column) => number> = [];
	const runsIn = (cell: Element): number => census.get(cell)!.texts;

	function pick(
		name: string,
		type: string,
		fitness: (column: Column) => number,
	): Column | undefined {
		let best: { column?: Column; score: number } = { score: 0.25 };
		for (const column of columns) {
			const score =
				column.coverage * fitness(column) * (column.selector.startsWith(':') ? 0.85 : 1);
			// A more brittle selector has to be clearly better.
			if (score > best.score * 1.03) best = { column, score };
		}
		if (!best.column) return undefined;
		const { selector } = best.column;
		fields.push({ name, ...(selector && { selector }), type });
		if (type !== 'url') taken.push(overlapWith(best.column));
		return best.column;
	}
	const isFree = (column: Column): boolean => taken.every((overlap) => overlap(column) < 0.5);

	const title = pick('title', 'text', (column) => titleFitness(column, census));
	const withTitle = overlapWith(title);
	pick('url', 'url', (column) => {
		const links = share(column, (cell) => cell.name === 'a' && census.get(cell)!.href);
		const hrefs = column.cells.map(({ attribs }) => attribs.href);
		return links && links * variety(hrefs) * (1 + withTitle(column));
	});
	pick('price', 'price', (column) => priceFitness(column) * (1 - withTitle(column)));
	pick('image', 'url', (column) => {
		const sources = column.cells.map((cell) => cell.name === 'img' && imageSource(cell));
		const isSmall = share(column, (cell) => /icon|avatar|badge|swatch/.test(namesOf(cell)));
		return (sources.filter(Boolean).length / sources.length) * variety(sources) * (1 - isSmall / 2);
	});
	pick('date', 'date', (column) => {
		const stamped = share(column, ({ attribs }) => isDate(attribs.datetime ?? ''));
		const written = share(column, (cell, text) => isDate(text) && runsIn(cell) < 4);
		const brevity = 1 + share(column, (cell) => runsIn(cell) === 1) / 4;
		return isFree(column) && Math.max(stamped, written) > 0.7 ? (stamped + written) * brevity : 0;
	});

	const headers = headersOf(records[0]);
	if (headers.size === 0) {
		pick('description', 'text', (column) => {
			if (!isFree(column)) return 0;
			const prose = share(column, (cell, text) => text.length / runsIn(cell) >= 40);
			return prose * variety(column.texts) * (1 + named(column, /desc|summary|excerpt|snippet/));
		});
	}

	const others = columns.flatMap((column) => {
		const isLeaf =
			share(column, (cell, text) => text && text.length < 100 && runsIn(cell) < 4) > 0.8;
		const varies = new Set(column.texts).size > 1 && column.coverage >= 0.5;
		const name = headers.get(column.selector) ?? (isLeaf && varies && nameByClass(column.cells[0]));
		return name ? { name, column } : [];
	});
	others.sort((a, b) => Number(MEANINGS.test(b.name)) - Number(MEANINGS.test(a.name)));
	const most = fields.length + Math.max(MOST_OTHER_FIELDS, headers.size);
	for (const { name, column } of others) {
		if (fields.length >= most || fields.some((field) => field.name === name)) continue;
		if (!isFree(column) || (headers.size > 0 && !headers.has(column.selector))) continue;
		fields.push({ name, selector: column.selector, type: 'text' });
		taken.push(overlapWith(column));
	}
	if (title) return fields;
	const pictured = columns.find(
		(column) => column.coverage > 0.7 && share(column, ({ attribs }) => attribs.alt) > 0.7,
	);
	const stand: Field = pictured
		? { name: 'title', selector: pictured.selector, type: 'attribute', attribute: 'alt' }
		: { name: 'text', type: 'text' };
	return [stand, ...fields];
}

/** Tags and categories come in rows. */
function isOneOfManyLinks({ name, parent }: Element): boolean {
	const isLink = (node: unknown): boolean => (node as Element).name === 'a';
	return name === 'a' && parent!.children.filter(isLink).length > 3;
}

function titleFitness(column: Column, census: Census): number {
	const reads = share(
		column,
		(_, text) =>
			/\p{L}{2}/u.test(text) && text.length <= 250 && !(text.length < 30 && isPrice(text)),
	);
	if (reads < 0.5) return 0;
	const isHeading = share(column, (cell) => around(cell, ({ name }) => /^h[1-6]$/.test(name), 2));
	const isLink = share(
		column,
		(cell) => census.get(cell)!.links === 1 || around(cell, ({ name }) => name === 'a', 6),
	);
	const isOneLine = share(
		column,
		(cell) => census.get(cell)!.texts <= (/^h\d$/.test(cell.name) ? 2 : 1),
	);
	const isCutOff = share(column, (_, text) => /[/:|–-]$/.test(text));
	const isSentence = share(column, (_, text) => text.length > 120 || /[.…]$/.test(text));
	const isDetail = named(
		column,
		/author|user|brand|vendor|categor|date|time|price|desc|excerpt|badge/,
	);
	const length = column.texts.reduce((sum, text) => sum + Math.min(text.length, 40), 0);
	return (
		reads *
		(1 - share(column, (_, text) => text.length < 70 && REMARK.test(text))) *
		variety(column.texts) ** 0.7 *
		(1 + isHeading + 0.8 * named(column, /title|name|headline|heading/) + 0.6 * isLink) *
		(0.6 + 0.4 * isOneLine) *
		(1 - isSentence / 2) *
		(1 - isCutOff / 2) *
		(1 - share(column, isOneOfManyLinks) * 0.8) *
		(1 - isDetail / 2) *
		(1 - share(column, (_, text) => text.length < 30 && isDate(text))) *
		(0.6 + length / column.texts.length / 100)
	);
}

function priceFitness(column: Column): number {
	const reads = share(column, (_, text) => isPrice(text));
	if (reads < 0.6) return 0;
	const isFormer = share(column, (cell) => around(cell, isFormerPrice, 2));
	const isAside = share(column, (cell, text) =>
		/sav(e|ing)|discount|shipping|deliver|month|\boff\b|unit/i.test(`${text} ${namesOf(cell)}`),
	);
	const isAlone = share(column, (_, text) => text.replace(PRICE, '').length < 8);
	return (
		reads *
		(1 + 0.5 * named(column, /price/) + 0.2 * named(column, /sale|current|final|now/)) *
		(1 + 0.2 * isAlone) *
		(1 - isFormer) ** 2 *
		(1 - isAside * 0.8)
	);
}

/** A class's last word, if it has a known meaning or the site clearly named the part with it. */
function nameByClass(cell: Element): string | undefined {
	const classes = classesOf(cell);
	const given = [
		cell.attribs.itemprop,
		cell.attribs['data-testid'],
		...classes.filter((name) => classWorth(name) === 2),
	];
	const names = given.flatMap(
		(name) =>
			name
				?.split('--')[0]
				.replace(/([a-z])([A-Z])/g, '$1-$2')
				.toLowerCase() ?? [],
	);
	const meaning = names.map((name) => MEANINGS.exec(name)?.[1]).find(Boolean);
	if (meaning) return meaning;
	const word = /(?:^|__)([a-z]+)$/.exec(names[0] ?? '')?.[1];
	const isNamed = classes.length < 2 || names[0]?.includes('__');
	return word && isNamed && !LAYOUT_WORDS.test(word) ? word : undefined;
}

/** For a table's row: the name of each cell's column, by the cell's selector. */
function headersOf(record: Element): Map<string, string> {
	const table = record.parent?.parent;
	if (record.name !== 'tr' || !isElement(table)) return new Map();
	const grid = tableGrid(table);
	const row = grid.rows.find((cells) => cells.some((cell) => cell?.parent === record)) ?? [];
	return new Map(
		columnHeaders(grid).flatMap((cells, x) => {
			const name = cells
				.map(textOf)
				.join(' ')
				.toLowerCase()
				.match(/[\p{L}\p{N}]+/gu)
				?.join('_');
			return name && row[x] ? [[`:scope > ${placeStep(row[x])}`, name] as const] : [];
		}),
	);
}
