import type { Element } from 'domhandler';
import { displayOf } from '../page/display/display';
import type { Page } from '../page/page';
import { textOf } from '../page/text';
import { eachElement, firstElement, isElement } from '../page/tree';
import type { ExtractionContext } from './context';
import { nextInJson } from './json-source/records';
import { locator, type Match, type Selector } from './schema/locate';

const NEXT_LABEL =
	/^[\s‹«←]*(go to )?(next( page| \d+( \w+)?)?|older( posts| entries)?|weiter|nächste( seite)?|(page )?suivante?|(página )?(siguiente|seguinte)|(pagina )?successiv[ao]|avanti|próxim[ao]( página)?|volgende( pagina)?|następna( strona)?|nästa|neste|næste|seuraava|další|sonraki|далее|следующая|впер[её]д|次へ|次のページ|下一[页頁]|다음)[\s›»>→]*$/i;
const MORE_LABEL =
	/^\W*((load|show|view|see)( \d+)? more( \p{L}+)?|more( (results|products|items|posts|jobs|articles|stories))?|(mehr|weitere)( \p{L}+)? (laden|anzeigen)|(charger|voir|afficher) plus( de \p{L}+)?|(cargar|ver|mostrar) más( \p{L}+)?|(carregar|ver) mais|(carica|mostra) (altr[io]|di più)|(meer laden|toon meer)|(pokaż|załaduj) więcej|(показать|загрузить) ещ[её]|もっと見る|加载更多|더보기)[\s\d()…»›→.+]*$/iu;
/** An address that names a page of a list. */
const PAGE_ADDRESS =
	/[/?&_-](page|paged|pg|p|seite|pagina|strona|start|offset|skip|from|after|cursor)[\w]{0,6}[=/_-]?\d|[?&](after|before|cursor)=/i;
const PAGER = /pagina|pager|paging|page-?(numbers|nav|link)/i;

const isLink = ({ name, attribs }: Element): boolean =>
	(name === 'a' || name === 'link') && 'href' in attribs;

const hostOf = (url: string | null): string | undefined => URL.parse(url ?? '')?.host;

const isDisabled = (node: Element['parent']): boolean =>
	isElement(node) &&
	(node.attribs['aria-disabled'] === 'true' || /(^|[\s-])disabled(\s|$)/.test(node.attribs.class));

/** `button`: only a script gets the rest. `selector`: the user's matches no link; `likely` is the link found without it. */
export type Unfollowed = { why: 'button' | 'cursor' } | { why: 'selector'; likely: string | null };

/** The address of the list's next page. It is null on the last, and where the rest cannot be reached. */
export function findNextPage(
	{ page, document }: ExtractionContext,
	selector: Selector | null,
): { next: string | null; unfollowed?: Unfollowed } {
	const here = page.url?.split('#')[0];
	const firstAddress = (matches: Match[]): string | null => {
		for (const match of matches) {
			const written = addressIn(match);
			const href = written && !written.startsWith('#') ? page.resolve(written) : null;
			if (href && /^https?:/.test(href) && href.split('#')[0] !== here) return href;
		}
		return null;
	};
	if (document) {
		const written = 'value' in document ? nextInJson(document.value) : undefined;
		return written === null
			? { next: null, unfollowed: { why: 'cursor' } }
			: { next: firstAddress(written ? [written] : []) };
	}
	const next = firstAddress(selector ? locator(selector)(page.tree) : likelyLinks(page));
	if (next) return { next };
	if (hasMoreButton(page)) return { next, unfollowed: { why: 'button' } };
	return selector
		? { next, unfollowed: { why: 'selector', likely: firstAddress(likelyLinks(page)) } }
		: { next };
}

