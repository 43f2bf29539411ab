import { elementsOf, linesNear, LONGEST_LINE } from './byline';
import { metaValues, subjectValues, type Declared } from './declared';
import type { Block, Page } from '../page';
import { readDate } from '../values/date';
import { readLocale, type Locale } from '../values/locale';

const PUBLISHED_TAGS =
	`article:published_time datepublished date pubdate publishdate publish_date parsely-pub-date
	citation_publication_date citation_date dc.date.issued dc.date dcterms.date dcterms.created`.split(
		/\s+/,
	);
const MODIFIED_TAGS =
	`article:modified_time og:updated_time datemodified dcterms.modified last-modified`.split(' ');
const UPDATED = /^\D*(updated|modified|edited|reviewed|aktualisiert|actualizado|обновлено|更新)/i;

function firstDate(texts: string[], locale: Locale | null = null): string | null {
	for (const text of texts) {
		if (!/\d\d/.test(text)) continue;
		const date = readDate(text.slice(0, LONGEST_LINE), locale);
		// Content systems write the year 1970 for a date that was never set.
		if ('value' in date && date.value.length >= 10 && date.value > '1971') return date.value;
	}
	return null;
}

function shownDate(lines: Block[], language: string): string | null {
	const texts = lines.flatMap((line) => {
		const stamps = elementsOf(line).flatMap(({ attribs }) => attribs.datetime ?? []);
		const isSentence = line.text.length > 40 && /[.!?。]$/.test(line.text);
		return isSentence || line.kind !== 'paragraph' || !/\d{4}/.test(line.text)
			? stamps
			: [...stamps, line.text];
	});
	return texts.length > 0 ? firstDate(texts, readLocale(language)) : null;
}

/** Takes the dates that the page declares, and reads the lines around its title for the rest. */
export function readDates(
	page: Page,
	declared: Declared,
	title: Block | null,
): Record<'published' | 'modified', string | null> {
	const lines = linesNear(page, title, 12);
	const published = firstDate([
		...subjectValues(declared, 'datePublished'),
		...metaValues(declared, ...PUBLISHED_TAGS),
		...subjectValues(declared, 'dateCreated'),
	]);
	const modified = firstDate([
		...subjectValues(declared, 'dateModified'),
		...metaValues(declared, ...MODIFIED_TAGS),
	]);
	return {
		published:
			published ??
			shownDate(
				lines.filter(({ text }) => !UPDATED.test(text)),
				declared.language,
			),
		modified:
			modified ??
			shownDate(
				lines.filter(({ text }) => UPDATED.test(text)),
				declared.language,
			),
	};
}
