import { createHash } from 'node:crypto';
import type { Problem } from '../errors';
import { markdownFields, markdownWriter, type MarkdownFields } from '../markdown/fields';
import type { ContentOptions } from '../options/content';
import type { PageLink } from '../page/links';
import { readMetadata, type Metadata } from '../page/metadata';
import type { Page } from '../page/page';

/** The fields of an item that depend on the page's content alone. */
export interface PageContent extends MarkdownFields {
	title: string;
	metadata: Metadata;
	content_hash: string;
	warnings: string[];
}

export interface Composed {
	content: PageContent;
	/** Set when the page was read but fails the user's demands on it. */
	problem: Problem | null;
}

export function composeContent(
	page: Page,
	links: readonly PageLink[],
	options: ContentOptions,
): Composed {
	const fields = markdownFields(page, page.blocks, links, markdownWriter(page, options), options);
	const content_hash = createHash('sha256').update(fields.fit_markdown).digest('hex');
	return {
		content: { ...fields, ...readMetadata(page), content_hash, warnings: [] },
		problem: null,
	};
}
