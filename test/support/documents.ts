import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readPages } from '../../src';
import { asHtml } from '../../src/page/documents/document';
import { mediaTypeOf } from '../../src/page/formats';
import { readPage } from '../../src/page/page';

export const fixture = (name) => readFileSync(join(__dirname, '../../fixtures/documents', name));

/** Reads a file as an upload. Without a body, it is the fixture of that name. */
export const readFile = async (fileName, body = fixture(fileName), options = {}) =>
	(await readPages([{ body: Buffer.from(body), fileName }], options))[0];

export const markdownOf = async (fileName, body?) => (await readFile(fileName, body)).fit_markdown;

/** The cells of each row of all the tables in Markdown, joined by "|". */
export const rowsOf = (markdown) =>
	markdown
		.split('\n')
		.filter((line) => line.startsWith('|') && !line.startsWith('| ---'))
		.map((line) => line.slice(2, -2).replaceAll(' | ', '|'));

/** Each block's first word, with its page. */
export async function pagesOf(fileName, body = fixture(fileName)) {
	const { html, paged } = await asHtml(body, mediaTypeOf(undefined, fileName));
	const { blocks } = readPage(
		html,
		null,
		{ includeSelectors: [], excludeSelectors: [] },
		{ paged },
	);
	return blocks.map(({ text, page }) => `${text.split(/\s/)[0]} ${page}`);
}
