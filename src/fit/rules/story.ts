import { Cue } from '../cues';
import { holds, sumByGroup } from '../groups';
import { Kind, Target, type Layout } from '../layout';
import { Mark, Topic } from '../names';
import { Ending } from '../texts';
import { BOILERPLATE } from './boilerplate';
import { sectionEnd, type Draft } from './structure';

const SHORTEST_PARAGRAPH = 60;
const SHORTEST_STORY = 200;
/** Comments that are this many times longer than the story are what the page is for. */
const LONGEST_COMMENTS = 8;

/** Whether a block is in a post that has another like it beside it, each with prose. */
function isInThread({ groups, title }: Layout, block: number, prose: Float32Array): boolean {
	const { parent, style } = groups;
	for (let post = groups.ofBlock[block]; post > 0; post = parent[post]) {
		if (groups.topics[post] & Topic.thread) return true;
		if (holds(groups, post, title) || !(groups.marks[post] & (Mark.post | Mark.article))) continue;
		const isAlike = (own: number, other: number): boolean =>
			other !== post && own === style[post] && parent[other] === parent[post] && prose[other] > 0;
		if (groups.first[post] < groups.last[post] && style.some(isAlike)) return true;
	}
	return false;
}

/** A story is a run of paragraphs under the title. It ends with the group that has the most of them. */
function findStory({ layout, boilerplate, kept }: Draft): { end: number; size: number } | null {
	const { groups, texts } = layout;
	const size = texts.size.map((length, block) => {
		const isSentence = layout.kind[block] === Kind.paragraph && texts.ending[block] >= Ending.colon;
		const isOwn =
			layout.linked[block] < 0.5 &&
			!(boilerplate.topics[block] & Topic.profile) &&
			!(boilerplate.marks[block] & BOILERPLATE);
		return kept[block] &&
			block > layout.title &&
			length >= SHORTEST_PARAGRAPH &&
			isSentence &&
			isOwn
			? length
			: 0;
	});
	const direct = new Float32Array(groups.count);
	let [body, end] = [0, 0];
	size.forEach((length, block) => {
		const up = groups.parent[groups.ofBlock[block]];
		if (length > 0 && (direct[up] += length) >= direct[body]) [body, end] = [up, block];
	});
	const start = size.findIndex(Boolean);
	if (direct[body] < SHORTEST_STORY || end === start) return null;
	const prose = sumByGroup(groups, (block) => size[block]);
	return isInThread(layout, start, prose) ? null : { end, size: prose[0] };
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
	const isHeadline = (block: number): boolean =>
		layout.linked[block] > 0.6 && layout.target[block] === Target.sameSite;
	const headlines = sumByGroup(groups, (block) => Number(isHeadline(block)));
	for (let group = 1, done = story.end; group < groups.count; group++) {
		const [first, last, marks] = [groups.first[group], groups.last[group], groups.marks[group]];
		if (first <= done) continue;
		const isComments =
			marks & Mark.comment &&
			!isManual(first, last + 1) &&
			(layout.declaredType === 1 ||
				boilerplate.marks[story.end] & Mark.article ||
				cues[first] & Cue.comments);
		const isTeasers = marks & Mark.related && headlines[group] > (last - first) / 6;
		if (marks & Mark.comment) done = last;
		if (isComments || isTeasers || (groups.topics[group] & Topic.profile && last - first < 4))
			drop(first, last + 1);
	}
	// "Read also: …" between the paragraphs.
	cues.forEach((cue, block) => cue & Cue.readOn && isHeadline(block) && (kept[block] = 0));
	for (let block = story.end + 1; block < layout.count; block++) {
		if (level[block] === 0 || !(cues[block] & (Cue.comments | Cue.readOn))) continue;
		const end = sectionEnd(layout, block);
		const count = (test: (other: number) => unknown): number =>
			kept.subarray(block + 1, end).filter((_, at) => test(block + 1 + at)).length;
		const isSigned = (other: number): unknown =>
			boilerplate.marks[other] & (Mark.comment | Mark.byline) || cues[other] & Cue.time;
		const goes =
			cues[block] & Cue.comments
				? !isManual(block, end) && (texts.digits[block] > 0 || count(isSigned) > 0)
				: count(isHeadline) >= (end - block) / 4;
		if (!goes) continue;
		drop(block, end);
		block = end - 1;
	}
}
