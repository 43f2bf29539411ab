// css-select matches tags, attributes and simple pseudo-classes. What relates one element to
// others is done here, because css-select recompiles for every :scope and takes quadratic time in
// the number of siblings.
import { compile } from 'css-select';
import { isTraversal, parse, type PseudoSelector, type Selector as Token } from 'css-what';
import type { AnyNode, Element, ParentNode } from 'domhandler';
import { prevElementSibling, textContent } from 'domutils';
import nthCheck from 'nth-check';
import { SettingError } from '../errors';
import { textOf } from './text';
import { isElement, isText } from './tree';

type Test = (element: Element, scope?: ParentNode) => boolean;

/** Finds up to `most` matches under a scope, in page order. Outer ancestors may be named too. */
export type Search = (scope: ParentNode, most?: number) => Element[];

const SCOPE: Token = { type: 'pseudo', name: 'scope', data: null } as Token;
const DESCENDANT = { type: 'descendant' } as Token;

/** Compiles a CSS selector that a user typed into the setting with this label. */
export function compileSelector(selector: string, setting: string): (node: AnyNode) => boolean {
	const test = checked(selector, setting, compileList);
	return (node) => isElement(node) && test(node);
}

export function compileSearch(selector: string, setting: string): Search {
	return checked(selector, setting, searchFor);
}

