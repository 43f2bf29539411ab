import { Text, type Element } from 'domhandler';
import { textOf } from '../../page/text';
import { eachElement, firstElement } from '../../page/tree';

const FORMER_CLASS =
	/(^|[\s_-])(old|was|compare|original|strike\w*|crossed|line-through|rrp|msrp|uvp)($|[\s_-])/i;
const REGULAR_CLASS = /regular|list-?price/i;
const REDUCED_CLASS = /special|reduced|(^|[\s_-])sale($|[\s_-])|sale-?price/i;
const CENTS_CLASS = /cents|fraction|decimal/i;

/** Whether an element shows a price that no longer holds. */
export function isFormerPrice({ name, attribs }: Element): boolean {
	if (name === 'del' || name === 's' || name === 'strike') return true;
	const classes = attribs.class?.replace(/([a-z])([A-Z])/g, '$1-$2') ?? '';
	return FORMER_CLASS.test(classes) || /line-through/.test(attribs.style ?? '');
}

/** An element's text without a struck-out price, and with a point before raised cents: 19⁹⁹. */
export function priceText(element: Element): string {
	if (element.children.every((child) => child instanceof Text)) return textOf(element);
	// The regular price is the price, unless a reduced one stands beside it.
	const isReduced = firstElement(
		element,
		(inner) => REDUCED_CLASS.test(inner.attribs.class ?? '') && /\d/.test(textOf(inner)),
	);
	const copy = element.cloneNode(true);
	const former: Element[] = [];
	eachElement(copy, (inner) => {
		const isPast =
			isFormerPrice(inner) || (isReduced && REGULAR_CLASS.test(inner.attribs.class ?? ''));
		if (isPast) former.push(inner);
		return !isPast;
	});
	for (const inner of former) inner.children = [new Text(' ')];
	return withCents(/\d/.test(textOf(copy)) ? copy : element);
}

export const isCents = ({ name, attribs }: Element): boolean =>
	name === 'sup' || CENTS_CLASS.test(attribs.class ?? '');

export function withCents(element: Element): string {
	let text = textOf(element);
	eachElement(element, (inner) => {
		const cents = isCents(inner) ? textOf(inner) : '';
		if (/^\d\d$/.test(cents)) {
			const joined = new RegExp(`(\\d[\\d.,]*\\d|\\d) ?${cents}(?![.,]?\\d)`);
			text = text.replace(joined, (all, whole: string) => {
				if (/[.,]\d\d?$/.test(whole)) return all;
				return `${whole}${whole.includes('.') ? ',' : '.'}${cents}`;
			});
		}
		return true;
	});
	return text;
}
