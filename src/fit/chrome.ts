import type { Block } from '../page/page';
import { consentBanners } from './consent';
import { holds, sumByGroup } from './groups';
import type { Layout } from './layout';
import { INSIDE, Mark } from './names';

/** What the markup alone says of each block. */
export interface Chrome {
	/** The marks of the groups around it, less those on a wrapper of the title or of the main part. */
	marks: Int32Array;
	/** 1 in a consent banner or in the page's footer, which go whatever the model says. */
	barred: Uint8Array;
}

/** The marks of things that stand beside the content. */
export const BESIDE =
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
const ALSO_SUBJECTS = Mark.menu | Mark.related | Mark.advert | Mark.share;
const COPYRIGHT = /©|^copyright\b.*\d{4}/i;

function inheritMarks(layout: Layout, size: Float32Array): Int32Array {
	const { groups, title } = layout;
	const links = sumByGroup(groups, (block) => layout.texts.size[block] * layout.linked[block]);
	const { count, parent } = groups;
	const marks = new Int32Array(count);
	const wrapsMain = new Uint8Array(count);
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
			own &= ~(BESIDE | Mark.consent);
		}
		// What makes up most of a page is its subject, as with a restaurant's menu.
		if (size[group] > size[0] / 2 && links[group] < size[group] / 5) own &= ~ALSO_SUBJECTS;
		if (outer & INSIDE) own &= ~Mark.headerTag;
		if (own & Mark.note) own &= ~(Mark.asideTag | Mark.footerTag);
		marks[group] = outer | own;
	}
	return marks;
}

export function findChrome(layout: Layout, blocks: readonly Block[]): Chrome {
	const { groups } = layout;
	const size = sumByGroup(groups, (block) => layout.texts.size[block]);
	const marks = inheritMarks(layout, size);
	const barred = new Uint8Array(groups.count);
	for (const group of consentBanners(layout, blocks, marks, size)) barred[group] = 1;
	for (let group = 1; group < groups.count; group++) {
		const outer = groups.parent[group];
		const opensFooter =
			marks[group] & Mark.footerTag &&
			!(marks[outer] & (Mark.footerTag | INSIDE | Mark.quote | Mark.post));
		if (barred[outer] || (opensFooter && groups.first[group] > layout.title)) barred[group] = 1;
	}
	// A page without a marked footer still ends in its copyright line.
	for (const { index, text } of blocks.slice(Math.max(layout.title + 1, blocks.length - 3))) {
		const group = groups.ofBlock[index];
		if (text.length < 200 && !(marks[group] & INSIDE) && COPYRIGHT.test(text)) barred[group] = 1;
	}
	return {
		marks: groups.ofBlock.map((group) => marks[group]),
		barred: new Uint8Array(groups.ofBlock.map((group) => barred[group])),
	};
}
