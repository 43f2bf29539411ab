import type { ChildNode, Element } from 'domhandler';
import { eachElement, isElement } from '../tree';

const TAB_LIST =
	/(?:^|\s)(?:tabbed-labels|nav-tabs|nav-pills|tabs-nav|tab-nav|tab-list|wc-tabs)(?:\s|$)/;
const PANEL = /(?:^|\s)(?:tabbed-block|tab-pane|tab-panel|tabs-panel|wc-tab)(?:\s|$)/;
/** How far from a row of tabs its panels are looked for. */
const MAX_CLIMB = 4;
const MAX_ELEMENTS = 200;

export function isTabList({ attribs }: Element): boolean {
	if (attribs.role === 'tablist') return true;
	return attribs.class !== undefined && TAB_LIST.test(attribs.class);
}

function isPanel({ attribs }: Element): boolean {
	return attribs.role === 'tabpanel' || PANEL.test(attribs.class ?? '');
}

/** Pairs each panel with its tab, so that the label can be read right before what it names. */
export function pairTabs(list: Element): Array<[panel: Element, tab: Element]> {
	const tabs: Element[] = [];
	let holdsPanels = false;
	eachElement(list, (element) => {
		const isTab = /^(?:a|button|label)$/.test(element.name) || element.attribs.role === 'tab';
		if (isPanel(element)) holdsPanels = true;
		else if (isTab) tabs.push(element);
		return !isTab && !holdsPanels;
	});
	if (holdsPanels) return [];
	const panels = panelsAfter(list, tabs.length);
	const named = panels.flatMap((panel): Array<[Element, Element]> => {
		const tab = tabs.find((candidate) => controls(candidate, panel));
		return tab ? [[panel, tab]] : [];
	});
	if (named.length === panels.length || panels.length !== tabs.length) return named;
	return panels.map((panel, place) => [panel, tabs[place]]);
}

function controls({ attribs }: Element, panel: Element): boolean {
	const { id, 'aria-labelledby': label } = panel.attribs;
	if (label !== undefined && label === attribs.id) return true;
	const target = attribs['data-bs-target'] ?? attribs['data-target'] ?? attribs.href;
	return id !== undefined && (attribs['aria-controls'] === id || target === `#${id}`);
}

function panelsAfter(list: Element, wanted: number): Element[] {
	const panels: Element[] = [];
	let left = MAX_ELEMENTS;
	const search = (first: ChildNode | null): void => {
		for (let node = first; node && left > 0 && panels.length < wanted; node = node.next) {
			if (!isElement(node)) continue;
			left--;
			if (isPanel(node)) panels.push(node);
			else if (isTabList(node)) left = 0;
			else search(node.firstChild);
		}
	};
	let from: Element | null = list;
	for (let climbed = 0; from && climbed < MAX_CLIMB && panels.length === 0; climbed++) {
		search(from.next);
		from = isElement(from.parent) ? from.parent : null;
	}
	return panels;
}
