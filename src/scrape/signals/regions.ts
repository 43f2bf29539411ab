import type { Element } from 'domhandler';
import { landmarkOf, NAME_WORDS, namePattern } from '../../page/boilerplate-names';
import type { Block, Page } from '../../page/page';
import { firstElement, isElement } from '../../page/tree';

/** Where an element stands: in the site's navigation, in the page's own part, or beside both. */
export type Region = 'nav' | 'main' | 'side';

const MENU_NAME = namePattern(NAME_WORDS.siteMenu);
const SIDE_NAME = namePattern(
	NAME_WORDS.footer,
	NAME_WORDS.sidebar,
	NAME_WORDS.menu,
	NAME_WORDS.modal,
	NAME_WORDS.comment,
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
	// A page repeats a few names many times.
	const names = new Map<string, Region | null>();
	const byName = (name?: string): Region | null => {
		if (!name) return null;
		if (!names.has(name))
			names.set(name, MENU_NAME.test(name) ? 'nav' : SIDE_NAME.test(name) ? 'side' : null);
		return names.get(name)!;
	};
	const regionOf = (element: Element, outer: Region): Region => {
		const { name, attribs } = element;
		if (isMain(element)) return 'main';
		const landmark = landmarkOf(name, attribs.role);
		if (landmark === 'nav') return 'nav';
		if (wrappers.has(element) || name === 'body' || name === 'html') return outer;
		if (outer === 'nav') return outer;
		const named = byName(attribs.id ? `${attribs.id} ${attribs.class ?? ''}` : attribs.class);
		return named ?? (BESIDE.has(landmark) ? 'side' : outer);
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
