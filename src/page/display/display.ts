import type { Element, ParentNode } from 'domhandler';
import { nextElementSibling, prevElementSibling, textContent } from 'domutils';
import { byTraits, traitsOf, type Traits } from './traits';
import { firstElement, isElement, isText } from '../tree';

/** How an element takes part in the text. `spaced` stays in the line, apart from its neighbours. */
export type Display = 'none' | 'inline' | 'spaced' | 'block';

const namesByDisplay: Record<Exclude<Display, 'inline'>, string> = {
	none: `area audio base canvas datalist defs desc embed head iframe link map meta metadata noembed noframes param rp
		script source style svg template title track video`,
	spaced: 'button input label meter output progress select text',
	block: `address article aside blockquote body caption center dd details dialog dir div dl dt
		fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li listing
		main menu nav ol optgroup option p plaintext pre search section summary table tbody td textarea
		tfoot th thead tr ul xmp`,
};
const displayByName = new Map(
	Object.entries(namesByDisplay).flatMap(([display, names]) =>
		names.split(/\s+/).map((name) => [name, display as Display]),
	),
);

const HIDING_STYLE = /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
const DISPLAY_STYLE = /(?:^|[;\s])display\s*:\s*([a-z-]+)/i;
const ONE_CLICK_AWAY =
	/(?:^|[^a-z])tabs?(?![a-z])|tab-?(?:pane|content|item)|accordion|collaps|panel|faq|answer|toggle|expand|spoiler|more|disclosure|slide|carousel|animat|elementor-invisible|\bwow\b|reveal/i;
/** Hidden in all the common style sheets, unless another class shows it on wide screens. */
const HIDING_CLASS = /(?:^|\s)(?:hidden|d-none|is-hidden)(?:\s|$)/;
const SHOWING_CLASS =
	/:!?(?:block|flex|grid|inline|table|contents|list-item)|d-(?:sm|md|lg|xl)-(?!none)|(?:^|\s)(?:visible|show)-/;
const SMALL_SCREEN_CLASS =
	/(?:^|\s)(?:(?:sm|md|lg|xl):hidden|d-(?:sm|md|lg|xl)-none|visible-(?:xs|sm)|hidden-(?:md|lg))|(?:hid(?:e|den)[-_]+(?:on-|for-)?(?:desktop|large)|(?:desktop|large-up)[-_]+hid|small-only|(?<!(?:hide|hidden|no|not)[-_]{1,2}(?:on-|for-)?)mobile(?![-_]*hid))/i;
/** The slides that a carousel's script copies to both of its ends. */
const CLONE_CLASS = /(?:slick-|owl-item |^|\s)cloned(?:\s|$)|slide-duplicate(?:\s|$)|slide--clone/;
/** A quick test for all the patterns on hiding. */
const MAY_HIDE = /hidden|d-none|clone|duplicate/;
const LONGEST_TOGGLE = 200;
/** Class names with the same meaning in all the common style sheets. */
const TELLING_CLASS =
	/(?:^|\s)(?:(sr-only|visually-?hidden|screen-reader-(?:text|only)|show-for-sr|a-offscreen)|(material-(?:icons|symbols)[\w-]*|mw-editsection|mw-cite-backlink|MathJax_Preview)|(d-block|block)|(badge|chip|pill|tag|btn|inline-block|d-inline-block))(?=\s|$)/;
const FLEX_CLASS = /(?:^|\s)(?:(?:d-|inline-|d-inline-)?flex|grid)(?=\s|$)/;
/** Below this, a `<noscript>` is a request to turn scripts on. Forums put whole threads in one. */
const NOSCRIPT_CONTENT_LENGTH = 400;

/** Hidden text this long is content that a script brings up, unless it is named as an overlay. */
const HIDDEN_CONTENT_LENGTH = 600;
const OVERLAY = /modal|dialog|pop-?(?:up|over)|overlay|menu|nav|drawer|cookie|consent|template/i;

export function isBlockName(name: string): boolean {
	return displayByName.get(name) === 'block';
}

/** What an element's own tag and attributes say of how it shows. */
interface Look {
	byName: Display;
	/** Holds unless the element turns out to be hidden. */
	display: Display;
	hidden: boolean;
	isForScreenReaders: boolean;
	/** Whether anything else in it or around it has a say. */
	depends: boolean;
}

const lookOf = byTraits((traits): Look => {
	const { name, classes, style } = traits;
	const byName = displayByName.get(name) ?? 'inline';
	const mayHide = classes !== '' && MAY_HIDE.test(classes);
	const mayTell = classes !== '' && (byName !== 'block' || classes.includes('Math'));
	const telling = mayTell ? TELLING_CLASS.exec(classes) : null;
	const styled = style === '' ? undefined : DISPLAY_STYLE.exec(style)?.[1].toLowerCase();
	let display = telling ? 'spaced' : byName;
	if (telling?.[2] || (mayHide && CLONE_CLASS.test(classes))) display = 'none';
	else if (styled === 'inline' && name === 'div' && !telling?.[1]) display = 'inline';
	else if (styled && !/^(?:inline|contents)$/.test(styled) && display === 'inline')
		display = 'spaced';
	const hidden = hiddenBy(traits, styled, mayHide);
	const isForScreenReaders = telling?.[1] !== undefined;
	const mayHaveTwin = traits.ariaHidden || isForScreenReaders || (mayHide && byName !== 'block');
	const depends =
		hidden || mayHaveTwin || byName === 'none' || name === 'noscript' || name === 'dialog';
	return { byName, display, hidden, isForScreenReaders, depends };
});

