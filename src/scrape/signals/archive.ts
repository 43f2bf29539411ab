import type { Element } from 'domhandler';
import { namesWebPage } from '../../page/formats';
import type { Block, Page } from '../../page/page';
import { firstElement, isElement } from '../../page/tree';
import { archiveHint } from './archive-hints';
import type { Region } from './regions';

/** What an archive may say of its own, such as "12 posts tagged tea": by its address, and without. */
const OWN_TEXT = { hinted: 120, manyLinks: 60 };
/** As in "Published in" and "Full size". */
const PICTURE_LABELS = 40;
const MANY_LINKS = 10;
const FEWEST_LINKS = 3;
/** Beside a link, so little is a date or a count. */
const LABEL = 40;
const TERM = 50;
const ANNOTATION = 250;
const TEASER = 500;

const CUT_SHORT = /(?:\.{3}|…)\]?(?:\s+\S.{0,200})?$/;
const ARCHIVE_TITLE =
	/^(?:(?:tag|category|author|archives?|month|year|kategorie|schlagwort|catégorie|étiquette)\s?:|(?:\d+ )?(?:posts?|articles?|pages) (?:tagged|by|in)\b|search results\b|(?:alphabetical|general|module) index\b|(?:index|archives?|tags|site ?map)$)/i;
const PRICE = /\p{Sc}\s?\d|\d\s?\p{Sc}/u;
const PROFILE = /[/?](?:profiles?|members?|memberlist|users?|u|people)[/.]/i;
const ENDING = /\.(?!\d+$)\w{2,4}$/;

const isFile = (href: string): boolean => ENDING.test(href) && !namesWebPage(href);

/** A title that links to another page, and what stands with it. */
interface Teaser {
	title: string;
	chars: number;
	/** Whether it is cut short, or marked up as an article of its own. */
	isExcerpt: boolean;
}

/**
 * Whether a page only repeats teasers of other pages, or links to them. One that has text of its own
 * is content, and so is any page in doubt.
 */
export function isArchive(
	page: Page,
	main: readonly Block[],
	title: string,
	regionOf: (element: Element | null) => Region,
): boolean {
	const hint = archiveHint(page.url ?? '');
	if (hint?.kind === 'source' && isSourceListing(main, page.url!)) return true;
	const isHinted = (hint !== null && hint.kind !== 'source') || ARCHIVE_TITLE.test(title);
	const kept = new Set(main);
	const blocks = page.blocks.filter(
		(block) => kept.has(block) || regionOf(block.element) === 'main',
	);
	const targetsOf = targetFinder(page);
	const teaserOf = teaserFinder(blocks, targetsOf);
	const links = new Set<string>();
	const teasers = new Set<Teaser>();
	// Some frameworks put a form around the whole page.
	const outer = ancestry(main[0]?.element ?? null);
	const isInForm = ({ element }: Block): boolean =>
		ancestry(element).some((up) => up.name === 'form' && !outer.includes(up));
	let [own, fragments, prices, ownPictures] = [0, 0, 0, 0];
	for (const block of blocks) {
		if (own > ANNOTATION && !isHinted) return false;
		const targets = targetsOf(block);
		for (const target of targets) links.add(target);
		const teaser = teaserOf(block);
		if (!teaser && block.linkCount === 0) {
			ownPictures += block.imageCount;
			if (block.text.length <= TERM && PRICE.test(block.text)) prices++;
		}
		if (teaser) {
			teasers.add(teaser);
			teaser.chars += block.text.length;
			teaser.isExcerpt ||= CUT_SHORT.test(block.text.slice(-220));
		} else if (block.level === 0 && !isInForm(block)) {
			const chars = ownChars(block, targets, isHinted);
			if (chars <= TERM) fragments += chars;
			else own += chars;
		}
	}
	// A list has a price or a picture for each link. A product or a photo has its own, above the related ones.
	const isOwn = (count: number): boolean => !isHinted && count > 0 && count * 2 <= links.size;
	if (isOwn(prices)) return false;
	// An alphabetical index has many terms that only head their sub-entries.
	if (!isHinted || links.size < MANY_LINKS) own += fragments;
	if (hint?.kind !== 'gathering' && hint?.kind !== 'paging' && opensChapter(page, links))
		return false;
	// The posts of a thread have linked titles too: all the same one, or their authors' names.
	const titles = [...teasers].map((it) => it.title.replace(/^\w+: /, ''));
	const isThread =
		new Set(titles).size * 2 <= titles.length ||
		(!isHinted &&
			titles.every((it) => /^[!-~]+$/.test(it)) &&
			[...teasers].some((it) => it.chars > TEASER));
	for (const { chars, isExcerpt } of teasers) {
		if (isThread || !(isHinted || (teasers.size > 1 && (isExcerpt || chars <= TEASER))))
			own += chars;
	}
	// A page for one picture of the page above it, such as blogs make for each upload.
	const above = (page.url ?? '').replace(/[^/]+\/?$/, '');
	const pictures = blocks.reduce((sum, block) => sum + block.imageCount, 0);
	if (pictures === 1 && prices === 0 && own <= PICTURE_LABELS && linksUpTo(above, page))
		return true;
	if (isOwn(ownPictures)) return false;
	if (!isHinted) {
		return links.size >= FEWEST_LINKS && own <= (links.size >= MANY_LINKS ? OWN_TEXT.manyLinks : 0);
	}
	const isSearch = /^(s|q|search|suche|recherche|buscar|zoeken)$/.test(hint?.word ?? '');
	if (isSearch && own <= OWN_TEXT.hinted && hasSearchField(page, regionOf)) return true;
	// A day's figures or a comic's page has such an address too, but lists nothing and only leads on.
	const listed = [...links].filter((link) => !hint || archiveHint(link)?.kind !== hint.kind).length;
	const hasList = teasers.size > 0 || listed >= FEWEST_LINKS || links.size >= MANY_LINKS;
	if (!hasList && (own > LABEL || pictures > 0 || (own > 0 && listed === 0))) return false;
	return own <= Math.max(OWN_TEXT.hinted, links.size) && links.size > 0;
}

