import { Text, type Element } from 'domhandler';
import { eachElement, isElement } from '../../page/tree';
import { around } from './columns';
import type { ElementStats, Contents } from './element-stats';
import { classesOf, kindOf } from './naming';
import { findRuns, withNeighbours, type RecordList } from './runs';

const LEAST_SCORE = 2;
/** Comparing the records' markup is slow, so only this many of the best lists get that far. */
const FINALISTS = 16;
const NEVER_RECORDS = new Set(
	'span h1 h2 h3 h4 h5 h6 td th option label button b strong em i code tbody dd ul ol'.split(' '),
);

/** The page's main list, if it has one. */
export function findMainList(stats: ElementStats): RecordList | null {
	const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;
	const rate = (records: Element[]): number =>
		scoreList(records, stats) * regularity(records, stats);
	const finalists = [...candidates(stats)]
		.map((records) => ({ records, score: rate(records) }))
		.sort(byScore)
		.slice(0, FINALISTS);
	const plain = finalists.map(({ records, score }) => ({
		records,
		list: (): RecordList => withNeighbours(widened(records, stats), stats),
		score: score * sameness(records, stats),
	}));
	const joined = findRuns(stats).map(({ records, isItemised, ...list }) => {
		// Every article has sections. They are a list if their titles say so, or all have one form.
		const form = formOf(records, stats);
		const score = scoreList(records, stats, isItemised);
		return {
			records,
			list: () => list,
			score: score * (isItemised ? form ** 0.3 : 0.7 * form ** 6),
		};
	});
	const all = [...plain, ...joined].sort(byScore);
	if (all[0]?.score >= LEAST_SCORE) return all[0].list();
	const content = contentLength(stats);
	return all.find(({ records }) => fillsPage(records, content, stats))?.list() ?? null;
}

const formOf = (records: Element[], stats: ElementStats): number =>
	regularity(records, stats) * sameness(records, stats);

/** Short records with no picture or price are still the main list of a page that has little else. */
function fillsPage(records: Element[], content: number, stats: ElementStats): boolean {
	const contents = records.map((record) => stats.get(record)!);
	const isPlainRecord = ({ standing, texts, links }: Contents): boolean =>
		standing === 1 && (texts > 1 || links > 0);
	const chars = contents.filter(isPlainRecord).reduce((sum, one) => sum + one.chars, 0);
	return records.length > 2 && chars > content * 0.6 && formOf(records, stats) > 0.85;
}

/** The characters outside menus, sidebars and footers. */
export function contentLength(stats: ElementStats): number {
	let length = 0;
	for (const [element, { standing, chars }] of stats) {
		const outer = stats.get(element.parent as Element);
		const wasContent = outer?.standing === 1;
		// The boxes around runs have no parent, and their text is already counted.
		if (element.parent && wasContent !== (standing === 1)) length += wasContent ? -chars : chars;
	}
	return length;
}

/** A header row is no record, nor is a link in a sentence, nor a paragraph of prose. */
function canBeRecord(element: Element, stats: ElementStats): boolean {
	if (NEVER_RECORDS.has(element.name) || !stats.get(element)?.chars) return false;
	if (element.name === 'tr')
		return element.children.some((cell) => isElement(cell) && cell.name === 'td');
	const isWords = (node: unknown): boolean => node instanceof Text && /\p{L}/u.test(node.data);
	if (element.name === 'a') return !isWords(element.prev);
	return element.name !== 'p' || opensWithLink(element, stats);
}

function opensWithLink(element: Element, stats: ElementStats): boolean {
	const first = element.children.find((child) =>
		isElement(child) ? stats.get(child)?.chars : child instanceof Text && child.data.trim(),
	);
	return isElement(first) && (first.name === 'a' || opensWithLink(first, stats));
}

const isParagraph = (node: unknown): boolean => (node as Element).name === 'p';