function hasMoreButton({ tree }: Page): boolean {
	let found = false;
	eachElement(tree, (element) => {
		if (found || displayOf(element) === 'none') return false;
		const { name, attribs } = element;
		if (name !== 'button' && name !== 'a' && attribs.role !== 'button') return true;
		const text = textOf(element);
		const isScripted = !isLink(element) || /^(#|javascript:|$)/.test(attribs.href);
		const isOn = !('disabled' in attribs) && !isDisabled(element) && !isDisabled(element.parent);
		// "Show more" also unfolds a filter or a description.
		const goesOn =
			(MORE_LABEL.test(text) &&
				/load|laden|charg|carg|carreg|result|product|item/i.test(`${text} ${attribs.class}`)) ||
			(NEXT_LABEL.test(text) && isInPager(element));
		found = isScripted && isOn && goesOn;
		return false;
	});
	return found;
}

/** People select the link, the list item around it, or the arrow inside it. */
function addressIn(match: Match): string | undefined {
	if (typeof match === 'string') return match;
	let link: Element['parent'] = firstElement(match, isLink) ?? match;
	while (isElement(link) && !isLink(link)) link = link.parent;
	if (!isElement(link) || isDisabled(link) || isDisabled(link.parent)) return undefined;
	return link.attribs.href;
}

/** The links that may lead on, the surest first. */
function likelyLinks(page: Page): Element[] {
	const marked: Element[] = [];
	const labelled: Element[] = [];
	const more: Element[] = [];
	const numbered: Element[] = [];
	eachElement(page.tree, (element) => {
		if (!isLink(element)) return element.name !== 'template';
		const { rel, title, href, 'aria-label': label } = element.attribs;
		const text = textOf(element);
		if (/(^|\s)next(\s|$)/i.test(rel)) marked.push(element);
		else {
			const isNamed = [label, title, text].some((words) => NEXT_LABEL.test(words));
			const isNext = isNamed || (isInPager(element) && isForward(element, text));
			const isMore = MORE_LABEL.test(text) && (PAGE_ADDRESS.test(href) || /^\W*load/i.test(text));
			const list = isNext ? labelled : isMore ? more : /^\d{1,5}$/.test(text) ? numbered : null;
			// A mere word is not enough to leave the site for.
			if (list && hostOf(page.resolve(href)) === hostOf(page.url)) list.push(element);
		}
		return false;
	});
	// Carousels and stories have their "Next" too.
	const isPaging = (link: Element): boolean => isInPager(link) || /page/i.test(link.attribs.href);
	return [
		...marked,
		...labelled.filter(isPaging),
		...more,
		...nextByNumber(numbered, page),
		...labelled,
	];
}

function isInPager(node: Element['parent'], steps = 4): boolean {
	if (!isElement(node) || steps < 0) return false;
	const { class: classes, id, 'aria-label': label } = node.attribs;
	return PAGER.test(`${classes} ${id} ${label}`) || isInPager(node.parent, steps - 1);
}

/** "»" alone may also lead to the last page, so it needs its class. */
function isForward({ attribs, parent }: Element, text: string): boolean {
	const classes = `${attribs.class} ${isElement(parent) ? parent.attribs.class : ''}`;
	return /(^|[\s_-])next(\s|$|[_-])/i.test(classes) || /^[›>→]$/.test(text);
}

/** In each row of page numbers, the link after the current one. */
function nextByNumber(links: Element[], page: Page): Element[] {
	const rows = new Map<Element, Element[]>();
	for (const link of links) {
		let row = link.parent;
		while (
			isElement(row) &&
			isElement(row.parent) &&
			row.children.length < 4 &&
			textOf(row) === textOf(link)
		)
			row = row.parent;
		if (isElement(row)) (rows.get(row) ?? rows.set(row, []).get(row)!).push(link);
	}
	return [...rows].flatMap(([row, numbers]) => {
		const hrefs = numbers.map(({ attribs }) => attribs.href);
		const isPaging = isInPager(row) || hrefs.some((href) => PAGE_ADDRESS.test(href));
		const current = currentNumber(row, numbers, page);
		// Sizes, ratings and the days of a calendar are rows of numbers too.
		const isOther =
			row.name === 'tr'
				? numbers.length > 1 && row.parent!.children.filter(isElement).length > 3
				: hrefs.some((href) => /size|rating|stars|limit|per_?page|day|date/i.test(href));
		if (!isPaging && (isOther || !/^\D*1(?!\d)/.test(row.children.map(textOf).join(' '))))
			return [];
		return numbers.filter(
			(link) =>
				Number(textOf(link)) === (current ?? (isPaging ? numberOfAddress(numbers, page) : NaN)) + 1,
		);
	});
}

/** The current page is marked, or links to this page, or is the one number that is no link. */
function currentNumber(row: Element, links: Element[], page: Page): number | undefined {
	const isMarked = (node: Element['parent']): boolean =>
		isElement(node) &&
		node !== row &&
		('aria-current' in node.attribs || /(?<!in)active|current|selected/.test(node.attribs.class));
	const own = links.find(
		(link) =>
			isMarked(link) ||
			isMarked(link.parent) ||
			page.resolve(link.attribs.href)?.split('#')[0] === page.url?.split('#')[0],
	);
	if (own) return Number(textOf(own));
	const linked = new Set(links.map((link) => Number(textOf(link))));
	const words = row.children.map(textOf).join(' ');
	const unlinked = (words.match(/\d+/g) ?? []).map(Number).filter((number) => !linked.has(number));
	return unlinked.find((number) => linked.has(number + 1) || linked.has(number - 1));
}

/** With no mark, the page's own address tells: it is like the links but for its number, or it is the first. */
function numberOfAddress(links: Element[], page: Page): number {
	const last = links.at(-1)!;
	const [before, ...rest] = (page.resolve(last.attribs.href) ?? '').split(
		new RegExp(`(?<!\\d)${textOf(last)}(?!\\d)(?!.*(?<!\\d)${textOf(last)}(?!\\d))`),
	);
	const number =
		rest.length > 0 && page.url?.startsWith(before) ? parseInt(page.url.slice(before.length)) : NaN;
	return number || (PAGE_ADDRESS.test(page.url ?? '') ? NaN : 1);
}
