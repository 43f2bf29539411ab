import type { FitOptions } from '../options/fit';
import type { Block, Page } from '../page/page';
import { bytes } from './arrays';
import { specimen } from '../page/specimens';
import { findBoilerplate } from './rules/boilerplate';
import { describeBlocks } from './model/features';
import type { Layout } from './layout';
import { Mark } from './names';
import { weighMarkup } from './rules/markup';
import { scoreBlocks, type Model } from './model/model';
import * as structure from './rules/structure';
import { findFacts, keepCompanions, keepFinePrint } from './rules/facts';
import { dropAfterStory, dropFeeds } from './rules/story';
import { Cue } from './cues';

type Pruning = Pick<FitOptions, 'threshold' | 'thresholdType'>;

/**
 * The F1 that the scores promise. The probability at which a block is worth keeping is in
 * proportion to it, and so is the dynamic cut.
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

function cutOf(
	{ threshold, thresholdType }: Pruning,
	scores: Float32Array,
	{ texts, isDated }: Layout,
): number {
	if (thresholdType === 'fixed') return threshold;
	// A dated story gets less, or it would keep the doubtful teasers after it.
	const allowance = (isDated ? 0.7 : 1) * (1 - expectedF1(scores, texts.size));
	// The allowance fades towards 1, so that a high threshold is strict on any page.
	return threshold * (1 - allowance * (1 - threshold ** 4));
}

/** When nothing but the title is left: the likeliest blocks, or at worst the whole page. */
function keepSomething({ layout, boilerplate, kept }: structure.Draft, scores: Float32Array): void {
	const isBody = (block: number): boolean => layout.texts.size[block] > 0 && block !== layout.title;
	if (kept.some((is, block) => is && isBody(block))) return;
	const open = scores.map((score, block) =>
		isBody(block) && !boilerplate.barred[block] ? score : 0,
	);
	const best = open.reduce((most, score) => Math.max(most, score), 0);
	if (layout.title >= 0 && best < 0.1) return;
	open.forEach((score, block) => (kept[block] = Number(score === best)));
}

/** The blocks that the model takes for content, and those that the rules keep with them. */
export function mainContent(
	{ blocks }: Page,
	layout: Layout,
	model: Model,
	pruning: Pruning,
): Block[] {
	const { size } = layout.texts;
	const boilerplate = findBoilerplate(layout, blocks);
	const features = describeBlocks(layout, model.lexicon);
	const isMenu = (block: number): boolean =>
		boilerplate.barred[block] > 0 ||
		(block < layout.title &&
			(boilerplate.marks[block] & (Mark.navTag | Mark.menu)) > 0 &&
			size[block] < 60);
	const given = scoreBlocks(layout, features, model, isMenu);
	const scores = weighMarkup(layout, boilerplate, given);
	const cut = cutOf(pruning, scores, layout);
	const kept = bytes(layout.count, (block) => Number(scores[block] > cut));
	const draft = specimen({ layout, boilerplate, kept, scores: given });
	structure.completeRepeats(draft, features);
	structure.completeLists(draft);
	structure.completeSections(draft);
	structure.closeGaps(draft);
	dropAfterStory(draft);
	dropFeeds(draft, features.groups.record);
	const facts = findFacts(layout, boilerplate, blocks);
	for (let block = 0; block < layout.count; block++) kept[block] |= facts[block];
	keepCompanions(draft, features.next);
	structure.keepHeadings(draft);
	if (layout.title >= 0) kept[layout.title] = 1;
	structure.keepIllustrations(draft);
	for (let block = 0; block < layout.count; block++) {
		const cue = layout.cues[block];
		const isBareLabel =
			cue & (Cue.readOn | Cue.comments) && !kept[features.next[block]] && size[block] < 40;
		if (boilerplate.barred[block] || cue & Cue.navigation || isBareLabel) kept[block] = 0;
	}
	keepFinePrint(draft, blocks);
	keepSomething(draft, scores);
	if (layout.title >= 0) kept[layout.title] = 1;
	return blocks.filter((_, block) => kept[block]);
}