/** Siblings of one kind, and the same kind under like parents, as in the rows of a grid. */
function* candidates(stats: ElementStats): Generator<Element[]> {
	const acrossParents = new Map<string, Element[]>();
	const numbers = new Map<Element, number>();
	for (const [parent, { standing }] of stats) {
		const children = parent.children.filter(
			(one): one is Element => isElement(one) && canBeRecord(one, stats),
		);
		if (children.length === 0) continue;
		const holder = parent.attribs.class || !isElement(parent.parent) ? parent : parent.parent;
		if (!numbers.has(holder)) numbers.set(holder, numbers.size);
		const [holderClass] = classesOf(holder);
		for (const [kind, group] of byKind(children)) {
			// Some paragraphs of any article open with a link.
			if (kind === 'p' && group.length * 2 < parent.children.filter(isParagraph).length) continue;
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
	for (const own of kinds) for (const kind of own) counts.set(kind, (counts.get(kind) ?? 0) + 1);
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
	return group.some((one) => around(one, (up) => up !== one && members.has(up), Infinity));
}

/** How much one element looks like a product, a post or a result. */
function worth(contents: Contents, isItem: boolean): number {
	const { chars, texts, links, images, headings, prices, dates, controls, longestLink } = contents;
	const isTitled = headings > 0 || longestLink > 24;
	const traits = 1 + (images && 0.6) + (prices && 1) + (isTitled ? 0.6 : 0) + (dates && 0.3);
	// One short line is a menu entry or a filter, and many headings or links are a list of their own.
	const isLabel = texts < 3 && chars < 25 && images + prices + headings + dates === 0;
	const isProse = texts < 3 && links + images + prices + headings + dates === 0;
	const isFilter = controls > 0 && !images && chars < 60;
	const holdsRecords =
		headings > 3 ||
		(contents.tiles > 3 && !prices && !dates) ||
		links > (images + prices + dates ? 25 : 10);
	return (
		Math.sqrt(Math.min(chars, 200) / 10) *
		traits *
		(links || isItem ? 1 : prices ? 0.7 : 0.4) *
		(texts > 1 ? 1 : 0.5) *
		(isLabel || isFilter || isProse ? 0.2 : 1) *
		(holdsRecords && !isItem ? 0.2 : 1)
	);
}

function scoreList(records: Element[], stats: ElementStats, areItems = false): number {
	const contents = records.map((record) => stats.get(record)!);
	// The weight counts twice for a menu, which may have hundreds of entries.
	const placeWeight = ({ standing }: Contents): number =>
		standing < 0.3 ? standing ** 2 : standing;
	const total = contents.reduce((sum, one) => sum + worth(one, areItems) * placeWeight(one), 0);
	const hrefs = contents.flatMap(({ href }) => href ?? []);
	const variety = hrefs.length ? Math.max(0.4, new Set(hrefs).size / hrefs.length) : 1;
	return (total / records.length ** 0.25) * variety;
}

/** Records are alike in size and the sections of a page are not. Dated posts are in between. */
function regularity(records: Element[], stats: ElementStats): number {
	const sizes = records.map((record) => stats.get(record)!.texts).sort((a, b) => a - b);
	const usual = sizes[sizes.length >> 1];
	const likeness = (size: number): number => Math.min(size, usual) / Math.max(size, usual);
	const mean = sizes.reduce((sum, size) => sum + likeness(size), 0) / sizes.length;
	const arePosts = records.every((record) => stats.get(record)!.dates);
	return arePosts ? mean ** 0.4 : mean;
}

/** From 0 to 1: whether neighbouring records are built of the same parts. */
function sameness(records: Element[], stats: ElementStats): number {
	const parts = records.slice(0, 12).map((record) => {
		const kinds = new Set([record.name]);
		eachElement(record, (part) => {
			if (!stats.has(part) || kinds.size > 60) return false;
			kinds.add(kindOf(part));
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
function widened(records: Element[], stats: ElementStats): Element[] {
	let best = records;
	for (let level = records; ; ) {
		const parents = [...new Set(level.map(({ parent }) => parent as Element))];
		if (parents.length < level.length || isNested(parents)) return best;
		const pairs = parents.map((parent, at) => [stats.get(parent), stats.get(best[at])!] as const);
		const isSnug = pairs.every(([outer, inner]) => outer && outer.chars < inner.chars * 3 + 200);
		if (!isSnug || parents.some(({ name }) => name !== parents[0].name)) return best;
		const gains = pairs.filter(
			([outer, inner]) =>
				outer!.images + outer!.links + outer!.texts > inner.images + inner.links + inner.texts,
		);
		if (gains.length > pairs.length / 2 || best[0].name === 'td') best = parents;
		level = parents;
	}
}
