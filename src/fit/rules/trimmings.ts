import type { Block } from '../../page/page';
import { holds, sumByGroup } from '../groups';
import { Kind, Target } from '../layout';
import { isTeaser } from './markup';
import { namedGroups } from '../named-groups';
import { Mark } from '../names';
import type { Draft } from './structure';
import type { Story } from './story';
import { Ending } from '../texts';
import { ANSWERS, APPEAL, COMMENTS, READ_ON, SHARES, SIGNED } from './wording';

const LONGEST_LINE = 120;
const LONGEST_PROFILE = 800;
const LONGEST_TEASER = 400;
/** More names than this are those of a list's entries. */
const MOST_CLOSING_PARTS = 12;
/** Comments that are this many times longer than the story are what the page is for. */
const LONGEST_COMMENTS = 8;
const YEAR = /\b(19|20)\d\d\b/;
const authorParts = namedGroups('author byline autor');
const closingParts = namedGroups('bio tags author');

/** Who wrote the story and when. A date with no name beside it may be a fact, and stays. */
function dropByline(
	{ layout, boilerplate, kept }: Draft,
	blocks: readonly Block[],
	story: Story,
): boolean {
	const { groups, texts, title } = layout;
	const named = authorParts(groups).filter((group) => !holds(groups, group, story.end));
	const lines = blocks
		.slice(Math.max(0, title - 2), Math.min(story.start, title + 10))
		.filter(
			({ index, kind }) =>
				kind === 'paragraph' &&
				texts.size[index] < LONGEST_LINE &&
				texts.ending[index] < Ending.colon,
		);
	const signed = lines.filter(
		({ index, text }) => SIGNED.test(text) || named.some((group) => holds(groups, group, index)),
	);
	if (signed.length === 0) return false;
	for (const { index, text } of lines) {
		const isDate = text.length < 45 && YEAR.test(text) && layout.nesting[index] === 0;
		if (isDate || boilerplate.marks[index] & Mark.byline) kept[index] = 0;
	}
	for (const { index } of signed) kept[index] = 0;
	return true;
}

function dropGroup({ layout: { groups }, kept }: Draft, group: number): void {
	kept.fill(0, groups.first[group], groups.last[group] + 1);
}

/** Boxes below the story that are named as comments. A manual's section on comments has no entries. */
function dropComments(
	draft: Draft,
	blocks: readonly Block[],
	story: Story,
	isArticle: boolean,
): void {
	const { groups, texts, level } = draft.layout;
	if (!draft.boilerplate.marks.some((marks, block) => marks & Mark.comment && draft.kept[block]))
		return;
	const size = sumByGroup(groups, (block) => texts.size[block]);
	const code = sumByGroup(groups, (block) => draft.layout.hasCode[block]);
	const hasEntries = new Uint8Array(groups.count);
	for (let group = groups.count - 1; group > 0; group--) {
		if (groups.marks[group] & Mark.comment || hasEntries[group])
			hasEntries[groups.parent[group]] = 1;
	}
	let settledUpTo = story.end;
	for (let group = 1; group < groups.count; group++) {
		const [first, last] = [groups.first[group], groups.last[group]];
		if (!(groups.marks[group] & Mark.comment) || first <= settledUpTo || first === last) continue;
		settledUpTo = last;
		const isDiscussion =
			size[group] > LONGEST_COMMENTS * story.size || ANSWERS.test(blocks[first].text);
		const isManual =
			level[first] > 0 && !hasEntries[group] && (code[group] > 0 || last - first < 2);
		if (!isDiscussion && !isManual && (isArticle || level[first] > 0)) dropGroup(draft, group);
	}
}

/** Boxes that are named as related stories or as promotions, and that lead somewhere. */
function dropPromotions(draft: Draft, story: Story, isArticle: boolean): void {
	const { groups, texts, linked, level, hasCode } = draft.layout;
	const size = sumByGroup(groups, (block) => texts.size[block]);
	const links = sumByGroup(groups, (block) => Number(linked[block] > 0.6));
	const code = sumByGroup(groups, (block) => hasCode[block]);
	for (let group = 1; group < groups.count; group++) {
		if (!(groups.marks[group] & (Mark.related | Mark.advert))) continue;
		const [first, last, marks] = [groups.first[group], groups.last[group], groups.marks[group]];
		if (code[group] > 0 || first <= story.start || holds(groups, group, story.end)) continue;
		const teasers = first > story.end ? links[group] : Math.min(1, links[group]);
		const isRelated = marks & Mark.related && size[group] < LONGEST_TEASER * teasers;
		const isCaveat = first === last && linked[first] === 0 && texts.ending[first] === Ending.stop;
		const isSmall = isArticle
			? size[group] < 2 * LONGEST_LINE
			: size[group] < LONGEST_LINE && level[first] === 0;
		if (isRelated || (marks & Mark.advert && isSmall && !isCaveat)) dropGroup(draft, group);
	}
}

