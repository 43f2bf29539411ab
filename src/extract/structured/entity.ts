import { asList, isObject } from '../json';

export type Entity = Record<string, unknown>;

/** Common subtypes whose names do not end in their parent's, as NewsArticle's does. */
const SUBTYPES = new Map([
	['product', /^(productgroup|productmodel|vehicle|car|product\..*)$/],
	['article', /^(blogposting|liveblogposting|report)$/],
	['organization', /^(corporation|ngo|localbusiness|restaurant|.*store)$/],
	['localbusiness', /^(restaurant|hotel|bakery|cafeorcoffeeshop|dentist|.*store|.*business)$/],
]);

export const shortType = (type: string): string =>
	type.replace(/^(https?:\/\/(www\.)?schema\.org\/|schema:)/i, '');

export const typesOf = (entity: Entity): string[] =>
	asList(entity['@type']).map((type) => shortType(String(type)));

/** `wanted` is in lower case. */
export function isOfType(entity: Entity, wanted: string[]): boolean {
	return typesOf(entity).some((type) =>
		wanted.some(
			(name) => type.toLowerCase().endsWith(name) || SUBTYPES.get(name)?.test(type.toLowerCase()),
		),
	);
}

/** The outermost entities that pass, at any depth: the products of an ItemList, say. */
export function outermost(value: unknown, passes: (entity: Entity) => boolean): Entity[] {
	if (isObject(value) && passes(value)) return [value];
	if (typeof value !== 'object' || value === null) return [];
	return Object.values(value).flatMap((inner) => outermost(inner, passes));
}
