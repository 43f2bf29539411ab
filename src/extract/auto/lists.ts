import { Text, type Element } from 'domhandler';
import { eachElement, isElement } from '../../page/tree';
import type { Census, Contents } from './census';
import { classesOf } from './naming';

const LEAST_SCORE = 2;
/** Comparing the records' markup is slow, so only this many of the best lists get that far. */
const FINALISTS = 16;
const NEVER_RECORDS = /^(span|h[1-6]|td|th|option|label|button|b|strong|em|i|code|tbody|dd|ul|ol)$/;

/** The elements that make up the page's main list, or none. */
export function findMainList(census: Census): Element[] {
	const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;
	const [best] = [...candidates(census)]
		.map((records) => ({ records, score: scoreList(records, census) }))
		.sort(byScore)
		.slice(0, FINALISTS)
		.map(({ records, score }) => ({ records, score: score * sameness(records, census) }))
		.sort(byScore);
	return best?.score >= LEAST_SCORE ? widened(best.records, census) : [];
}

/** A header row is no record, and a paragraph only when it opens with its link. */
function canBeRecord(element: Element, census: Census): boolean {
	if (!census.get(element)?.chars || NEVER_RECORDS.test(element.name)) return false;
	if (element.name === 'tr')
		return element.children.some((cell) => isElement(cell) && cell.name === 'td');
	if (element.name !== 'p') return true;
	const first = element.children.find((child) => !(child instanceof Text) || child.data.trim());
	return isElement(first) && Boolean(census.get(first)?.links);
}

/** Siblings of one kind, and the same kind under like parents, as in the rows of a grid. */
function* candidates(census: Census): Generator<Element[]> {
	const acrossParents = new Map<string, Element[]>();
	const numbers = new Map<Element, number>();
	for (const [parent, { standing }] of census) {
		const children = parent.children.filter(isElement).filter((one) => canBeRecord(one, census));
		if (children.length === 0) continue;
		const holder = parent.attribs.class || !isElement(parent.parent) ? parent : parent.parent;
		if (!numbers.has(holder)) numbers.set(holder, numbers.size);
		const [holderClass] = classesOf(holder);
		for (const [kind, group] of byKind(children)) {
			if (group.length > 1) yield group;
			// With no class to tell them by, only close relatives are alike.
			const isTold = holderClass ?? (kind.includes('.') || kind === 'article');
			const key = `${isTold ? holderClass : numbers.get(holder)} ${parent.name} ${kind} ${standing}`;
			if (!acrossParents.has(key)) acrossParents.set(key, []);
			for (const element of group) acrossParents.get(key)!.push(element);
		}
	}
	for (const group of acrossParents.values()) {
		if (group[0].parent !== group.at(-1)!.parent && !isNested(group)) yield group;
	}
}

/** Each element goes with the class that most of its siblings share. */
function byKind(siblings: Element[]): Map<string, Element[]> {
	const kinds = siblings.map((one) => classesOf(one).map((name) => `${one.name}.${name}`));
	const counts = new Map<string, number>();
	for (const kind of kinds.flat()) counts.set(kind, (counts.get(kind) ?? 0) + 1);
	const groups = new Map<string, Element[]>();
	siblings.forEach((element, index) => {
		const [commonest] = kinds[index].sort((a, b) => counts.get(b)! - counts.get(a)!);
		const kind = commonest ?? element.name;
		if (!groups.has(kind)) groups.set(kind, []);
		groups.get(kind)!.push(element);
	});
	return groups;
}

function isNested(group: Element[]): boolean {
	const members = new Set<unknown>(group);
	const isInside = ({ parent }: Element): boolean =>
		isElement(parent) && (members.has(parent) || isInside(parent));
	return group.some(isInside);
}

/** How much one element looks like a product, a post or a result. */
function worth(contents: Contents): number {
	const { chars, texts, links, images, headings, prices, dates, controls, longestLink } = contents;
	const isTitled = headings > 0 || longestLink > 24;
	const traits = 1 + (images && 0.6) + (prices && 1) + (isTitled ? 0.6 : 0) + (dates && 0.3);
	// One short line is a menu entry or a filter, and many headings or links are a list of their own.
	const isLabel = texts < 3 && chars < 25 && !images && !prices && !headings;
	const isProse = texts < 3 && links + images + prices + headings + dates === 0;
	const isFilter = controls > 0 && !images && chars < 60;
	const holdsRecords =
		headings > 3 ||
		(contents.tiles > 3 && !prices && !dates) ||
		links > (images + prices + dates ? 25 : 10);
	return (
		Math.sqrt(Math.min(chars, 200) / 10) *
		traits *
		(links ? 1 : prices ? 0.7 : 0.4) *
		(texts > 1 ? 1 : 0.5) *
		(isLabel || isFilter || isProse ? 0.2 : 1) *
		(holdsRecords ? 0.2 : 1)
	);
}

function scoreList(records: Element[], census: Census): number {
	const contents = records.map((record) => census.get(record)!);
	// The standing counts twice for a menu, which may have hundreds of entries.
	const weight = ({ standing }: Contents): number => (standing < 0.3 ? standing ** 2 : standing);
	const total = contents.reduce((sum, one) => sum + worth(one) * weight(one), 0);
	const hrefs = contents.flatMap(({ href }) => href ?? []);
	const variety = hrefs.length ? Math.max(0.4, new Set(hrefs).size / hrefs.length) : 1;
	return (total / records.length ** 0.25) * variety * regularity(contents);
}

/** Records are alike in size. The sections of a page are not. */
function regularity(contents: Contents[]): number {
	const sizes = contents.map(({ texts }) => texts).sort((a, b) => a - b);
	const usual = sizes[sizes.length >> 1];
	const likeness = (size: number): number => Math.min(size, usual) / Math.max(size, usual);
	return sizes.reduce((sum, size) => sum + likeness(size), 0) / sizes.length;
}

/** From 0 to 1: whether neighbouring records are built of the same parts. */
function sameness(records: Element[], census: Census): number {
	const parts = records.slice(0, 12).map((record) => {
		const kinds = new Set([record.name]);
		eachElement(record, (part) => {
			if (!census.has(part) || kinds.size > 60) return false;
			kinds.add(`${part.name}.${classesOf(part)[0]}`);
			return true;
		});
		return kinds;
	});
	const likenesses = parts.slice(1).map((kinds, index) => {
		const shared = [...kinds].filter((kind) => parts[index].has(kind)).length;
		return shared / (kinds.size + parts[index].size - shared);
	});
	const mean = likenesses.reduce((sum, likeness) => sum + likeness) / likenesses.length;
	// Two or three things may stand side by side by chance.
	return Math.min(1, mean / 0.8) ** (records.length < 5 ? 4 : 1.5);
}

/** The text of a card may score best, while its picture and its link are in the element around it. */
function widened(records: Element[], census: Census): Element[] {
	let best = records;
	for (let level = records; ; ) {
		const parents = [...new Set(level.map(({ parent }) => parent as Element))];
		if (parents.length < level.length || isNested(parents)) return best;
		const pairs = parents.map((parent, at) => [census.get(parent), census.get(best[at])!] as const);
		const isSnug = pairs.every(([outer, inner]) => outer && outer.chars < inner.chars * 3 + 200);
		if (!isSnug || parents.some(({ name }) => name !== parents[0].name)) return best;
		const gains = pairs.filter(
			([outer, inner]) =>
				outer!.images + outer!.links + outer!.texts > inner.images + inner.links + inner.texts,
		);
		if (gains.length > pairs.length / 2) best = parents;
		level = parents;
	}
}
