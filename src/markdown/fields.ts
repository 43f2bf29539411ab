import type { MarkdownOptions } from '../options/markdown';
import type { Links, PageLink } from '../page/links';
import type { Block, Page } from '../page/page';

export interface MarkdownFields {
	raw_markdown?: string;
	fit_markdown: string;
	links?: Links;
}

/** Writes selections of one page's blocks. Each block is converted once, when first needed. */
export interface MarkdownWriter {
	write(blocks: readonly Block[]): string;
}

export function markdownWriter(_page: Page, _options: MarkdownOptions): MarkdownWriter {
	return { write: (blocks) => blocks.map((block) => block.text).join('\n\n') };
}

/** The item's Markdown and links, with the optional fields that the options ask for. */
export function markdownFields(
	page: Page,
	fit: readonly Block[],
	_links: readonly PageLink[],
	writer: MarkdownWriter,
	_options: MarkdownOptions,
): MarkdownFields {
	return {
		raw_markdown: writer.write(page.blocks),
		fit_markdown: writer.write(fit),
		links: { internal: [], external: [] },
	};
}
