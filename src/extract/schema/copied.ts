import type { Element, ParentNode } from 'domhandler';
import { isElement } from '../../page/tree';
import type { FieldPlan } from './check';
import { elementsAt, type Match, type Selector } from './locate';

/** An inspector's path: from an id or the root, through one child at a time. */
const COPIED = {
	css: /^(#|body > |html > )\S+( > \S+)+$/,
	xpath: /^(\/html|\/\/\*\[@id=[^\]]+\])(\/[\w-]+(\[\d+\])?)+$/,
};

/**
 * A path copied from an inspector leads to one element in one record. Its steps below that record
 * lead to the same element in all the others.
 */
export function forEveryRecord(all: FieldPlan[], matches: Match[], tree: ParentNode): FieldPlan[] {
	const records = new Set(matches);
	return all.map((one) => ({
		...one,
		selector: one.selector && relative(one.selector, records, tree),
	}));
}

function relative(selector: Selector, records: Set<unknown>, tree: ParentNode): Selector {
	const { text, language } = selector;
	if (!COPIED[language].test(text)) return selector;
	const found = elementsAt({ ...selector, within: 'page' }, tree);
	if (found.length !== 1) return selector;
	let depth = 0;
	let up: Element['parent'] = found[0];
	for (; isElement(up) && !records.has(up); up = up.parent) depth++;
	const [joint, start] = language === 'css' ? [' > ', ':scope'] : ['/', '.'];
	const steps = text.split(joint);
	if (!isElement(up) || depth === 0 || depth >= steps.length) return selector;
	return { ...selector, text: [start, ...steps.slice(-depth)].join(joint) };
}
