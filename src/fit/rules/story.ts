import { floats, integers } from '../arrays';
import { Cue } from '../cues';
import { sumByGroup } from '../groups';
import { Kind, Target, type Layout } from '../layout';
import { Mark, Topic } from '../names';
import { sumByClass } from '../sequence';
import { Ending } from '../texts';
import { BOILERPLATE } from './boilerplate';
import { sectionEnd, type Draft } from './structure';

const SHORTEST_PARAGRAPH = 60;
const SHORTEST_STORY = 200;
/** Comments that are this many times longer than the story are what the page is for. */
const LONGEST_COMMENTS = 8;
/** A feed's headlines score under this. Any higher, and job boards and ranked lists would go too. */
const DOUBTED = 0.4;

function isHeadline({ linked, target }: Layout, block: number): boolean {
	return linked[block] > 0.6 && target[block] === Target.sameSite;
}

/** Whether a block is in a post of a thread, though the page's address does not say so. */
function isInThread({ groups }: Layout, block: number): boolean {
	for (let post = groups.ofBlock[block]; post > 0; post = groups.parent[post])
		if (groups.topics[post] & Topic.thread) return true;
	return false;
}

/** A story is a run of paragraphs under the title. It ends with the group that has the most of them. */
function findStory({ layout, boilerplate, kept }: Draft): { end: number; size: number } | null {
	const { groups, texts } = layout;
	const size = floats(layout.count, (block) => {
		const length = texts.size[block];
		const isSentence = layout.kind[block] === Kind.paragraph && texts.ending[block] >= Ending.colon;
		const isOwn = layout.linked[block] < 0.5 && !(boilerplate.marks[block] & BOILERPLATE);
		return kept[block] &&
			block > layout.title &&
			length >= SHORTEST_PARAGRAPH &&
			isSentence &&
			isOwn
			? length
			: 0;
	});
	const direct = floats(groups.count);
	let [body, end] = [0, 0];
	size.forEach((length, block) => {
		const up = groups.parent[groups.ofBlock[block]];
		if (length > 0 && (direct[up] += length) >= direct[body]) [body, end] = [up, block];
	});
	const start = size.findIndex(Boolean);
	if (direct[body] < SHORTEST_STORY || end === start) return null;
	return isInThread(layout, start)
		? null
		: { end, size: size.reduce((sum, length) => sum + length) };
}

/** Drops the readers' comments and the links to other stories that follow a story. A thread is no story. */
export function dropAfterStory(draft: Draft): void {
	const { layout, boilerplate, kept } = draft;
	const { groups, texts, cues, level } = layout;
	const story = layout.isThread ? null : findStory(draft);
	if (!story) return;
	const drop = (first: number, end: number): void => {
		const size = texts.size.subarray(first, end).reduce((sum, length) => sum + length, 0);
		if (size < LONGEST_COMMENTS * story.size) kept.fill(0, first, end);
	};
	// A manual has sections on comments too, but with code and without entries.
	const isManual = (first: number, end: number): boolean =>
		end - first < 3 || layout.kind.subarray(first, end).some((kind) => kind === Kind.code);
	const headlines = sumByGroup(groups, (block) => Number(isHeadline(layout, block)));
	for (let group = 1, done = story.end; group < groups.count; group++) {
		if (groups.first[group] <= done || !(groups.marks[group] & (Mark.comment | Mark.related)))
			continue;
		const [first, last, marks] = [groups.first[group], groups.last[group], groups.marks[group]];
		const isComments =
			marks & Mark.comment &&
			!isManual(first, last + 1) &&
			(layout.declaredType === 1 ||
				boilerplate.marks[story.end] & Mark.article ||
				cues[first] & Cue.comments);
		const isTeasers = marks & Mark.related && headlines[group] > (last - first) / 6;
		if (marks & Mark.comment) done = last;
		if (isComments || isTeasers) drop(first, last + 1);
	}
	// "Read also: …" between the paragraphs.
	cues.forEach((cue, block) => cue & Cue.readOn && isHeadline(layout, block) && (kept[block] = 0));
	for (let block = story.end + 1; block < layout.count; block++) {
		if (!(cues[block] & (level[block] > 0 ? Cue.comments | Cue.readOn : Cue.comments))) continue;
		const end = sectionEnd(layout, block);
		const count = (test: (other: number) => unknown): number =>
			kept.subarray(block + 1, end).filter((_, at) => test(block + 1 + at)).length;
		const isSigned = (other: number): unknown =>
			boilerplate.marks[other] & (Mark.comment | Mark.byline) || cues[other] & Cue.time;
		const goes =
			cues[block] & Cue.comments
				? !isManual(block, end) && (texts.digits[block] > 0 || count(isSigned) > 0)
				: count((other) => isHeadline(layout, other)) >= (end - block) / 4;
		if (!goes) continue;
		drop(block, end);
		block = end - 1;
	}
}

/** After a dated story, a feed's summaries go where the model doubts the linked headlines over them. */
export function dropFeeds({ layout, kept, scores }: Draft, record: Int32Array): void {
	const { groups, texts, title } = layout;
	if (!layout.isDated || layout.isThread || title < 0 || layout.path[0] === 0) return;
	const lead = kept.findIndex(
		(is, block) => is > 0 && block > title && texts.size[block] > 100 && layout.linked[block] < 0.5,
	);
	// On a list of stories, the first summary stands under a linked headline too.
	const isLinked = (level: number, at: number): boolean =>
		level > 0 && isHeadline(layout, title + 1 + at);
	if (lead < 0 || layout.level.subarray(title + 1, lead).some(isLinked)) return;
	const headlines = integers(groups.count, (group) => {
		if (record[group] !== group) return 0;
		const [first, last] = [groups.first[group], groups.last[group]];
		if (first <= lead || last - first > 12) return 0;
		for (let block = first; block < Math.min(last, first + 4); block++)
			if (isHeadline(layout, block) && texts.size[block] > 25) return block;
		return 0;
	});
	const { kin } = groups;
	const cards = sumByClass(kin, (group) => Number(headlines[group] > 0));
	const belief = sumByClass(kin, (group) => headlines[group] && scores[headlines[group]]);
	headlines.forEach((headline, group) => {
		if (headline > 0 && cards[kin[group]] > 2 && belief[kin[group]] < DOUBTED * cards[kin[group]])
			kept.fill(0, groups.first[group], groups.last[group] + 1);
	});
}
