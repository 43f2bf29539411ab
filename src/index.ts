import { composeContent, type PageContent } from './crawl/content';
import { contentOptions, type ContentOptions } from './options/content';
import { resolveOptions } from './options/definition';
import { findLinks } from './page/links';
import { readPage } from './page/page';

/** Converts HTML on the calling thread, by the code that the nodes' workers run. */
export function convertHtml(
	html: string,
	given: Partial<ContentOptions> & { url?: string } = {},
): PageContent {
	const options = resolveOptions(contentOptions, given);
	const page = readPage(html, given.url ?? null, options);
	return composeContent(page, findLinks(page), options).content;
}
