import { BESIDE, INSIDE, type Chrome } from './chrome';
import { holds, sumByGroup } from './groups';
import { Target, type Layout } from './layout';
import { Mark } from './names';
import { Ending } from './texts';

/**
 * Few of the pages that the model learned from use so few different tags and name words. A short
 * page that marks its main part can be trusted further.
 */
const PLAIN_VOCABULARY = { short: 130, other: 60 };
const SHORT_PAGE = 2000;
/** What the markup vouches for has at least this score, and so stays at any usual threshold. */
const VOUCHED = 0.65;

function isPlain({ groups }: Layout, isShort: boolean): boolean {
	const most = isShort ? PLAIN_VOCABULARY.short : PLAIN_VOCABULARY.other;
	const words = new Set<number>();
	for (const word of groups.nameWords) if (words.add(word).size > most) return false;
	return true;
}

/** "Read also: <a headline>", which news sites put between an article's paragraphs. */
function isTeaser(layout: Layout, block: number): boolean {
	const lead = layout.beforeLinks[block];
	const isLabelledLink =
		lead > 0 && lead < 30 && layout.afterLinks[block] <= 1 && layout.linked[block] > 0.6;
	const isLine =
		layout.nesting[block] === 0 && layout.level[block] === 0 && layout.texts.size[block] > 35;
	return (
		isLabelledLink &&
		isLine &&
		layout.target[block] === Target.sameSite &&
		layout.texts.ending[block] !== Ending.stop
	);
}

/** The innermost group with the title and nearly all of the likely content. */
function bodyGroup({ groups, title, count }: Layout, content: Float32Array): number {
	let body = 0;
	for (let group = 1; group < groups.count; group++) {
		const hasTitle = title < 0 || holds(groups, group, title);
		const isBlock = groups.first[group] === groups.last[group] && count > 1;
		if (hasTitle && !isBlock && content[group] >= 0.85 * content[0]) body = group;
	}
	return body;
}

/**
 * Corrects the model's scores where the markup is the better guide. On a plainly written page the
 * model has little to go on, and in documentation every entry counts, however short or full of
 * links. There, all of the body stays that is not marked as something else.
 */
export function weighMarkup(layout: Layout, chrome: Chrome, given: Float32Array): Float32Array {
	const { groups, linked, title } = layout;
	const { size } = layout.texts;
	const scores = given.map((score, block) => (chrome.barred[block] ? 0 : score));
	const sizes = sumByGroup(groups, (block) => (chrome.marks[block] & BESIDE ? 0 : size[block]));
	const content = sumByGroup(groups, (block) =>
		chrome.marks[block] & BESIDE ? 0 : scores[block] * size[block],
	);
	const body = bodyGroup(layout, content);
	const code = sumByGroup(groups, (block) => layout.hasCode[block])[body];
	const hasMain = chrome.marks.some((marks) => marks & Mark.main);
	const plain = isPlain(layout, hasMain && sizes[0] < SHORT_PAGE);
	const isDocumentation = code >= 2 && body > 0 && content[body] > 0.7 * sizes[body];
	if (!plain && !isDocumentation) {
		return scores.map((score, block) => (isTeaser(layout, block) ? score / 2 : score));
	}

	const links = sumByGroup(groups, (block) => size[block] * linked[block]);
	const aside = plain ? BESIDE & ~(hasMain ? Mark.form : 0) : BESIDE | Mark.byline | Mark.toc;
	return scores.map((score, block) => {
		const marks = chrome.marks[block];
		const outside = !(marks & INSIDE);
		const isFrame =
			marks & Mark.navTag || (outside && marks & BESIDE & ~(Mark.form | Mark.comment));
		if (plain && isFrame) return score * 0.2;
		if (marks & aside || chrome.barred[block] || size[block] === 0) return score;
		const up = groups.parent[groups.ofBlock[block]];
		const isMenu =
			outside &&
			(body === 0 || block < title) &&
			linked[block] > 0.6 &&
			(up === 0 || links[up] > 0.6 * sizes[up]);
		const inBody =
			plain && hasMain
				? marks & Mark.main
				: holds(groups, body, block) && !isMenu && (plain || block > title);
		return inBody ? VOUCHED + (1 - VOUCHED) * score : score;
	});
}
