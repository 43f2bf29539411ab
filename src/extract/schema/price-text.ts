import type { Element } from 'domhandler';
import { textOf } from '../../page/text';
import { eachElement } from '../../page/tree';

const FORMER_CLASS =
	/(^|[\s_-])(old|was|compare|original|strike\w*|line-through|rrp|msrp)($|[\s_-])/i;
const CENTS_CLASS = /cents|fraction|decimal/i;

/** Whether an element shows a price that no longer holds. */
export function isFormerPrice({ name, attribs }: Element): boolean {
	if (name === 'del' || name === 's' || name === 'strike') return true;
	return FORMER_CLASS.test(attribs.class ?? '') || /line-through/.test(attribs.style ?? '');
}

/** An element's text without a struck-out price, and with a point before raised cents: 19⁹⁹. */
export function priceText(element: Element): string {
	let text = textOf(element);
	eachElement(element, (inner) => {
		if (isFormerPrice(inner)) {
			const rest = text.replace(textOf(inner), ' ');
			if (/\d/.test(rest)) text = rest;
			return false;
		}
		const isCents = inner.name === 'sup' || CENTS_CLASS.test(inner.attribs.class ?? '');
		const cents = isCents ? textOf(inner) : '';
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
