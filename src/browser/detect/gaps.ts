import { Text, type AnyNode, type Element } from 'domhandler';
import { getElementsByTagName } from 'domutils';
import { displayOf, textLength } from '../../page/display';
import { firstElement, isElement } from '../../page/tree';
import { LOADING } from './notices';
import { isAside, isMount, isUnfinished } from './survey';

const LONGEST_NOTICE = 100;
/** Characters of a main part that is a few paragraphs long. */
const SHORT = 4000;
/** Sites hide these with a style sheet, or fill them with what is no part of the page. */
const INCIDENTAL = /sr-only|screen-?reader|hid(?:den|e)|filter|facet|rating|poll|review/i;
/** What these hold is quoted, or is not shown. */
const QUOTING =
	/^(?:pre|code|kbd|samp|tt|var|q|blockquote|script|style|template|noscript|svg|textarea|math)$/;
const TEMPLATE = /\{\{\s*[a-z_$][\w$.[\]]*\s*(?:\|[^{}]{0,60})?\}\}/i;
const BINDINGS = ['v-text', 'v-html', 'x-text', 'x-html', 'ng-bind'];
const TRAILS_OFF = /(?:\.\.|…)\W{0,3}$/;
const LABEL = /[:：]\s*$/;
const NO_VALUE = /^[\s.…?–—-]*$/;

/** A value that is missing is a gap on any page. Beside much text, a bare "Loading…" is a widget. */
type Sign = 'value' | 'part' | null;

/** Whether a page's own content shows a place for something that a script is still to put there. */
export function hasGap(body: Element): boolean {
	let isShort: boolean | undefined;
	const counts = (sign: Sign, element: Element): boolean => {
		if (sign === 'part') isShort ??= textLength(firstElement(body, isMount) ?? body, SHORT) < SHORT;
		return (sign === 'value' || (sign === 'part' && isShort!)) && isInContent(element);
	};
	const search = (parent: Element): boolean =>
		parent.children.some((child) => {
			if (child instanceof Text) return counts(signOfText(child, parent), parent);
			if (!isElement(child) || QUOTING.test(child.name)) return false;
			return counts(signOfElement(child), child) || search(child);
		});
	return search(body);
}

function signOfText({ data }: Text, parent: Element): Sign {
	if (data.includes('{{') && TEMPLATE.test(data)) return 'value';
	const text = data.length < 10 * LONGEST_NOTICE ? data.trim() : '';
	if (text === '' || text.length > LONGEST_NOTICE) return null;
	const value = text.slice(text.lastIndexOf(':') + 1).trim();
	const trailsOff = TRAILS_OFF.test(text);
	const isValue =
		value !== text || followsLabel(parent) || (trailsOff && /^(?:td|dd)$/.test(parent.name));
	// The bare word is also a heading or a menu entry.
	if (!(isValue || trailsOff) || !LOADING.test(value)) return null;
	return isValue ? 'value' : 'part';
}

function signOfElement(element: Element): Sign {
	const { name, attribs, children } = element;
	if (name === 'table') return isEmptyTable(element) ? 'value' : null;
	if (!children.every((child) => child instanceof Text && NO_VALUE.test(child.data))) return null;
	const isBound = BINDINGS.some((mark) => mark in attribs);
	const isNamed = 'id' in attribs && /^(?:span|b|strong|output)$/.test(name);
	if ((isBound || isNamed) && followsLabel(element) && isLast(element)) return 'value';
	return isBound || isUnfinished(element) ? 'part' : null;
}

/** Column headings, or a body that a script can find, and no cell of data. */
function isEmptyTable(table: Element): boolean {
	if (firstElement(table, ({ name }) => name === 'td')) return false;
	const rows = getElementsByTagName('tr', table, true, 2);
	if (rows.length === 1) return rows[0].children.filter(isElement).length > 1;
	return rows.length === 0 && firstElement(table, ({ attribs }) => 'id' in attribs) !== null;
}

function followsLabel(node: AnyNode | null): boolean {
	let before = node?.prev;
	if (before instanceof Text && before.data.trim() === '') before = before.prev;
	if (before && isElement(before)) before = before.lastChild;
	return before instanceof Text && LABEL.test(before.data.slice(-20));
}

/** With nothing after it but a unit. */
function isLast({ next }: Element): boolean {
	if (next instanceof Text)
		return (
			next.data.trim().length <= 5 && (!next.next || next.data.trim() !== '' || isBreak(next.next))
		);
	return !next || isBreak(next);
}

const isBreak = (node: AnyNode): boolean => isElement(node) && node.name === 'br';

function isIncidental(element: Element): boolean {
	return (
		INCIDENTAL.test(element.attribs.class ?? '') &&
		textLength(element, LONGEST_NOTICE) < LONGEST_NOTICE
	);
}

/** Asked last, since few nodes get this far. */
function isInContent(element: Element): boolean {
	for (let node: AnyNode | null = element; node && isElement(node); node = node.parent) {
		if (node.name === 'body') break;
		if (displayOf(node) === 'none' || isAside(node) || isIncidental(node)) return false;
	}
	return true;
}
