import { BOILERPLATE, type Boilerplate } from './boilerplate';
import { floats } from '../arrays';
import { holds, sumByGroup } from '../groups';
import { Target, type Layout } from '../layout';
import { INSIDE, Mark } from '../names';
import { Ending } from '../texts';

/**
 * Few of the pages that the model learned from use so few different tags and name words. A short
 * page that marks its main part can be trusted further.
 */
const PLAIN_VOCABULARY = { short: 130, other: 60 };
const MOST_THUMBNAILS = 2;
const SHORT_PAGE = 2000;
/** What the markup vouches for has at least this score, and so stays at any usual threshold. */
const VOUCHED = 0.65;

function isPlain({ groups }: Layout, isShort: boolean): boolean {
	const most = isShort ? PLAIN_VOCABULARY.short : PLAIN_VOCABULARY.other;
	const words = new Set<number>();
	for (const word of groups.nameWords) if (words.add(word).size > most) return false;
	return true;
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

function vouched(score: number): number {
	return VOUCHED + (1 - VOUCHED) * score;
}

/** All of the main part stays, or of the body where none is marked, and the boilerplate around it goes. */
function weighPlainPage(
	layout: Layout,
	boilerplate: Boilerplate,
	scores: Float32Array,
	body: number | 'main',
): Float32Array {
	const { groups, linked, title, groupSize: sizes, groupLinked: links } = layout;
	const { size, ending } = layout.texts;
	// Where there is nothing to comment on, the comments are a thread.
	const isThread = !size.some(
		(length, block) => length > 60 && block !== title && !(boilerplate.marks[block] & BOILERPLATE),
	);
	const mayBeContent = Mark.form | (boilerplate.marks[title] & Mark.article ? 0 : Mark.comment);
	return scores.map((score, block) => {
		if (boilerplate.barred[block] || size[block] === 0) return score;
		const group = groups.ofBlock[block];
		const up = groups.parent[group];
		const inside = boilerplate.marks[block] & INSIDE;
		const beside =
			boilerplate.marks[block] &
			BOILERPLATE &
			~(inside ? Mark.form : 0) &
			~(isThread ? Mark.comment : 0);
		const isProse = linked[block] === 0 && ending[block] === Ending.stop;
		const isLead = beside === Mark.headerTag && block === title + 1 && holds(groups, up, title);
		const isRemark =
			beside === Mark.asideTag && inside && (groups.marks[group] & beside || links[up] === 0);
		const isSubtitle = isLead && linked[block] === 0 && groups.parent[up] > 0;
		if (isSubtitle || (isProse && (isLead || isRemark))) return vouched(score);
		if (beside & Mark.navTag || (!inside && beside & ~mayBeContent)) return score / 5;
		if (beside) return score;
		const amongLinks = linked[block] > 0.6 && (up === 0 || links[up] > 0.6 * sizes[up]);
		const inBody =
			body === 'main' ? boilerplate.marks[block] & Mark.main : holds(groups, body, block);
		if (amongLinks && !inside && (!inBody || block < title)) return score / 5;
		// With no wrapper around the content, only the model can tell loose links from a footer's.
		return inBody && !(amongLinks && !inside && body === 0 && layout.nesting[block] === 0)
			? vouched(score)
			: score;
	});
}

/**
 * Corrects the model's scores where the markup is the better guide. On a plainly written page the
 * model has little to go on, and in documentation every entry counts, however short or full of
 * links. There, all of the body stays that is not marked as something else.
 */
export function weighMarkup(
	layout: Layout,
	boilerplate: Boilerplate,
	given: Float32Array,
): Float32Array {
	const { groups, title } = layout;
	const scores = floats(layout.count, (block) => (boilerplate.barred[block] ? 0 : given[block]));
	const size = floats(layout.count, (block) =>
		boilerplate.marks[block] & BOILERPLATE ? 0 : layout.texts.size[block],
	);
	const sizes = sumByGroup(groups, (block) => size[block]);
	const content = sumByGroup(groups, (block) =>
		block < title && layout.linked[block] > 0.6 ? 0 : scores[block] * size[block],
	);
	const body = bodyGroup(layout, content);
	const hasMain = boilerplate.marks.some((marks) => marks & Mark.main);
	// Old news sites and forums have few names too, but a manual has no banners and thumbnails.
	const thumbnails = layout.images.filter(
		(count, block) =>
			count > 0 &&
			layout.target[block] > Target.samePage &&
			!(boilerplate.marks[block] & (Mark.navTag | Mark.headerTag | Mark.footerTag)),
	).length;
	const isBare = thumbnails <= MOST_THUMBNAILS;
	if ((hasMain || isBare) && isPlain(layout, hasMain && isBare && sizes[0] < SHORT_PAGE)) {
		return weighPlainPage(layout, boilerplate, scores, hasMain ? 'main' : body);
	}
	// The more code there is, the less the model has to agree.
	const code = sumByGroup(groups, (block) => layout.hasCode[block])[body];
	const agreed = content[body] / sizes[body];
	const isDocumentation =
		body > 0 && ((code >= 2 && agreed > 0.7) || (code >= 15 && agreed > 0.25));
	if (!isDocumentation) return scores;
	return scores.map((score, block) => {
		const isMarked =
			size[block] === 0 ||
			boilerplate.barred[block] ||
			boilerplate.marks[block] & (Mark.byline | Mark.toc);
		return !isMarked && block > title && holds(groups, body, block) ? vouched(score) : score;
	});
}
