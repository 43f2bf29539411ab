import type { Element, ParentNode } from 'domhandler';
import { LRUCache } from 'lru-cache';
import { SettingError } from '../../errors';
import type { MethodOptions } from '../../options/extract';
import { compileSearch } from '../../page/selector';
import { collapseSpace } from '../../page/text';
import { isElement } from '../../page/tree';
import type { XNode } from '../xpath/axes';
import { compileXPath } from '../xpath/evaluate';
import { parseXPath } from '../xpath/parse';
import { firstOnly, parseFieldXPath } from './xpath-selector';

export type SelectorLanguage = MethodOptions['selectorLanguage'];

export interface Selector {
	text: string;
	language: SelectorLanguage;
	/** What it starts from, which changes the meaning of XPath. */
	within: 'page' | 'record';
}

/** An element or the whole document; or text, where XPath selects `@href` or `text()`. */
export type Match = ParentNode | string;

type Locate = (scope: ParentNode, most?: number) => Match[];

const compiled = new LRUCache<string, Locate>({ max: 500 });

/** No CSS selector starts this way. */
export const looksLikeXPath = (text: string): boolean => /^\s*\(*(\.{0,2}\/|id\()/.test(text);

/** What an inspector's "Copy JS path" gives. */
const JS_PATH = /^document\.querySelector(?:All)?\((["'])((?:\\.|(?!\1)[^\\])*)\1\);?$/;

export function checkSelector(
	text: string,
	chosen: SelectorLanguage,
	setting: string,
	within: Selector['within'],
): Selector {
	const isCall = JS_PATH.exec(text.trim());
	const language = isCall ? 'css' : looksLikeXPath(text) ? 'xpath' : chosen;
	const selector = { text: isCall?.[2].replace(/\\(.)/g, '$1') ?? text.trim(), language, within };
	locator(selector, setting);
	return selector;
}

export function locator(selector: Selector, setting = 'Selector'): Locate {
	const key = `${selector.language} ${selector.within} ${selector.text}`;
	const locate =
		compiled.get(key) ??
		(selector.language === 'css'
			? compileSearch(selector.text, setting)
			: compileXPathSearch(selector, setting));
	compiled.set(key, locate);
	return locate;
}

/** The elements that a selector matches on the page. */
export const elementsAt = (selector: Selector, tree: ParentNode): Element[] =>
	locator(selector)(tree).filter((match) => typeof match !== 'string' && isElement(match));

function compileXPathSearch({ text, within }: Selector, setting: string): Locate {
	try {
		const expression = within === 'page' ? parseXPath(text) : parseFieldXPath(text);
		const [all, first] = [expression, firstOnly(expression)].map(compileXPath);
		return (node, most) => {
			const value = (most === 1 ? first : all)({ node, position: 1, size: 1 });
			return Array.isArray(value) ? value.flatMap(asMatch) : [String(value)];
		};
	} catch (error) {
		const reason = /^[.#]\p{L}/u.test(text) ? 'it looks like CSS' : (error as Error).message;
		throw new SettingError(setting, `"${text}" is not valid XPath (${reason})`);
	}
}

function asMatch(node: XNode): Match[] {
	if ('children' in node) return [node];
	if (node.type === 'attribute') return [node.data];
	// The indentation between tags is no text to a reader.
	return [collapseSpace(node.data)].filter(Boolean);
}