const MIX_UPS: Array<[RegExp, string]> = [
	[/^\(?\.?\//, 'it looks like XPath'],
	[/::(text|attr)/, 'leave out ::text and ::attr(), and choose the type text or attribute'],
	[/^document\./, 'give only the selector between the quotes'],
	[/\.(sm|md|lg|xl|dark|hover):\w/, 'write a colon in a class name as \\:'],
];

function checked<Result>(
	selector: string,
	setting: string,
	build: (list: Token[][]) => Result,
): Result {
	try {
		return build(parse(selector));
	} catch (error) {
		const reason = MIX_UPS.find(([sign]) => sign.test(selector))?.[1] ?? (error as Error).message;
		throw new SettingError(setting, `"${selector}" is not a valid CSS selector (${reason.trim()})`);
	}
}

const isScope = (token: Token): boolean => token.type === 'pseudo' && token.name === 'scope';
const isTag = (name: string) => (token: Token) =>
	token.type === 'tag' && token.name.toLowerCase() === name;

function searchFor(list: Token[][]): Search {
	const test = compileList(list);
	const opensTemplates = list.flat().some(isTag('template'));
	const reach = Math.max(...list.map(siblingsReached));
	return (scope, most = Infinity) => {
		const found: Element[] = [];
		const isDoneWith = (node: AnyNode): boolean =>
			isElement(node) &&
			((test(node, scope) && found.push(node) >= most) ||
				((opensTemplates || node.name !== 'template') && node.children.some(isDoneWith)));
		if (scope.children.some(isDoneWith)) return found;
		for (let node = scope.next, left = reach; node && left > 0; node = node.next) {
			if (isDoneWith(node)) break;
			if (isElement(node)) left--;
		}
		return found;
	};
}

/** How many later siblings of the scope a selector such as `+ dd` can match in. */
function siblingsReached(tokens: Token[]): number {
	if (!isTraversal(tokens[0]) && !isScope(tokens[0])) return 0;
	let reach = 0;
	for (const { type } of tokens.filter(isTraversal)) {
		if (type === 'sibling') return Infinity;
		if (type !== 'adjacent') break;
		reach++;
	}
	return reach;
}

function compileList(list: Token[][]): Test {
	if (list.length === 0) throw new Error('it is empty');
	const tests = list.map((tokens) =>
		compileComplex(isTraversal(tokens[0]) ? [SCOPE, ...tokens] : tokens),
	);
	return tests.reduce((a, b) => (element, scope) => a(element, scope) || b(element, scope));
}

function compileComplex(tokens: Token[]): Test {
	const at = tokens.findLastIndex(isTraversal);
	const compound = tokens.slice(at + 1);
	const own = compileCompound(compound);
	if (at < 0) return own;
	const related = compileRelation(tokens.slice(0, at), tokens[at], compound.some(isTag('tr')));
	return (element, scope) => own(element, scope) && related(element, scope);
}

function compileRelation(before: Token[], combinator: Token, isRow: boolean): Test {
	const left = compileComplex(before);
	const onParent: Test = ({ parent }, scope) => isElement(parent) && left(parent, scope);
	switch (combinator.type) {
		case 'child':
			// The tree has a tbody where the page's source may have none, and people write both.
			return (element, scope) =>
				onParent(element, scope) ||
				(isRow &&
					(element.parent as Element).name === 'tbody' &&
					onParent(element.parent as Element, scope));
		case 'descendant':
			return (element, scope) => {
				for (let up = element.parent; isElement(up); up = up.parent) {
					if (left(up, scope)) return true;
				}
				return false;
			};
		case 'adjacent':
			return (element, scope) => {
				const previous = prevElementSibling(element);
				return previous !== null && left(previous, scope);
			};
		case 'sibling':
			return JSON.stringify(before).includes('"scope"') ? afterAny(left) : afterFirst(left);
		default:
			throw new Error('it has an unknown combinator');
	}
}

function afterAny(left: Test): Test {
	return (element, scope) => {
		for (let node = element.prev; node; node = node.prev) {
			if (isElement(node) && left(node, scope)) return true;
		}
		return false;
	};
}

function afterFirst(left: Test): Test {
	return amongSiblings((siblings) => {
		const first = siblings.findIndex((sibling) => left(sibling));
		return first < 0 ? [] : siblings.slice(first + 1);
	});
}

/** A test that is worked out once for all the children of a parent. */
function amongSiblings(choose: (siblings: Element[]) => Element[]): Test {
	const chosen = new WeakMap<ParentNode, Set<Element>>();
	return (element) => {
		const parent = element.parent!;
		if (!chosen.has(parent)) chosen.set(parent, new Set(choose(parent.children.filter(isElement))));
		return chosen.get(parent)!.has(element);
	};
}

function compileCompound(tokens: Token[]): Test {
	if (tokens.length === 0) throw new Error('it ends too early');
	const own = tokens.map((token) => (token.type === 'pseudo' ? compilePseudo(token) : null));
	const simple: Test = compile<AnyNode, Element>([tokens.filter((_, index) => !own[index])]);
	return own
		.filter((test) => test !== null)
		.reduce((a, b) => (element, scope) => a(element, scope) && b(element, scope), simple);
}

function compilePseudo({ name, data }: PseudoSelector): Test | null {
	if (Array.isArray(data)) {
		if (name === 'has') {
			const search = searchFor(
				data.map((tokens) =>
					isTraversal(tokens[0]) || tokens.some(isScope) ? tokens : [SCOPE, DESCENDANT, ...tokens],
				),
			);
			return (element) => search(element, 1).length > 0;
		}
		const test = compileList(data);
		return name === 'not' ? (element, scope) => !test(element, scope) : test;
	}
	if (name === 'scope') {
		return (element, scope) => (isElement(scope) ? element === scope : element.name === 'html');
	}
	if (/^(first|last|only)-of-type$/.test(name)) {
		const [first, last] = ['nth-of-type', 'nth-last-of-type'].map((nth) => compileNth(nth, '1'));
		if (name.startsWith('only')) return (element) => first(element) && last(element);
		return name.startsWith('first') ? first : last;
	}
	if (name === 'last-child') return compileNth('nth-last-child', '1');
	if (data === null) return null;
	if (/^nth-(last-)?(child|of-type)$/.test(name)) return compileNth(name, data);
	if (name === 'contains') return containing([data], false);
	if (!/^-soup-contains(-own)?$/.test(name)) return null;
	const parts = [...data.matchAll(/"([^"]*)"|'([^']*)'|([^,\s][^,]*)/g)];
	const wanted = parts.map(([, double, single, bare]) => double ?? single ?? bare.trim());
	return containing(wanted, name.endsWith('own'));
}

function compileNth(name: string, argument: string): Test {
	const [, formula, of] = /^(.*?)(?:\sof\s(.*))?$/s.exec(argument)!;
	const isWanted = nthCheck(formula);
	const counts = of ? compileList(parse(of)) : null;
	return amongSiblings((siblings) => {
		const seen = new Map<string, number>();
		return (name.includes('last') ? siblings.reverse() : siblings).filter((sibling) => {
			if (counts && !counts(sibling)) return false;
			const kind = name.endsWith('type') ? sibling.name : '';
			const place = seen.get(kind) ?? 0;
			seen.set(kind, place + 1);
			return isWanted(place);
		});
	});
}

/** People copy the words from the screen as often as from the source, so both are searched. */
function containing(wanted: string[], ownTextOnly: boolean): Test {
	const hasWords = (node: AnyNode): boolean =>
		[textContent, textOf].some((read) => wanted.some((words) => read(node).includes(words)));
	if (!ownTextOnly) return hasWords;
	return ({ children }) => children.some((child) => isText(child) && hasWords(child));
}
