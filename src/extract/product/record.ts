import type { Element } from 'domhandler';
import { imageAddress } from '../../page/images';
import { collapseSpace, textOf } from '../../page/text';
import { bodyOf, firstElement, parseTree } from '../../page/tree';
import { readAvailability } from '../../page/values/boolean';
import type { ExtractionContext } from '../context';
import { asList, isObject } from '../json';
import { ShownText } from '../price/shown-text';
import { readStructuredData } from '../structured/entities';
import type { Entity } from '../structured/entity';
import { bestOffer, type Offer } from '../structured/offers';
import { chooseGtin, chooseSku, shownBrand } from './identifiers';
import { buyButtons, productPrice, type ProductPrice } from './price';
import { stateProduct, type StateProduct } from './state';
import { declaredProducts, findTitle, likeness } from './subject';
import { ProductView } from './view';

export const PRODUCT_FIELDS = [
	'name',
	'price',
	'currency',
	'original_price',
	'availability',
	'sku',
	'gtin',
	'brand',
	'image',
	'description',
] as const;

export type Product = ProductPrice &
	Record<Exclude<(typeof PRODUCT_FIELDS)[number], keyof ProductPrice>, string | null>;

const GTIN_KEYS =
	'gtin gtin13 gtin12 gtin14 gtin8 ean upc isbn barcode product:ean product:gtin'.split(' ');
const PLACEHOLDER = /^(null|undefined|none|n\/?a|0|-+)?$/i;

/** One record for the product that the page is about, or none if it is about something else. With `onlyIfClear`, a price near a heading is not enough. */
export function extractProduct(context: ExtractionContext, onlyIfClear = false): Product[] {
	context.running = 'The search for the product';
	const { page, declared } = context;
	const data = readStructuredData(context, []);
	const shown = new ShownText(
		page.roots.length === 1 ? page.roots[0] : bodyOf(page.tree),
		page.excluded,
	);
	const titles = [declared.meta.get('og:title') ?? '', declared.title];
	const heading = findTitle(shown, titles);
	const entities = declaredProducts(context, data, [...titles, heading ? textOf(heading) : '']);
	const valuesIn = (from: Entity[], ...keys: string[]): string[] =>
		from.flatMap((entity) => keys.flatMap((key) => textsOf(data.resolve(entity[key]))));

	const [declaredName] = valuesIn(entities, 'name');
	const title = declaredName ? (findTitle(shown, [declaredName]) ?? heading) : heading;
	const view = new ProductView(shown, context.stats, title);
	const shownName = title ? textOf(title) : undefined;
	let state: StateProduct | null | undefined;
	const stateOnce = (): StateProduct | null =>
		state === undefined
			? (state = stateProduct(context, [shownName, declaredName, ...titles]))
			: state;
	const inState = (...keys: string[]): string[] => valuesIn([stateOnce()?.fields ?? {}], ...keys);

	// Open Graph and later blocks only fill in what the first source with a price lacks.
	const offers =
		entities.map(data.offersOf).find((all) => all.some(({ price }) => price)) ??
		entities.flatMap(data.offersOf);
	const { isClear, ...price } = productPrice(context, view, offers, stateOnce);
	const offer = chosenOffer(entities.flatMap(data.offersOf), price.price, page.url);
	const ofOffer = offer ? [offer.entity] : [];
	const own =
		offer?.entity.url && page.url?.includes('?')
			? [...ofOffer, ...entities]
			: [...entities, ...ofOffer];
	const otherIds = (): string[] => [
		...inState('sku'),
		...valuesIn(entities, 'productID', 'product:retailer_item_id'),
	];
	const sku = chooseSku(valuesIn(own, 'sku'), otherIds, view, page) ?? null;

	context.whyEmpty =
		'The page is not about one product. For a list of products, use the Automatic method.';
	const isForSale =
		price.price !== null ||
		(sku !== null && title !== null && /price|cart|basket/i.test(page.html));
	if (onlyIfClear ? !isClear : entities.length === 0 && !isForSale && !stateOnce()) {
		context.warnings.length = 0;
		return [];
	}
	// Open Graph's title and some declared names end in the shop's name.
	const isShownBetter =
		shownName &&
		(!declaredName ||
			(/ [|–-] /.test(declaredName) &&
				likeness(shownName, declaredName) > 0.5 &&
				declaredName.startsWith(shownName)));
	const image =
		valuesIn(entities, 'image')[0] ??
		declared.meta.get('og:image') ??
		inState('image', 'images', 'featured_image')[0];
	const description =
		valuesIn(entities, 'description')[0] ??
		inState('description')[0] ??
		declared.meta.get('og:description') ??
		declared.meta.get('description');
	return [
		{
			name:
				(isShownBetter ? shownName : declaredName) ??
				inState('name', 'title')[0] ??
				(titles.find(Boolean) || null),
			...price,
			availability:
				offer?.availability?.replace('SoldOut', 'OutOfStock') ??
				shownAvailability(view) ??
				availabilityIn(stateOnce()),
			sku,
			gtin:
				chooseGtin(
					[...valuesIn(own, ...GTIN_KEYS), ...valuesIn([state?.fields ?? {}], ...GTIN_KEYS)],
					view,
				) ?? null,
			brand:
				valuesIn(entities, 'brand', 'product:brand', 'manufacturer')[0]?.replace(/^.*: /, '') ??
				shownBrand(view) ??
				inState('brand', 'vendor')[0] ??
				null,
			image: image ? page.resolve(image) : shownImage(view, page.baseUrl),
			description: description ? withoutMarkup(description) : null,
		},
	];
}

