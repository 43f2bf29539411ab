import type { Element } from 'domhandler';
import { nextElementSibling, prevElementSibling, textContent } from 'domutils';
import { isForScreenReaders, textLength } from './display';
import { collapseSpace } from '../space';
import { textOf } from '../text';
import { byTraits } from './traits';
import { firstElement, isElement } from '../tree';

const TICK = /(?:^|[\s_/#-])(?:check|checkmark|tick)(?:[\s_.-]|$)/i;
const CROSS =
	/(?:^|[\s_/#-])(?:times|xmark|x-mark|cross)(?:[\s_.-]|$)|(?:icon|lucide|bi|fa|feather)-(?:x|close|ban)(?:-circle|-lg)?(?:[\s.]|$)|(?:^|[\s/#])(?:x|close)-(?:icon|circle)/i;
const YES =
	/^(?:yes|included|available|supported|check(?:[ _]?(?:mark|circle))?|tick|done|ja|enthalten|inklusive|oui|inclus|sí|incluido|да|[✓✔✅])(?: icon)?[\s:.]*$/i;
const NO =
	/^(?:no|(?:not |un|non |no |nicht )(?:included|available|supported|inclus|incluido|disponible|enthalten|verfügbar)|excluded|cross|x|close|cancel|nein|non|нет|[✗✘✕×❌])(?: icon)?[\s:.]*$/i;
/** The names of a list item that a style sheet crosses out. */
const EXCLUDED_ITEM =
	/(?:^|[\s_-])(?:not-?(?:included|available)|excluded|unavailable|unsupported)(?:\s|$)|(?:^|\s)(?:no|cross)(?:\s|$)/i;
const ICON_FILE =
	/(?:^|[/_]|icon-)(check|checkmark|tick|cross|xmark)(?:[-_]icon)?\.(?:svg|png|gif)$/;
const MOST_PARTS = 12;
const LONGEST_ROW = 300;
const LONGEST_LABEL = 20;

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
	return label || (name === 'svg' && textContent(element).trim()) || signOf(element);
}

/** `✓` or `✗` for an icon that is a tick or a cross by its label or its name, else ''. */
function signOf(icon: Element): string {
	const { name, attribs } = icon;
	if (name !== 'svg' && name !== 'i' && name !== 'span' && name !== 'img') return '';
	const part =
		name === 'svg' ? firstElement(icon, (inner) => /^(?:title|use)$/.test(inner.name)) : null;
	let label = attribs['aria-label'] ?? attribs.alt ?? attribs.title;
	if (name !== 'svg' && textLength(icon, 1) > 0) {
		// Icon fonts and texts for screen readers spell the meaning out.
		const spells = isForScreenReaders(icon) || attribs.class?.includes('material-');
		if (!spells || textLength(icon, LONGEST_LABEL) >= LONGEST_LABEL) return '';
		label = textContent(icon);
	}
	label = (label ?? (part ? textContent(part) : '')).trim();
	if (label !== '' && NO.test(label)) return '✗';
	if (label !== '' && YES.test(label)) return '✓';
	const file = name === 'img' && !label ? ICON_FILE.exec(attribs.src?.slice(-30) ?? '')?.[1] : '';
	const named = attribs['data-icon'] ?? '';
	const symbol = part?.attribs.href ?? part?.attribs['xlink:href'] ?? '';
	return named || symbol || file
		? signInNames(`${attribs.class} ${named} ${symbol} ${file}`)
		: signOfClasses(icon);
}

const signInNames = (names: string): string =>
	CROSS.test(names) ? '✗' : TICK.test(names) ? '✓' : '';
const signOfClasses = byTraits(({ classes }) => signInNames(classes));

/**
 * The tick or cross that an icon puts on the row of a list that it stands in, and whether it
 * comes before the row's text. Outside
 * `<li>` the next or previous row must have one too, since any box may have a cross that closes it.
 */
export function rowSign(icon: Element): { sign: string; leads: boolean } | null {
	const sign = signOf(icon);
	if (sign === '') return null;
	let [row, leads] = [icon, true];
	for (const own = textLength(icon, LONGEST_LABEL); textLength(row, own + 1) <= own; ) {
		if (!isElement(row.parent) || row.parent.children.length > MOST_PARTS) return null;
		for (let node = row.prev; node; node = node.prev) leads &&= textOf(node) === '';
		row = row.parent;
		if (/^(?:a|button|label|td|th)$/.test(row.name)) return null;
	}
	if (textLength(row, LONGEST_ROW) >= LONGEST_ROW) return null;
	if (row.name === 'li' || (isElement(row.parent) && row.parent.name === 'li'))
		return { sign, leads };
	const hasSign = (other: Element | null): boolean =>
		other?.name === row.name &&
		textLength(other, LONGEST_ROW) < LONGEST_ROW &&
		firstElement(other, (inner) => signOf(inner) !== '') !== null;
	return [prevElementSibling(row), nextElementSibling(row)].some(hasSign) ? { sign, leads } : null;
}

/** Whether a list item is named as one that a style sheet crosses out. */
export const isExcludedItem = byTraits(({ classes }) => EXCLUDED_ITEM.test(classes));
