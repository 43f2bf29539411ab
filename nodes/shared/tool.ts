import type { IExecuteFunctions } from 'n8n-workflow';
import type { Job } from '../../src/scrape/job';
import { PartPicker } from '../../src/chunks/pack';
import { dispositionOf, type PageResult } from '../../src/scrape/page-result';
import { resolveOptions } from '../../src/options/definition';
import type { PageOptions } from '../../src/options/page';
import { toolOptions } from '../../src/options/tool';
import type { Passage } from '../../src/search/passages';
import { textParameter } from './source';

/** `isToolExecution()` is false under the Agent node, but the node's type always tells. */
export function isTool(node: IExecuteFunctions): boolean {
	return node.getNode().type.endsWith('Tool');
}

/** What the model asked for, and how much it may get. */
export interface ToolCall {
	part: number;
	budget: number;
}

export function readToolCall(node: IExecuteFunctions, index: number): ToolCall {
	const { part, answerTokens } = resolveOptions(toolOptions, {
		part: node.getNodeParameter('part', index, null),
		answerTokens: node.getNodeParameter('answerTokens', index, null),
	});
	// Models also count from 0.
	return { part: Math.max(1, part), budget: answerTokens };
}

/** Empty when the model wants everything. */
export function toolQuery(node: IExecuteFunctions, index: number): string {
	const query = textParameter(node, 'toolQuery', index).trim();
	return /[\p{L}\p{N}]/u.test(query) ? query : '';
}

/** Reads a page's main content in chunks small enough to fill the parts of an answer evenly. */
export function toolJob(options: PageOptions, { budget }: ToolCall): Job {
	const chunkTokens = Math.min(budget, Math.max(options.chunkTokens, Math.floor(budget / 4)));
	return {
		options: {
			...options,
			chunkTokens,
			chunkOverlap: 0,
			asParts: true,
			forRanking: true,
			omitFields: ['raw_markdown', 'links'],
		},
		text: 'chunks',
	};
}

/** An address or a title takes part of the answer too, at about three characters a token. */
export function labelTokens(label: string): number {
	return Math.ceil(label.length / 3);
}

/** The wanted part of some passages, which are best first. */
export function passagesAnswer(
	passages: readonly Passage[],
	{ part, budget }: ToolCall,
): { passages: object[]; note?: string } {
	const picker = new PartPicker<object>(part, budget);
	for (const { source_url, text, tokens } of passages) {
		picker.add({
			value: { source_url, text },
			tokens: tokens + labelTokens(`source_url text ${source_url}`),
		});
	}
	const { note } = picker.hasMore
		? {
				note: `The best passages come first. If the answer is missing, call again with other words, or with part ${part + 1} for weaker matches.`,
			}
		: noteOn(picker, { canNarrow: false, isComplete: true });
	return { passages: picker.picked, ...(note && { note }) };
}

/** Tells the model what it did not get, and how to ask for it. */
export function noteOn(
	{ part, parts, hasMore }: PartPicker<unknown>,
	{ canNarrow, isComplete }: { canNarrow: boolean; isComplete: boolean },
): { note?: string } {
	if (parts === 0)
		return { note: 'Nothing matches. Call again with other keywords or with no query.' };
	if (part > parts) return { note: `There is no part ${part}. The last part is ${parts}.` };
	if (!hasMore) return part > 1 ? { note: `This is the last of ${parts} parts.` } : {};
	const narrow = canNarrow ? ', or with a query to get only the passages about it' : '';
	return {
		note: `This is part ${part}${isComplete ? ` of ${parts}` : ''}. Call again with part ${part + 1} for more${narrow}.`,
	};
}

/** A model cannot change the node's settings, so it is told what it can do itself. */
export function failureAnswer(result: PageResult): object {
	const { url, status, error_code, error_message } = result.item;
	const cause = error_message?.split(/(?<=\.) (?=[A-Z])/)[0].replace(/\.$/, '');
	return {
		url,
		status,
		success: false,
		error_code,
		error_message: `${cause}. ${adviceOn(result)}`,
	};
}

function adviceOn(result: PageResult): string {
	const { error_code, retry_after } = result.item;
	if (error_code === 'invalid_url')
		return 'Call again with one full URL, such as https://example.com/page.';
	if (error_code === 'not_found')
		return "Check the URL, or look for the page's link on the site's home page.";
	switch (dispositionOf(result)) {
		case 'retry_later':
			return `This may pass: try again in ${retry_after ?? 60} seconds, or use another source.`;
		case 'refused':
			return 'Do not ask for this URL again. Use another source, or tell the user that it is closed to you.';
		default:
			return 'Asking again will not help. Try another URL, or tell the user.';
	}
}
