import type { FitOptions } from '../options/fit';
import type { Block } from '../page/page';
import { findChrome } from './chrome';
import type { Layout } from './layout';
import { scoreBlocks, type Model } from './model';
import {
	completeLists,
	completeSections,
	keepHeadings,
	keepIllustrations,
	keepUnmarked,
	type Draft,
} from './rules';

type Pruning = Pick<FitOptions, 'threshold' | 'thresholdType'>;

/** The model has seen few pages with fewer blocks of text than this. */
const SMALL_PAGE = 40;

/**
 * The F1 that the scores promise. Keeping a block raises the expected F1 when its probability is
 * above half of that, which is why the dynamic cut is the threshold times this.
 */
function expectedF1(scores: Float32Array, size: Float32Array): number {
	let f1 = 1;
	for (let round = 0; round < 3; round++) {
		let [content, hits, taken] = [0, 0, 0];
		for (let block = 0; block < scores.length; block++) {
			content += scores[block] * size[block];
			if (scores[block] < f1 / 2) continue;
			hits += scores[block] * size[block];
			taken += size[block];
		}
		f1 = (2 * hits) / (taken + content || 1);
	}
	return f1;
}

/** When nothing but the title is left: the likeliest blocks, or at worst the whole page. */
function keepSomething({ layout, chrome, kept }: Draft, scores: Float32Array): void {
	const isBody = (block: number): boolean => layout.texts.size[block] > 0 && block !== layout.title;
	if (kept.some((is, block) => is && isBody(block))) return;
	const open = scores.map((score, block) => (isBody(block) && !chrome.barred[block] ? score : 0));
	const best = open.reduce((most, score) => Math.max(most, score), 0);
	if (layout.title >= 0 && best < 0.1) return;
	open.forEach((score, block) => (kept[block] = Number(score >= best / 2)));
}

/** The blocks that the model takes for content, and those that the rules keep with them. */
export function mainContent(
	blocks: readonly Block[],
	layout: Layout,
	model: Model,
	pruning: Pruning,
): Block[] {
	const { size } = layout.texts;
	const chrome = findChrome(layout, blocks);
	const scores = scoreBlocks(layout, model).map((score, block) =>
		chrome.barred[block] ? 0 : score,
	);
	const cut =
		pruning.threshold * (pruning.thresholdType === 'dynamic' ? expectedF1(scores, size) : 1);
	const kept = new Uint8Array(scores.map((score) => Number(score > cut)));
	const draft = { layout, chrome, kept };
	if (size.filter(Boolean).length <= SMALL_PAGE) keepUnmarked(draft);
	completeLists(draft);
	completeSections(draft);
	keepHeadings(draft);
	keepIllustrations(draft);
	chrome.barred.forEach((barred, block) => barred && (kept[block] = 0));
	keepSomething(draft, scores);
	if (layout.title >= 0) kept[layout.title] = 1;
	return blocks.filter((_, block) => kept[block]);
}