function hiddenBy(traits: Traits, styled: string | undefined, mayHide: boolean): boolean {
	const { classes, style } = traits;
	if (traits.hidden || (style !== '' && HIDING_STYLE.test(style))) return true;
	if (styled) return false;
	return mayHide && HIDING_CLASS.test(classes)
		? !SHOWING_CLASS.test(classes)
		: traits.hiddenBySheet;
}

/**
 * What a reader gets to see of an element, judged without the style sheets that the page links to.
 * `toggled` holds the ids that buttons say they open.
 */
export function displayOf(element: Element, toggled?: ReadonlySet<string>): Display {
	const look = lookOf(element);
	if (!look.depends) return look.display;
	const { name } = element;
	if (look.byName === 'none') {
		if (name === 'svg') return isDiagram(element) ? 'spaced' : 'none';
		return isShadowTree(element) ? 'inline' : 'none';
	}
	if (name === 'noscript') {
		return textLength(element, NOSCRIPT_CONTENT_LENGTH) < NOSCRIPT_CONTENT_LENGTH
			? 'none'
			: 'block';
	}
	if (look.display === 'none' || (name === 'dialog' && element.attribs.open === undefined))
		return 'none';
	if (look.hidden && !isRevealed(element, toggled)) return 'none';
	if (look.byName !== 'block' && isNarrowTwin(element)) return 'none';
	if (look.isForScreenReaders)
		return hasTextBeside(element) && !hasTwin(element, isDecoration) ? 'none' : 'spaced';
	const isInLine = look.byName !== 'block' || look.display === 'spaced';
	return isInLine && isDecoration(element) && hasTwin(element, isSpokenText)
		? 'none'
		: look.display;
}

/** Whether an element is hidden as the page first stands. */
export function isHidden(element: Element): boolean {
	return lookOf(element).hidden;
}

export const isForSmallScreens = byTraits(
	({ classes }) => /hid|none|visible|obile|small/.test(classes) && SMALL_SCREEN_CLASS.test(classes),
);

/** Whether it is what small screens show in place of its neighbour. */
function isNarrowTwin(element: Element): boolean {
	return (
		isForSmallScreens(element) &&
		MAY_HIDE.test(traitsOf(element).classes) &&
		hasTwin(element, isForWideScreens)
	);
}

function isForWideScreens({ attribs: { class: classes = '' } }: Element): boolean {
	return HIDING_CLASS.test(classes) && SHOWING_CLASS.test(classes);
}

/** A `<template>` is inert, unless it declares the shadow tree of a web component. */
export function isShadowTree({ name, attribs }: Element): boolean {
	return name === 'template' && 'shadowrootmode' in attribs;
}

function isDiagram(svg: Element): boolean {
	if (svg.attribs['aria-hidden'] === 'true') return false;
	return firstElement(svg, ({ name }) => name === 'text' || name === 'foreignobject') !== null;
}

const isFlexBox = byTraits(
	({ classes, style }) =>
		FLEX_CLASS.test(classes) ||
		(style !== '' && /display\s*:\s*(?:inline-)?(?:flex|grid)/.test(style)),
);

/** Whether its children are boxes side by side, with a gap that the HTML does not spell out. */
export function spacesChildren(element: Element): boolean {
	return element.children.length > 1 && isFlexBox(element);
}

/** Hidden elements are left out, except those that a click or the end of loading brings up. */
function isRevealed(element: Element, toggled?: ReadonlySet<string>): boolean {
	const { attribs } = element;
	if (attribs.hidden === 'until-found' || element.name === 'body') return true;
	if (attribs.role === 'tabpanel' || attribs.role === 'region') return true;
	// React streams finished parts of a page as <div hidden id="S:1">.
	if (/S:[\da-f]+$/.test(attribs.id ?? '')) return true;
	if (ONE_CLICK_AWAY.test(`${attribs.class} ${attribs.id}`)) return true;
	if (!isBlockName(element.name)) return holdsContent(element);
	if (
		isElement(element.parent) &&
		/accordion|faq|toggle|collaps|spoiler/i.test(element.parent.attribs.class ?? '')
	) {
		return true;
	}
	const before = isElement(element.prev) ? element.prev : element.prev?.prev;
	if (isElement(before) && (isToggle(before) || firstElement(before, isToggle))) return true;
	if (isMain(element) || firstElement(element, isMain)) return true;
	const overlay = OVERLAY.test(`${attribs.class} ${attribs.id} ${attribs.role}`);
	if (overlay) return false;
	if (isAccordionPanel(element) || isTabPanel(element)) return true;
	return toggled?.has(attribs.id) || holdsContent(element);
}

