import type { Element } from 'domhandler';
import type { Page } from '../page/page';
import { textOf } from '../page/text';
import { eachElement, firstElement, isElement } from '../page/tree';
import { locator, type Match, type Selector } from './schema/locate';

const NEXT_LABEL =
	/^(go to )?(next( page)?|older( posts| entries)?|weiter|nächste( seite)?|(page )?suivante?|(página )?siguiente|successiva|próxima( página)?|volgende|następna|далее|次へ|下一页)[\s›»>→]*$/i;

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

function likelyLinks(page: Page): Element[] {
	const marked: Element[] = [];
	const labelled: Element[] = [];
	eachElement(page.tree, (element) => {
		if (!isLink(element)) return element.name !== 'template';
		const { rel, title, 'aria-label': label } = element.attribs;
		if (/(^|\s)next(\s|$)/i.test(rel)) marked.push(element);
		else if ([label, title, textOf(element)].some((text) => NEXT_LABEL.test(text))) {
			// A mere word is not enough to leave the site for.
			if (hostOf(page.resolve(element.attribs.href)) === hostOf(page.url)) labelled.push(element);
		}
		return false;
	});
	return [...marked, ...labelled];
}
