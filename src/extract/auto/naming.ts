import type { Element, ParentNode } from 'domhandler';
import { compileSearch } from '../../page/selector';
import { isElement } from '../../page/tree';
import { remembered } from '../remembered';

const PLAIN = /^[a-z_][\w-]*$/i;
/** Classes that tell of one record, one state or one build, and would not hold on the next page. */
const UNSTABLE =
	/\d{3}|^(is|has|js|tag|category|status|product_cat|product_tag)[-_]|(^|--)current$|(^|-)(active|selected|first|last|odd|even|loaded|lazy\w*|visible|hover|animated?)$/i;
const GENERATED =
	/^(css|sc|dcr|jsx|svelte|astro|emotion)-|[a-z]\d+[a-z]+\d|[A-Z][a-z]?[A-Z]|__(?=\w*[A-Z\d])[\w-]{5}$|^_/;
const UTILITY =
	/^(-?[mp][trblxyse]?|w|h|d|z|gap|col|row|text|bg|font|flex|grid|items|justify|align|border|rounded|shadow|leading|tracking|overflow|min|max|space|self|line|object|aspect|transition|duration|opacity|cursor|top|left|u|small|medium|large)(-|$)|^(relative|absolute|block|inline|hidden|group|clearfix|container|wrapper|truncate|uppercase|underline)$/;

/** 2 for a class that names a thing, 1 for one that styles it, 0 for one that a build made. */
export const classWorth = (name: string): number =>
	GENERATED.test(name) ? 0 : UTILITY.test(name) ? 1 : 2;

/** The classes that can stand in a selector, the most telling first. */
export function classesOf({ attribs }: Element): string[] {
	return attribs.class ? stableClasses(attribs.class) : [];
}

const stableClasses = remembered(readClasses);

function readClasses(written: string): string[] {
	const all = written.split(/\s+/);
	const stable = all.filter(
		(name) => PLAIN.test(name) && (!UNSTABLE.test(name) || GENERATED.test(name)),
	);
	return [...new Set(stable)].sort((a, b) => classWorth(b) - classWorth(a));
}

export const kindOf = (element: Element): string => `${element.name}.${classesOf(element)[0]}`;

const MARKS = ['itemprop', 'data-testid', 'data-test'];

const tagOf = ({ name }: Element): string => (PLAIN.test(name) ? name : '*');

/** Selectors of one step that match an element, the most telling first and its bare tag last. */
export function stepsFor(element: Element, mostClasses: number): string[] {
	const tag = tagOf(element);
	const marks = MARKS.filter((name) => /^[a-z][a-z _-]*$/i.test(element.attribs[name] ?? '')).map(
		(name) => `[${name}="${element.attribs[name]}"]`,
	);
	const classes = classesOf(element)
		.slice(0, mostClasses)
		.map((name) => `.${name}`);
	return [...marks, ...classes, ''].map((mark) => tag + mark);
}

export function placeStep(element: Element): string {
	let place = 1;
	for (let node = element.prev; node; node = node.prev) {
		if (isElement(node) && node.name === element.name) place++;
	}
	return `${tagOf(element)}:nth-of-type(${place})`;
}

const hasSameSteps = (one: Element, other: Element): boolean =>
	one.name === other.name &&
	one.attribs.class === other.attribs.class &&
	MARKS.every((name) => one.attribs[name] === other.attribs[name]);

function sharedSteps(elements: Element[]): string[] {
	const [first, ...others] = [...new Set(elements)];
	let shared = stepsFor(first, 20);
	let last = first;
	for (const other of others) {
		if (hasSameSteps(other, last)) continue;
		const steps = stepsFor((last = other), 20);
		shared = shared.filter((step) => steps.includes(step));
	}
	const { id = '' } = first.attribs;
	const byId = others.length === 0 && PLAIN.test(id) && !/\d/.test(id) ? [`#${id}`] : [];
	return [...byId, ...(shared.length ? shared : ['*'])];
}

/** A short selector for these records. It has the trait only if that keeps other elements out. */
export function selectorFor(records: Element[], tree: ParentNode, trait = ''): string {
	const { selector: plain, count } = narrowSelector(records, tree);
	if (count === records.length || !trait) return plain;
	const members = new Set(records);
	const found = compileSearch(plain + trait, 'Method')(tree);
	const keepsAll = found.filter((element) => members.has(element)).length >= records.length * 0.9;
	return keepsAll && found.length < count ? plain + trait : plain;
}

/** A selector, and how many elements of the page it matches. */
interface Counted {
	selector: string;
	count: number;
}

/** A selector of tags, classes and places that takes in as little else as it can. */
function narrowSelector(records: Element[], tree: ParentNode): Counted {
	const parentsOf = (elements: Element[]): Element[] =>
		elements.map(({ parent }) => parent).filter(isElement);
	const matches = (selector: string): number => compileSearch(selector, 'Method')(tree).length;
	const narrowest = (selectors: string[]): Counted => {
		let best = { selector: '', count: Infinity };
		for (const selector of selectors) {
			const count = matches(selector);
			if (count < best.count) best = { selector, count };
			if (count === records.length) break;
		}
		return best;
	};

	// A bare tag that happens to be exact on this page would match anything on the next.
	const own = sharedSteps(records);
	let best = narrowest(own.length > 1 ? own.slice(0, -1).slice(0, 5) : own);
	const paths = [best.selector];
	let isVague = own.length === 1 && !/^(article|tr)$/.test(best.selector);
	let above = parentsOf(records);
	for (; above.length === records.length && paths.length < 24; above = parentsOf(above)) {
		if (best.count === records.length && !isVague) break;
		const steps = sharedSteps(above).slice(0, 3);
		const joint = above[0] === records[0].parent ? ' > ' : ' ';
		const named = steps.filter((step) => joint === ' > ' || /[.#[]|^main$/.test(step));
		const tried = narrowest(named.map((step) => step + joint + best.selector));
		if (tried.count < best.count || (isVague && tried.selector)) {
			best = tried;
			isVague = !/[.#[]|^main/.test(best.selector);
		}
		const isOne = above.every((element) => element === above[0]);
		const step = isOne && steps.length === 1 ? placeStep(above[0]) : steps[0];
		paths.push(`${step} > ${paths.at(-1)}`);
	}
	if (best.count <= records.length * 1.1) return best;
	// Places break with the smallest change to the page, so they come last.
	const isBare = records.every(({ attribs }) => !('class' in attribs));
	const bare = isBare ? [`${best.selector}:not([class])`] : [];
	return narrowest([best.selector, ...bare, ...paths]);
}
