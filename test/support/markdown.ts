import { markdownFields, markdownWriter } from '../../src/markdown/fields';
import { resolveOptions } from '../../src/options/definition';
import { markdownOptions } from '../../src/options/markdown';
import { findLinks } from '../../src/page/links/links';
import { readPage } from '../../src/page/page';

export function open(html, given = {}, url = 'https://example.com/docs/') {
	const options = resolveOptions(markdownOptions, given);
	const page = readPage(html, url, options);
	return { page, options, writer: markdownWriter(page, options) };
}

/** The Markdown fields of a page, with every block counted as main content. */
export function fieldsOf(html, given = {}, url = undefined) {
	const { page, options, writer } = open(html, given, url);
	return markdownFields(page, page.blocks, findLinks(page), writer, options);
}

export function markdown(html, given = {}, url = undefined) {
	return fieldsOf(html, given, url).raw_markdown;
}

export const fenced = (language, source = 'a = 1\n\n  b = 2') =>
	`\`\`\`${language}\n${source}\n\`\`\``;

/** The check for a table of `[html, expected]`. */
export const expectWritten = (html, expected) => expect(markdown(html)).toBe(expected);

/** The check for a table of `[name, html, expected]`. */
export const expectMarkdown = (_, html, expected) => expectWritten(html, expected);
