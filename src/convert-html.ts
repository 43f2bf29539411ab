import type { PageContent } from './scrape/content';
import { checkOptions } from './scrape/job';
import { readUrl } from './net/url';
import type { ContentOptions } from './options/content';

/** Converts HTML on the calling thread, by the code that the nodes' workers run. */
export function convertHtml(
	html: string,
	given: Partial<ContentOptions> & { url?: string } = {},
): PageContent {
	const options = checkOptions(given);
	// A program that leaves its pages to the workers need not load the converter itself.
	const { contentOf } = require('./scrape/convert.js') as typeof import('./scrape/convert.js');
	// A copy, since a title or a link's text may be a slice that keeps the whole HTML in memory.
	return structuredClone(contentOf(html, given.url ? readUrl(given.url).href : null, options));
}
