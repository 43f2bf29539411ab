import type { AnyNode, Element, Text } from 'domhandler';
import { getElementsByTagName } from 'domutils';
import { displayOf, textLength } from '../../page/display/display';
import { specimen } from '../../page/specimens';
import { byTraits } from '../../page/display/traits';
import { firstElement, hasAttributeOf, isElement, isText } from '../../page/tree';
import { LOADING } from './notices';
import { isAside, isBoilerplate, isUnfinished } from './survey';

const LONGEST_NOTICE = 100;
/** Characters of a main part that is a few paragraphs long. */
const SHORT = 4000;
/** Sites hide these with a style sheet, or fill them with what is no part of the page. */
const INCIDENTAL = /sr-only|screen-?reader|hid(?:den|e)|filter|facet|rating|poll|review/i;
/** What these hold is quoted, or is not shown. */
const isQuoting = byTraits(({ name }) =>
	/^(?:pre|code|kbd|samp|tt|var|q|blockquote|script|style|template|noscript|svg|textarea|math)$/.test(
		name,
	),
);
const TEMPLATE = /\{\{\s*[a-z_$][\w$.[\]]*\s*(?:\|[^{}]{0,60})?\}\}/i;
const BINDINGS = ['v-text', 'v-html', 'x-text', 'x-html', 'ng-bind'];
/** No sign is without one of these, unless a label stands before its element. */
const TELLING = /[:…]|\.\.|\{\{/;
const TRAILS_OFF = /(?:\.\.|…)\W{0,3}$/;
const NO_VALUE = /^[\s.…?–—-]*$/;

/** A value that is missing is a gap on any page. Beside much text, a bare "Loading…" is a widget. */
type Sign = 'value' | 'part' | null;

/** Whether a page's own content shows a place for something that a script is still to put there. */
export function hasGap(body: Element, main: Element): boolean {
	let isShort: boolean | undefined;
	const counts = (sign: Sign, element: Element): boolean =>
		(sign === 'value' || (isShort ??= textLength(main, SHORT) < SHORT)) && isInContent(element);
	const search = (parent: Element, isLabelled: boolean): boolean => {
		const { children } = parent;
		for (let at = 0; at < children.length; at++) {
			const child = children[at];
			if (isText(child)) {
				const sign = signOfText(child, parent, isLabelled);
				if (sign && counts(sign, parent)) return true;
			} else if (isElement(child) && !isQuoting(child) && !isBoilerplate(child)) {
				const follows = followsLabel(child);
				const sign = signOfElement(child, follows);
				if ((sign && counts(sign, child)) || search(child, follows)) return true;
			}
		}
		return false;
	};
	return specimen(search)(body, false);
}

function signOfText({ data }: Text, parent: Element, isLabelled: boolean): Sign {
	if (!isLabelled && !TELLING.test(data)) return null;
	if (data.includes('{{') && TEMPLATE.test(data)) return 'value';
	const text = data.length < 10 * LONGEST_NOTICE ? data.trim() : '';
	if (text === '' || text.length > LONGEST_NOTICE) return null;
	const value = text.slice(text.lastIndexOf(':') + 1).trim();
	const trailsOff = TRAILS_OFF.test(text);
	const isValue = value !== text || isLabelled || (trailsOff && /^(?:td|dd)$/.test(parent.name));
	// The bare word is also a heading or a menu entry.
	if (!(isValue || trailsOff) || !LOADING.test(value)) return null;
	return isValue ? 'value' : 'part';
}

function signOfElement(element: Element, isLabelled: boolean): Sign {
	const { name, attribs, children } = element;
	if (name === 'table') return isEmptyTable(element) ? 'value' : null;
	if (!children.every(isNoValue)) return null;
	const isBound = hasAttributeOf(element, BINDINGS);
	const isNamed = (): boolean => 'id' in attribs && /^(?:span|b|strong|output)$/.test(name);
	if (isLabelled && (isBound || isNamed()) && isLast(element)) return 'value';
	return isBound || isUnfinished(element) ? 'part' : null;
}

const isNoValue = (node: AnyNode): boolean => isText(node) && NO_VALUE.test(node.data);

/** Column headings, or a body that a script can find, and no cell of data. */
function isEmptyTable(table: Element): boolean {
	if (firstElement(table, ({ name }) => name === 'td')) return false;
	const rows = getElementsByTagName('tr', table, true, 2);
	if (rows.length === 1) return rows[0].children.filter(isElement).length > 1;
	return rows.length === 0 && firstElement(table, ({ attribs }) => 'id' in attribs) !== null;
}

function followsLabel({ prev }: Element): boolean {
	let before = prev;
	if (isText(before) && before.data.trim() === '') before = before.prev;
	if (isElement(before)) before = before.lastChild;
	if (!isText(before)) return false;
	const text = before.data.trimEnd();
	return text.endsWith(':') || text.endsWith('：');
}

/** With nothing after it but a unit. */
function isLast({ next }: Element): boolean {
	if (isText(next))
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
