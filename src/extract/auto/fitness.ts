// How well a column suits each of the fields that most lists have. Under 0.25 is no fit.
import type { Element } from 'domhandler';
import { imageSource } from '../../page/images';
import { readDate } from '../../page/values/date';
import { hasPrice } from '../../page/values/price';
import { namesOf } from '../names';
import { isHeading, type ElementStats } from './element-stats';
import { around, named, share, variety, type Column } from './columns';

const REMARK = /\d (\w+ )?(reviews?|ratings?|comments?|ago)\b|out of \d|^(post )?#\d+( of \d+)?$/i;
const PERSON_NAMES = /author|byline|user-?(name|details|link)|hnuser|poster|creator|nickname/;
const PERSON_LINK = /\/(u|users?|members?|profiles?|authors?|people)\/|\/~\w|(member|profile)\.php/;
const OTHER_DATE = /join|regist|edit(ed|-)|extras|^\S+ \d{4}$/i;

export const TAG_NAMES = /(^|[\s._-])(tags?|topics?)(\s|$)/i;

/** Whether the text ends in dots, and its tooltip has all of it. */
export function isCutShort({ attribs }: Element, text: string): boolean {
	const start = /^(.*?) ?(\.\.\.|…)$/.exec(text)?.[1];
	return start !== undefined && Boolean(attribs.title?.startsWith(start));
}

export const isPrice = (text: string): boolean => text.length < 80 && hasPrice(text);
export const isDate = (text: string): boolean =>
	text.length < 60 && Object.values(readDate(text, null))[0] !== 'unreadable';

const meanLength = ({ texts }: Column): number => texts.join('').length / texts.length;

/** Tags and categories come in rows. */
function isOneOfManyLinks({ name, parent }: Element): boolean {
	const isLink = (node: unknown): boolean => (node as Element).name === 'a';
	return name === 'a' && parent!.children.filter(isLink).length > 3;
}

export function authorFitness(column: Column, stats: ElementStats): number {
	const isName = share(
		column,
		(cell, text) => /^\p{L}.{1,40}$/u.test(text) && stats.get(cell)!.texts === 1 && !isDate(text),
	);
	if (isName < 0.7) return 0;
	const isLinked = share(column, (cell) => PERSON_LINK.test(stats.get(cell)!.href ?? ''));
	const isMarked = share(column, (cell) => around(cell, (up) => PERSON_NAMES.test(namesOf(up)), 1));
	const isRank = named(column, /title|rank|role|group|badge|location|date|time/);
	return isName * (isLinked + isMarked) * (1 - isRank) * (0.5 + variety(column.texts) / 2);
}

export function titleFitness(column: Column, stats: ElementStats): number {
	const reads = share(
		column,
		(_, text) =>
			/\p{L}{2}/u.test(text) && text.length <= 250 && !(text.length < 30 && isPrice(text)),
	);
	if (reads < 0.5) return 0;
	const isTitle = share(column, (cell) =>
		around(cell, (up) => isHeading(up) || (up.name === 'dt' && stats.get(up)!.links < 2), 2),
	);
	const isLink = share(
		column,
		(cell) => stats.get(cell)!.links === 1 || around(cell, ({ name }) => name === 'a', 6),
	);
	const isOneLine = share(
		column,
		(cell) => stats.get(cell)!.texts <= (/^h\d$/.test(cell.name) ? 2 : 1),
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
		(1 + isTitle + 0.8 * named(column, /title|name|headline|heading/) + 0.6 * isLink) *
		(0.6 + 0.4 * isOneLine) *
		(1 - isSentence / 2) *
		(1 - isCutOff / 2) *
		(1 - share(column, isOneOfManyLinks) * 0.8) *
		(1 - isDetail / 2) *
		(1 - named(column, TAG_NAMES) * 0.9) *
		(1 + share(column, isCutShort) * 0.5) *
		(1 -
			share(column, (_, text) => text.length < 30 && (isDate(text) || /\b\d\d?:\d\d/.test(text)))) *
		(0.6 + length / column.texts.length / 100)
	);
}

export function imageFitness(column: Column): number {
	const sources = column.cells.map((cell) => cell.name === 'img' && imageSource(cell));
	const isSmall = named(column, /icon|avatar|badge|swatch/);
	return (sources.filter(Boolean).length / sources.length) * variety(sources) * (1 - isSmall / 2);
}

export function dateFitness(column: Column, stats: ElementStats): number {
	const stamped = share(column, ({ attribs }) => isDate(attribs.datetime ?? attribs.title ?? ''));
	const written = share(column, (cell, text) => stats.get(cell)!.texts < 4 && isDate(text));
	if (Math.max(stamped, written) <= 0.7) return 0;
	const brevity = 1 + share(column, (cell) => stats.get(cell)!.texts === 1) / 4;
	const isOther = share(column, (cell, text) =>
		around(cell, (up) => OTHER_DATE.test(up === cell ? text : namesOf(up)), 3),
	);
	return (stamped + written) * brevity * (1 - isOther * 0.7);
}

/** The longest running text: a line under a product's name, or all the paragraphs of a post. */
export function proseFitness(column: Column, stats: ElementStats): number {
	const isNamed = named(column, /desc|summary|excerpt|snippet|teaser/);
	const prose = share(column, (cell, text) => {
		const density = text.length / stats.get(cell)!.texts;
		const isSentence = /\S\s.*[.!?…]$|。$/.test(text) || isNamed;
		const isPlain = cell.name === 'dd' || (cell.name === 'p' && !cell.attribs.class);
		const isRemark =
			text.length < 60 &&
			(REMARK.test(text) || /^[\p{L} ]{2,20}:/u.test(text) || isPrice(text) || isDate(text));
		// Swatches and thumbnails come with long labels.
		const isGallery = stats.get(cell)!.images > 2 && text.length < 100 * stats.get(cell)!.images;
		return !isRemark && !isGallery && density >= (isSentence || isPlain ? 8 : 35);
	});
	if (prose < 0.5) return 0;
	const size = Math.max(0.5, meanLength(column) / 100) ** 0.4;
	return prose * variety(column.texts) * (1 + isNamed / 2) * size;
}