function holdsContent(element: Element): boolean {
	const isOneOfSeries =
		element.attribs.class &&
		[prevElementSibling(element), nextElementSibling(element)].some((other) =>
			isAlike(element, other),
		);
	const enough = HIDDEN_CONTENT_LENGTH / (isOneOfSeries ? 3 : 1);
	return textLength(element, enough) >= enough;
}

function isToggle({ name, attribs }: Element): boolean {
	return name === 'dt' || 'aria-expanded' in attribs || 'aria-controls' in attribs;
}

function isAlike(one: Element, other: Element | null): boolean {
	const firstClass = ({ attribs }: Element): string => attribs.class?.split(' ', 1)[0] ?? '';
	return one.name === other?.name && firstClass(one) === firstClass(other);
}

function isControl({ name, attribs }: Element): boolean {
	return (
		name === 'button' ||
		name === 'label' ||
		'onclick' in attribs ||
		/^(?:button|tab)$/.test(attribs.role) ||
		attribs.href?.[0] === '#'
	);
}

/** Whatever its names: it follows a question, or is one of a series that each follow a heading or a button. */
function isAccordionPanel(panel: Element): boolean {
	const head = prevElementSibling(panel);
	if (!head || textLength(head, LONGEST_TOGGLE) >= LONGEST_TOGGLE) return false;
	if (/[?？][\s+]*$/.test(textContent(head))) return true;
	const has = (test: (part: Element) => boolean): boolean =>
		test(head) || firstElement(head, test) !== null;
	const [isHeading, isClicked] = [has(({ name }) => /^h[2-6]$/.test(name)), has(isControl)];
	if (isHeading === isClicked) return isHeading;
	const [before, after] = [prevElementSibling(head), nextElementSibling(panel)];
	if (
		isAlike(head, after) ||
		(before && isAlike(panel, before) && isAlike(head, prevElementSibling(before)))
	)
		return true;
	const item = panel.parent as Element;
	return (
		!before &&
		!after &&
		(isAlike(item, prevElementSibling(item)) || isAlike(item, nextElementSibling(item)))
	);
}

/** Whatever its names: it is one of a few alike, after a row of as many controls. */
function isTabPanel(panel: Element): boolean {
	const box = panel.parent;
	if (!isElement(box) || box.children.length > 30) return false;
	const panels = box.children.filter((other) => isElement(other) && isAlike(panel, other));
	const row = prevElementSibling(panels[0]) ?? prevElementSibling(box);
	if (panels.length < 2 || !row || textLength(row, LONGEST_TOGGLE) >= LONGEST_TOGGLE) return false;
	const tabs = row.children.filter(isElement);
	return tabs.length === panels.length && tabs.every((tab) => tab.name === 'li' || isControl(tab));
}

function isMain({ name }: Element): boolean {
	return name === 'main' || name === 'h1' || name === 'article';
}

export const isForScreenReaders = byTraits(
	({ classes }) => TELLING_CLASS.exec(classes)?.[1] !== undefined,
);

/** Stars, split letters and styled prices come with a plain twin for screen readers, which wins. */
function hasTwin(element: Element, test: (twin: Element) => boolean): boolean {
	return (['prev', 'next'] as const).some((side) => {
		const near = element[side];
		const twin = isText(near) && near.data.trim() === '' ? near[side] : near;
		return isElement(twin) && !isBlockName(twin.name) && test(twin);
	});
}

function isDecoration(element: Element): boolean {
	return (
		traitsOf(element).ariaHidden &&
		!/^(?:svg|del|ins|s)$/.test(element.name) &&
		textLength(element, 1) > 0
	);
}

function isSpokenText(element: Element): boolean {
	return isForScreenReaders(element) && textLength(element, 1) > 0;
}

/** Other text for screen readers is kept only where it stands in for an icon. */
function hasTextBeside(element: Element): boolean {
	for (const side of ['prev', 'next'] as const) {
		for (let node = element[side], left = 4; node && left > 0; node = node[side], left--) {
			if (isText(node) ? node.data.trim() : isElement(node) && hasWords(node)) return true;
		}
	}
	return false;
}

function hasWords(element: Element): boolean {
	if (displayByName.has(element.name) && element.name !== 'label') return false;
	const telling = TELLING_CLASS.exec(element.attribs.class ?? '');
	return !telling?.[1] && !telling?.[2] && textLength(element, 2) > 1;
}

/** Roughly how much text a node holds. Counting stops at `enough`. */
export function textLength(node: ParentNode, enough: number): number {
	let length = 0;
	const { children } = node;
	for (let at = 0; at < children.length && length < enough; at++) {
		const child = children[at];
		if (isText(child)) length += child.data.trim().length;
		else if (isElement(child) && lookOf(child).byName !== 'none') {
			length += textLength(child, enough - length);
		}
	}
	return length;
}
