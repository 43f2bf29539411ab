import type { Crawler } from '../../src/scrape/crawler';
import { counted } from '../../src/site/summary';
import { runSearch, type SearchPlan, type SearchResult } from '../../src/search/search';
import { SiteIndex } from '../../src/search/site-index';
import { bytesOf, type ToolCache } from '../shared/tool-cache';
import { failureAnswer, passagesAnswer, type ToolCall } from '../shared/tool';

const MOST_QUERIES = 20;
const LEAST_SECONDS = 0.1;

interface Searched {
	index: SiteIndex;
	/** By query. The parts of an answer must come from one ranking. */
	results: Map<string, SearchResult>;
}

/** The passages of a site that best answer an agent's query, going on from what earlier calls read. */
export async function searchAnswer(
	crawler: Crawler,
	plan: SearchPlan,
	call: ToolCall,
	cached: ToolCache,
): Promise<object> {
	const { query, crawl } = plan;
	const deadline = Date.now() + plan.maxSeconds * 1000;
	const { results } = await cached<Searched>(async (earlier) => {
		const index = earlier?.index ?? new SiteIndex(crawl);
		const results = new Map([...(earlier?.results ?? [])].slice(-MOST_QUERIES));
		const stop = results.get(query)?.summary.stop_reason;
		// Asking again is how a model gets on with a search that had no time to end.
		if (!stop || (call.part === 1 && (stop === 'time_limit' || stop === 'rate_limited'))) {
			// Waiting for another call counts against the time.
			const maxSeconds = Math.max(LEAST_SECONDS, (deadline - Date.now()) / 1000);
			results.set(query, await runSearch(crawler, { ...plan, maxSeconds }, index));
		}
		const passages = [...results.values()].map((result) => result.passages);
		const bytes = index.pages.length > 0 ? index.bytes + bytesOf(passages) : null;
		return { value: { index, results }, bytes };
	});
	const { passages, summary, failure } = results.get(query)!;
	if (failure) return failureAnswer(failure);
	const answer = passagesAnswer(passages, call);
	const note = [summary.success ? answer.note : 'No page was read.', ...gapsIn(summary)];
	return {
		url: summary.url,
		success: summary.success,
		...answer,
		...(note.some(Boolean) && { note: note.filter(Boolean).join(' ') }),
	};
}

function gapsIn({ failed, pages, stop_reason }: SearchResult['summary']): string[] {
	const gaps = failed > 0 ? [`${failed} of the site's pages could not be read.`] : [];
	if (stop_reason === 'finished' || stop_reason === 'settled') return gaps;
	const [why, how] =
		stop_reason === 'max_pages'
			? ['its page limit', 'with other words or a more specific URL']
			: ['a limit of time or pace', 'to let it go on'];
	return [
		...gaps,
		`The search reached ${why} after ${counted(pages, 'page|pages')}. If the answer is missing, call again ${how}.`,
	];
}
