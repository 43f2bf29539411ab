import { BOILERPLATE } from './boilerplate';
import { holds, sumByGroup } from '../groups';
import { Kind, type Layout } from '../layout';
import { namedGroups } from '../named-groups';
import { Mark } from '../names';
import type { Draft } from './structure';
import { Ending } from '../texts';

/** A run of paragraphs under the page's title, as in a news article or a blog post. */
export interface Story {
	/** Its first block of prose. */
	start: number;
	/** The last block of prose in the group that has the most of it. */
	end: number;
	/** The size of its prose. */
	size: number;
}

const SHORTEST_PARAGRAPH = 60;
const SHORTEST_STORY = 200;
const THREAD_ADDRESS =
	/\b(for[ou]ms?|foros?|community|discuss\w*|(view|show)?(threads?|topic)|questions|issues|comments)\b|\/t\/|\/item\?/i;
const threadParts = namedGroups('forum thread question discussion message comment');

/** Whether a block is in a post that has another like it beside it, each with prose. */
function isInSeries({ groups, title }: Layout, block: number, prose: Float32Array): boolean {
	for (
		let post = groups.ofBlock[block];
		post > 0 && !holds(groups, post, title);
		post = groups.parent[post]
	) {
		if (!(groups.marks[post] & (Mark.post | Mark.article))) continue;
		const isAlike = (style: number, other: number): boolean =>
			other !== post &&
			style === groups.style[post] &&
			groups.parent[other] === groups.parent[post] &&
			prose[other] > 0;
		if (groups.first[post] < groups.last[post] && groups.style.some(isAlike)) return true;
	}
	return false;
}

/** Null for a page of any other kind, and for a thread, whose replies are its content. */
export function findStory({ layout, boilerplate, kept }: Draft, url: string | null): Story | null {
	const { groups, texts, title } = layout;
	// A headline in the address may have any of these words.
	if (THREAD_ADDRESS.test((url ?? '').replace(/(\w+-){2,}\w+/g, ''))) return null;
	const size = texts.size.map((length, block) =>
		kept[block] &&
		block > title &&
		length >= SHORTEST_PARAGRAPH &&
		layout.kind[block] === Kind.paragraph &&
		layout.linked[block] < 0.5 &&
		texts.ending[block] >= Ending.colon &&
		!(boilerplate.marks[block] & BOILERPLATE) &&
		!(groups.marks[groups.ofBlock[block]] & Mark.byline)
			? length
			: 0,
	);
	const direct = new Float32Array(groups.count);
	const lastIn = new Int32Array(groups.count);
	let body = 0;
	size.forEach((length, block) => {
		if (length === 0) return;
		const up = groups.parent[groups.ofBlock[block]];
		lastIn[up] = block;
		if ((direct[up] += length) > direct[body]) body = up;
	});
	const start = size.findIndex(Boolean);
	if (direct[body] < SHORTEST_STORY || lastIn[body] === start) return null;
	if (threadParts(groups).some((group) => holds(groups, group, start))) return null;
	const prose = sumByGroup(groups, (block) => size[block]);
	return isInSeries(layout, start, prose) ? null : { start, end: lastIn[body], size: prose[0] };
}
