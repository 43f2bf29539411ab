// Records that no one element holds: a heading and its text, a term and its definition, two rows.
import { Element } from 'domhandler';
import { isBlockName } from '../../page/display/display';
import { textOf } from '../../page/text';
import { firstElement, isElement } from '../../page/tree';
import { runsFrom } from '../schema/siblings';
import { addToStats, isHeading, type ElementStats } from './element-stats';
import { kindOf } from './naming';

/** The element that each record is or, with `withSiblings`, starts at. */
export interface RecordList {
	leads: Element[];
	withSiblings: boolean;
	/** Pseudo-classes that tell the leads from other elements of their kind. */
	trait?: string;
}

export interface Runs extends RecordList {
	/** A counted box around each run. */
	records: Element[];
	/** Whether the titles are numbered or are links, as those of a list's entries are. */
	isItemised: boolean;
}

const LONGEST_CYCLE = 5;
export const NUMBERED = /^(?:#|no\.? ?)?\d{1,3}\s?([.):–—-])(?!\d)|^(#)\d/i;

export function findRuns(stats: ElementStats): Runs[] {
	const parents = [...stats.keys()].filter(({ children }) => children.length >= 6);
	return [...titledRuns(parents, stats), ...cycles(parents, stats)];
}

function boxesFrom(leads: Element[], stats: ElementStats): Element[] {
	return runsFrom(leads).map((run, at) => {
		const box = new Element('div', {}, run);
		addToStats(box, stats, stats.get(leads[at])!.standing);
		return box;
	});
}

/** The heading or term that an element is, or holds with nothing beside it. */
function titleIn(element: Element, stats: ElementStats): Element | null {
	const contents = stats.get(element);
	if (!contents?.chars) return null;
	if (isHeading(element) || element.name === 'dt') return element;
	const heading = contents.headings === 1 ? firstElement(element, isHeading) : null;
	return heading && stats.get(heading)?.chars === contents.chars ? heading : null;
}

/** Sibling headings of one rank, and the terms of a description list, with what follows each. */
function titledRuns(parents: Element[], stats: ElementStats): Runs[] {
	const groups: Array<[string, Element[]]> = [];
	for (const { children } of parents) {
		const byTitle = new Map<string, Element[]>();
		for (const child of children.filter(isElement)) {
			const name = titleIn(child, stats)?.name;
			if (name) (byTitle.get(name) ?? byTitle.set(name, []).get(name)!).push(child);
		}
		groups.push(...[...byTitle].filter(([, leads]) => leads.length > 2));
	}
	return groups.flatMap(([name, titles]) => {
		// "How we tested" and "Conclusion" stand among the numbered entries.
		const numbered = titles.filter((title) => NUMBERED.test(textOf(title)));
		const linked = titles.filter((title) => stats.get(title)!.links);
		const items = [numbered, linked].find(({ length }) => length > Math.max(2, titles.length / 3));
		const leads = items ?? titles;
		const records = boxesFrom(leads, stats);
		const charsIn = (element: Element): number => stats.get(element)!.chars;
		const filled = records.filter((box, at) => charsIn(box) > charsIn(leads[at]));
		if (filled.length < leads.length * 0.7) return [];
		const [, after, before] = NUMBERED.exec(textOf(leads[0])) ?? [];
		const mark = items === numbered ? `:-soup-contains("${after ?? before}")` : '';
		const trait = `${leads[0].name === name ? '' : `:has(${name})`}${items === linked ? ':has(a)' : mark}`;
		return { leads, withSiblings: true, trait, records, isItemised: items !== undefined };
	});
}

/** Siblings that come round in a fixed order, such as a title's row and a row of details. */
function* cycles(parents: Element[], stats: ElementStats): Generator<Runs> {
	const shapeOf = (element: Element): string => {
		const inner = element.name === 'tr' ? element.children.filter(isElement) : [];
		return [element, ...inner, ...inner.flatMap((cell) => cell.children.find(isElement) ?? [])]
			.map(kindOf)
			.join();
	};
	for (const parent of parents) {
		if (!isBlockName(parent.name) || parent.name === 'tr') continue;
		const children = parent.children.filter(isElement);
		const shapes = children.map(shapeOf);
		for (let period = 2; period <= LONGEST_CYCLE; period++) {
			// A header may come first.
			const start = [0, 1, 2].find((from) => repeatsFrom(shapes, from, period));
			if (start === undefined) continue;
			const leads = children.filter((_, at) => at >= start && (at - start) % period === 0);
			const isPart = (lead: Element): boolean =>
				lead.name === 'tr' || (stats.get(lead)!.texts < 3 && stats.get(lead)!.chars < 120);
			if (leads.every((lead) => stats.has(lead) && isPart(lead) && !titleIn(lead, stats))) {
				const trait = `:nth-child(${period}n+${start + 1})`;
				const records = boxesFrom(leads, stats);
				yield { leads, withSiblings: true, trait, records, isItemised: false };
			}
			break;
		}
	}
}

function repeatsFrom(shapes: string[], start: number, period: number): boolean {
	const rest = shapes.slice(start);
	const isCycle = rest.every((shape, at) => shape === rest[at % period]);
	return rest.length >= period * 3 && isCycle && new Set(rest).size > 1;
}

/** The list, with the siblings that stand beside each of its elements in the same way. */
export function withNeighbours(elements: Element[], stats: ElementStats): RecordList {
	const members = new Set(elements);
	/** Each element's neighbour on one side, if nearly all have one of the same kind. */
	function neighbours(of: Element[], side: 'prev' | 'next', least: number): Element[] | null {
		const found = of.flatMap((element) => {
			let node = element[side];
			const isShown = (one: Element): unknown => stats.get(one)?.chars || stats.get(one)?.images;
			while (node && !(isElement(node) && isShown(node))) node = node[side];
			return isElement(node) && !members.has(node) ? node : [];
		});
		const alike = found.filter((one) => kindOf(one) === kindOf(found[found.length >> 1]));
		return alike.length >= of.length * least ? alike : null;
	}

	const plain = { leads: elements, withSiblings: false };
	if (elements.length < 3 || elements[0].parent !== elements[1].parent) return plain;
	let leads = elements;
	for (let before; (before = neighbours(leads, 'prev', 1)); leads = before) {
		// The sentence that introduces a figure or a table starts no record.
		if (before[0].name === 'p' && !before[0].attribs.class && !stats.get(before[0])!.links) break;
		for (const element of before) members.add(element);
	}
	const after = neighbours(elements, 'next', 0.7);
	return leads !== elements || after ? { leads, withSiblings: true } : plain;
}
