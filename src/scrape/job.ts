import { checkBrowserOptions } from '../browser/requirements';
import type { Chunking } from '../chunks/chunker';
import type { ExtractionPlan } from '../extract/plan';
import { readHeaders } from '../net/headers';
import { resolveOptions } from '../options/definition';
import { pageOptions, type PageOptions } from '../options/page';

/** What to make of a page. Plain data, since it goes to a worker. */
export interface Job {
	options: PageOptions & Pick<Chunking, 'asParts' | 'forRanking'>;
	/** `none` skips Markdown, which is most of the work. */
	text: 'markdown' | 'chunks' | 'none';
	extraction?: ExtractionPlan;
	/** What a site crawl needs beside the item. A link audit needs the images too, and a search the mentions. */
	signals?: { images: boolean; mentions?: boolean };
}

/** Fills in the defaults, and throws a SettingError for any mistake before a request is made. */
export function checkOptions(given: object): PageOptions {
	const options = resolveOptions(pageOptions, given);
	readHeaders(options);
	if (options.includeSelectors.length + options.excludeSelectors.length > 0) {
		// It comes with the parser, which otherwise only workers load.
		const page = require('../page/page.js') as typeof import('../page/page.js');
		page.checkMarkdownOptions(options);
	}
	checkBrowserOptions(options);
	return options;
}
