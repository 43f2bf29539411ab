import type { Element } from 'domhandler';
import { namePattern } from '../../page/boilerplate-names';
import type { PriceLabels, PriceRole } from '../../page/values/price-roles';
import { namesOf } from '../names';
import { remembered } from '../remembered';

const PRICE_NAME =
	/price|preis|prix|pre[cç]i?o|prezzo|prijs|(?<![a-z])(cena|pris|fiyat|cost|money|amount)(?![a-z])/;
const ROLE_NAMES: Array<[RegExp, PriceRole]> = [
	[
		namePattern(
			'old oldprice priceold was wasprice compare original strike\\w* struck crossed line-through rrp msrp uvp',
			'previous prev before former slashed barre barrado',
		),
		'former',
	],
	[
		namePattern(
			'sav(e|ed|ings?) shipping delivery discount-(amount|value|badge) coupon deposit ecotax fees?',
		),
		'extra',
	],
	[
		namePattern(
			'unit-?price price-+(per-)?unit per-unit base-unit monthly instal+ments? financ\\w+ members? club loyalty',
		),
		'rate',
	],
	[
		namePattern(
			'special\\w* reduced sale saleprice new now current final discounted promo\\w* offer deal',
		),
		'reduced',
	],
	[namePattern('regular\\w* normal standard retail list-?price price-list'), 'regular'],
];
const NET_NAME =
	/(?<![a-z])((ex|exc|excl|excluding|without|no)[-_]*(vat|tax|gst|btw)|(tax|vat)[-_]*excl\w*|net|netto|ht)(?![a-z])/;
const GROSS_NAME =
	/(?<![a-z])((inc|incl|including|with)[-_]*(vat|tax|gst|btw)|(tax|vat)[-_]*incl\w*|gross|brutto|ttc)(?![a-z])/;
/** "has-old-price" and "before:block" say nothing of the element's own amount. */
const NOT_OWN = /\S*((?<![a-z])(has|with|no|show)[-_]|:)\S*/g;

const byNames = remembered((names): PriceLabels & { isPrice: boolean } => {
	const own = names.replace(NOT_OWN, '');
	const tax = NET_NAME.test(names) ? 'net' : GROSS_NAME.test(names) ? 'gross' : undefined;
	return {
		role: ROLE_NAMES.find(([words]) => words.test(own))?.[1],
		tax,
		isPrice: PRICE_NAME.test(names),
	};
});

export const namesPrice = (element: Element): boolean => byNames(namesOf(element)).isPrice;

/** What an element's tag, style and names say of the amount in it. */
export function labelsInMarkup(element: Element): PriceLabels {
	const { name, attribs } = element;
	const { role, tax, isPrice } = byNames(namesOf(element));
	if (/^(del|s|strike)$/.test(name) || attribs.style?.includes('line-through'))
		return { role: 'former', tax };
	if (name === 'ins') return { role: 'reduced', tax };
	// A card is named for its product's state, as in "product sale shipping-taxable".
	return /^(li|article|tr|a)$/.test(name) && !isPrice ? {} : { role, tax };
}
