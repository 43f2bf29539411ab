import { BOILERPLATE, isSetApart, type Boilerplate } from './boilerplate';
import { floats, integers } from '../arrays';
import type { Features } from '../model/features';
import { holds, sumByGroup, type Groups } from '../groups';
import { mix } from '../hash';
import { Kind, type Layout } from '../layout';
import { Mark } from '../names';
import { firstOccurrences, nearest, sumByClass } from '../sequence';
import { Ending } from '../texts';

/** A page's blocks while the rules work on them. `kept` is 1 or 0 for each. */
export interface Draft {
	layout: Layout;
	boilerplate: Boilerplate;
	kept: Uint8Array;
	/** The model's own, before the markup is weighed. */
	scores: Float32Array;
}

const SHORT_SENTENCE = 160;
const LONGEST_GAP = 4;
const NOT_BODY = BOILERPLATE | Mark.byline | Mark.caption | Mark.card | Mark.hidden;

/** For each group, the share of its text that is kept. */
function keptShares({ layout, boilerplate, kept }: Draft): Record<'size' | 'share', Float32Array> {
	const size = sumByGroup(layout.groups, (block) =>
		boilerplate.barred[block] ? 0 : layout.texts.size[block],
	);
	const share = sumByGroup(layout.groups, (block) => kept[block] * layout.texts.size[block]);
	return { size, share: floats(size.length, (group) => share[group] / (size[group] || 1)) };
}

/** Where most of a template's repeats are kept, such as the posts of a thread, the rest are too. */
export function completeRepeats(
	{ layout, boilerplate, kept }: Draft,
	{ peer, groups }: Features,
): void {
	const { ofBlock, kin } = layout.groups;
	const series = firstOccurrences(
		integers(layout.count, (block) => mix(peer[block], kin[groups.record[ofBlock[block]]])),
	);
	const members = sumByClass(series, (block) => Number(layout.texts.size[block] > 0));
	const keptMembers = sumByClass(series, (block) => kept[block]);
	const keptMarks = integers(series.length);
	for (let block = 0; block < layout.count; block++)
		keptMarks[series[block]] |= kept[block] * boilerplate.marks[block];
	for (let block = 0; block < layout.count; block++) {
		const first = series[block];
		if (kept[block] || groups.record[ofBlock[block]] === 0 || layout.texts.size[block] === 0)
			continue;
		if (keptMembers[first] < Math.max(3, members[first] * 0.5)) continue;
		if (layout.linked[block] > 0.5) continue;
		if (!(boilerplate.marks[block] & ~keptMarks[first] & NOT_BODY)) kept[block] = 1;
	}
}

/** A kept section keeps its short sentences, notes, code and tables. */
export function completeSections(draft: Draft): void {
	const { layout, boilerplate, kept } = draft;
	const { groups, texts, kind, linked, count } = layout;
	const { share } = keptShares(draft);
	const before = nearest(count, 1, (block) => kept[block] > 0 && texts.size[block] > 0);
	const after = nearest(count, -1, (block) => kept[block] > 0 && texts.size[block] > 0);
	const heading = nearest(count, 1, (block) => layout.level[block] > 0);
	const nextHeading = nearest(count, -1, (block) => layout.level[block] > 0);
	for (let block = 0; block < count; block++) {
		if (
			kept[block] ||
			kind[block] === Kind.heading ||
			linked[block] > (kind[block] === Kind.table ? 0.7 : 0.5)
		)
			continue;
		// A figure around a table or a listing does not make it a caption.
		const marks = boilerplate.marks[block] & ~(kind[block] >= Kind.table ? Mark.caption : 0);
		const up = groups.parent[groups.ofBlock[block]];
		const isSentence = texts.ending[block] >= Ending.colon && texts.size[block] <= SHORT_SENTENCE;
		const isSolid = kind[block] >= Kind.table || (boilerplate.marks[block] & Mark.note) !== 0;
		const belongs = (other: number): boolean => {
			if (other < 0 || marks & ~boilerplate.marks[other] & NOT_BODY) return false;
			if (kind[block] === Kind.code && other < block && block - other <= 3) return true;
			if (isSolid) return share[groups.parent[up]] > 0.5 || share[up] > 0.5;
			return isSentence && holds(groups, up, other) && share[up] > 0.5;
		};
		if (
			(before[block] >= heading[block] && belongs(before[block])) ||
			((nextHeading[block] < 0 || after[block] < nextHeading[block]) && belongs(after[block]))
		)
			kept[block] = 1;
	}
}

