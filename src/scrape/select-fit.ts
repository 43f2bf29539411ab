import type { FitOptions } from '../options/fit';
import type { About } from '../page/metadata/metadata';
import type { Block, Page } from '../page/page';
import { layoutOf } from '../fit/layout';
import { mainContent } from '../fit/main-content';
import { loadModel, type Model, type StoredModel } from '../fit/model/model';
import { matchQuery } from '../query/bm25';
import { splitWords } from '../query/words';

interface Selection {
	blocks: readonly Block[];
	/** The main content, before the query and Minimum Words narrow it. */
	main: readonly Block[];
	warnings: string[];
}

let shipped: Model | undefined;

function shippedModel(): Model {
	return (shipped ??= loadModel(require('../fit/model/weights.json') as StoredModel));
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

/** Adds the footnotes that the blocks cite, so that no marker leads nowhere. */
function withFootnotes(blocks: readonly Block[], page: Page): readonly Block[] {
	const cited = new Set<string | null>();
	for (const { runs } of blocks)
		for (const run of runs) if (run.kind === 'note') cited.add(run.text);
	if (cited.size === 0) return blocks;
	const kept = new Set(blocks);
	return page.blocks.filter(
		(block) =>
			kept.has(block) ||
			block.container?.path.some(({ kind, label }) => kind === 'note' && cited.has(label)),
	);
}

/** The blocks of `fit_markdown`: the main content, less short paragraphs, narrowed by the query. */
export function selectFit(page: Page, about: About, options: FitOptions, model?: Model): Selection {
	let blocks = page.blocks;
	// Include selectors say what the content is, which leaves the model nothing to decide.
	if (options.pruning && options.threshold > 0 && !page.narrowed) {
		blocks = mainContent(page, layoutOf(page, about), model ?? shippedModel(), options);
	}
	const main = blocks;
	const warnings: string[] = [];
	if (options.minWords > 0 && blocks.length > 0) {
		blocks = withEnoughWords(blocks, options.minWords);
		const tooShort = `No paragraph has ${options.minWords} words, so fit_markdown has no text. Lower Minimum Words.`;
		if (blocks.every((block) => block.level > 0)) warnings.push(tooShort);
	}
	if (options.query) {
		const { query: text, queryThreshold: threshold } = options;
		blocks = matchQuery(blocks, { text, threshold, language: about.metadata.language });
		const noMatch = `Nothing on the page matches the query "${text}", so fit_markdown is empty. Try other words or a lower Query Threshold.`;
		if (blocks.length === 0) warnings.push(noMatch);
	}
	return { blocks: withFootnotes(blocks, page), main, warnings };
}
