import type { Block } from '../../page/page';
import { consentBanners } from './consent-banners';
import { bytes, integers } from '../arrays';
import { holds } from '../groups';
import { Kind, type Layout } from '../layout';
import { INSIDE, Mark, Topic } from '../names';
import { Ending } from '../texts';

/** What the markup alone says of each block. */
export interface Boilerplate {
	/** The marks of the groups around it, less those on a wrapper of the title or of the main part. */
	marks: Int32Array;
	/** Their topics, likewise. */
	topics: Int32Array;
	/** 1 in a consent banner, a comment form or the page's footer, which go whatever the model says. */
	barred: Uint8Array;
}

/** The marks of things that stand beside the content. */
export const BOILERPLATE =
	Mark.navTag |
	Mark.headerTag |
	Mark.footerTag |
	Mark.asideTag |
	Mark.form |
	Mark.control |
	Mark.menu |
	Mark.footer |
	Mark.sidebar |
	Mark.comment |
	Mark.share |
	Mark.related |
	Mark.advert |
	Mark.modal;
const ELSEWHERE =
	Mark.navTag | Mark.footerTag | Mark.footer | Mark.related | Mark.modal | Mark.share;
const ALSO_SUBJECTS = Mark.menu | Mark.related | Mark.advert | Mark.share;
const COPYRIGHT = /©|^copyright\b.*\d{4}/i;

/** Whether a block stands where a page says nothing of its own subject. */
export function isElsewhere({ marks, barred }: Boilerplate, block: number): boolean {
	return barred[block] > 0 || (marks[block] & ELSEWHERE) > 0;
}

/** Whether a block has one of the marks that its neighbour lacks. */
export function isSetApart(
	{ marks }: Boilerplate,
	block: number,
	other: number,
	by = BOILERPLATE,
): boolean {
	return (marks[block] & ~marks[other] & by) !== 0;
}

const LONGEST_REMARK = 200;

/** Whether a group is a part of the text, though its own marks are those of boilerplate. */
function isRemark(layout: Layout, group: number, outer: number): boolean {
	const { groups, title, groupSize: size, groupLinked: links } = layout;
	const first = groups.first[group];
	const last = groups.last[group];
	const up = groups.parent[group];
	const own = groups.marks[group] & BOILERPLATE;
	if (first <= title) return false;
	// Highlighters wrap a listing in its toolbar.
	if (first === last && layout.kind[first] === Kind.code)
		return !(own & ~(Mark.menu | Mark.control));
	if (first === last && layout.kind[first] === Kind.table && own === Mark.related) return true;
	// A manual sets an example or a pointer beside its text.
	const isAmongText =
		up === groups.parent[groups.ofBlock[title]] && last < groups.last[up] && outer & INSIDE;
	const isSolid =
		layout.kind[last] === Kind.code || (links[group] < size[group] / 2 && own & Mark.sidebar);
	if (isAmongText && isSolid && !(own & ~(Mark.asideTag | Mark.sidebar))) return true;
	if (own === Mark.control)
		return (
			(groups.topics[group] & Topic.label) > 0 &&
			!(outer & Mark.form) &&
			((outer & INSIDE) !== 0 || holds(groups, groups.parent[up], title))
		);
	// A manual's section on sharing or on comments has nothing to click.
	const isSection = (layout.level[first] > 0 || layout.level[first - 1] > 1) && links[group] === 0;
	if (own === Mark.share) return isSection && layout.texts.ending[last] === Ending.stop;
	if (own === Mark.comment) return isSection && layout.kind[last] === Kind.code;
	if (outer & Mark.quote) return !(own & ~(Mark.footerTag | Mark.footer));
	return (
		own === Mark.asideTag &&
		up > 0 &&
		last < groups.last[up] &&
		holds(groups, up, title) &&
		links[group] === 0 &&
		size[group] < LONGEST_REMARK &&
		layout.texts.ending[last] === Ending.stop
	);
}

function inheritMarks(layout: Layout): Int32Array {
	const { groups, title, groupSize: size, groupLinked: links } = layout;
	const { count, parent } = groups;
	const marks = integers(count);
	const wrapsMain = bytes(count);
	for (let group = count - 1; group > 0; group--) {
		if (groups.marks[group] & Mark.main || wrapsMain[group])
			wrapsMain[group] = wrapsMain[parent[group]] = 1;
	}
	marks[0] = groups.marks[0] & INSIDE;
	for (let group = 1; group < count; group++) {
		const outer = marks[parent[group]];
		let own = groups.marks[group];
		const wrapsTitle = holds(groups, group, title) && groups.first[group] < groups.last[group];
		// A page's banner may hold its title, but then it holds little else.
		if (
			wrapsMain[group] ||
			(wrapsTitle && (!(own & Mark.headerTag) || size[group] > size[0] / 2))
		) {
			own &= ~(BOILERPLATE | Mark.consent);
		}
		// What makes up most of a page is its subject, as with a restaurant's menu.
		if (size[group] > size[0] / 2 && links[group] < size[group] / 5) own &= ~ALSO_SUBJECTS;
		const headsSection =
			title >= 0 && groups.first[group] > title && layout.level[groups.first[group]] > 0;
		if (outer & INSIDE || headsSection) own &= ~Mark.headerTag;
		if (own & BOILERPLATE && isRemark(layout, group, outer)) own = (own & ~BOILERPLATE) | Mark.note;
		if (own & Mark.note) own &= ~(Mark.asideTag | Mark.footerTag);
		if (outer & Mark.note) own &= ~Mark.sidebar;
		marks[group] = outer | own;
	}
	return marks;
}

export function findBoilerplate(layout: Layout, blocks: readonly Block[]): Boilerplate {
	const { groups, groupSize: size } = layout;
	const marks = inheritMarks(layout);
	const barred = bytes(groups.count);
	const topics = integers(groups.count);
	for (const group of consentBanners(layout, blocks, marks)) barred[group] = 1;
	for (let group = 1; group < groups.count; group++) {
		const outer = groups.parent[group];
		if (!holds(groups, group, layout.title)) topics[group] = topics[outer] | groups.topics[group];
		const opensFooter =
			marks[group] & Mark.footerTag &&
			!(marks[outer] & (Mark.footerTag | INSIDE | Mark.quote | Mark.post));
		const isReplyForm =
			groups.topics[group] & Topic.reply &&
			marks[groups.ofBlock[groups.last[group]]] & Mark.form &&
			size[group] < 600;
		if (barred[outer] || ((opensFooter || isReplyForm) && groups.first[group] > layout.title))
			barred[group] = 1;
	}
	// A page without a marked footer still ends in its copyright line.
	for (const { index, text } of blocks.slice(Math.max(layout.title + 1, blocks.length - 3))) {
		const group = groups.ofBlock[index];
		if (text.length < 200 && !(marks[group] & INSIDE) && COPYRIGHT.test(text)) barred[group] = 1;
	}
	return {
		marks: integers(layout.count, (block) => marks[groups.ofBlock[block]]),
		topics: integers(layout.count, (block) => topics[groups.ofBlock[block]]),
		barred: bytes(layout.count, (block) => barred[groups.ofBlock[block]]),
	};
}
