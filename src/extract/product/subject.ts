// Which product a page is about: its heading, and what the page declares of it.
import type { Element } from 'domhandler';
import { textOf } from '../../page/text';
import { isHeading } from '../auto/element-stats';
import type { ExtractionContext } from '../context';
import { namesOf } from '../names';
import type { ShownText } from '../price/shown-text';
import type { StructuredData } from '../structured/entities';
import { isOfType, outermost, type Entity } from '../structured/entity';

const wordsOf = (text: unknown): Set<string> =>
	new Set(
		typeof text === 'string'
			? text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu)
			: [],
	);

/** From 0 to 1: the share of their words that two texts have in common. */
export function likeness(one: unknown, other: unknown): number {
	const [ours, theirs] = [wordsOf(one), wordsOf(other)];
	const shared = [...ours].filter((word) => theirs.has(word)).length;
	return shared && (2 * shared) / (ours.size + theirs.size);
}

const LEAST_LIKENESS = 0.4;

/** The entities that describe the page's own product, and not those that it recommends. The fullest source comes first. */
export function declaredProducts(
	context: ExtractionContext,
	data: StructuredData,
	titles: string[],
): Entity[] {
	const { page, declared } = context;
	const here = [page.url, page.resolve(declared.canonical)].map((url) => url?.split(/[?#]/)[0]);
	const isProduct = (one: Entity): boolean =>
		isOfType(one, ['product']) ||
		('offers' in one && 'name' in one && !isOfType(one, ['page', 'list', 'organization']));
	const fit = (product: Entity): number => {
		const url = typeof product.url === 'string' && page.resolve(product.url)?.split(/[?#]/)[0];
		const name = [product.name].flat()[0];
		return (
			Math.max(0, ...titles.map((title) => likeness(name, title))) +
			(url ? (here.includes(url) ? 0.5 : -0.2) : 0)
		);
	};
	const { 'open-graph': openGraph, ...sources } = data.sources;
	const own = Object.values(sources).flatMap((entities): Entity[] => {
		const products = outermost(entities, isProduct).map((product) => ({
			product,
			fit: fit(product),
		}));
		if (products.length === 1) return [products[0].product];
		const best = products.reduce((most, one) => Math.max(most, one.fit), LEAST_LIKENESS);
		const chosen = products.filter((one) => one.fit === best).map(({ product }) => product);
		// Several blocks may describe one product. With several names, the page is a list.
		return new Set(chosen.map(({ name }) => String(name))).size > 1 ? [] : chosen;
	});
	return [...own, ...openGraph.filter((one) => isOfType(one, ['product']) || 'price' in one)];
}

/** The heading that says most nearly what the page's title and its declared product say. */
export function findTitle(shown: ShownText, names: unknown[]): Element | null {
	let best: { element: Element | null; score: number } = { element: null, score: 0 };
	for (const [element, { start, end }] of shown.spans) {
		if (end === start || end - start > 300) continue;
		const isNamed =
			element.attribs.class !== undefined &&
			end - start > 3 &&
			element.children.length === 1 &&
			element.name !== 'a' &&
			/name|title/.test(namesOf(element));
		if (!isHeading(element) && !isNamed) continue;
		const text = textOf(element);
		const score =
			Math.max(0, ...names.map((name) => likeness(text, name))) +
			(element.name === 'h1' ? LEAST_LIKENESS : isHeading(element) ? 0.1 : 0);
		if (score >= LEAST_LIKENESS && score > best.score) best = { element, score };
	}
	return best.element;
}
