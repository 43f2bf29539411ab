import { readPrice } from '../../page/values/price';
import type { Locale } from '../../page/values/locale';
import { asList, isObject } from '../json';
import type { Entity } from './json-ld';
import { shortType } from './microdata';

export interface Offer {
	price: number | null;
	currency: string | null;
	/** schema.org's name, such as `InStock`. */
	availability: string | null;
}

const AVAILABILITY = 'InStock OutOfStock PreOrder BackOrder SoldOut Discontinued'.split(' ');

/** What an entity is sold for: its cheapest offer that can be had, wherever the site has put it. */
export function readOffer(
	entity: Entity,
	resolve: (value: unknown) => unknown,
	locale: Locale | null,
): Offer | null {
	const at = (from: Entity[], key: string): Entity[] =>
		from.flatMap((one) => asList(one[key]).map(resolve)).filter(isObject);
	const direct = at([entity, ...at([entity], 'hasVariant')], 'offers');
	const offers = [entity, ...direct, ...at(direct, 'offers')].flatMap((offer) => {
		// A specification with a priceType is a list price that has been struck through.
		const specified = at([offer], 'priceSpecification').find(
			({ priceType }) => !/ListPrice|Strikethrough|MSRP|SRP/.test(String(priceType)),
		);
		const [stated] = asList(offer.price ?? offer.lowPrice ?? specified?.price);
		if (stated === undefined && !offer.availability) return [];
		const [code] = asList(offer.priceCurrency ?? specified?.priceCurrency);
		const currency = typeof code === 'string' ? code.trim().toUpperCase() : null;
		const price = amountOf(String(stated), currency, locale);
		return { ...price, availability: availabilityOf(offer.availability) };
	});
	if (offers.length === 0) return null;

	const priced = offers.filter(({ price }) => price !== null).sort((a, b) => a.price! - b.price!);
	const best =
		priced.find(({ availability }) => availability === 'InStock') ?? priced[0] ?? offers[0];
	const others = offers.flatMap(({ availability }) => availability ?? []);
	return { ...best, availability: best.availability ?? others[0] ?? null };
}

function amountOf(
	text: string,
	currency: string | null,
	locale: Locale | null,
): Omit<Offer, 'availability'> {
	// schema.org asks for a point and no grouping, in every language.
	if (/^\d+(\.\d+)?$/.test(text)) return { price: Number(text), currency };
	const reading = readPrice(text, { locale, currency });
	if (!('value' in reading)) return { price: null, currency };
	return { price: reading.value.amount, currency: currency ?? reading.value.currency };
}

function availabilityOf(given: unknown): string | null {
	const [first] = asList(given);
	const text = isObject(first) ? first['@id'] : first;
	if (typeof text !== 'string' || !text) return null;
	const letters = shortType(text)
		.replace(/[\s_-]/g, '')
		.toLowerCase()
		.replace(/^oos$/, 'outofstock');
	return AVAILABILITY.find((name) => name.toLowerCase() === letters) ?? shortType(text);
}
