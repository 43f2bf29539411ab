import type { ChildNode, Element } from 'domhandler';
import { isElement, isText } from '../tree';

const BOX_NAME = /^(?:span|time|small|a|b|strong)$|-/;
const STRUCK_NAME = /^(?:del|s|strike)$/;
const TWO_PHRASES =
	/^(?:.[\p{Ll}\d)%]\n[\p{Lu}\p{Sc}]|\p{L}[\p{Ll}:]\n\d|[\d\p{Sc}]\d\n\d(?![,.])|\p{L}:\n\p{L}|\p{Lu}{2}\n\p{Lu}\p{Ll})/u;
const TWO_PRICES = /[\d\p{Sc}]\n[\d\p{Sc}]/u;
const ASIDE_CLASS = /credit|caption|source|note|label|count|desc|sub-?title|meta|date/i;

/**
 * Whether an element and what it touches are two boxes, as in `<span class="author">Ann
 * Lee</span><time>May 2</time>`. Only a style sheet can tell, so this goes by the letters that meet.
 */
export function startsNewPhrase(element: Element): boolean {
	const { prev, name, attribs } = element;
	if (prev === null) return false;
	if (!isElement(prev)) {
		if (name === 'small') return TWO_PHRASES.test(edges(prev, element));
		if (name !== 'span' || attribs.class === undefined) return false;
		// An empty box between two texts is a separator or a line break.
		if (element.children.length === 0) return TWO_PHRASES.test(edges(prev, element.next));
		// Names such as Git<span class="accent">Hub</span> stay whole.
		return TWO_PHRASES.test(edges(prev, element)) && ASIDE_CLASS.test(attribs.class);
	}
	if (STRUCK_NAME.test(prev.name) || STRUCK_NAME.test(name))
		return TWO_PRICES.test(edges(prev, element));
	if (!BOX_NAME.test(name) || !BOX_NAME.test(prev.name)) return false;
	if (name === prev.name && name.includes('-')) return true;
	// Editors cut prose into bare spans anywhere, but a box of just two is a label and its value.
	if (isBare(prev) && isBare(element) && !isPair(element.parent as Element)) return false;
	const empty = element.children.length === 0;
	return TWO_PHRASES.test(edges(prev, empty ? element.next : element));
}

function isBare({ name, attribs }: Element): boolean {
	return name === 'span' && !attribs.class;
}

function isPair({ name, children }: Element): boolean {
	return (name === 'div' || name === 'li' || name === 'a') && children.length === 2;
}

/** The last two characters of one node and the first two of the next, around a newline. */
function edges(before: ChildNode, after: ChildNode | null): string {
	return `${edgeText(before, 'lastChild').slice(-2)}\n${edgeText(after, 'firstChild').slice(0, 2)}`;
}

function edgeText(node: ChildNode | null, side: 'firstChild' | 'lastChild'): string {
	while (isElement(node)) node = node[side];
	return isText(node) ? node.data : '';
}
