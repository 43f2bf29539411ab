import type { Element } from 'domhandler';
import type { Page } from '../page';
import { collapseSpace } from '../text';
import { closest, isText } from '../tree';

type JsonObject = Record<string, unknown>;

/** What a page says about itself in its head and its structured data. */
export interface Declared {
	/** The text of `<title>`. */
	title: string;
	language: string;
	canonical: string;
	/** The first content of each `<meta>` by its name, property or itemprop, in lower case. */
	meta: Map<string, string>;
	/** The JSON-LD nodes that describe the page itself, articles first. */
	subjects: JsonObject[];
	/** The JSON-LD nodes of products. */
	products: JsonObject[];
	/** JSON-LD nodes by `@id`, since an author is often only a reference to one. */
	nodesById: Map<unknown, JsonObject>;
}

const ARTICLE_TYPE = /Article|Posting|Report|Recipe|HowTo|Question|^Review$/;
const PAGE_TYPE = /Page$/;

export function readDeclared(page: Page): Declared {
	const declared: Declared = {
		title: '',
		language: '',
		canonical: '',
		meta: new Map(),
		subjects: [],
		products: [],
		nodesById: new Map(),
	};
	const graph: JsonObject[] = [];
	// Streamed and badly closed pages have their head elements anywhere in the body.
	for (const element of page.named('html', 'title', 'link', 'meta', 'script'))
		if (!closest(element, isSvg)) readElement(element, declared, graph);
	for (const node of graph) declared.nodesById.set(node['@id'], node);
	declared.nodesById.delete(undefined);
	const ofType = (type: RegExp): JsonObject[] =>
		graph.filter((node) =>
			[node['@type']].flat().some((t) => typeof t === 'string' && type.test(t)),
		);
	declared.subjects = [ARTICLE_TYPE, PAGE_TYPE].flatMap(ofType);
	declared.products = ofType(/^Product/);
	return declared;
}

const isSvg = ({ name }: Element): boolean => name === 'svg';

function readElement(element: Element, declared: Declared, graph: JsonObject[]): void {
	const { attribs } = element;
	switch (element.name) {
		case 'html':
			declared.language ||= collapseSpace(attribs.lang || attribs['xml:lang'] || '');
			break;
		case 'title':
			declared.title ||= collapseSpace(ownText(element));
			break;
		case 'link':
			if (/(^|\s)canonical(\s|$)/i.test(attribs.rel ?? ''))
				declared.canonical ||= attribs.href ?? '';
			break;
		case 'meta':
			for (const name of [
				attribs.property,
				attribs.name,
				attribs.itemprop,
				attribs['http-equiv'],
			]) {
				const key = name?.trim().toLowerCase();
				const content = key && !declared.meta.has(key) && collapseSpace(attribs.content ?? '');
				if (content) declared.meta.set(key, content);
			}
			break;
		case 'script':
			if (attribs.type?.includes('ld+json')) {
				for (const node of graphNodes(ownText(element))) graph.push(node);
			}
	}
}

function ownText(element: Element): string {
	return element.children.map((child) => (isText(child) ? child.data : '')).join('');
}

export function isJsonObject(value: unknown): value is JsonObject {
	return typeof value === 'object' && value !== null;
}

function graphNodes(json: string): JsonObject[] {
	try {
		const roots = [JSON.parse(json) as unknown].flat().filter(isJsonObject);
		return roots
			.flatMap((root) => [root, root['@graph'], root.mainEntity].flat())
			.filter(isJsonObject);
	} catch {
		// Broken JSON-LD is common, and the meta tags usually say the same.
		return [];
	}
}

/** The contents of those of the named `<meta>` tags that the page has, in the order given. */
export function metaValues(declared: Declared, ...names: string[]): string[] {
	return names.flatMap((name) => declared.meta.get(name) ?? []);
}

export function declaredPrice(declared: Declared): string | null {
	const offer = declared.products.flatMap(({ offers }) => offers).find(isJsonObject);
	const price =
		offer?.price ??
		offer?.lowPrice ??
		metaValues(declared, 'product:price:amount', 'og:price:amount', 'price')[0];
	if (typeof price === 'string' || typeof price === 'number') return String(price);
	return offer || declared.meta.get('og:type')?.includes('product') ? '' : null;
}

/** The text values of one JSON-LD property of the page's subjects. */
export function subjectValues(declared: Declared, property: string): string[] {
	return declared.subjects
		.map((subject) => subject[property])
		.filter((value) => typeof value === 'string')
		.map(collapseSpace);
}
