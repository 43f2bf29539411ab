import { findAll } from 'domutils';
import type { ExtractionContext } from '../context';
import { asList, isObject } from '../json';
import { readJsonLd, type Entity } from './json-ld';
import { readMicrodata, shortType } from './microdata';
import { readOffer, type Offer } from './offers';
import { readOpenGraph } from './open-graph';

/** Common subtypes whose names do not end in their parent's, as NewsArticle's does. */
const SUBTYPES = new Map([
	['product', /^(productgroup|productmodel|vehicle|car|product\..*)$/],
	['article', /^(blogposting|liveblogposting|report)$/],
	['organization', /^(corporation|ngo|localbusiness|restaurant|.*store)$/],
	['localbusiness', /^(restaurant|hotel|bakery|cafeorcoffeeshop|dentist|.*store|.*business)$/],
]);

const typesOf = (entity: Entity): string[] =>
	asList(entity['@type']).map((type) => shortType(String(type)));

function isOfType(entity: Entity, wanted: string[]): boolean {
	return typesOf(entity).some((type) =>
		wanted.some(
			(name) => type.toLowerCase().endsWith(name) || SUBTYPES.get(name)?.test(type.toLowerCase()),
		),
	);
}

/** The outermost entities that pass, at any depth: the products of an ItemList, say. */
function outermost(value: unknown, passes: (entity: Entity) => boolean): Entity[] {
	if (isObject(value) && passes(value)) return [value];
	if (typeof value !== 'object' || value === null) return [];
	return Object.values(value).flatMap((inner) => outermost(inner, passes));
}

/** A page's product is a record of its own, even where it is written inside the page's entity. */
function withSubject(entity: Entity): Entity[] {
	const inner = asList(entity.mainEntity).filter(isObject);
	return [entity, ...inner.filter((one) => isOfType(one, ['product']) && 'name' in one)];
}

/** What the page declares about itself, each entity with its `@source`. */
export function extractStructured(context: ExtractionContext, types: readonly string[]): object[] {
	const elements = findAll(() => true, context.page.tree.children);
	const scripts = elements.filter(
		({ name, attribs }) => name === 'script' && /ld\+json/i.test(attribs.type),
	);
	const sources = {
		'json-ld': readJsonLd(scripts, context.warnings),
		microdata: readMicrodata(elements, context.page.baseUrl),
		'open-graph': readOpenGraph(elements),
	};
	const byId = new Map(sources['json-ld'].map((entity) => [entity['@id'], entity]));
	const resolve = (value: unknown): unknown => {
		if (Array.isArray(value)) return value.map(resolve);
		const isReference =
			isObject(value) && '@id' in value && Object.keys(value).every((key) => key[0] === '@');
		return (isReference && byId.get(value['@id'])) || value;
	};

	// An offer may hold its product, where most products hold their offers.
	const offersFor = new Map(
		outermost(Object.values(sources), (one) => 'itemOffered' in one).map((offer) => [
			resolve(offer.itemOffered),
			offer,
		]),
	);
	const offerOf = (entity: Entity): Offer | null =>
		readOffer(offersFor.get(entity) ?? entity, resolve, context.localeAt(null));

	const wanted = types.map((type) => shortType(type).toLowerCase());
	const records = new Map<string, object>();
	for (const [source, all] of Object.entries(sources)) {
		// Open Graph repeats the page's subject with less detail, so a filter takes it only in need.
		if (source === 'open-graph' && wanted.length > 0 && records.size > 0) break;
		const entities = wanted.length
			? outermost(all, (one) => isOfType(one, wanted))
			: all.flatMap(withSubject);
		const products = entities.filter((entity) => isOfType(entity, ['product']));
		for (const entity of entities) {
			// Some shops give the price of the page's one product in Open Graph alone.
			const isSubject = products.length === 1 && products[0] === entity;
			// A filter leaves out the entities that this one points to, so they are written into it.
			const whole = Object.entries(entity).map(([key, value]) => [key, resolve(value)]);
			const record = {
				...(wanted.length ? Object.fromEntries(whole) : entity),
				...(offerOf(entity) ?? (isSubject ? sources['open-graph'].map(offerOf)[0] : null)),
				'@source': source,
			};
			records.set(JSON.stringify(record), record);
		}
	}

	const present = new Set(Object.values(sources).flat().flatMap(typesOf));
	context.whyEmpty = present.size
		? `The page declares no ${types.join(' or ')}. It has: ${[...present].join(', ')}.`
		: 'The page has no JSON-LD, microdata or Open Graph data. Try the Automatic or Fields method.';
	return [...records.values()];
}
