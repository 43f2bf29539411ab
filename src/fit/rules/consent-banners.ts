import { CONSENT } from '../../page/boilerplate-names';
import type { Block } from '../../page/page';
import { textOf } from '../../page/text';
import { isElement } from '../../page/tree';
import { bytes } from '../arrays';
import { around, holds, sumByGroup } from '../groups';
import type { Layout } from '../layout';
import { INSIDE, Mark } from '../names';
import { nearest } from '../sequence';

/** A banner without a telling name is small, and has its button within a few blocks of its text. */
const LONGEST_NAMELESS = 900;
const BUTTON_WITHIN = 5;

/** A link to another page is taken for a button only with `anyLink`: HTTP has an Accept header too. */
function hasAcceptButton(block: Block, anyLink: boolean): boolean {
	return [block.element, ...block.nodes].some((node) => {
		if (!isElement(node)) return false;
		const acts =
			node.name === 'a' && (anyLink || /^(#?$|javascript:)/.test(node.attribs.href ?? ''));
		return (acts || node.name === 'button') && CONSENT.accept.test(textOf(node));
	});
}

/**
 * The groups that ask for consent. They speak of cookies or privacy, and are named as a banner, or
 * are a dialog, or have a button to accept. `marks` are each group's, with those it inherits.
 */
export function consentBanners(
	layout: Layout,
	blocks: readonly Block[],
	marks: Int32Array,
): number[] {
	const { groups, title, groupSize: size } = layout;
	const body = title < 0 ? -1 : around(groups, title, layout.count);
	const isMention = (block: number): boolean => {
		const { text } = blocks[block];
		const isNamed = (marks[groups.ofBlock[block]] & Mark.consent) !== 0;
		if (!CONSENT.cookie.test(text)) return isNamed && CONSENT.topic.test(text);
		return (
			(isNamed && !holds(groups, body, block)) ||
			CONSENT.uses.test(text) ||
			CONSENT.topic.test(text)
		);
	};
	const mentions = bytes(layout.count, (block) => Number(isMention(block)));
	if (!mentions.includes(1)) return [];
	const mentioning = sumByGroup(groups, (block) => mentions[block]);
	const lastMention = nearest(layout.count, 1, (block) => mentions[block] > 0);
	const buttons = sumByGroup(groups, (block) =>
		Number(
			(mentions[block] > 0 ||
				(lastMention[block] >= 0 && block - lastMention[block] <= BUTTON_WITHIN)) &&
				hasAcceptButton(
					blocks[block],
					mentions[block] > 0 && !(marks[groups.ofBlock[block]] & INSIDE) && !layout.hasCode[block],
				),
		),
	);
	const banners: number[] = [];
	const holdsRequest = bytes(groups.count);
	for (let group = groups.count - 1; group > 0; group--) {
		if (mentioning[group] === 0 || holds(groups, group, title)) continue;
		const asks = buttons[group] > 0 && !holdsRequest[group] && size[group] < LONGEST_NAMELESS;
		if (buttons[group] > 0) holdsRequest[groups.parent[group]] = 1;
		if (asks || marks[group] & (Mark.consent | Mark.modal)) banners.push(group);
	}
	return banners;
}
