import type { ChildNode, Element } from 'domhandler';
import { isJsonObject, metaValues, subjectValues, type Declared } from './metadata-declared';
import type { Block, Page } from './page';
import { collapseSpace, textOf } from './text';
import { isElement } from './tree';
import { readDate } from './values/date';
import { readLocale, type Locale } from './values/locale';

/** Who wrote a page and when. */
export interface Byline {
	author: string | null;
	published: string | null;
	modified: string | null;
}

const BY =
	/^(?:(?:written|posted|published|words|story) by|by|authors?:|von|por|par|автор:?)[\s:]+/i;
const AFTER_NAME =
	/\s+(?:[|•·–—/-]|on|am|in|updated|published|posted|last)\s.*|\s*[|•·].*|,? \p{L}+\.? \d.*/iu;
const AUTHOR_NAMES = /author|byline|username|(^|\s)fn(\s|$)/i;
const UPDATED = /updated|modified|edited|reviewed|aktualisiert|actualizado|обновлено|更新/i;
const LONGEST_LINE = 160;

/** The short blocks around the title, where a byline stands: those after it first. */
function linesNear(page: Page, title: Block | null): Block[] {
	if (!title) return [];
	const after = page.blocks.slice(title.index + 1, title.index + 13);
	const before = page.blocks.slice(Math.max(0, title.index - 3), title.index).reverse();
	const nextTitle = after.findIndex((block) => block.level > 0 && block.linkChars > 40);
	// Below a linked headline, names and dates belong to the page it leads to.
	return [...(nextTitle < 0 ? after : after.slice(0, nextTitle)), ...before].filter(
		(block) => block.kind !== 'code' && block.text && block.text.length <= LONGEST_LINE,
	);
}

/** A line's elements, outermost first. */
function elementsOf(line: Block): Element[] {
	const nodes: ChildNode[] = line.nodes.slice(0, 40);
	for (const node of nodes) {
		if (isElement(node) && nodes.length < 80) nodes.push(...node.children.slice(0, 20));
	}
	return [line.element, ...nodes].filter((node) => isElement(node));
}

function personName(text: string): string | null {
	const name = collapseSpace(text)
		.replace(BY, '')
		.replace(AFTER_NAME, '')
		.replace(/[\s,:]+$/, '');
	const plausible = /\p{L}/u.test(name) && name.length <= 80 && name.split(' ').length <= 8;
	return plausible &&
		!/^(https?:|@|(by|authors?|written by|posted by)$)|\d{4}-|\d \p{L}/iu.test(name)
		? name
		: null;
}

function declaredAuthor(declared: Declared): string | undefined {
	for (const subject of declared.subjects) {
		const names = [subject.author].flat().flatMap((author) => {
			const name = isJsonObject(author)
				? (author.name ?? declared.nodesById.get(author['@id'])?.name)
				: author;
			return (typeof name === 'string' && personName(name)) || [];
		});
		if (names.length > 0) return [...new Set(names)].join(', ');
	}
	const names = ['author', 'article:author', 'parsely-author', 'citation_author', 'dc.creator'];
	return metaValues(declared, ...names)
		.map(personName)
		.find((name) => name !== null);
}

function shownAuthor(lines: Block[]): string | null {
	for (const line of lines) {
		const marked = elementsOf(line).filter(({ attribs }) =>
			AUTHOR_NAMES.test(`${attribs.class} ${attribs.rel} ${attribs.itemprop}`),
		);
		const texts = marked.map((element) => (element === line.element ? line.text : textOf(element)));
		// "By default, ..." is a sentence and no byline: a name starts with a capital.
		if (BY.test(line.text) && /^\p{Lu}.*[^.]$/u.test(line.text.replace(BY, '')))
			texts.unshift(line.text);
		const name = texts.map(personName).findLast(Boolean);
		if (name) return name;
	}
	return null;
}

function shownDate(lines: Block[], locale: Locale | null): string | null {
	for (const line of lines) {
		const stamps = elementsOf(line).flatMap(({ attribs }) => attribs.datetime ?? []);
		const isSentence = line.text.length > 60 && /[.!?。]$/.test(line.text);
		const date = firstDate(isSentence ? stamps : [...stamps, line.text], locale);
		if (date) return date;
	}
	return null;
}

function firstDate(texts: string[], locale: Locale | null = null): string | null {
	for (const text of texts) {
		if (!/\d\d/.test(text)) continue;
		const date = readDate(text.slice(0, LONGEST_LINE), locale);
		// Content systems write the year 1970 for a date that was never set.
		if ('value' in date && date.value.length >= 10 && date.value > '1971') return date.value;
	}
	return null;
}

/** Takes what the page declares, and reads the lines around its title for the rest. */
export function readByline(page: Page, declared: Declared, title: Block | null): Byline {
	const lines = linesNear(page, title);
	const locale = readLocale(declared.language);
	const isUpdate = (line: Block): boolean => UPDATED.test(line.text.replace(/\d{4}.*/, ''));
	const published = firstDate([
		...subjectValues(declared, 'datePublished'),
		...metaValues(
			declared,
			'article:published_time',
			'datepublished',
			'date',
			'pubdate',
			'publishdate',
			'publish_date',
			'parsely-pub-date',
			'citation_publication_date',
			'citation_date',
			'dc.date.issued',
			'dc.date',
			'dcterms.date',
			'dcterms.created',
		),
		...subjectValues(declared, 'dateCreated'),
	]);
	const modified = firstDate([
		...subjectValues(declared, 'dateModified'),
		...metaValues(
			declared,
			'article:modified_time',
			'og:updated_time',
			'datemodified',
			'dcterms.modified',
			'last-modified',
		),
	]);
	return {
		author: declaredAuthor(declared) ?? shownAuthor(lines),
		published:
			published ??
			shownDate(
				lines.filter((line) => !isUpdate(line)),
				locale,
			),
		modified: modified ?? shownDate(lines.filter(isUpdate), locale),
	};
}
