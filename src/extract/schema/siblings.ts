import { Element, type ChildNode, type ParentNode } from 'domhandler';
import { isElement } from '../../page/tree';

const rankOf = (node: ChildNode): number =>
	isElement(node) && /^h[1-6]$/.test(node.name) ? Number(node.name[1]) : 0;

/** Each element with the siblings after it, up to the next of these elements or its section's end. */
export function runsFrom(leads: Element[]): ChildNode[][] {
	const stops = new Set<unknown>();
	for (const lead of leads) {
		let up: ParentNode | null = lead;
		for (; up && !stops.has(up); up = up.parent) stops.add(up);
	}
	return leads.map((lead) => {
		const run: ChildNode[] = [lead];
		for (let node = lead.next; node && !stops.has(node); node = node.next) {
			if (rankOf(node) > 0 && rankOf(node) <= rankOf(lead)) break;
			run.push(node);
		}
		return run;
	});
}

/** A copy of a run inside one element, which has the first one's attributes and ancestors. */
export function joined(run: ChildNode[]): Element {
	const lead = run[0] as Element;
	// With the lead's class, ".lead a" would find the links of its siblings too.
	const record = new Element('div', { ...lead.attribs, class: '' }, run).cloneNode(true);
	record.parent = lead.parent;
	return record;
}
