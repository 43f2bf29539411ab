import { Text, type Element } from 'domhandler';
import { landmarkOf, NAME_WORDS, namePattern } from '../../page/boilerplate-names';
import { displayOf } from '../../page/display/display';
import type { Page } from '../../page/page';
import { textOf } from '../../page/text';
import { firstElement, isElement } from '../../page/tree';
import { namesOf } from '../names';
import { remembered } from '../remembered';

/** What a reader sees in an element and under it. */
export interface Contents {
	chars: number;
	/** Separate runs of text. */
	texts: number;
	links: number;
	images: number;
	/** Links that hold a picture. */
	tiles: number;
	headings: number;
	prices: number;
	dates: number;
	controls: number;
	/** The characters in the link that has the most. */
	longestLink: number;
	/** The first link's address. */
	href: string | undefined;
	/** 1 in the page's content, and less in a menu, a sidebar or a footer. */
	standing: number;
}

/** Every shown element, in page order. */
export type ElementStats = Map<Element, Contents>;

const MONEY = /\p{Sc}|\d\s?(kr|zł|Kč|円|元|EUR|USD|CHF)|\b(Rs|CHF|USD|EUR)\b/u;
const DATE = /\b(19|20)\d\d\b|\d \w+ ago\b/;
const { menu, footer, sidebar, related, comment } = NAME_WORDS;
const BOILERPLATE_NAMES = namePattern(
	menu,
	footer,
	'cookies? consent dropdown drawer modal minicart flyout',
);
const SIDE_NAMES = namePattern(
	sidebar,
	related,
	comment,
	'recommend\\w* (best|top)-?sell\\w* recently carousel slider swiper slick facets? filters? faqs? accordion testimonials? footnotes linked header',
);
const AROUND_TAGS = new Set(['nav', 'footer', 'dialog', 'select']);
const AROUND_ROLES = new Set(['banner', 'listbox', 'tablist']);

const SIDE_TITLES =
	/^(related|similar|recommended (for|products|reading)|suggested|recently viewed|you (may|might)|(people|customers) (also|who)|more (from|like)|read next|keep reading|see also|hot network|most (read|popular)|(our )?(best|top).?sell|featured (products|items)|trending|meistverkauft|meilleures ventes|más vendidos|references|footnotes|sources|frequently asked|faqs?\b|ähnliche|das könnte|vous aimerez|también te)/i;

export const isHeading = ({ name }: Element): boolean => name.length === 2 && /^h[1-6]/.test(name);

function ownStanding(element: Element, inMain: boolean): number {
	const { name, attribs } = element;
	if (AROUND_TAGS.has(landmarkOf(name, attribs.role)) || AROUND_ROLES.has(attribs.role)) return 0.1;
	if (name === 'header') return inMain ? 0.6 : 0.1;
	if (name === 'aside') return 0.3;
	if (name === 'body' || element.children.length === 0) return 1;
	const standing = standingOfNames(namesOf(element));
	return standing === BOILERPLATE && inMain ? 0.5 : standing;
}

const BOILERPLATE = 0.2;
const standingOfNames = remembered(readStanding);

function readStanding(all: string): number {
	if (!BOILERPLATE_NAMES.test(all) && !SIDE_NAMES.test(all)) return 1;
	// "has-sidebar" describes the content beside one.
	const names = all
		.split(/\s+/)
		.filter((one) => !/\b(has|with|no|without)-|[:[]/.test(one))
		.join(' ');
	if (BOILERPLATE_NAMES.test(names)) return BOILERPLATE;
	if (!SIDE_NAMES.test(names)) return 1;
	// A carousel or the comments may be what a page is for. A sidebar never is.
	return /sidebar|related|similar/.test(names) ? 0.3 : 0.5;
}

export function measureElements(page: Page): ElementStats {
	const stats: ElementStats = new Map();
	const isShown = (element: Element): boolean =>
		displayOf(element) !== 'none' && !page.excluded.has(element);
	for (const root of page.roots) count(root, stats, isShown, 1, page.narrowed);
	return stats;
}

/** Adds an element that was made of others: a record's copy, or a box around counted ones. */
export function addToStats(made: Element, stats: ElementStats, standing: number): void {
	count(made, stats, (element) => displayOf(element) !== 'none', standing, true);
}

function count(
	element: Element,
	stats: ElementStats,
	isShown: (element: Element) => boolean,
	outerStanding: number,
	outerIsMain: boolean,
): Contents {
	const { name, attribs } = element;
	const isMain = name === 'main' || attribs.role === 'main';
	const inMain = outerIsMain || isMain;
	const href =
		name === 'a' && /^(?!#|javascript:)./.test(attribs.href ?? '') ? attribs.href : undefined;
	const contents: Contents = {
		chars: 0,
		texts: 0,
		links: Number(href !== undefined),
		images: Number(name === 'img'),
		headings: Number(isHeading(element)),
		tiles: 0,
		prices: 0,
		dates: Number(name === 'time'),
		controls: Number(name === 'input' && /checkbox|radio/.test(attribs.type)),
		longestLink: 0,
		href,
		standing: isMain ? 1 : Math.min(outerStanding, ownStanding(element, inMain)),
	};
	stats.set(element, contents);
	// The coloured words of a code sample are not parts of a record.
	if (name === 'pre' && !firstElement(element, (inner) => inner.name === 'a')) {
		addText(contents, textOf(element));
		return contents;
	}
	let { standing } = contents;
	for (const child of element.children) {
		if (child instanceof Text) addText(contents, child.data.trim());
		if (!isElement(child) || !isShown(child)) continue;
		const inner =
			stats.get(child) ??
			count(child, stats, isShown, isHeading(child) ? contents.standing : standing, inMain);
		addInner(contents, inner);
		// What follows "You may also like" is not what the page is about.
		if (
			inner.headings === 1 &&
			inner.chars < 60 &&
			child.name !== 'h1' &&
			SIDE_TITLES.test(textOf(child))
		) {
			standing = Math.min(standing, 0.25);
		} else if (isHeading(child)) ({ standing } = contents);
	}
	if (href) contents.longestLink = contents.chars;
	if (href && contents.images) contents.tiles = 1;
	return contents;
}

function addInner(contents: Contents, inner: Contents): void {
	contents.chars += inner.chars;
	contents.texts += inner.texts;
	contents.links += inner.links;
	contents.images += inner.images;
	contents.tiles += inner.tiles;
	contents.headings += inner.headings;
	contents.prices += inner.prices;
	contents.dates += inner.dates;
	contents.controls += inner.controls;
	contents.href ??= inner.href;
	contents.longestLink = Math.max(contents.longestLink, inner.longestLink);
}

function addText(contents: Contents, text: string): void {
	if (!text) return;
	contents.chars += text.length;
	contents.texts++;
	if (text.length > 48) return;
	if (MONEY.test(text)) contents.prices++;
	else if (DATE.test(text)) contents.dates++;
}