function ownChars(block: Block, targets: readonly string[], isHinted: boolean): number {
	const { text, linkChars, kind, runs } = block;
	if (targets.length === 0) return text.length;
	const beside = text.length - linkChars;
	// What stands beside a member's name is what that member wrote.
	if (beside > LABEL && targets.every((target) => PROFILE.test(target))) return beside;
	// A table of facts often names a page in each row, and so is an index only by its name.
	const perLink = isHinted ? ANNOTATION : kind === 'table' ? 3 : LABEL;
	// An index's entry may be a sentence too, but it begins with its link.
	const isProse = isHinted ? beside > 2 * LABEL && !runs[0]?.link : beside > 15;
	const isSentence = isProse && /[.!?。]/.test(text.at(-1)!) && /\p{L}{2}/u.test(text);
	return beside <= perLink * targets.length && !isSentence ? 0 : beside;
}

/** The other pages of the site that a block links to. */
function targetFinder(page: Page): (block: Block) => string[] {
	const [address] = (page.url ?? '').split('#');
	const site = `${URL.parse(address)?.origin}/`;
	return ({ runs, linkCount }) => {
		if (linkCount === 0) return [];
		const hrefs = runs.map(({ link }) => page.resolve(link?.attribs.href ?? '#')?.split('#')[0]);
		const isOther = (href?: string): href is string =>
			href !== undefined && href !== address && href.startsWith(site) && !isFile(href);
		return [...new Set(hrefs.filter(isOther))];
	};
}

/** A teaser is the largest element around a linked title that holds no other title. */
function teaserFinder(
	blocks: readonly Block[],
	targetsOf: (block: Block) => string[],
): (block: Block) => Teaser | undefined {
	const isLinked = (block: Block): boolean =>
		block.linkChars >= 0.8 * block.text.length &&
		targetsOf(block).length === 1 &&
		!PROFILE.test(targetsOf(block)[0]);
	const titles = blocks.filter((block) => block.level > 0 && block.text && isLinked(block));
	const isTitle = new Set(titles);
	const pageTitle = blocks.find((block) => block.level > 0 && !isTitle.has(block));
	const counts = new Map<Element, number>();
	const isFirst = pageTitle && titles[0] && pageTitle.index < titles[0].index;
	for (const { element } of isFirst ? [...titles, pageTitle] : titles) {
		for (const up of ancestry(element)) counts.set(up, (counts.get(up) ?? 0) + 1);
	}
	const teasers = new Map<Element, Teaser>();
	for (const { element, text } of titles) {
		const own = ancestry(element).filter((up) => counts.get(up) === 1);
		const isExcerpt = own.some(({ name }) => name === 'article');
		// A lone title would take the whole page, unless its article says where it ends.
		const card = own.find(({ name }) => name === 'article' || name === 'li') ?? own.at(-1);
		if (card && (titles.length > 1 || isFirst || isExcerpt))
			teasers.set(card, { title: text, chars: 0, isExcerpt });
	}
	if (teasers.size === 0) return () => undefined;
	let last: { teaser: Teaser; parent: unknown } | undefined;
	return (block) => {
		const around = ancestry(block.element);
		const card = around.find((up) => teasers.has(up));
		// In flat markup a teaser is the title's next siblings, up to the next heading.
		if (block.level > 0) last = undefined;
		if (card === block.element && isTitle.has(block))
			last = { teaser: teasers.get(card)!, parent: card.parent };
		if (card) return teasers.get(card);
		return last && around.includes(last.parent as Element) ? last.teaser : undefined;
	};
}

function ancestry(element: Element | null): Element[] {
	const line: Element[] = [];
	for (let up: Element['parent'] = element; isElement(up); up = up.parent) line.push(up);
	return line;
}

function isSourceListing(main: readonly Block[], url: string): boolean {
	if (/\/_sources\//.test(url)) return true;
	const size = (blocks: readonly Block[]): number =>
		blocks.reduce((sum, { code, text }) => sum + (code?.source ?? text).length, 0);
	return size(main.filter(({ code }) => code)) > 0.95 * size(main);
}

/** Whether the page stands in a manual's order of reading, before the first page that it lists. */
function opensChapter(page: Page, [first]: ReadonlySet<string>): boolean {
	const isNext = ({ attribs }: Element): boolean =>
		/\bnext\b/i.test(`${attribs.rel} ${attribs.class}`) &&
		page.resolve(attribs.href ?? '#') === first;
	return first !== undefined && firstElement(page.tree, isNext) !== null;
}

function linksUpTo(above: string, page: Page): boolean {
	const isUp = (it: Element): boolean =>
		it.name === 'a' &&
		page.resolve(it.attribs.href ?? '#') === above &&
		ancestry(it).some(({ name }) => name === 'article');
	return /\/\/.+\/.+/.test(above) && firstElement(page.tree, isUp) !== null;
}

function hasSearchField(page: Page, regionOf: (element: Element) => Region): boolean {
	const isField = (it: Element): boolean =>
		it.name === 'form' && isElement(it.parent) && regionOf(it.parent) === 'main';
	return firstElement(page.tree, isField) !== null;
}
