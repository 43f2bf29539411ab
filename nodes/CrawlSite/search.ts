import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import pLimit from 'p-limit';
import { failure as failureOf } from '../../src/fetch/outcome';
import { chunkItems } from '../../src/scrape/item';
import { LIMITS } from '../../src/scrape/memory/limits';
import type { OutputShare } from '../../src/scrape/memory/output-memory';
import { itemsSize, jsonSize } from '../../src/scrape/memory/result-size';
import { failureResult } from '../../src/scrape/page-result';
import { planSearch, runSearch, type SearchPlan, type SearchResult } from '../../src/search/search';
import { counted } from '../../src/site/summary';
import { runItems } from '../shared/run';
import { textParameter } from '../shared/source';
import { crawlSettings, outputCount, showSomeHints } from './crawl-item';

const SUMMARY = 1;
/** Each holds the chunks of all pages that it has read, which is as much as a few MB of results. */
const SEARCHES_AT_ONCE = Math.ceil(LIMITS.output / 3);

type Outcome = Omit<SearchResult, 'summary'> & {
	summary: Omit<SearchResult['summary'], 'stop_reason'> & {
		stop_reason: SearchResult['summary']['stop_reason'] | 'output_limit';
	};
};

/** The output Search Results: one item for each passage, best first. */
export async function search(node: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const inTurn = pLimit(SEARCHES_AT_ONCE);
	const hints = new Set<string>();
	const outputs = await runItems(node, outputCount(node), async (index, options, memory) => {
		const [url, query] = ['url', 'searchQuery'].map((name) => textParameter(node, name, index));
		const plan = await planSearch(url, query, options, crawlSettings(node, index));
		return async (crawler) => {
			const { passages, summary, failure } = await inTurn(async () =>
				memory.isFull
					? leftOver(plan, memory)
					: withinMemory(await runSearch(crawler, plan), plan, memory),
			);
			if (failure)
				summary.warnings.push(`${summary.url} could not be searched. ${summary.error_message}`);
			else if (passages.length === 0) {
				summary.warnings.push(
					`No passage of ${counted(summary.pages, 'page|pages')} matches the query. Try other words, in the language of the site.`,
				);
			}
			for (const warning of summary.warnings) hints.add(warning);
			const failed = failure ? chunkItems(failure.item) : [];
			memory.takeAnyway(itemsSize([summary, ...failed]));
			const items = [...passages, ...failed].map((json) => ({ json }));
			return [...items, { json: summary, output: SUMMARY }];
		};
	});
	showSomeHints(node, hints);
	return outputs;
}

/** Keeps as many of the best passages as there is room for. */
function withinMemory(found: SearchResult, plan: SearchPlan, memory: OutputShare): Outcome {
	const { passages, summary } = found;
	const count = passages.findIndex((passage) => {
		const bytes = jsonSize(passage);
		if (!memory.fits(bytes)) return true;
		memory.take(bytes);
		return false;
	});
	if (count < 0) return found;
	if (count === 0) return leftOver(plan, memory, summary.requested);
	summary.warnings.push(
		`Only the best ${count} of ${passages.length} passages are returned, because the ${memory.capacity} that n8n has for the results of all running executions are used up. Ask for fewer, or give n8n more memory.`,
	);
	return {
		...found,
		passages: passages.slice(0, count),
		summary: { ...summary, stop_reason: 'output_limit' },
	};
}

function leftOver({ crawl, query }: SearchPlan, memory: OutputShare, requested = 0): Outcome {
	const problem = memory.leftOver;
	return {
		passages: [],
		failure: failureResult(crawl.shown, null, failureOf(problem, 0), crawl.job),
		summary: {
			url: crawl.shown,
			query,
			success: false,
			error_code: problem.code,
			error_message: problem.message,
			stop_reason: 'output_limit',
			pages: 0,
			requested,
			failed: 0,
			errors: {},
			warnings: [],
		},
	};
}
