import type { Element } from 'domhandler';
import { decodeHTML } from 'entities/decode';
import { elementsOf, linesNear } from './byline';
import { isJsonObject, metaValues, type Declared } from './declared';
import { isSiteName } from './title';
import type { Block, Page } from '../page';
import { collapseSpace, textOf } from '../text';

const AUTHOR_TAGS = ['author', 'article:author', 'parsely-author', 'citation_author', 'dc.creator'];
/** What stands before a name: "By", "Posted on 3 May 2024 by", "Autor:". Reviewers and photographers are not meant. */
const BY =
	/^(?:(?:written|posted|published|authored|started|article|recipe|story|words|.{0,40}\d{4}\W*) ?by|by|auth?ors?:|von|por|par|автор:?)[\s:]+/i;
const AFTER_NAME =
	/\s(?:[–—/-]|on|am|in|updated|published|posted|last)\s.*|\s*[|•·●⋅»].*|\.? reviewed by.*|,? \p{L}+\.? \d.*/iu;
const NO_NAME =
	/^(https?:|@|undefined$|null$|\S+\.\S+\.\S+\.\S+)|\b(by|authors?)$|\d{4}-|\d,? [\p{L}\d]|^\p{L}{3}\.? \d/iu;
const AUTHOR_NAMES = /author(?!i[sz])|byline|username|(^|\s)fn(\s|$)/i;
const PROFILE = /\/(authors?|autor|contributors?|u)\/[^/]/;

function personName(text: string): string | null {
	const name = collapseSpace(text.slice(0, 200))
		.replace(BY, '')
		.replace(AFTER_NAME, '')
		.replace(/[\s,:]+$/, '');
	const plausible = /\p{L}./u.test(name) && name.length <= 80 && name.split(' ').length <= 8;
	return plausible && !NO_NAME.test(name) ? name : null;
}

function declaredAuthors(declared: Declared): string[] {
	const structured = declared.subjects.map((subject) => {
		const names = [subject.author].flat().flatMap((author) => {
			const name = isJsonObject(author)
				? (author.name ?? declared.nodesById.get(author['@id'])?.name)
				: author;
			return (typeof name === 'string' && personName(decodeHTML(name))) || [];
		});
		return [...new Set(names)].join(', ');
	});
	const tagged = metaValues(declared, ...AUTHOR_TAGS).flatMap((text) => personName(text) ?? []);
	return [...structured.filter(Boolean), ...tagged];
}

function namesAuthor({ attribs }: Element): boolean {
	return (
		AUTHOR_NAMES.test(`${attribs.class} ${attribs.rel} ${attribs.itemprop}`) ||
		PROFILE.test(attribs.href ?? '')
	);
}

function shownAuthor(lines: Block[]): string | null {
	for (const line of lines) {
		const texts = elementsOf(line)
			.filter(namesAuthor)
			.map((element) => (element === line.element ? line.text : textOf(element)));
		// "By default, ..." is a sentence and no byline: a name starts with a capital.
		const signed =
			line.level === 0 && BY.test(line.text) && /^\p{Lu}.*[^.]$/u.test(line.text.replace(BY, ''));
		const name = [signed ? line.text : '', ...texts].map(personName).findLast(Boolean);
		if (name) return name;
	}
	return null;
}

/** Who the page declares, unless that is only the site and its byline names someone. */
export function readAuthor(
	page: Page,
	declared: Declared,
	title: Block | null,
	sites: string[],
): string | null {
	const authors = declaredAuthors(declared);
	return (
		authors.find((name) => !isSiteName(name, sites)) ??
		shownAuthor(linesNear(page, title, 20)) ??
		authors[0] ??
		null
	);
}
