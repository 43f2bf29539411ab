import type { Element } from 'domhandler';
import { prevElementSibling } from 'domutils';
import type { Page } from '../page/page';
import { textOf } from '../page/text';
import { eachElement, firstElement, isElement } from '../page/tree';
import { locator, type Match, type Selector } from './schema/locate';

const NEXT_LABEL =
	/^[\s‹«←]*(go to )?(next( page| \d+( \w+)?)?|older( posts| entries)?|weiter|nächste( seite)?|(page )?suivante?|(página )?(siguiente|seguinte)|(pagina )?successiv[ao]|avanti|próxim[ao]( página)?|volgende( pagina)?|następna( strona)?|nästa|neste|næste|seuraava|další|sonraki|далее|следующая|впер[её]д|次へ|次のページ|下一[页頁]|다음)[\s›»>→]*$/i;
const PAGER = /pagina|pager|paging|page-?(numbers|nav|link)/i;

const isLink = ({ name, attribs }: Element): boolean =>
	(name === 'a' || name === 'link') && 'href' in attribs;

const hostOf = (url: string | null): string | undefined => URL.parse(url ?? '')?.host;

const isDisabled = (node: Element['parent']): boolean =>
	isElement(node) &&
	(node.attribs['aria-disabled'] === 'true' || /(^|[\s-])disabled(\s|$)/.test(node.attribs.class));

/** The address of the list's next page, or null on its last. */
export function findNextPage(page: Page, selector: Selector | null): string | null {
	const here = page.url?.split('#')[0];
	for (const match of selector ? locator(selector)(page.tree) : likelyLinks(page)) {
		const written = addressIn(match);
		const href = written && !written.startsWith('#') ? page.resolve(written) : null;
		if (href && /^https?:/.test(href) && href.split('#')[0] !== here) return href;
	}
	return null;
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
	const numbered: Element[] = [];
	eachElement(page.tree, (element) => {
		if (!isLink(element)) return element.name !== 'template';
		const { rel, title, href, 'aria-label': label } = element.attribs;
		const text = textOf(element);
		if (/(^|\s)next(\s|$)/i.test(rel)) marked.push(element);
		else {
			const isNamed = [label, title, text].some((words) => NEXT_LABEL.test(words));
			const isNext = isNamed || (isInPager(element) && isForward(element, text));
			const list = isNext ? labelled : followsCurrentPage(element, text) ? numbered : null;
			// A mere word is not enough to leave the site for.
			if (list && hostOf(page.resolve(href)) === hostOf(page.url)) list.push(element);
		}
		return false;
	});
	// Carousels and stories have their "Next" too.
	const isPaging = (link: Element): boolean => isInPager(link) || /page/i.test(link.attribs.href);
	return [...marked, ...labelled.filter(isPaging), ...labelled, ...numbered];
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

/** In a row of page numbers, the current one is marked or is no link. */
function followsCurrentPage(link: Element, text: string): boolean {
	if (!/^\d{1,5}$/.test(text) || !isInPager(link)) return false;
	const entry = isElement(link.parent) && link.parent.name === 'li' ? link.parent : link;
	const before = prevElementSibling(entry);
	if (!before || textOf(before) !== String(Number(text) - 1)) return false;
	const inner = isLink(before) ? before : firstElement(before, isLink);
	const isMarked = ({ attribs }: Element): boolean =>
		'aria-current' in attribs || /active|current|selected/.test(attribs.class);
	return !inner || isMarked(before) || isMarked(inner);
}
