import type { Element } from 'domhandler';
import { nextElementSibling } from 'domutils';
import { textLength } from '../../display/display';
import { textOf } from '../../text';
import { firstElement, isElement } from '../../tree';
import type { Block } from '../block';
import { isLanguage } from './code-language';

const LONGEST_LABEL = 60;
const COPY_WORDS = /\b(?:copy|copied)(?: code)?(?: to clipboard)?\b!?/g;
const COPY = /cop[iy]|kopi|копир|コピー|复制|複製|복사/i;

/** Whether an element outside a listing is its "Copy" button, language label or line numbers. */
export function isListingControl(element: Element): boolean {
	const { name, attribs, prev, next } = element;
	if (name === 'clipboard-copy') return true;
	if (name === 'button') {
		const text = textOf(element);
		const named = /copy|clipboard/i.test(
			`${attribs.class} ${attribs['aria-label']} ${attribs.title}`,
		);
		return (
			/^copy(?: code| to clipboard)?$/i.test(text) || (named && COPY.test(text) && text.length < 40)
		);
	}
	if (!(isElement(prev) && isPre(prev)) && !(isElement(next) && isPre(next))) return false;
	const marks = attribs.class ?? '';
	return (
		marks === 'lang' ||
		(/line-?n|gutter/i.test(marks) && /^[\d ]*$/.test(textOf(element)) && !isPre(element))
	);
}

export function isPre({ name }: Element): boolean {
	return name === 'pre';
}

/** The language that a bar such as "Python Copy" names, '' if none, or null for any other text. */
export function languageOfBar(text: string): string | null {
	if (text === '' || text.length > LONGEST_LABEL) return null;
	const rest = text.toLowerCase().replace(COPY_WORDS, '').trim();
	return rest === '' || isLanguage(rest) ? rest : null;
}

/** The same for the block before a listing. Prose, headings and the labels of tabs are no bars. */
export function languageOfBarBlock(
	{ kind, element, runs, text }: Block,
	listing: Element,
): string | null {
	if (kind !== 'paragraph' || element?.name !== 'div' || runs.some(({ style }) => style))
		return null;
	return standsBeside(element, listing) ? languageOfBar(text) : null;
}

/** Whether the block before a listing only counts its lines. */
export function isGutterBlock({ text, element }: Block, source: string, listing: Element): boolean {
	if (!element || !/^\d+ \d[\d ]*$/.test(text) || !standsBeside(element, listing)) return false;
	const numbers = text.split(' ').map(Number);
	if (numbers.some((number, place) => number !== numbers[0] + place)) return false;
	// Output such as "1 2 3" may stand before a listing too, so a listing must be named a gutter.
	if (
		isPre(element) &&
		!/line|gutter|num/i.test(
			`${element.attribs.class} ${(element.parent as Element).attribs.class}`,
		)
	)
		return false;
	return numbers.length === source.split('\n').length;
}

function standsBeside(one: Element, other: Element): boolean {
	const around = wrappersOf(other);
	return wrappersOf(one).some((wrapper) => around.includes(wrapper));
}

/** An element and the nearest boxes around it, short of the text that they stand in. */
function wrappersOf(element: Element): Element[] {
	const wrappers = [element];
	for (let outer = element.parent; isElement(outer) && wrappers.length < 4; outer = outer.parent) {
		if (!/^(?:div|figure|td|tr)$/.test(outer.name)) break;
		wrappers.push(outer);
	}
	return wrappers;
}

/** The "Copy" links, "Copied!" tips and toolbars that follow a listing. */
export function controlsAfter(listing: Element): Element[] {
	const controls: Element[] = [];
	for (const wrapper of wrappersOf(listing).slice(0, 2)) {
		for (let next = nextElementSibling(wrapper); next; next = nextElementSibling(next)) {
			if (!/^(?:div|span|a)$/.test(next.name) || textLength(next, LONGEST_LABEL) >= LONGEST_LABEL)
				break;
			const language = languageOfBar(textOf(next));
			if (language === null || (language && !/toolbar|lang/.test(next.attribs.class ?? ''))) break;
			// A listing of the one word "copy" is content.
			if (firstElement(next, isPre)) break;
			controls.push(next);
		}
	}
	return controls;
}
