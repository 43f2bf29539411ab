import { createHash } from 'node:crypto';
import type { Problem } from '../errors';
import type { Chunk, Chunking } from '../chunks/chunker';
import type { Model } from '../fit/model/model';
import { checkPhrases, type Acceptance } from '../query/required-phrases';
import { selectFit } from './select-fit';
import { markdownFields, markdownWriter, type MarkdownFields } from '../markdown/fields';
import type { ContentOptions } from '../options/content';
import type { PageLink } from '../page/links/links';
import { readMetadata, type Metadata } from '../page/metadata/metadata';
import type { Block, Page } from '../page/page';

/** The fields of an item that depend on the page's content alone. */
export interface PageContent extends MarkdownFields {
	title: string;
	metadata: Metadata;
	content_hash: string;
	warnings: string[];
	/** Present when phrases are required. */
	acceptance?: Acceptance;
}

export interface Composed {
	content: PageContent;
	/** Empty unless chunks were asked for, and for a page with a problem. */
	chunks: Chunk[];
	/** The main content, whatever a query asks for. */
	main: readonly Block[];
	/** Set when the page was read but fails the user's demands on it. */
	problem: Problem | null;
}

function missingContent({ missing }: Acceptance): Problem | null {
	if (missing.length === 0) return null;
	const list = missing.map((phrase) => `"${phrase}"`).join(', ');
	return {
		code: 'content_missing',
		message: `The page does not contain ${list}. Read raw_markdown to see what came back: the page may need a login or a browser, or its wording may have changed.`,
	};
}

/** `model` replaces the shipped one, for scoring pages that it was trained on. */
export function composeContent(
	page: Page,
	links: readonly PageLink[],
	options: ContentOptions,
	chunking: Chunking | null = null,
	model?: Model,
): Composed {
	const about = readMetadata(page);
	const fit = selectFit(page, about, options, model);
	const writer = markdownWriter(page, options);
	const fields = markdownFields(page, fit.blocks, links, writer, options);
	const content: PageContent = {
		...fields,
		title: about.title,
		metadata: about.metadata,
		content_hash: createHash('sha256').update(fields.fit_markdown).digest('hex'),
		warnings: [...page.warnings, ...fit.warnings],
	};
	if (options.requiredPhrases.length > 0) {
		content.acceptance = checkPhrases(options.requiredPhrases, page.blocks, fit.blocks);
	}
	const problem = content.acceptance ? missingContent(content.acceptance) : null;
	if (!chunking || problem) return { content, main: fit.main, chunks: [], problem };

	const { chunkBlocks } = require('../chunks/chunker.js') as typeof import('../chunks/chunker.js');
	const accepted = content.acceptance?.accepted === 'raw' ? page.blocks : fit.blocks;
	return {
		content,
		main: fit.main,
		chunks: chunkBlocks(page, about, accepted, writer, chunking),
		problem,
	};
}
