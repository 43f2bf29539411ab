import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import { collapseSpace } from './space';
import { firstElement } from './tree';

const TICK = /(?:^|[\s_-])(?:check|checkmark|tick)(?:[\s_-]|$)/i;
const CROSS =
	/(?:^|[\s_-])(?:times|xmark|cross)(?:[\s_-]|$)|(?:icon|lucide|bi)-(?:x|close)(?:\s|$)/i;

/** What a cell without text says through an icon, as in a table that compares plans. */
export function iconText(cell: Element): string {
	const icon = firstElement(cell, (element) => meaningOf(element) !== '');
	return icon ? collapseSpace(meaningOf(icon)) : '';
}

function meaningOf(element: Element): string {
	const { name, attribs } = element;
	if (name === 'input') return attribs.type === 'checkbox' && 'checked' in attribs ? '✓' : '';
	if (name === 'title') return textContent(element);
	const label = attribs['aria-label'] ?? attribs.alt ?? attribs.title;
	if (label) return label;
	if (name !== 'i' && name !== 'svg' && name !== 'span') return '';
	const classes = attribs.class ?? '';
	return TICK.test(classes) ? '✓' : CROSS.test(classes) ? '✗' : '';
}
