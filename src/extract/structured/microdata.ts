import { isTag, type Element } from 'domhandler';
import { resolveUrl } from '../../page/links/address';
import { textOf } from '../../page/text';
import { asList, MAX_NESTING, put } from '../json';
import { shortType, type Entity } from './entity';

/** Where each element keeps its property's value (HTML standard, microdata, "Values"). */
const ADDRESS_IN = new Map([
	...['a', 'area', 'link'].map((name) => [name, 'href'] as const),
	...['audio', 'embed', 'iframe', 'img', 'source', 'track', 'video'].map(
		(name) => [name, 'src'] as const,
	),
	['object', 'data'],
]);

const words = (text = ''): string[] => text.match(/\S+/g) ?? [];

/** Every item that is not another's property, in the shape that JSON-LD has. */
export function readMicrodata(elements: Element[], baseUrl: string | null): Entity[] {
	const scopes = elements.filter(({ attribs }) => 'itemscope' in attribs);
	if (scopes.length === 0) return [];
	const byId = new Map(elements.map((element) => [element.attribs.id, element]));
	const used = new Set<Element>();
	// Items that refer to each other by itemref could otherwise be copied without end.
	let spareItems = scopes.length * 10;

	function readItem(scope: Element, within: Element[]): Entity {
		used.add(scope);
		const types = words(scope.attribs.itemtype).map(shortType);
		const item: Entity = types.length ? { '@type': types.length > 1 ? types : types[0] } : {};
		if (scope.attribs.itemid) item['@id'] = scope.attribs.itemid;
		const properties = new Map<string, Set<unknown>>();
		const referred = words(scope.attribs.itemref).flatMap((id) => byId.get(id) ?? []);
		const pending = [...scope.children.filter(isTag), ...referred].reverse();
		for (let element = pending.pop(); element; element = pending.pop()) {
			const isScope = 'itemscope' in element.attribs;
			const names = words(element.attribs.itemprop);
			if (!isScope)
				for (const child of element.children.filter(isTag).reverse()) pending.push(child);
			if (names.length === 0 || within.includes(element) || within.length > MAX_NESTING) continue;
			if (isScope && spareItems-- <= 0) continue;
			const value = isScope ? readItem(element, [...within, element]) : valueOf(element, baseUrl);
			for (const name of names)
				properties.set(name, (properties.get(name) ?? new Set()).add(value));
		}
		for (const [name, values] of properties) {
			const list = asList([...values]);
			put(item, shortType(name), list.length > 1 ? list : list[0]);
		}
		return item;
	}

	// Sites often mark an item as a property with no item around it.
	const tops = scopes.filter(({ attribs }) => !attribs.itemprop).map((top) => readItem(top, [top]));
	const strays = scopes.flatMap<Entity>((scope) =>
		used.has(scope) ? [] : readItem(scope, [scope]),
	);
	return [...tops, ...strays].filter((item) => Object.keys(item).some((key) => key[0] !== '@'));
}

function valueOf(element: Element, baseUrl: string | null): string {
	const { name, attribs } = element;
	if (attribs.content !== undefined) return attribs.content.trim();
	const address = attribs[ADDRESS_IN.get(name) ?? ''];
	// A name on a link is meant to be its text, whatever the standard says.
	if (address !== undefined && attribs.itemprop !== 'name') {
		return resolveUrl(address, baseUrl) ?? address;
	}
	return attribs.datetime ?? attribs.value ?? textOf(element);
}
