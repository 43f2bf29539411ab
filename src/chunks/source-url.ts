import type { ChildNode, Element } from 'domhandler';
import { idIndex } from '../page/blocks/ids';
import { textLength } from '../page/display/display';
import { withoutAnchor } from '../page/links/links';
import type { Block, Page } from '../page/page';
import { textOf } from '../page/text';
import { eachElement, isElement } from '../page/tree';

/** How far from a heading its anchor may stand: in wrappers around it, and in nodes before each. */
const MOST_WRAPPERS = 3;
const MOST_SIBLINGS = 8;
const WHOLE_PAGE = new Set(['html', 'body', 'main']);

function isBlank(node: ChildNode): boolean {
	return isElement(node) ? textLength(node, 50) < 50 && textOf(node) === '' : textOf(node) === '';
}

function inside(element: Element): Element[] {
	const found: Element[] = [];
	eachElement(element, (inner) => void found.push(inner));
	return found;
}

/** The elements at which a browser would show this one first, the likeliest to be its anchor first. */
function* placesOf(element: Element): Generator<Element> {
	yield element;
	yield* inside(element);
	for (let node = element, left = MOST_WRAPPERS; left > 0; left--) {
		const blanks: Element[] = [];
		let before = node.prev;
		for (let seen = 0; before && seen < MOST_SIBLINGS && isBlank(before); seen++) {
			if (isElement(before)) blanks.push(before, ...inside(before));
			before = before.prev;
		}
		const { parent } = node;
		const opensParent = !before && isElement(parent) && !WHOLE_PAGE.has(parent.name);
		if (opensParent) yield parent;
		yield* blanks;
		if (!opensParent) return;
		node = parent;
	}
}

/** Gives the address that opens a page at the innermost of some headings and terms that has an anchor. */
export function sourceUrls(
	page: Page,
): (targets: readonly Block[], pageNumber: number | null) => string | null {
	if (page.url === null) return () => null;
	const address = withoutAnchor(page.url);
	const [file] = address.split('#');
	const byId = idIndex(page.tree);

	const find = (element: Element): string | null => {
		for (const place of placesOf(element)) {
			const id = place.attribs.id ?? place.attribs.name;
			if (!id || byId(id) !== place) continue;
			// An app that routes by the fragment has its own way to name a section, which its headings link to.
			const routed = inside(element)
				.map(({ attribs }) => attribs.href && page.resolve(attribs.href))
				.find((href) => href?.startsWith(`${file}#`) && /#!?\//.test(href));
			if (routed && [id, encodeURIComponent(id)].some((end) => routed.endsWith(end))) return routed;
			return address === file ? new URL(`#${id}`, file).href : null;
		}
		return null;
	};
	const known = new Map<Block, string | null>();
	return (targets, pageNumber) => {
		if (pageNumber !== null) return `${file}#page=${pageNumber}`;
		for (const block of targets.toReversed()) {
			if (!known.has(block)) known.set(block, block.element && find(block.element));
			const url = known.get(block);
			if (url) return url;
		}
		return address;
	};
}
