import type { PageContent } from './crawl/content';
import { convertPage } from './crawl/convert';
import { checkOptions } from './crawl/job';
import { readUrl } from './net/url';
import type { ContentOptions } from './options/content';
import { readPage } from './page/page';

/** Converts HTML on the calling thread, by the code that the nodes' workers run. */
export function convertHtml(
	html: string,
	given: Partial<ContentOptions> & { url?: string } = {},
): PageContent {
	const options = checkOptions(given);
	const page = readPage(html, given.url ? readUrl(given.url).href : null, options);
	// A copy, since a title or a link's text may be a slice that keeps the whole HTML in memory.
	return structuredClone(convertPage(page, { options, text: 'markdown' }).content as PageContent);
}
