import type { IExecuteFunctions } from 'n8n-workflow';
import { PartPicker, type Piece } from '../../src/chunks/pack';
import { resolveOptions } from '../../src/options/definition';
import type { PageOptions } from '../../src/options/page';
import { siteOptions, siteToolOptions } from '../../src/options/site';
import type { Crawler } from '../../src/scrape/crawler';
import type { PageResult } from '../../src/scrape/page-result';
import { planSearch } from '../../src/search/search';
import { runCrawl } from '../../src/site/crawl';
import { planCrawl, type CrawlPlan } from '../../src/site/plan';
import { counted, type Summary } from '../../src/site/summary';
import type { Work } from '../shared/run';
import { textParameter } from '../shared/source';
import {
	failureAnswer,
	labelTokens,
	noteOn,
	readToolCall,
	toolJob,
	toolQuery,
	type ToolCall,
} from '../shared/tool';
import { bytesOf, toolCache } from '../shared/tool-cache';
import { searchAnswer } from './tool-search';

/** A crawl reads this many times the parts that are asked for, so that the next ones need no request. */
const READ_AHEAD = 4;

interface PagePiece {
	url: string;
	title: string;
	text: string;
}

interface Crawled {
	pieces: Piece<PagePiece>[];
	/** Unset when the crawl was left before its end. */
	summary?: Summary;
	/** The answer to give if no page was read. */
	failure?: object;
}

/** A site for an agent: its pages part by part or, with a query, its best passages. */
export async function planToolCall(
	node: IExecuteFunctions,
	index: number,
	pageOptions: PageOptions,
): Promise<Work> {
	const call = readToolCall(node, index);
	const query = toolQuery(node, index);
	const given = node.getNodeParameter('options', index, {});
	const url = textParameter(node, 'url', index);
	const settings = {
		...given,
		maxPages: node.getNodeParameter('maxPages', index),
		maxSeconds: resolveOptions(siteToolOptions, given).answerSeconds,
		keywords: [...resolveOptions(siteOptions, given).keywords, pageOptions.query],
	};
	const cached = await toolCache(node, index, [url, query !== '', settings, call.budget]);
	if (query) {
		const chunkTokens = Math.min(pageOptions.chunkTokens, call.budget);
		const plan = await planSearch(url, query, { ...pageOptions, chunkTokens }, settings);
		return async (crawler) => [{ json: await searchAnswer(crawler, plan, call, cached) }];
	}
	const { options } = toolJob(pageOptions, call);
	const plan = await planCrawl({ url, output: 'chunks', options, settings });
	return async (crawler) => {
		const crawled = await cached<Crawled>(async (earlier) => {
			const isEnough = earlier && (earlier.summary || pick(earlier, call).hasMore);
			const value = isEnough ? earlier : await crawlAhead(crawler, plan, call);
			return { value, bytes: value.pieces.length > 0 ? bytesOf(value) : null };
		});
		return [{ json: pagesAnswer(plan.shown, crawled, call) }];
	};
}

async function crawlAhead(crawler: Crawler, plan: CrawlPlan, call: ToolCall): Promise<Crawled> {
	const crawled: Crawled = { pieces: [] };
	const filled = new PartPicker<PagePiece>(call.part * READ_AHEAD, call.budget);
	for await (const event of runCrawl(crawler, plan)) {
		if (event.kind === 'end') crawled.summary = event.summary;
		else if (!event.result.item.success) crawled.failure ??= failureAnswer(event.result);
		else {
			for (const piece of piecesOf(event.result)) {
				crawled.pieces.push(piece);
				filled.add(piece);
			}
		}
		if (filled.hasMore) break;
	}
	return crawled;
}

function piecesOf({ item, chunks = [] }: PageResult): Piece<PagePiece>[] {
	const { title } = item;
	const url = item.final_url!;
	return chunks.map(({ text, tokens }, place) => ({
		value: { url, title, text },
		tokens: tokens + (place === 0 ? labelTokens(url + title) : 0),
	}));
}

function pick({ pieces }: Crawled, { part, budget }: ToolCall): PartPicker<PagePiece> {
	const picker = new PartPicker<PagePiece>(part, budget);
	for (const piece of pieces) picker.add(piece);
	return picker;
}

function pagesAnswer(url: string, crawled: Crawled, call: ToolCall): object {
	const { summary, failure } = crawled;
	const isEmpty = summary?.succeeded === 0;
	if (failure && isEmpty) return failure;
	const picker = pick(crawled, call);
	const onParts = isEmpty
		? 'No page was read.'
		: noteOn(picker, { canNarrow: true, isComplete: summary !== undefined }).note;
	const gaps = summary && !picker.hasMore ? gapsIn(summary) : [];
	const note = [onParts, ...gaps].filter(Boolean).join(' ');
	return { url, success: !isEmpty, pages: byPage(picker.picked), ...(note && { note }) };
}

function byPage(pieces: readonly PagePiece[]): object[] {
	const pages: { url: string; title: string; fit_markdown: string }[] = [];
	for (const { url, title, text } of pieces) {
		const last = pages.at(-1);
		if (last?.url === url) last.fit_markdown += `\n\n${text}`;
		else pages.push({ url, title, fit_markdown: text });
	}
	return pages;
}

function gapsIn({ failed, succeeded, stop_reason }: Summary): string[] {
	const gaps = failed > 0 ? [`${failed} of the site's pages could not be read.`] : [];
	if (stop_reason === 'finished') return gaps;
	const why = stop_reason === 'max_pages' ? 'its page limit' : 'a limit of time or pace';
	const advice = 'For others, call again with a more specific URL or query.';
	return [...gaps, `The crawl reached ${why} after ${counted(succeeded, 'page|pages')}. ${advice}`];
}
