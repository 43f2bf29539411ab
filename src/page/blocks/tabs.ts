import type { ChildNode, Element } from 'domhandler';
import { nextElementSibling } from 'domutils';
import { textLength } from '../display/display';
import { byTraits, traitsOf } from '../display/traits';
import { eachElement, firstElement, isElement } from '../tree';

const TAB_LIST =
	/(?:^|\s)(?:tabbed-labels|nav-tabs|nav-pills|tabs-nav|tab-nav|tab-list|wc-tabs)(?:\s|$)/;
const PANEL = /(?:^|\s)(?:tabbed-block|tab-pane|tab-panel|tabs-panel|wc-tab)(?:\s|$)/;
/** Home-made tabs. These names are also given to other things, so tabs and panels must tally. */
const LIKELY_LIST =
	/(?:^|[\s_-])tabs?(?:[-_]*(?:nav|list|head(?:er)?|buttons|labels|bar|titles|menu|links)s?)?(?:\s|$)/i;
const LIKELY_PANEL = /(?:^|[\s_-])tabs?[-_]*(?:pane|panel|content|body)(?:\s|$)/i;
const LONGEST_LIKELY_LABEL = 50;
const MOST_LIKELY_TABS = 30;
/** How far from a row of tabs its panels are looked for. */
const MAX_CLIMB = 4;
const MAX_ELEMENTS = 200;

const isNamedTabList = byTraits(
	({ role, classes }) => role === 'tablist' || (classes.includes('tab') && TAB_LIST.test(classes)),
);
const isLikelyName = (name: string): boolean => name.includes('ab') && LIKELY_LIST.test(name);
const hasLikelyClass = byTraits(({ classes }) => isLikelyName(classes));

function isTabList(element: Element): boolean {
	if (isNamedTabList(element)) return true;
	const { firstChild } = element;
	const first = isElement(firstChild) ? firstChild : firstChild?.next;
	return (
		isElement(first) &&
		(first.name === 'button' ? first.attribs.role === 'tab' : isRadioRow(element, first))
	);
}

/** Tabs without scripts: a radio button and a label for each. */
function isRadioRow({ attribs }: Element, first: Element): boolean {
	return first.name === 'input' && first.attribs.type === 'radio' && attribs.class === 'tabs';
}

function isPanel({ attribs }: Element): boolean {
	return attribs.role === 'tabpanel' || PANEL.test(attribs.class ?? '');
}

type Pairs = ReadonlyArray<readonly [panel: Element, tab: Element]>;
const NO_PAIRS: Pairs = [];

/** Pairs each panel with its tab, so that the label can be read right before what it names. */
export function pairTabs(list: Element): Pairs {
	const declared = isTabList(list) ? pairDeclaredTabs(list) : NO_PAIRS;
	return declared.length === 0 && isLikelyList(list) ? pairLikelyTabs(list) : declared;
}

function isLikelyList(list: Element): boolean {
	if (list.children.length < 2) return false;
	const named =
		list.name === 'ul' && !list.attribs.class && isElement(list.parent) ? list.parent : list;
	if (traitsOf(named).classes !== '') return hasLikelyClass(named);
	return isLikelyName(named.attribs.id ?? '');
}

function pairLikelyTabs(list: Element): Pairs {
	const tabs = list.children.filter(isElement);
	const isLabel = (tab: Element): boolean => {
		const length = textLength(tab, LONGEST_LIKELY_LABEL);
		return length > 0 && length < LONGEST_LIKELY_LABEL && !isLikelyPanel(tab);
	};
	if (tabs.length < 2 || tabs.length > MOST_LIKELY_TABS || !tabs.every(isLabel)) return NO_PAIRS;
	const links = tabs.map((tab) =>
		tab.name === 'a' ? tab : firstElement(tab, ({ name }) => name === 'a'),
	);
	const targets = links.map((link) => link?.attribs.href ?? '#');
	if (targets.some((href) => !/^(?:#|javascript:)/.test(href))) return NO_PAIRS;
	const targeted = ({ name, attribs }: Element): boolean =>
		name === 'div' && targets.includes(`#${attribs.id}`);
	const panels = panelsAfter(
		list,
		tabs.length,
		(element) =>
			targeted(element) || (isLikelyPanel(element) && !firstElement(element, isLikelyPanel)),
	);
	if (panels.length !== tabs.length) return NO_PAIRS;
	return panels.map((panel, place) => {
		const own = targeted(panel) ? targets.indexOf(`#${panel.attribs.id}`) : place;
		return [panel, tabs[own]];
	});
}

function isLikelyPanel(element: Element): boolean {
	return isPanel(element) || LIKELY_PANEL.test(element.attribs.class ?? '');
}

function pairDeclaredTabs(list: Element): Pairs {
	const tabs: Element[] = [];
	let holdsPanels = false;
	eachElement(list, (element) => {
		const isTab = /^(?:a|button|label)$/.test(element.name) || element.attribs.role === 'tab';
		if (isPanel(element)) holdsPanels = true;
		else if (isTab) tabs.push(element);
		return !isTab && !holdsPanels;
	});
	if (holdsPanels) return [];
	const byKey = new Map(tabs.flatMap((tab) => keysOf(tab).map((key) => [key, tab] as const)));
	const tabOf = ({ attribs }: Element): Element | undefined =>
		byKey.get(`#${attribs.id}`) ?? byKey.get(attribs['aria-labelledby']);
	const linked = (element: Element): boolean => tabOf(element)?.attribs.role === 'tab';
	let panels = panelsAfter(list, tabs.length, (element) => isPanel(element) || linked(element));
	if (panels.length === 0 && tabs[0]?.name === 'label') {
		panels = nextElementSibling(list)?.children.filter(isElement) ?? [];
	}
	const named = panels.filter(tabOf);
	if (named.length < panels.length && panels.length === tabs.length) {
		return panels.map((panel, place) => [panel, tabs[place]]);
	}
	return named.map((panel) => [panel, tabOf(panel)!]);
}

/** A tab's own id, and `#id` for the panel that it opens. */
function keysOf({ attribs }: Element): string[] {
	const controlled = attribs['aria-controls'] && `#${attribs['aria-controls']}`;
	const target = controlled || attribs['data-bs-target'] || attribs['data-target'] || attribs.href;
	return [attribs.id, target].filter(Boolean);
}

function panelsAfter(
	list: Element,
	wanted: number,
	test: (element: Element) => boolean,
): Element[] {
	const panels: Element[] = [];
	let left = MAX_ELEMENTS + wanted;
	const search = (first: ChildNode | null): void => {
		for (let node = first; node && left > 0 && panels.length < wanted; node = node.next) {
			if (!isElement(node)) continue;
			left--;
			if (test(node)) panels.push(node);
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
