import { BESIDE, INSIDE, type Chrome } from './chrome';
import { holds, sumByGroup } from './groups';
import { Kind, type Layout } from './layout';
import { Mark } from './names';
import { nearest } from './sequence';
import { Ending } from './texts';

/** A page's blocks while the rules work on them. `kept` is 1 or 0 for each. */
export interface Draft {
	layout: Layout;
	chrome: Chrome;
	kept: Uint8Array;
}

const SHORT_SENTENCE = 160;
const NOT_BODY = BESIDE | Mark.byline | Mark.caption | Mark.card | Mark.hidden;

/** For each group, the share of its text that is kept. */
function keptShares({ layout, kept }: Draft): { size: Float32Array; share: Float32Array } {
	const size = sumByGroup(layout.groups, (block) => layout.texts.size[block]);
	const share = sumByGroup(layout.groups, (block) => kept[block] * layout.texts.size[block]);
	return { size, share: share.map((sum, group) => sum / (size[group] || 1)) };
}

/** Where the model has little to go on, everything stays that the markup does not set aside. */
export function keepUnmarked({ layout, chrome, kept }: Draft): void {
	const { groups, linked } = layout;
	const hasMain = chrome.marks.some((marks) => marks & Mark.main);
	const size = sumByGroup(groups, (block) => layout.texts.size[block]);
	const links = sumByGroup(groups, (block) => layout.texts.size[block] * linked[block]);
	chrome.marks.forEach((marks, block) => {
		const up = groups.parent[groups.ofBlock[block]];
		const isMenu = linked[block] > 0.6 && (up === 0 || links[up] > 0.6 * size[up]);
		const outside = !(marks & INSIDE);
		if (marks & Mark.navTag || (outside && marks & BESIDE & ~(Mark.form | Mark.comment)))
			kept[block] = 0;
		else if (!(marks & BESIDE) && (hasMain ? marks & Mark.main : !(outside && isMenu)))
			kept[block] = 1;
	});
}

/** A kept section keeps its short sentences, notes, code and tables, and what a colon introduces. */
export function completeSections(draft: Draft): void {
	const { layout, chrome, kept } = draft;
	const { groups, texts, kind, linked, count } = layout;
	const { share } = keptShares(draft);
	const before = nearest(count, 1, (block) => kept[block] > 0 && texts.size[block] > 0);
	const after = nearest(count, -1, (block) => kept[block] > 0 && texts.size[block] > 0);
	const heading = nearest(count, 1, (block) => layout.level[block] > 0);
	const nextHeading = nearest(count, -1, (block) => layout.level[block] > 0);
	for (let block = 0; block < count; block++) {
		if (kept[block] || kind[block] === Kind.heading || linked[block] > 0.5) continue;
		const neighbours = [
			before[block] >= heading[block] ? before[block] : -1,
			nextHeading[block] < 0 || after[block] < nextHeading[block] ? after[block] : -1,
		].filter((other) => other >= 0 && !(chrome.marks[block] & ~chrome.marks[other] & NOT_BODY));
		const up = groups.parent[groups.ofBlock[block]];
		const isSentence = texts.ending[block] >= Ending.colon && texts.size[block] <= SHORT_SENTENCE;
		const isSolid = kind[block] >= Kind.table || (chrome.marks[block] & Mark.note) !== 0;
		const belongs = (other: number): boolean =>
			isSolid
				? share[groups.parent[up]] > 0.5 || share[up] > 0.5
				: isSentence && groups.parent[groups.ofBlock[other]] === up && share[up] > 0.5;
		if (neighbours.some(belongs)) kept[block] = 1;
	}
}

/** A list is kept whole or not at all. One that lays out posts or cards is no list to a reader. */
export function completeLists(draft: Draft): void {
	const { layout, chrome, kept } = draft;
	const { groups, texts } = layout;
	const { share } = keptShares(draft);
	const structured = sumByGroup(groups, (block) =>
		Number(layout.level[block] > 0 || texts.size[block] === 0),
	);
	const children = new Int32Array(groups.count);
	for (let group = 1; group < groups.count; group++) children[groups.parent[group]]++;
	let settledUpTo = -1;
	for (let group = 0; group < groups.count; group++) {
		const [first, last] = [groups.first[group], groups.last[group]];
		if (!(groups.marks[group] & Mark.list) || first <= settledUpTo) continue;
		if (structured[group] > 0 || last - first + 1 > 3 * Math.max(1, children[group])) continue;
		const introduced =
			kept[first - 1] &&
			texts.ending[first - 1] === Ending.colon &&
			!(chrome.marks[first] & ~chrome.marks[first - 1] & NOT_BODY);
		kept.fill(Number(share[group] >= 0.2 || introduced), first, last + 1);
		settledUpTo = last;
	}
}

/** Kept text keeps the headings above it. */
export function keepHeadings({ layout, chrome, kept }: Draft): void {
	const { groups, level, texts } = layout;
	let open: number[] = [];
	for (let block = 0; block < layout.count; block++) {
		if (level[block] > 0)
			open = [...open.filter((heading) => level[heading] < level[block]), block];
		if (!kept[block] || texts.size[block] === 0) continue;
		for (const heading of open) {
			if (kept[heading] || chrome.marks[heading] & ~chrome.marks[block] & BESIDE) continue;
			const up = groups.parent[groups.ofBlock[heading]];
			// A heading may share a small wrapper with a subtitle or a date.
			const section = groups.last[up] - groups.first[up] < 3 ? groups.parent[up] : up;
			if (holds(groups, section, block)) kept[heading] = 1;
		}
	}
}

/** The model reads only text, so an image or a rule goes with the text around it. */
export function keepIllustrations(draft: Draft): void {
	const { layout, chrome, kept } = draft;
	const { groups, texts, count } = layout;
	const { size, share } = keptShares(draft);
	const captions = sumByGroup(groups, (block) =>
		chrome.marks[block] & Mark.caption ? texts.size[block] : 0,
	);
	const withText = new Int32Array(groups.count);
	for (let group = 1; group < groups.count; group++) {
		withText[group] = size[group] > captions[group] ? group : withText[groups.parent[group]];
	}
	const isBody = (block: number): boolean =>
		texts.size[block] > 0 && !(chrome.marks[block] & Mark.caption);
	const [before, after] = [nearest(count, 1, isBody), nearest(count, -1, isBody)];
	for (let block = 0; block < count; block++) {
		if (texts.size[block] > 0) continue;
		const around = withText[groups.ofBlock[block]];
		const joins = (other: number): boolean =>
			kept[other] > 0 &&
			holds(groups, around, other) &&
			!(chrome.marks[block] & ~chrome.marks[other] & (BESIDE | Mark.byline));
		const sides = Number(joins(before[block])) + Number(joins(after[block]));
		// An image outside the page's sections, such as a logo, needs content on both sides.
		const needed = layout.kind[block] === Kind.rule || around === 0 || share[around] < 0.5 ? 2 : 1;
		if (sides >= needed) kept[block] = 1;
	}
}
