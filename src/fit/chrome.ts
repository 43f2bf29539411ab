import type { Block } from '../page/page';
import { holds, sumByGroup } from './groups';
import type { Layout } from './layout';
import { Mark } from './names';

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
	Mark.button |
	Mark.menu |
	Mark.footer |
	Mark.sidebar |
	Mark.comment |
	Mark.share |
	Mark.related |
	Mark.advert |
	Mark.modal;
export const INSIDE = Mark.main | Mark.article;

/** Most languages borrow the word, and the rest spell it in their own script. */
const COOKIE = /cookie|куки|クッキー|쿠키|çerez|eväste|ciastecz/i;
const CONSENT = /consent|privac|datenschutz|einwillig|zustimm|соглас|同意|tracking/i;
const ACCEPT =
	/^(.{0,12} )?(accept|agree|allow|got it|ok\b|acept|akzept|zustimm|einverst|j'accepte|accett|aceit|принят|соглас)|同意|承諾|接受/i;
const LONGEST_UNNAMED_BANNER = 900;

function inheritMarks({ groups, title }: Layout, size: Float32Array): Int32Array {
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
		if (outer & INSIDE) own &= ~Mark.headerTag;
		if (own & Mark.note) own &= ~(Mark.asideTag | Mark.footerTag);
		marks[group] = outer | own;
	}
	return marks;
}

function consentBanners(
	layout: Layout,
	blocks: readonly Block[],
	marks: Int32Array,
	size: Float32Array,
): number[] {
	const { groups, title } = layout;
	const marksOf = (block: number): number => marks[groups.ofBlock[block]];
	const cookies = sumByGroup(groups, (block) => {
		const { text } = blocks[block];
		// Unmarked text in the main part is about cookies, not a request to allow them.
		if (marksOf(block) & INSIDE && !(marksOf(block) & (Mark.consent | Mark.modal))) return 0;
		return Number(COOKIE.test(text) || (marksOf(block) & Mark.consent && CONSENT.test(text)));
	});
	if (cookies[0] === 0) return [];
	const answers = sumByGroup(groups, (block) =>
		Number(blocks[block].text.length < 80 && ACCEPT.test(blocks[block].text)),
	);
	const banners: number[] = [];
	for (let group = 1; group < groups.count; group++) {
		if (cookies[group] === 0 || holds(groups, group, title)) continue;
		const named = marks[group] & Mark.consent;
		const minor =
			!(marks[group] & INSIDE) && size[group] < Math.max(LONGEST_UNNAMED_BANNER, size[0] / 3);
		const asks = answers[group] > 0 && (named || size[group] < LONGEST_UNNAMED_BANNER);
		if (marks[group] & Mark.modal || (named && minor) || asks) banners.push(group);
	}
	return banners;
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
	return {
		marks: groups.ofBlock.map((group) => marks[group]),
		barred: new Uint8Array(groups.ofBlock.map((group) => barred[group])),
	};
}
