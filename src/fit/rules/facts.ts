import { SUPERSCRIPT } from '../../page/blocks/runs';
import type { Block } from '../../page/page';
import { bytes } from '../arrays';
import { Cue } from '../cues';
import { around, holds, sumByGroup } from '../groups';
import { Kind, Target, type Layout } from '../layout';
import { INSIDE, Mark, Topic } from '../names';
import { Ending } from '../texts';
import { BOILERPLATE, isElsewhere, isSetApart, type Boilerplate } from './boilerplate';
import { findOffers } from './offers';
import { sectionEnd, type Draft } from './structure';

const LONGEST_BOX = 800;
const LONGEST_LIST = 100;
const OLD_VERSION =
	/^(?!.*(browser|explorer)).*(no longer (actively )?(maintained|supported|updated)|unmaintained|(old(er)?|outdated|unsupported|unreleased|development) (version|release|documentation)\b|out.of.date|end.of.life|is deprecated|been archived)/i;
const LABELLED = /^[^:：\d]{2,30}[:：]/;
const NOTE_MARK = /(?<=^\(?)(?:\*{1,3}|[†‡]{1,2}|[¹²³⁴-⁹])(?=\s?[^\s*])/;

/** A box beside the text that names values, such as a job's salary, date and place. */
function findFactBoxes(
	layout: Layout,
	boilerplate: Boilerplate,
	blocks: readonly Block[],
	facts: Uint8Array,
): void {
	const { groups, texts, cues, title, groupSize: size, groupLinked: links } = layout;
	const isBeside = (block: number): boolean =>
		(boilerplate.marks[block] & (Mark.asideTag | Mark.sidebar)) > 0 &&
		!(boilerplate.marks[block] & (Mark.form | Mark.comment | Mark.advert)) &&
		!isElsewhere(boilerplate, block);
	const named = sumByGroup(groups, (block) => {
		if (!isBeside(block) || layout.linked[block] > 0.5) return 0;
		if (layout.kind[block] === Kind.table) return 2;
		const isTerm = boilerplate.topics[block] & Topic.term || LABELLED.test(blocks[block].text);
		return Number(isTerm || (cues[block] & Cue.price) > 0) && Number(texts.size[block] < 100);
	});
	if (named[0] < 2 || layout.isThread) return;
	const figures = sumByGroup(groups, (block) => cues[block] & (Cue.price | Cue.time));
	for (let group = 1; group < groups.count; group++) {
		const [first, last] = [groups.first[group], groups.last[group]];
		const isOwn =
			boilerplate.marks[first] & INSIDE ||
			holds(groups, groups.parent[groups.parent[group]], title);
		const isBox =
			named[group] >= 2 &&
			figures[group] > 0 &&
			size[group] < LONGEST_BOX &&
			links[group] < size[group] / 4;
		if (isBox && isOwn && isBeside(first) && isBeside(last)) facts.fill(1, first, last + 1);
	}
}

/** 1 for the blocks that stay whatever the model says, and that count as content when it is trained. */
export function findFacts(
	layout: Layout,
	boilerplate: Boilerplate,
	blocks: readonly Block[],
): Uint8Array {
	const { groups, texts, cues, linked, title } = layout;
	const facts = bytes(layout.count);
	findOffers(layout, boilerplate, blocks, facts);
	findFactBoxes(layout, boilerplate, blocks, facts);
	for (let block = 0; block < layout.count; block++) {
		if (texts.size[block] === 0 || isElsewhere(boilerplate, block)) continue;
		const marks = boilerplate.marks[block];
		const topics = boilerplate.topics[block];
		if (
			block < title + 4 &&
			texts.size[block] > 20 &&
			texts.size[block] < 400 &&
			linked[block] < 0.6
		) {
			const isNotice =
				topics & Topic.notice &&
				marks & INSIDE &&
				texts.ending[block] === Ending.stop &&
				!(marks & BOILERPLATE);
			if (isNotice || OLD_VERSION.test(blocks[block].text)) facts[block] = 1;
		}
		if (block < title || marks & (Mark.comment | Mark.menu)) continue;
		// A table under the title sums the page up, and one set off as a note adds to its text.
		const isSummary = block < title + 3 && linked[block] < 0.3;
		if (
			layout.kind[block] === Kind.table &&
			(isSummary || marks & Mark.note) &&
			!(marks & BOILERPLATE)
		)
			facts[block] = 1;
		if (
			topics & Topic.ingredients &&
			!(marks & Mark.control && texts.size[block] < 4) &&
			!(linked[block] > 0.9 && marks & BOILERPLATE)
		)
			facts[block] = 1;
		const isTicked = layout.opensItem[block] && '✓✗'.includes(blocks[block].text[0]);
		if (isTicked && linked[block] === 0 && !(marks & BOILERPLATE)) facts[block] = 1;
		if (!(cues[block] & Cue.list) || linked[block] > 0) continue;
		// The list that follows, which may stand in a box of its own.
		let end = block + 1;
		const [list, last] = [
			around(groups, Math.min(end + 1, layout.count - 1), LONGEST_LIST, block),
			sectionEnd(layout, block, LONGEST_LIST),
		];
		while (
			end < last &&
			(layout.nesting[end] > layout.nesting[block] ||
				(holds(groups, list, end) && texts.size[end] < 120))
		)
			end++;
		if (end > block + 1) facts.fill(1, block, end);
	}
	return facts;
}

/**
 * Keeps what kept text cannot do without: an answer's question, a question's answer, what a colon
 * announces, a card's price, a post's author and an offer's conditions.
 */
export function keepCompanions({ layout, boilerplate, kept }: Draft, next: Int32Array): void {
	const { groups, texts, linked, level } = layout;
	const hasKept = (group: number): boolean =>
		kept.subarray(groups.first[group], groups.last[group] + 1).includes(1);
	let authored = 0;
	for (let block = layout.title + 1; block < layout.count; block++) {
		if (texts.size[block] === 0 || isElsewhere(boilerplate, block)) continue;
		const marks = boilerplate.marks[block];
		const topics = boilerplate.topics[block];
		const ending = texts.ending[block];
		const isShort = texts.size[block] < 30;
		if (
			isShort &&
			layout.cues[block] & Cue.price &&
			hasKept(around(groups, block, 8, layout.title))
		)
			kept[block] = 1;
		if (isShort && layout.isThread && topics & Topic.author && block > authored) {
			const body = kept
				.subarray(block, block + 15)
				.findIndex((is, at) => is > 0 && !(boilerplate.topics[block + at] & Topic.author));
			if (body > 0 && texts.size[block] > 1 && linked[block] > 0.5)
				[kept[block], authored] = [1, block + body];
		}
		if (linked[block] > 0.5 && layout.target[block] > Target.samePage) continue;
		const isCondition =
			topics & Topic.terms &&
			(ending === Ending.stop || (linked[block] + level[block] === 0 && kept[block + 1]));
		const isNextTab =
			topics & boilerplate.topics[block - 1] & Topic.panel &&
			!isSetApart(boilerplate, block, block - 1);
		if ((isCondition || isNextTab) && kept[block - 1] && !(marks & Mark.form)) kept[block] = 1;

		const after = next[block];
		if (
			after < 0 ||
			linked[after] > 0.5 ||
			level[after] > 0 ||
			isSetApart(boilerplate, after, block)
		)
			continue;
		if (
			ending === Ending.colon &&
			kept[block] &&
			holds(groups, groups.parent[groups.ofBlock[block]], after)
		)
			kept[after] = 1;
		const isToggle = topics & Topic.toggle && !(marks & BOILERPLATE & ~Mark.control);
		if ((ending !== Ending.question && !isToggle) || texts.size[block] > 200) continue;
		const isFaq =
			ending === Ending.question &&
			(isToggle ||
				(marks & Mark.faq &&
					!(marks & BOILERPLATE & ~Mark.control) &&
					texts.ending[after] >= Ending.exclamation));
		const isAsked = marks & (Mark.faq | Mark.control) || level[block] > 0;
		const isPair =
			holds(groups, around(groups, block, 12), after) ||
			holds(groups, groups.parent[groups.ofBlock[block]], after);
		if (isPair && (kept[after] || isFaq || (isAsked && kept[block]))) kept[block] = kept[after] = 1;
	}
}

/** Fine print stays, even in the footer, when kept text carries its mark. */
export function keepFinePrint({ layout, kept }: Draft, blocks: readonly Block[]): void {
	let cited: Set<string> | undefined;
	for (const { index, text, runs } of blocks) {
		if (kept[index] || text.length < 15 || layout.linked[index] > 0.5) continue;
		const mark =
			runs[0]?.style & SUPERSCRIPT ? runs[0].text : NOTE_MARK.exec(text.slice(0, 8))?.[0];
		if (mark === undefined) continue;
		cited ??= new Set(
			blocks.flatMap((block) =>
				kept[block.index] && !layout.hasCode[block.index]
					? [
							...(block.text.match(/(?<=[^\s*])(?:\*+|[†‡]+|[¹²³⁴-⁹])(?![\p{L}\d])/gu) ?? []),
							...block.runs.flatMap((run) => (run.style & SUPERSCRIPT ? run.text : [])),
						]
					: [],
			),
		);
		if (cited.has(mark)) kept[index] = 1;
	}
}
