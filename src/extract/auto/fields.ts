import type { Element } from 'domhandler';
import { textOf } from '../../page/text';
import { isPayable } from '../../page/values/price-roles';
import type { ExtractionContext } from '../context';
import { pricesIn } from '../price/field';
import { isHeading, type ElementStats } from './element-stats';
import { FieldChoice, repetitionOf, overlapWith, type Field } from './choice';
import { around, findColumns, LEAST_COVERAGE, named, share, variety, type Column } from './columns';
import {
	authorFitness,
	dateFitness,
	imageFitness,
	isDate,
	proseFitness,
	TAG_NAMES,
	titleFitness,
} from './fitness';
import { headersOf } from './labels';
import { addOthers, looseText } from './leftovers';

/** The fitness of a short link with nothing else to say that it is a title. */
const CLEAR_TITLE = 1.1;

/** Names the parts that the records have in common. */
export function nameFields(
	records: Element[],
	context: ExtractionContext,
	withSiblings: boolean,
): Field[] {
	const { stats } = context;
	const choice = new FieldChoice(findColumns(records, stats));
	const headers = headersOf(records[0]);
	const openings = new Set(records.map(({ firstChild }) => firstChild));
	const opens = (cell: Element): boolean =>
		isHeading(cell) && around(cell, (up) => openings.has(up), 4);
	// Further headings in a run are those of its parts.
	const heading = withSiblings
		? choice.best((column) => Number(share(column, opens) > 0.9))
		: undefined;
	const { title, author, isPost } = heading
		? { title: heading, author: undefined, isPost: false }
		: findSubject(choice, stats);
	choice.add('title', 'text', title);
	const hasAlt = (column: Column): boolean =>
		column.coverage > 0.7 && share(column, ({ attribs }) => attribs.alt) > 0.7;
	const pictured = !title && !isPost && choice.columns.find(hasAlt);
	if (pictured) {
		const { selector } = pictured;
		choice.fields.push({ name: 'title', selector, type: 'attribute', attribute: 'alt' });
	}
	const withTitle = overlapWith(title);
	const url = choice.best((column) => {
		const links = share(column, (cell) => cell.name === 'a' && stats.get(cell)!.href);
		const hrefs = column.cells.map(({ attribs }) => attribs.href);
		// A post's own address is on its date or its number, and the others are what it mentions.
		const isOwn = isPost ? share(column, isPermalink) : 1 - named(column, TAG_NAMES);
		return links && links * variety(hrefs) * (1 + withTitle(column)) * isOwn;
	});
	choice.add('url', 'url', url);
	if (!isPost) addPrices(choice, records, context, headers.size > 0);
	choice.add('image', 'url', choice.best(imageFitness));
	const date = choice.bestFree((column) => dateFitness(column, stats));
	choice.add('date', 'date', date);
	if (headers.size > 0) {
		for (const column of choice.columns) {
			const name = headers.get(column.selector);
			if (name && !choice.has(name) && choice.isFree(column)) choice.add(name, 'text', column);
		}
	} else {
		if (author && choice.isFree(author)) choice.add('author', 'text', author);
		const text = choice.bestFree((column) => proseFitness(column, stats));
		choice.add(title || pictured ? 'description' : 'text', 'text', text);
		if (title && !text) choice.fields.push(...looseText(records));
		addOthers(choice, records, stats, !isPost);
	}
	return title || pictured || choice.has('text')
		? choice.fields
		: [{ name: 'text', type: 'text' }, ...choice.fields];
}

/**
 * The price fields have no selector, because a card on sale has other markup than the rest, and the
 * first such card may come on a later page.
 */
function addPrices(
	choice: FieldChoice,
	records: Element[],
	context: ExtractionContext,
	inTable: boolean,
): void {
	const found = records.map((record) => pricesIn(record, context));
	const priced = found.filter(({ paid }) => paid && isPayable(paid));
	if (priced.length < records.length * LEAST_COVERAGE) return;
	choice.fields.push(
		{ name: 'price', type: 'price' },
		{ name: 'original_price', type: 'original_price' },
	);
	// A table's other amounts keep their own columns.
	const amounts = priced.flatMap(({ paid, original, all }) =>
		inTable ? [paid!, original ?? []].flat() : all,
	);
	const cells = amounts.map(({ element }) => element).filter((cell) => !records.includes(cell));
	choice.take({ selector: '', cells, texts: cells.map(textOf), coverage: 1 });
}

const isPermalink = ({ attribs }: Element, text: string): boolean =>
	/#\w/.test(attribs.href) || /^(#\d+|share|permalink)$/i.test(text) || isWhen(text);

const isWhen = (text: string): boolean => isDate(text) || /^.{1,24} ago$/.test(text);

/** A post in a thread has a writer and a text, but no title. In a list of people, names are titles. */
function findSubject(
	choice: FieldChoice,
	stats: ElementStats,
): { title?: Column; author?: Column; isPost: boolean } {
	const author = choice.best((column) => authorFitness(column, stats));
	const title = choice.best((column) => titleFitness(column, stats));
	const isDated = (column: Column): number =>
		dateFitness(column, stats) + share(column, (_, text) => isWhen(text));
	if (!author || !choice.best(isDated)) return { title, author, isPost: false };
	const signs = [
		overlapWith(author),
		repetitionOf(author),
		(one: Column) => authorFitness(one, stats),
	];
	const isSigned = (column: Column): boolean => signs.some((sign) => sign(column) > 0.5);
	const other = choice.best((column) => (isSigned(column) ? 0 : titleFitness(column, stats)));
	const isTitled = other && other.coverage * titleFitness(other, stats) > CLEAR_TITLE;
	const isPost = !isTitled && Boolean(choice.best((column) => proseFitness(column, stats)));
	return { title: isPost ? undefined : other, author, isPost };
}
