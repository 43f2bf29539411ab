import type { PageContent } from './scrape/content';
import { convertPage } from './scrape/convert';
import { checkOptions } from './scrape/job';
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
