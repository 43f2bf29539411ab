import type { FitOptions } from '../options/fit';
import type { About } from '../page/metadata';
import type { Block, Page } from '../page/page';
import { mainContent } from './main-content';
import { matchQuery } from './query';
import { splitWords } from './words';

export interface Selection {
	blocks: readonly Block[];
	warnings: string[];
}

function withEnoughWords(blocks: readonly Block[], minWords: number): Block[] {
	return blocks.filter(
		(block) =>
			block.kind !== 'paragraph' ||
			block.nesting.length > 0 ||
			block.text === '' ||
			splitWords(block.text).length >= minWords,
	);
}

/** The blocks of `fit_markdown`: the main content, less short paragraphs, narrowed by the query. */
export function selectFit(page: Page, about: About, options: FitOptions): Selection {
	let blocks = options.pruning && options.threshold > 0 ? mainContent(page) : page.blocks;
	if (options.minWords > 0) blocks = withEnoughWords(blocks, options.minWords);
	if (!options.query) return { blocks, warnings: [] };
	const { query: text, queryThreshold: threshold } = options;
	blocks = matchQuery(blocks, { text, threshold, language: about.metadata.language });
	const noMatch = `Nothing on the page matches the query "${text}", so fit_markdown is empty. Try other words or a lower Query Threshold.`;
	return { blocks, warnings: blocks.length > 0 ? [] : [noMatch] };
}