/** A property may be text, a number, a list, or an entity with a name or an address. */
function textsOf(value: unknown): string[] {
	return asList(value)
		.map((one) =>
			isObject(one)
				? one['@type'] === 'ImageObject'
					? (one.contentUrl ?? one.url)
					: (one.name ?? one.url ?? one.src ?? one['@value'])
				: one,
		)
		.filter((one) => typeof one === 'string' || typeof one === 'number')
		.map((one) => collapseSpace(String(one)))
		.filter((text) => !PLACEHOLDER.test(text));
}

const withoutMarkup = (text: string): string =>
	/<[a-z]/i.test(text) ? textOf(bodyOf(parseTree(text))) : text;

/** The variant that the page's address names, else one at the price that is shown. */
function chosenOffer(offers: Offer[], price: number | null, url: string | null): Offer | null {
	const query = URL.parse(url ?? '')?.search;
	const named = query ? offers.find(({ entity }) => String(entity.url).endsWith(query)) : undefined;
	return named ?? bestOffer(offers.filter((offer) => offer.price === price)) ?? bestOffer(offers);
}

/** About a screenful of text. */
const NEAR = 0.2;

function shownAvailability(view: ProductView): string | null {
	const { shown } = view;
	for (const { 0: line, index: start } of shown.text.matchAll(/(?<![^\n])[^\n]{5,60}(?![^\n])/g)) {
		const span = { start, end: start + line.length };
		const availability = view.nearness(span) > NEAR && readAvailability(line);
		if (availability && !view.isOfAnother(shown.elementAt(span))) return availability;
	}
	const canBeBought = buyButtons(view).some(
		([button]) => !('disabled' in button.attribs) && !view.isOfAnother(button),
	);
	return canBeBought ? 'InStock' : null;
}

function availabilityIn(state: StateProduct | null): string | null {
	const { inStock, in_stock, available, availableForSale, availability } = state?.fields ?? {};
	const stated = inStock ?? in_stock ?? available ?? availableForSale ?? availability;
	return typeof stated === 'boolean'
		? stated
			? 'InStock'
			: 'OutOfStock'
		: readAvailability(String(stated));
}

/** The picture that is described by the product's name, or else the first in the box around its title. */
function shownImage(view: ProductView, baseUrl: string | null): string | null {
	if (!view.title) return null;
	const name = textOf(view.title);
	const isOwn = (one: Element): boolean =>
		one.name === 'img' &&
		!view.isAside(one) &&
		!view.isOfAnother(one) &&
		imageAddress(one, baseUrl) !== null;
	const images = [...view.shown.spans.keys()].filter(isOwn);
	const box = view.title.parent?.parent;
	const image =
		images.find(({ attribs }) => likeness(attribs.alt, name) > 0.6) ??
		(box && firstElement(box, (one) => isOwn(one) && !/logo|icon/i.test(one.attribs.src)));
	return image ? imageAddress(image, baseUrl) : null;
}
