import type { Element } from 'domhandler';
import { put } from '../json';
import type { Entity } from './entity';

const PROPERTY = /^(?:og:|(?=(?:product|article|book|profile|video|music):))(.+)/;

/** The page's Open Graph tags as one entity, without the `og:` prefix. */
export function readOpenGraph(elements: Element[]): Entity[] {
	const tags = new Map<string, Set<string>>();
	for (const { name, attribs } of elements) {
		if (name !== 'meta') continue;
		const key = PROPERTY.exec((attribs.property ?? attribs.name ?? '').trim().toLowerCase())?.[1];
		const content = attribs.content?.trim();
		if (key && content) tags.set(key, (tags.get(key) ?? new Set()).add(content));
	}
	if (tags.size === 0) return [];

	const first = (...keys: string[]): string | undefined =>
		keys.flatMap((key) => [...(tags.get(key) ?? [])])[0];
	const entity: Entity = { '@type': first('type') ?? 'website' };
	const common = {
		name: first('title'),
		price: first('product:sale_price:amount', 'product:price:amount', 'price:amount'),
		priceCurrency: first('product:price:currency', 'price:currency'),
		availability: first('product:availability', 'availability'),
	};
	for (const [key, value] of Object.entries(common)) if (value) entity[key] = value;
	for (const [key, values] of tags) {
		if (key !== 'type') put(entity, key, values.size > 1 ? [...values] : first(key));
	}
	return [entity];
}
