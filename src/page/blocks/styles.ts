import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import { textLength } from '../display';
import { CODE, EMPHASIS, STRONG, STRUCK, SUBSCRIPT, SUPERSCRIPT } from './runs';

const styleByName = new Map([
	['b', STRONG],
	['strong', STRONG],
	['em', EMPHASIS],
	['i', EMPHASIS],
	['del', STRUCK],
	['s', STRUCK],
	['strike', STRUCK],
	['sup', SUPERSCRIPT],
	['sub', SUBSCRIPT],
	['code', CODE],
	['kbd', CODE],
	['samp', CODE],
	['tt', CODE],
]);

/** The style of the text in an element, given the style around it. */
export function styleWithin(element: Element, around: number): number {
	const { name, attribs } = element;
	// Markdown has no styles inside code.
	if (around & CODE) return around;
	let style = around | (styleByName.get(name) ?? 0);
	if (attribs.class !== undefined && isNamedStruck(element)) style |= STRUCK;
	if (attribs.class === 'sup' || attribs.class === 'superscript') style |= SUPERSCRIPT;
	else if (attribs.class === 'subscript') style |= SUBSCRIPT;
	const css = attribs.style;
	if (css === undefined) return style;
	if (/text-decoration(?:-line)?\s*:[^;]{0,40}line-through/.test(css)) style |= STRUCK;
	if (name !== 'span' && name !== 'b') return style;
	// Google Docs styles spans, and wraps all that is copied from it in a <b> of normal weight.
	if (/font-weight\s*:\s*(?:bold|[6-9]00)/.test(css)) style |= STRONG;
	else if (/font-weight\s*:\s*(?:normal|400)/.test(css)) style &= ~STRONG;
	if (/font-style\s*:\s*italic/.test(css)) style |= EMPHASIS;
	if (/vertical-align\s*:\s*super/.test(css)) style |= SUPERSCRIPT;
	else if (/vertical-align\s*:\s*sub/.test(css)) style |= SUBSCRIPT;
	return style;
}

const STRIKE_HINT = /through|strike|price/i;
const STRUCK_CLASS =
	/(?:^|\s)(?:(?:text-decoration-)?line-through|(?:text-)?strike(?:-?through)?)(?:\s|$)/;
const OLD_PRICE_CLASS =
	/(?:^|\s|__)(?:(?:old|was|compare(?:-at)?)[-_]?price|price[-_]{0,2}(?:old|was|compare(?:-at)?))(?:\s|$)/i;

/** A former price that is not marked reads as the price. */
function isNamedStruck(element: Element): boolean {
	const { attribs } = element;
	if (!STRIKE_HINT.test(attribs.class)) return false;
	if (STRUCK_CLASS.test(attribs.class) || attribs['data-a-strike'] === 'true') return true;
	// Some shops give the name to a box around both prices.
	return (
		OLD_PRICE_CLASS.test(attribs.class) &&
		textLength(element, 30) < 30 &&
		/^\D*\d[\d.,]*\D*$/.test(textContent(element))
	);
}

/** Whether the newlines in an element's text show, as they do in many comment boxes. */
export function keepsLineBreaks({ name, attribs }: Element): boolean {
	if (name === 'pre' || name === 'textarea' || name === 'plaintext') return true;
	if (attribs.class?.includes('whitespace-pre')) return true;
	return attribs.style !== undefined && /white-space\s*:\s*pre/.test(attribs.style);
}
