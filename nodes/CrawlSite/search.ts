import type { IExecuteFunctions } from 'n8n-workflow';
import type { PageOptions } from '../../src/options/page';
import { chunkItems } from '../../src/scrape/item';
import { planSearch, runSearch } from '../../src/search/search';
import { counted } from '../../src/site/summary';
import { showHint } from '../shared/hint';
import type { Work } from '../shared/run';
import { textParameter } from '../shared/source';
import { crawlSettings } from './crawl-item';

const SUMMARY = 1;

/** The output Search Results: one item for each passage, best first. */
export async function planSearchItem(
	node: IExecuteFunctions,
	index: number,
	options: PageOptions,
): Promise<Work> {
	const [url, query] = ['url', 'searchQuery'].map((name) => textParameter(node, name, index));
	const plan = await planSearch(url, query, options, crawlSettings(node, index));
	return async (crawler) => {
		const { passages, summary, failure } = await runSearch(crawler, plan);
		if (failure)
			summary.warnings.push(`${summary.url} could not be searched. ${summary.error_message}`);
		else if (passages.length === 0) {
			summary.warnings.push(
				`No passage of ${counted(summary.pages, 'page|pages')} matches the query. Try other words, in the language of the site.`,
			);
		}
		for (const warning of summary.warnings) showHint(node, warning);
		const items = failure ? chunkItems(failure.item) : passages;
		return [...items.map((json) => ({ json })), { json: summary, output: SUMMARY }];
	};
}
