import type { Element } from 'domhandler';
import type { MarkdownOptions } from '../options/markdown';
import { readBlocks } from '../page/blocks/block-reader';
import { STRONG } from '../page/blocks/runs';
import type { Block, Page } from '../page/page';
import { specimen } from '../page/specimens';
import { codeBlock } from './code';
import { writeLines, writeOneLine, type InlineSettings } from './inline';
import type { Citations } from './links';
import { Outline } from './lists';
import { mathBlock } from './math';
import { pipeTable } from './tables';

/** Writes selections of one page's blocks. Each block is converted once, when first needed. */
export interface MarkdownWriter {
	/** Any selection, in page order, gives valid Markdown. Items keep the page's numbers. */
	write(blocks: readonly Block[]): string;
}

type WritingOptions = Partial<Pick<MarkdownOptions, 'ignoreLinks' | 'ignoreImages'>>;

export function markdownWriter(
	page: Pick<Page, 'resolve'>,
	{ ignoreLinks = false, ignoreImages = false }: WritingOptions,
	citations: Citations | null = null,
): MarkdownWriter {
	const settings = { resolve: page.resolve, ignoreLinks, ignoreImages, citations };
	const written = new Map<Block, string>();
	return specimen<MarkdownWriter>({
		write(blocks) {
			const outline = specimen(new Outline());
			for (const block of blocks) {
				let markdown = written.get(block);
				if (markdown === undefined) written.set(block, (markdown = writeBlock(block, settings)));
				if (markdown !== '') outline.add(markdown, block.container);
			}
			return outline.toString();
		},
	});
}

/** The Markdown of any one element of a page. */
export function markdownOf(element: Element, page: Page, options: WritingOptions = {}): string {
	const blocks = readBlocks([element], element, {
		url: page.url,
		html: page.html,
		excluded: new Set(),
	});
	return markdownWriter(page, options).write(blocks);
}

function writeBlock(block: Block, settings: InlineSettings): string {
	switch (block.kind) {
		case 'paragraph':
			return writeLines(block.runs, settings);
		case 'heading': {
			// Hashes at the end would be read as the heading's closing marks.
			const text = writeOneLine(block.runs, settings, ' ', STRONG).replace(/(^| )(#+)$/, '$1\\$2');
			return text && `${'#'.repeat(block.level)} ${text}`;
		}
		case 'code':
			return codeBlock(block.code!);
		case 'table':
			return pipeTable(block.table!, settings);
		case 'math':
			return mathBlock(block.runs[0].text);
		case 'rule':
			return '---';
	}
}
