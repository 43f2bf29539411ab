import type { Element } from 'domhandler';
import { isForScreenReaders } from '../display/display';
import { textOf } from '../text';
import { byTraits } from '../display/traits';
import { firstElement } from '../tree';

const GLYPH = /^(?:[¶#§🔗⚓∞\u200b]|\ufe0f)+$|^Permalink$/u;
const WORDING = /^(?:(?:direct |copy |perma(?:nent )?)?link|anchor)(?:$| (?:to|for) )/i;
const isNamed = byTraits(({ classes }) => /headerlink|hash-link|permalink|anchor/i.test(classes));

/** The "¶", icon or words that offer a heading's address. `here` is for a link within the page. */
export function isPermalink(link: Element, here: boolean, heading: Element | null): boolean {
	const named = isNamed(link);
	if (!named && !here && !heading) return false;
	const text = textOf(link);
	if (GLYPH.test(text)) return true;
	if (!named && !(here && heading)) return false;

	if (text === '' || WORDING.test(text)) {
		if (here && heading && hasOtherText(link)) return true;
		if (text === '') return !firstElement(link, ({ name }) => name === 'img');
	}
	const unseen = firstElement(link, isForScreenReaders);
	return unseen !== null && textOf(unseen) === text;
}

function hasOtherText({ prev, next }: Element): boolean {
	return [prev, next].some((node) => node !== null && /[\p{L}\p{N}]/u.test(textOf(node)));
}

/** The same glyph in a heading, where a script makes it work. */
export function isPermalinkIcon(element: Element): boolean {
	const { name, attribs } = element;
	if (name === 'a') return false;
	const control = name === 'button' || attribs['aria-hidden'] === 'true' || isNamed(element);
	return control && GLYPH.test(textOf(element));
}
