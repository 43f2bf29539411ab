// The parts of a record that none of the usual fields took.
import { Text, type Element } from 'domhandler';
import { compileSearch } from '../../page/selector';
import { namesOf } from '../names';
import type { ElementStats } from './element-stats';
import type { FieldChoice, Field } from './choice';
import { around, share, variety, type Column } from './columns';
import { isPrice, TAG_NAMES } from './fitness';
import { labelOf, MEANINGS } from './labels';

const MOST_NAMED = 8;
const MOST_UNNAMED = 4;

/** A description that is in no element of its own, as in `<li><a>Name</a> – what it is</li>`. */
export function looseText(records: Element[]): Field[] {
	const texts = records.map(({ children }) =>
		children
			.map((child) => (child instanceof Text ? child.data.trim() : ''))
			.find((text) => text.length > 11),
	);
	const found = texts.filter((text) => text !== undefined);
	if (found.length < records.length * 0.6 || variety(found) < 0.5) return [];
	// After a dash, all the rest is wanted, with its links and emphasis.
	if (found.every((text) => /^[–—-]\s/.test(text))) {
		return [{ name: 'description', type: 'regex', pattern: String.raw`\s[–—-]\s(.+)` }];
	}
	const selector = './text()[string-length(normalize-space()) > 11]';
	return [{ name: 'description', selector, type: 'text' }];
}

/** The short texts that are left. */
export function addOthers(
	choice: FieldChoice,
	records: Element[],
	stats: ElementStats,
	unnamedToo: boolean,
): void {
	const isControl = (element: Element): boolean =>
		/^(button|select|label)$/.test(element.name) || /\b(btn|button)\b/.test(namesOf(element));
	const isFact = (cell: Element, text: string): boolean =>
		/[\p{L}\p{N}★]/u.test(text) &&
		text.length < 100 &&
		stats.get(cell)!.texts < 4 &&
		!around(cell, isControl, 2);
	const facts = choice.columns
		.filter(({ selector, coverage }) => selector && coverage >= 0.4)
		.filter((column) => choice.isFree(column) && share(column, isFact) > 0.8)
		.map((column) => ({ column, name: labelOf(column) }))
		// "In stock" on every record is a fact, where "Read more" is not.
		.filter(({ column, name }) => new Set(column.texts).size > 1 || MEANINGS.test(name ?? ''));

	const tags = choice.columns.find(
		(column) => TAG_NAMES.test(column.selector) && isRow(column, records),
	);
	if (tags && choice.isFree(tags)) {
		const search = compileSearch(tags.selector, 'Method');
		choice.add('tags', 'list', { ...tags, cells: records.flatMap((record) => search(record)) });
	}
	const most = choice.fields.length + MOST_NAMED;
	for (const { column, name } of facts) {
		if (!name || choice.has(name) || choice.fields.length >= most) continue;
		if (choice.isFree(column)) choice.add(name, 'text', column);
	}
	let count = 0;
	for (const { column } of unnamedToo ? facts : []) {
		// Shops repeat a price for screen readers, and split it into parts.
		const isRepeat =
			choice.has('price') &&
			share(column, (_, text) => isPrice(text) || !/\p{L}/u.test(text)) > 0.5;
		const isOneValue = share(column, (cell) => stats.get(cell)!.texts === 1) > 0.8;
		const varies = variety(column.texts) > 0.1;
		const isWhole = column.coverage >= 0.8 && isOneValue && varies && !isRepeat;
		if (!isWhole || count === MOST_UNNAMED || !choice.isFree(column)) continue;
		choice.add(`detail_${++count}`, 'text', column);
	}
}

/** Whether a selector finds several short entries in a record. */
function isRow(column: Column, records: Element[]): boolean {
	const search = compileSearch(column.selector, 'Method');
	const isShort = share(column, (_, text) => text && text.length < 40) > 0.8;
	return isShort && records.some((record) => search(record, 2).length > 1);
}
