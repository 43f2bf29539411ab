import type { Element } from 'domhandler';
import { eachElement } from '../../page/tree';
import type { ExtractionContext } from '../context';
import { isObject } from '../json';
import { isOfType, outermost, shortType, typesOf, type Entity } from './entity';
import { readJsonLd } from './json-ld';
import { mainEntities, merged } from './main-entities';
import { readMicrodata } from './microdata';
import { bestOffer, readOffers, type Offer } from './offers';
import { readOpenGraph } from './open-graph';

export interface StructuredData {
	sources: Record<'json-ld' | 'microdata' | 'open-graph', Entity[]>;
	/** The entity that a reference points to, or else the value itself. */
	resolve(value: unknown): unknown;
	offersOf(entity: Entity): Offer[];
}

export function readStructuredData(context: ExtractionContext, warnings: string[]): StructuredData {
	const elements: Element[] = [];
	eachElement(context.page.tree, (element) => void elements.push(element));
	const scripts = elements.filter(
		({ name, attribs }) => name === 'script' && /ld\+json/i.test(attribs.type),
	);
	const sources = {
		'json-ld': readJsonLd(scripts, warnings),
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
	const offersOf = (entity: Entity): Offer[] =>
		readOffers(offersFor.get(entity) ?? entity, resolve, context.localeAt(null));
	return { sources, resolve, offersOf };
}

/** What the page declares, each entity with its `@source`: the main ones, those of some types, or all for `*`. */
export function extractStructured(context: ExtractionContext, types: readonly string[]): object[] {
	const { sources, resolve, offersOf } = readStructuredData(context, context.warnings);
	const wanted = types.map((type) => shortType(type).toLowerCase());
	const takesAll = wanted.includes('*');
	const { 'open-graph': openGraph, ...declared } = sources;
	const pick = (all: Entity[]): Entity[] => {
		if (takesAll) return all;
		return wanted.length
			? outermost(all, (one) => isOfType(one, wanted))
			: mainEntities(all, resolve);
	};
	let entities = pick(Object.values(declared).flat());
	// Open Graph repeats the page's subject with less detail, so it is taken only in need.
	const sellsUndeclared =
		!wanted.length &&
		openGraph.some((one) => 'price' in one) &&
		!entities.some((one) => offersOf(one).length || isOfType(one, ['product']));
	if (takesAll) entities = [...entities, ...openGraph];
	else if (entities.length === 0 || sellsUndeclared)
		entities = wanted.length ? pick(openGraph) : openGraph;

	const inMicrodata = new Set<unknown>();
	outermost(declared.microdata, (one) => !inMicrodata.add(one));
	const products = entities.filter((entity) => isOfType(entity, ['product']));
	const isOneProduct = new Set(products.map(({ name }) => name)).size === 1;
	const records = entities.map((entity) => {
		// The entities that this one points to are left out, so they are written into it.
		const whole = Object.entries(entity).map(([key, value]) => [
			key,
			takesAll ? value : resolve(value),
		]);
		// Some shops give the price of the page's one product in Open Graph alone.
		const isSubject = isOneProduct && isOfType(entity, ['product']);
		const offer =
			bestOffer(offersOf(entity)) ?? (isSubject ? bestOffer(openGraph.flatMap(offersOf)) : null);
		const source = openGraph.includes(entity)
			? 'open-graph'
			: inMicrodata.has(entity)
				? 'microdata'
				: 'json-ld';
		const { price, currency, availability } = offer ?? {};
		return {
			...Object.fromEntries(whole),
			...(offer && { price, currency, availability }),
			'@source': source,
		};
	});

	const present = new Set(Object.values(sources).flat().flatMap(typesOf));
	context.whyEmpty = present.size
		? `The page declares no ${types.join(' or ') || 'main entity'}. It has: ${[...present].join(', ')}.${wanted.length ? '' : ' Enter one under Types, or * for all.'}`
		: 'The page has no JSON-LD, microdata or Open Graph data. Try the Product, Automatic or Fields method.';
	return takesAll ? records : merged(records, context.page.resolve);
}
