import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import { textLength } from '../display/display';
import { byTraits, type Traits } from '../display/traits';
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

/** The styles that an element gives its text, and those that it takes away. */
function ownStyles({ name, classes, style: css }: Traits): { on: number; off: number } {
	let on = styleByName.get(name) ?? 0;
	if (classes === 'sup' || classes === 'superscript') on |= SUPERSCRIPT;
	else if (classes === 'subscript') on |= SUBSCRIPT;
	if (css === '') return { on, off: 0 };
	if (/text-decoration(?:-line)?\s*:[^;]{0,40}line-through/.test(css)) on |= STRUCK;
	if (name !== 'span' && name !== 'b') return { on, off: 0 };
	// Google Docs styles spans, and wraps all that is copied from it in a <b> of normal weight.
	const isBold = /font-weight\s*:\s*(?:bold|[6-9]00)/.test(css);
	if (isBold) on |= STRONG;
	if (/font-style\s*:\s*italic/.test(css)) on |= EMPHASIS;
	if (/vertical-align\s*:\s*super/.test(css)) on |= SUPERSCRIPT;
	else if (/vertical-align\s*:\s*sub/.test(css)) on |= SUBSCRIPT;
	return { on, off: !isBold && /font-weight\s*:\s*(?:normal|400)/.test(css) ? STRONG : 0 };
}

const stylesOf = byTraits(ownStyles);

/** The style of the text in an element, given the style around it. */
export function styleWithin(element: Element, around: number): number {
	// Markdown has no styles inside code.
	if (around & CODE) return around;
	const { on, off } = stylesOf(element);
	const struck = mayBeStruck(element) && isNamedStruck(element) ? STRUCK : 0;
	return (around | on | struck) & ~off;
}

const mayBeStruck = byTraits(({ classes }) => /through|strike|price/i.test(classes));
const STRUCK_CLASS =
	/(?:^|\s)(?:(?:text-decoration-)?line-through|(?:text-)?strike(?:-?through)?)(?:\s|$)/;
const OLD_PRICE_CLASS =
	/(?:^|\s|__)(?:(?:old|was|compare(?:-at)?)[-_]?price|price[-_]{0,2}(?:old|was|compare(?:-at)?))(?:\s|$)/i;

/** A former price that is not marked reads as the price. */
function isNamedStruck(element: Element): boolean {
	const { attribs } = element;
	if (STRUCK_CLASS.test(attribs.class) || attribs['data-a-strike'] === 'true') return true;
	// Some shops give the name to a box around both prices.
	return (
		OLD_PRICE_CLASS.test(attribs.class) &&
		textLength(element, 30) < 30 &&
		/^\D*\d[\d.,]*\D*$/.test(textContent(element))
	);
}

export const KEEPS_SPACE = /white-space\s*:\s*pre/;

/** Whether the newlines in an element's text show, as they do in many comment boxes. */
export const keepsLineBreaks = byTraits(
	({ name, classes, style }) =>
		name === 'pre' ||
		name === 'textarea' ||
		name === 'plaintext' ||
		classes.includes('whitespace-pre') ||
		(style !== '' && KEEPS_SPACE.test(style)),
);
