import type { Page } from '../../page/page';
import { firstElement } from '../../page/tree';
import type { ProductView } from './view';

const labelled = (labels: string, value: string): RegExp =>
	new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${labels})(?!\p{Ll})[\s.:：#№°–-]*(${value})`, 'giu');

const CODE = String.raw`(?=[\w./-]*\d)[a-z\d][\w./-]{1,38}[a-z\d](?![\p{L}\p{N}])`;
const NUMBER_WORD = String.raw`(?:code|number|no|nr|num|id|ref|#)`;
/** What shops call their own number for a product. A model or part number is its maker's. */
const SKU = labelled(
	String.raw`sku(?: ${NUMBER_WORD})?|(?:product|item|article|art\.?|stock|catalog(?:ue)?|cat\.?|style)[ -]?${NUMBER_WORD}|(?:artikel|bestell|produkt|vare|tuote)-?(?:nummer|numero|nr|code)|r[ée]f(?:[ée]rence|er[eê]n[cz]i?a)?(?: (?:produit|produto|article))?|(?:c[oó]d(?:igo|ice|e)?\.?|id) (?:d[eo]l? )?(?:produi?c?to?|prodotto|art[ií]c[ou]lo|article)|k[oó]d (?:produktu|tovaru|zboží|towaru)|produkta kods|tootekood|prekės kodas|cikkszám|cod produs|ürün kodu|stok kodu|артикул|код товар[ау]|κωδικός(?: προϊόντος)?|מק"ט|קוד מוצר|رقم المنتج|商品(?:番号|コード|编号|編號)|品番|货号|상품코드`,
	CODE,
);
const GTIN = labelled(
	String.raw`(?:gtin|ean|upc|isbn|jan|barcode)(?:-?1[234])?(?:[ -]code)?`,
	String.raw`\d[\d-]{6,16}\d(?!\d)`,
);
const BRAND = labelled(
	String.raw`(?<![^\n])(?:brand|manufacturer|marke|hersteller|marque|marca|merk|marka|značka|бренд|производитель)(?=\s?:|\n)`,
	String.raw`[^\n:|]{2,40}(?=\n|$)`,
);

/** The value after a label in the product's own part of the page, the nearest to its title first. */
function valuesAfter(label: RegExp, view: ProductView): string[] {
	return [...view.shown.text.matchAll(label)]
		.map(({ 0: all, 1: value, index }) => ({
			value,
			start: index + all.length - value.length,
			end: index + all.length,
		}))
		.filter((found) => !view.isOfAnother(view.shown.elementAt(found)))
		.sort((a, b) => view.nearness(b) - view.nearness(a))
		.map(({ value }) => value.trim());
}

export const shownBrand = (view: ProductView): string | undefined => valuesAfter(BRAND, view)[0];

/** The first that has a right check digit (GS1 General Specifications, 7.9). */
export function chooseGtin(declared: string[], view: ProductView): string | undefined {
	const isValid = (digits: string): boolean =>
		/^(\d{8}|\d{12,14})$/.test(digits) &&
		Number(digits) > 0 &&
		[...digits].reverse().reduce((sum, digit, at) => sum + Number(digit) * (at % 2 ? 3 : 1), 0) %
			10 ===
			0;
	const first = (all: string[]): string | undefined =>
		all.map((one) => one.replace(/[\s-]/g, '')).find(isValid);
	return first(declared) ?? first(valuesAfter(GTIN, view));
}

/**
 * The shop's number for the product: one that is both declared and shown, else one shown under such a
 * label, else a declared one, else the id in the page's address, if the page uses it as one.
 */
export function chooseSku(
	declared: string[],
	others: () => string[],
	view: ProductView,
	page: Page,
): string | undefined {
	const shown = valuesAfter(SKU, view);
	// A label may be followed by the first word of a longer code.
	const agreed = declared.find((sku) =>
		shown.some((one) => sku === one || sku.startsWith(`${one} `)),
	);
	return agreed ?? shown[0] ?? declared[0] ?? idInAddress(page, view) ?? others()[0];
}

const ID_NAME = /(product|item|article|listing|offer|p)[_-]?(id|code|number|no)$|sku/i;

function idInAddress(page: Page, { shown }: ProductView): string | undefined {
	const { pathname = '', search = '' } = URL.parse(page.url ?? '') ?? {};
	const ids =
		(pathname + search).match(
			/(?<![a-z\d])(?=[a-z]*\d)[a-z\d]{5,}(?![a-z\d])|(?<=[a-z])\d{5,}/gi,
		) ?? [];
	// An id follows its label at the end of a line, where a model's name stands among other words.
	const isLabelled = (id: string): boolean =>
		new RegExp(
			String.raw`(?:^|\n)[^\n\d]{2,24}(?:[:#]\s*|\n\n|(?<=\b(?:id|no|nr)\.?) )${id}(?=\n|$)`,
			'i',
		).test(shown.text);
	const isInForm = (id: string): boolean =>
		firstElement(page.tree, ({ attribs }) =>
			Object.keys(attribs).some(
				(name) => attribs[name] === id && ID_NAME.test(name === 'value' ? attribs.name : name),
			),
		) !== null;
	const isParameter = (id: string): boolean =>
		[...new URLSearchParams(search)].some(([name, value]) => value === id && ID_NAME.test(name));
	const likely = ids.slice(0, 8);
	return likely.find(isLabelled) ?? likely.find(isInForm) ?? likely.find(isParameter);
}
