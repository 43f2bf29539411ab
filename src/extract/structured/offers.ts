import { currencyOf } from '../../page/values/currency';
import { readPrice } from '../../page/values/price';
import type { Locale } from '../../page/values/locale';
import { asList, isObject } from '../json';
import { shortType, type Entity } from './entity';

export interface Offer {
	price: number | null;
	currency: string | null;
	/** schema.org's name, such as `InStock`. */
	availability: string | null;
	/** The higher price that is declared as struck through. */
	listPrice: number | null;
	/** The offer as declared, with its variant's properties. */
	entity: Entity;
}

const AVAILABILITY = 'InStock OutOfStock PreOrder BackOrder SoldOut Discontinued'.split(' ');

/** What an entity is sold for, wherever the site has put it. */
export function readOffers(
	entity: Entity,
	resolve: (value: unknown) => unknown,
	locale: Locale | null,
): Offer[] {
	const at = (from: Entity[], key: string): Entity[] =>
		from
			.flatMap((one) => listIn(one[key]).map(resolve))
			.filter(isObject)
			.map(inLowerCase);
	const subject = inLowerCase(entity);
	const variants = at([subject], 'hasvariant').flatMap((variant) =>
		at([variant], 'offers').map((offer): Entity => ({ ...variant, offers: undefined, ...offer })),
	);
	const direct = [...at([subject], 'offers'), ...variants];
	const all = [subject, ...direct, ...at(direct, 'offers')];
	// An aggregate offer may name the currency once for all.
	const sharedCode = all.find((offer) => offer.pricecurrency)?.pricecurrency;
	return all.flatMap((offer) => {
		// A specification with a priceType is a list price that has been struck through.
		const specifications = at([offer], 'pricespecification');
		const isStruck = ({ pricetype }: Entity): boolean =>
			/ListPrice|Strikethrough|MSRP|SRP/.test(String(pricetype));
		const specified = specifications.find((one) => !isStruck(one));
		const stated = [
			offer.price,
			offer.lowprice,
			offer.minprice,
			specified?.price,
			specified?.minprice,
		]
			.flatMap(asList)
			.find((given) => given !== '');
		if (stated === undefined && !offer.availability) return [];
		const [code] = asList(offer.pricecurrency || specified?.pricecurrency || sharedCode);
		const currency = typeof code === 'string' ? codeOf(code.trim(), locale) : null;
		const price = amountOf(String(stated), currency, locale);
		const listed = amountOf(String(specifications.find(isStruck)?.price), currency, locale).price;
		const listPrice = Number(listed) > Number(price.price) ? listed : null;
		return { ...price, availability: availabilityOf(offer.availability), listPrice, entity: offer };
	});
}

/** The cheapest offer that can be had. */
export function bestOffer(offers: Offer[]): Offer | null {
	if (offers.length === 0) return null;
	// Beside real prices, a zero stands for a variant that has none.
	const least = offers.some(({ price }) => price) ? Number.MIN_VALUE : 0;
	const priced = offers
		.filter(({ price }) => price !== null && price >= least)
		.sort((a, b) => a.price! - b.price!);
	const best =
		priced.find(({ availability }) => availability === 'InStock') ?? priced[0] ?? offers[0];
	const others = offers.flatMap(({ availability }) => availability ?? []);
	return { ...best, availability: best.availability ?? others[0] ?? null };
}

const inLowerCase = (entity: Entity): Entity =>
	Object.fromEntries(Object.entries(entity).map(([key, value]) => [key.toLowerCase(), value]));

/** PHP writes a list that has been added to by name as an object with the keys 0, 1 and so on. */
const listIn = (value: unknown): unknown[] =>
	isObject(value) && '0' in value ? [...Object.values(value), value] : asList(value);

const codeOf = (given: string, locale: Locale | null): string | null =>
	currencyOf(given === 'RUR' ? 'RUB' : given, { locale, currency: null })?.toUpperCase() ?? null;

function amountOf(
	text: string,
	currency: string | null,
	locale: Locale | null,
): Pick<Offer, 'price' | 'currency'> {
	// schema.org asks for a point and no grouping, in every language.
	if (/^\d+(\.\d+)?$/.test(text)) return { price: Number(text), currency };
	const parsed = readPrice(text, { locale, currency });
	if (!('value' in parsed)) return { price: null, currency };
	return { price: parsed.value.amount, currency: currency ?? parsed.value.currency };
}

function availabilityOf(given: unknown): string | null {
	const [first] = asList(given);
	const text = isObject(first) ? first['@id'] : first;
	if (typeof text !== 'string' || !text) return null;
	const letters = shortType(text)
		.replace(/[\s_/-]/g, '')
		.toLowerCase()
		.replace(/^oos$/, 'outofstock');
	return AVAILABILITY.find((name) => name.toLowerCase() === letters) ?? shortType(text);
}
