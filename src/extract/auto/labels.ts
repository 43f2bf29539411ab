// Names for the parts of a record that are particular to its site.
import type { Element } from 'domhandler';
import { columnHeaders, tableGrid } from '../../page/table';
import { textOf } from '../../page/text';
import { isElement } from '../../page/tree';
import { inWords } from '../names';
import { around, share, type Column } from './columns';
import { classesOf, classWorth, placeStep } from './naming';

export const MEANINGS =
	/(?<![a-z])(author|brand|vendor|manufacturer|company|location|city|category|rating|reviews?|score|votes|rank|comments|replies|views|duration|salary|sku|address|phone|email|venue|subtitle|badge|availability|stock|status|size|year|role)(-(name|text|count|value|label|link))?$/;
const LAYOUT_WORDS =
	/^(text|content|inner|outer|wrap(per)?|container|item|body|box|info|details?|meta|link|label|value|row|col|cell|left|right|top|bottom|header|footer|title|name|heading|button|btn|card|list|main|small|large|long|short|price|money|regular|decimal|image|icons?|media|figure|column|more|save|trigger|primary|secondary|tertiary|bold|muted|nowrap|date|unread|colou?r|.{1,3})$/;
/** What a text says of itself. A first group is the name, as in "12 comments" and "Size: M". */
const TEXT_LABELS: Array<[RegExp, string?]> = [
	[/out of (5|10)\b|^[★☆]+|^\d([.,]\d+)? ?(\/ ?5|stars?)/i, 'rating'],
	[/^\S+ \p{L}+ ago$/iu, 'posted'],
	[/^by \S/i, 'author'],
	[/^\d+ min(ute)?s? read$/i, 'reading_time'],
	[/^#\d+$/, 'number'],
	[/^(in|out of) stock|^sold out/i, 'availability'],
	[/^\S+@\S+\.\w+$/, 'email'],
	[/^\+\d[\d ().-]{7,}$|^\(\d{3}\) ?\d{3}-\d{4}$/, 'phone'],
	[/^\(?\d[\d.,]*k?\+?\s(\p{L}{4,})\)?$/iu],
	[/^(\p{L}[\p{L} ]{1,20}):(?!\/\/)\s*\S/u],
];

const asKey = (text: string): string | undefined =>
	text
		.toLowerCase()
		.match(/[\p{L}\p{N}]+/gu)
		?.join('_');

/** A name from the column's classes or from its words, if either tells one. */
export function labelOf(column: Column): string | undefined {
	const [cell] = column.cells;
	const names = givenNames(cell);
	const { parent } = cell;
	const outer = isElement(parent) && textOf(parent) === column.texts[0] ? givenNames(parent) : [];
	const meanings = [...names, ...outer].flatMap((name) => MEANINGS.exec(name)?.[1] ?? []);
	const meaning = meanings.find((name) => !/subtitle|badge/.test(name)) ?? meanings[0];
	if (meaning) return meaning;
	const caption = captionOf(cell);
	if (caption && column.cells.every((other) => captionOf(other) === caption)) return asKey(caption);
	const said = column.texts.map(labelInText);
	const usual = said.find((name) => name && share(column, (_, t) => labelInText(t) === name) > 0.6);
	if (usual) return usual;
	// "country-capital" in a "country" is named as "country__capital" would be.
	const [, stem, word] = /^(?:(.+?)(?:__|-))?([a-z]+)$/.exec(names[0] ?? '') ?? [];
	const isNamed = stem
		? names[0].includes('__') || around(cell, (up) => classesOf(up).includes(stem), 4)
		: classesOf(cell).length < 2;
	return word && isNamed && !LAYOUT_WORDS.test(word) ? word : undefined;
}

/** The words before a value that name it: a term, or a text that ends in a colon. */
function captionOf(cell: Element): string | undefined {
	let before = cell.prev;
	while (before && !textOf(before)) before = before.prev;
	const text = before ? textOf(before) : '';
	const isTerm = isElement(before) && /^(dt|th)$/.test(before.name);
	return text.length < 30 && (isTerm || text.endsWith(':')) ? text : undefined;
}

function labelInText(text: string): string | undefined {
	for (const [pattern, name] of TEXT_LABELS) {
		const match = pattern.exec(text);
		if (match) return name ?? asKey(match[1]);
	}
	return undefined;
}

function givenNames(element: Element): string[] {
	const { itemprop, 'data-testid': testId } = element.attribs;
	return [itemprop, testId, ...classesOf(element).filter((name) => classWorth(name) === 2)].flatMap(
		(name) => (name ? inWords(name.split('--')[0]) : []),
	);
}

/** For a table's row: the name of each cell's column, by the cell's selector. */
export function headersOf(record: Element): Map<string, string> {
	const table = record.parent?.parent;
	if (record.name !== 'tr' || !isElement(table)) return new Map();
	const grid = tableGrid(table);
	const row = grid.rows.find((cells) => cells.some((cell) => cell?.parent === record)) ?? [];
	return new Map(
		columnHeaders(grid).flatMap((cells, x) => {
			const name = asKey(cells.map(textOf).join(' '));
			return name && row[x] ? [[`:scope > ${placeStep(row[x])}`, name] as const] : [];
		}),
	);
}
