import type { Element } from 'domhandler';
import { isElement } from '../../page/tree';
import type { Census, Contents } from './census';
import { classesOf } from './naming';

const LEAST_RECORDS = 2;
const LEAST_SCORE = 6;
const NEVER_RECORDS = /^(p|span|h[1-6]|td|th|option|label|button|b|strong|em|i|code|tbody|dd)$/;

/** The elements that make up the page's main list, or none. */
export function findMainList(census: Census): Element[] {
	let best = { records: [] as Element[], score: LEAST_SCORE };
	for (const records of candidates(census)) {
		const score = scoreList(records, census);
		if (score > best.score) best = { records, score };
	}
	return best.records;
}

/** Siblings of one kind, and the same kind under like parents, as in the rows of a grid. */
function* candidates(census: Census): Generator<Element[]> {
	const acrossParents = new Map<string, Element[]>();
	for (const parent of census.keys()) {
		const children = parent.children.filter(
			(child): child is Element =>
				isElement(child) && Boolean(census.get(child)?.chars) && !NEVER_RECORDS.test(child.name),
		);
		if (children.length === 0) continue;
		const parentKind = `${parent.name}.${classesOf(parent)[0]} ${census.get(parent)!.standing}`;
		for (const [kind, group] of byKind(children)) {
			if (group.length >= LEAST_RECORDS) yield group;
			if (!kind.includes('.') && parentKind.includes('.undefined') && kind !== 'article') continue;
			const key = `${parentKind} ${kind}`;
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
		const isShared = commonest && (siblings.length === 1 || counts.get(commonest)! > 1);
		const kind = isShared ? commonest : (commonest ?? element.name);
		if (!groups.has(kind)) groups.set(kind, []);
		groups.get(kind)!.push(element);
	});
	return groups;
}

function isNested(group: Element[]): boolean {
	const members = new Set<unknown>(group);
	return group.some((element) => {
		let up = element.parent;
		while (up && !members.has(up)) up = up.parent;
		return up !== null;
	});
}

/** How much one element looks like a product, a post or a result. */
function worth({
	chars,
	texts,
	links,
	images,
	headings,
	prices,
	dates,
	controls,
}: Contents): number {
	const traits = 1 + (images && 0.6) + (prices && 1) + (headings && 0.6) + (dates && 0.4);
	// One short line is a menu entry or a filter, and several headings make a list of its own.
	const isLabel = texts < 3 && chars < 25 && !images && !prices;
	const isFilter = controls > 0 && !images && chars < 60;
	const holdsRecords = headings > 3 || links > 25;
	return (
		Math.sqrt(Math.min(chars, 200) / 10) *
		traits *
		(links ? 1 : 0.4) *
		(texts > 1 ? 1 : 0.5) *
		(isLabel || isFilter ? 0.2 : 1) *
		(holdsRecords ? 0.3 : 1)
	);
}

function scoreList(records: Element[], census: Census): number {
	const contents = records.map((record) => census.get(record)!);
	const total = contents.reduce((sum, one) => sum + worth(one) * one.standing, 0);
	const hrefs = contents.flatMap(({ href }) => href ?? []);
	const variety = hrefs.length ? Math.max(0.4, new Set(hrefs).size / hrefs.length) : 1;
	return (total / records.length ** 0.25) * variety * regularity(contents);
}

/** Records are alike in size. The sections of a page are not. */
function regularity(contents: Contents[]): number {
	const sizes = contents.map(({ texts }) => texts).sort((a, b) => a - b);
	const usual = sizes[sizes.length >> 1];
	const likeness = sizes.reduce(
		(sum, size) => sum + Math.min(size, usual) / Math.max(size, usual),
		0,
	);
	return likeness / sizes.length;
}
