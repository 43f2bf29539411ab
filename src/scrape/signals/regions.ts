import type { Element } from 'domhandler';
import { landmarkOf, NAME_WORDS, namePattern } from '../../page/boilerplate-names';
import { byName } from '../../page/display/traits';
import type { Block, Page } from '../../page/page';
import { firstElement, isElement } from '../../page/tree';

/** Where an element stands: in the site's navigation, in the page's own part, or beside both. */
export type Region = 'nav' | 'main' | 'side';

const isNamedMenu = byName(namePattern(NAME_WORDS.siteMenu));
const isNamedSide = byName(
	namePattern(
		NAME_WORDS.footer,
		NAME_WORDS.sidebar,
		NAME_WORDS.menu,
		NAME_WORDS.modal,
		NAME_WORDS.comment,
	),
);
const BESIDE = new Set(['footer', 'aside', 'dialog', 'form']);

const isMain = ({ name, attribs }: Element): boolean => name === 'main' || attribs.role === 'main';

/** The main content says what is surely the page's own. It leaves out lists of links, and these stay in. */
export function regionFinder(
	page: Page,
	main: readonly Block[],
): (element: Element | null) => Region {
	const outermost = firstElement(page.tree, isMain) ? 'side' : 'main';
	const regions = new Map<Element, Region>();
	// A wrapper of the content may be named for the sidebar that it makes room for.
	const wrappers = new Set<Element>();
	for (const { element } of main) {
		for (let up: Element['parent'] = element; isElement(up) && !wrappers.has(up); up = up.parent)
			wrappers.add(up);
	}
	const regionOf = (element: Element, outer: Region): Region => {
		const { name, attribs } = element;
		if (isMain(element)) return 'main';
		const landmark = landmarkOf(name, attribs.role);
		if (landmark === 'nav') return 'nav';
		if (wrappers.has(element) || name === 'body' || name === 'html') return outer;
		if (outer === 'nav') return outer;
		if (isNamedMenu(element)) return 'nav';
		return isNamedSide(element) || BESIDE.has(landmark) ? 'side' : outer;
	};
	const find = (element: Element | null): Region => {
		if (!element) return outermost;
		let region = regions.get(element);
		if (!region) {
			region = regionOf(element, find(isElement(element.parent) ? element.parent : null));
			regions.set(element, region);
		}
		return region;
	};
	return find;
}