/** The author's profile and the tags below the story. */
function dropClosing(draft: Draft, story: Story, isSigned: boolean): void {
	const { groups, texts, level } = draft.layout;
	const closing = closingParts(groups).filter((group) => groups.first[group] > story.end);
	if (closing.length === 0 || closing.length > MOST_CLOSING_PARTS) return;
	const size = sumByGroup(groups, (block) => texts.size[block]);
	for (const group of closing) {
		const isQuoted = groups.marks[groups.parent[group]] & Mark.quote;
		const isSection = !isSigned && level[groups.first[group]] > 0;
		const isSmall = size[group] < Math.min(LONGEST_PROFILE, story.size / 2);
		if (isSmall && !isQuoted && !isSection) dropGroup(draft, group);
	}
}

/** The block after the last one that a heading rules. */
function sectionEnd({ layout }: Draft, heading: number): number {
	const { groups, level } = layout;
	const last = groups.last[groups.parent[groups.ofBlock[heading]]];
	let end = heading + 1;
	while (end <= last && !(level[end] > 0 && level[end] <= level[heading])) end++;
	return end;
}

/** Sections that only their heading names. A manual has sections on comments too, but no signed ones. */
function dropHeadedSections(
	draft: Draft,
	blocks: readonly Block[],
	story: Story,
	isSigned: boolean,
): void {
	const { layout, boilerplate, kept } = draft;
	for (const { index, level, text } of blocks.slice(story.start)) {
		if (level === 0 || index === layout.title) continue;
		if (!(isSigned && index > story.end) && !COMMENTS.test(text) && !READ_ON.test(text)) continue;
		const section = blocks.slice(index + 1, sectionEnd(draft, index));
		const end = index + 1 + section.length;
		if (section.length === 0 || section.some(({ kind }) => Kind[kind] >= Kind.table)) continue;
		const isComments =
			section.length > 1 &&
			COMMENTS.test(text) &&
			(/\d/.test(text) ||
				section.some((one) => boilerplate.marks[one.index] & (Mark.comment | Mark.byline)));
		const headlines = section.filter(
			(one) => layout.linked[one.index] > 0.8 && layout.target[one.index] === Target.sameSite,
		);
		const isRelated =
			headlines.length === section.length
				? READ_ON.test(text) || (isSigned && index > story.end)
				: READ_ON.test(text) && index > story.end && headlines.length >= section.length / 4;
		if (isComments || isRelated) kept.fill(0, index, end);
	}
}

/** Takes away what publishers put around a story and between its paragraphs. */
export function dropTrimmings(draft: Draft, blocks: readonly Block[], story: Story): void {
	const { layout, boilerplate, kept } = draft;
	const isSigned = dropByline(draft, blocks, story);
	const isArticle =
		isSigned || layout.declaredType === 1 || (boilerplate.marks[story.start] & Mark.article) !== 0;
	dropComments(draft, blocks, story, isArticle);
	dropPromotions(draft, story, isArticle);
	dropClosing(draft, story, isSigned);
	dropHeadedSections(draft, blocks, story, isSigned);
	for (const { index, text } of blocks) {
		if (!kept[index] || text.length > 2 * LONGEST_LINE) continue;
		const leadsAway =
			isTeaser(layout, index) ||
			(isArticle && layout.linked[index] > 0.5 && /^.{3,25}[:：]/.test(text));
		if (leadsAway && READ_ON.test(text)) kept[index] = 0;
		if (
			isArticle &&
			layout.kind[index] === Kind.paragraph &&
			layout.nesting[index] === 0 &&
			APPEAL.test(text)
		)
			kept[index] = 0;
	}
}

/** Links that post the page to a social network, whatever their markup. */
export function dropShareLinks({ layout, kept }: Draft, blocks: readonly Block[]): void {
	for (const { index, runs } of blocks) {
		if (!kept[index] || layout.links[index] === 0) continue;
		const isBar = layout.texts.size[index] * (1 - layout.linked[index]) < 30;
		if (isBar && runs.some(({ link }) => SHARES.test(link?.attribs.href ?? ''))) kept[index] = 0;
	}
}
