import type { IExecuteFunctions } from 'n8n-workflow';
import type { PageItem } from '../../src/scrape/item';
import { PartPicker } from '../../src/chunks/pack';
import type { PageResult } from '../../src/scrape/page-result';
import { resolveOptions } from '../../src/options/definition';
import type { PageOptions } from '../../src/options/page';
import { siteOptions, siteToolOptions } from '../../src/options/site';
import { runCrawl } from '../../src/site/crawl';
import { planCrawl } from '../../src/site/plan';
import type { Summary } from '../../src/site/summary';
import type { Work } from '../shared/run';
import { textParameter } from '../shared/source';
import { failureAnswer, noteOn, readToolCall, toolJob } from '../shared/tool';

/** A page's address and title take part of the answer too, at about three characters a token. */
const LABEL_CHARACTERS_PER_TOKEN = 3;

interface Passage extends Pick<PageItem, 'title'> {
	url: string;
	text: string;
}

/** Reads only as many pages as the wanted part of the answer needs. */
export async function planToolCall(
	node: IExecuteFunctions,
	index: number,
	pageOptions: PageOptions,
): Promise<Work> {
	const call = readToolCall(node, index);
	const { options } = toolJob(node, index, pageOptions, call);
	const given = node.getNodeParameter('options', index, {});
	const settings = {
		...given,
		maxPages: node.getNodeParameter('maxPages', index),
		maxSeconds: resolveOptions(siteToolOptions, given).answerSeconds,
		keywords: [...resolveOptions(siteOptions, given).keywords, options.query],
	};
	const url = textParameter(node, 'url', index);
	const plan = await planCrawl({ url, output: 'chunks', options, settings });
	return async (crawler) => {
		const picker = new PartPicker<Passage>(call.part, call.budget);
		let failure: PageResult | undefined;
		let summary: Summary | undefined;
		for await (const event of runCrawl(crawler, plan)) {
			if (event.kind === 'end') summary = event.summary;
			else if (event.result.item.success) addPage(picker, event.result);
			else failure ??= event.result;
			if (picker.hasMore) break;
		}
		if (failure && summary?.succeeded === 0) return [{ json: failureAnswer(failure) }];
		const isEmpty = summary?.succeeded === 0;
		const onParts = isEmpty
			? 'No page was read.'
			: noteOn(picker, { canNarrow: true, isComplete: false }).note;
		const note = [onParts, ...(summary ? gapsIn(summary) : [])].filter(Boolean).join(' ');
		const pages = byPage(picker.picked);
		return [{ json: { url: plan.shown, success: !isEmpty, pages, ...(note && { note }) } }];
	};
}

function addPage(picker: PartPicker<Passage>, { item, chunks = [] }: PageResult): void {
	const { title } = item;
	const url = item.final_url!;
	const label = Math.ceil((url.length + title.length) / LABEL_CHARACTERS_PER_TOKEN);
	chunks.forEach(({ text, tokens }, place) => {
		picker.add({ value: { url, title, text }, tokens: tokens + (place === 0 ? label : 0) });
	});
}

function byPage(passages: readonly Passage[]): object[] {
	const pages: { url: string; title: string; fit_markdown: string }[] = [];
	for (const { url, title, text } of passages) {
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
	return [...gaps, `The crawl reached ${why} after ${succeeded} pages. ${advice}`];
}