/** A list is kept whole or not at all. One that lays out posts or cards is no list to a reader. */
export function completeLists(draft: Draft): void {
	const { layout, boilerplate, kept } = draft;
	const { groups, texts } = layout;
	const { share } = keptShares(draft);
	const structured = sumByGroup(groups, (block) =>
		Number(layout.level[block] > 0 || texts.size[block] === 0),
	);
	const children = integers(groups.count);
	for (let group = 1; group < groups.count; group++) children[groups.parent[group]]++;
	const items = sumByGroup(groups, (block) => layout.opensItem[block]);
	const links = sumByGroup(groups, (block) => layout.linked[block]);
	let settledUpTo = -1;
	for (let group = 0; group < groups.count; group++) {
		if (!(groups.marks[group] & Mark.list) || groups.first[group] <= settledUpTo) continue;
		const [first, last] = [groups.first[group], groups.last[group]];
		if (structured[group] > 0 || last - first + 1 > 3 * Math.max(1, items[group], children[group]))
			continue;
		const [lead, up] = [first - 1, groups.parent[group]];
		const isText =
			links[group] < (last - first + 1) / 2 && !isSetApart(boilerplate, first, lead, NOT_BODY);
		const inSection =
			texts.ending[lead] === Ending.colon || (holds(groups, up, lead) && share[up] > 0.5);
		kept.fill(Number(share[group] >= 0.2 || (isText && inSection && kept[lead])), first, last + 1);
		settledUpTo = last;
	}
}

/** The group that a heading rules. It may share a small wrapper with a subtitle or a date. */
function sectionOf(groups: Groups, heading: number): number {
	const up = groups.parent[groups.ofBlock[heading]];
	return groups.last[up] - groups.first[up] < 3 ? groups.parent[up] : up;
}

/** The block after the last one that a heading rules. */
export function sectionEnd({ groups, level }: Layout, heading: number, most = Infinity): number {
	const last = Math.min(groups.last[sectionOf(groups, heading)], heading + most);
	let end = heading + 1;
	while (end <= last && !(level[end] > 0 && level[end] <= (level[heading] || 6))) end++;
	return end;
}

/** A few plain blocks between two kept ones, such as a tab's label or a value, belong to them. */
export function closeGaps({ layout, boilerplate, kept }: Draft): void {
	const { texts, linked } = layout;
	for (let start = 1; start < layout.count; start++) {
		if (kept[start] || !kept[start - 1]) continue;
		const gap = kept.subarray(start, start + LONGEST_GAP + 1).indexOf(1);
		if (gap < 0) continue;
		const end = start + gap;
		const around = boilerplate.marks[start - 1] | boilerplate.marks[end];
		const isPlain = (block: number): boolean =>
			texts.size[block] > 0 &&
			linked[block] === 0 &&
			!(boilerplate.marks[block] & ~around & NOT_BODY);
		if (
			start - 1 > layout.title &&
			Array.from({ length: gap }, (_, at) => start + at).every(isPlain)
		)
			kept.fill(1, start, end);
	}
}

/** Kept text keeps the headings above it. */
export function keepHeadings({ layout, boilerplate, kept }: Draft): void {
	const { groups, level, texts } = layout;
	const open: number[] = [];
	for (let block = 0; block < layout.count; block++) {
		if (level[block] > 0) {
			while (open.length > 0 && level[open[open.length - 1]] >= level[block]) open.pop();
			open.push(block);
		}
		if (!kept[block] || texts.size[block] === 0) continue;
		for (let at = 0; at < open.length; at++) {
			const heading = open[at];
			if (kept[heading] || isSetApart(boilerplate, heading, block)) continue;
			if (holds(groups, sectionOf(groups, heading), block)) kept[heading] = 1;
		}
	}
}

/** The model reads only text, so an image or a rule goes with the text around it. */
export function keepIllustrations(draft: Draft): void {
	const { layout, boilerplate, kept } = draft;
	const { groups, texts, count } = layout;
	const { size, share } = keptShares(draft);
	const captions = sumByGroup(groups, (block) =>
		boilerplate.marks[block] & Mark.caption ? texts.size[block] : 0,
	);
	const withText = integers(groups.count);
	for (let group = 1; group < groups.count; group++) {
		withText[group] = size[group] > captions[group] ? group : withText[groups.parent[group]];
	}
	const isBody = (block: number): boolean =>
		texts.size[block] > 0 && !(boilerplate.marks[block] & Mark.caption);
	const [before, after] = [nearest(count, 1, isBody), nearest(count, -1, isBody)];
	for (let block = 0; block < count; block++) {
		if (texts.size[block] > 0) continue;
		const around = withText[groups.ofBlock[block]];
		const joins = (other: number): boolean =>
			kept[other] > 0 &&
			holds(groups, around, other) &&
			!isSetApart(boilerplate, block, other, BOILERPLATE | Mark.byline);
		const sides = Number(joins(before[block])) + Number(joins(after[block]));
		// An image outside the page's sections, such as a logo, needs content on both sides.
		const isLead = layout.level[before[block]] > 0 && boilerplate.marks[block] & Mark.caption;
		const isApart = around === 0 || (share[around] < 0.5 && !isLead);
		const needed = layout.kind[block] === Kind.rule || isApart ? 2 : 1;
		if (sides >= needed) kept[block] = 1;
	}
}
