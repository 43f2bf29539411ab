import type { MarkdownOptions } from '../options/markdown';
import { cleanHtml } from '../page/clean-html';
import { sortLinks, type Links, type PageLink } from '../page/links/links';
import { findMedia, type Media } from '../page/media';
import type { Block, Page } from '../page/page';
import { tableText, type TableText } from '../page/table';
import { Citations } from './links';
import { markdownWriter, type MarkdownWriter } from './writer';

export { markdownWriter, type MarkdownWriter };

export interface MarkdownFields {
	raw_markdown?: string;
	fit_markdown: string;
	markdown_with_citations?: string;
	references_markdown?: string;
	links?: Links;
	html?: string;
	fit_html?: string;
	media?: Media;
	tables?: TableText[];
}

/** The item's Markdown and links, with the optional fields that the options ask for. */
export function markdownFields(
	page: Page,
	fit: readonly Block[],
	links: readonly PageLink[],
	writer: MarkdownWriter,
	options: MarkdownOptions,
): MarkdownFields {
	const { extraFields, omitFields } = options;
	const fields: MarkdownFields = {
		...(omitFields.includes('raw_markdown') ? {} : { raw_markdown: writer.write(page.blocks) }),
		fit_markdown: writer.write(fit),
	};
	if (options.citations) {
		const citations = new Citations();
		fields.markdown_with_citations = markdownWriter(page, options, citations).write(page.blocks);
		fields.references_markdown = citations.references();
	}
	if (!omitFields.includes('links')) fields.links = sortLinks(links, page);
	if (extraFields.includes('html')) fields.html = page.html;
	if (extraFields.includes('fit_html')) fields.fit_html = cleanHtml(page, fit);
	if (extraFields.includes('media')) fields.media = findMedia(page);
	if (extraFields.includes('tables')) {
		fields.tables = page.blocks.flatMap(({ table }) => (table ? [tableText(table.grid)] : []));
	}
	return fields;
}
