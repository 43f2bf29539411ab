import { readPrice } from '../../page/values/price';
import type { ExtractionContext } from '../context';
import { isObject } from '../json';
import { likeness } from './subject';

type Json = Record<string, unknown>;

/** The page's product as its scripts have it. */
export interface StateProduct {
	fields: Json;
	/** Everything that the price may be, since a whole number may count cents. */
	amounts: number[];
	/** Null unless the unit is clear. */
	price: { price: number; currency: string | null; original_price: number | null } | null;
}

const NAME_KEYS = ['name', 'title', 'productName', 'product_name', 'productTitle', 'displayName'];
/** Keys without their case and their underscores, the most specific first. */
const PAID_KEYS = [
	/^(sale|special|final|current|selling|offer|discounted|now)(price)?(in)?(cents)?$/,
	/^price(incl\w+|withtax|in)?(cents)?$/,
	/^(prices|pricing|priceinfo|pricerange|min(variant|imum)?price|gross|value|amount|centamount|formatted\w*)$/,
];
const FORMER_KEY = /^(compareat|original|old|was|list|regular)(price)?(in)?(cents)?$/;
const MOST_DEPTH = 30;

const plainKey = (key: string): string => key.replace(/[_-]/g, '').toLowerCase();

/** The object in the embedded state that has the product's name, or the state's one `product`. */
export function stateProduct(context: ExtractionContext, names: unknown[]): StateProduct | null {
	let best: { fields?: Json; score: number } = { score: 0.7 };
	function visit(value: unknown, key: string, depth: number): void {
		if (typeof value !== 'object' || value === null || depth > MOST_DEPTH) return;
		const name =
			isObject(value) && NAME_KEYS.map((one) => value[one]).find((one) => typeof one === 'string');
		if (name && Object.keys(value).some((one) => /price|pricing|^sku$/i.test(one))) {
			const score =
				Math.max(0, ...names.map((known) => likeness(name, known))) +
				(key === 'product' ? 0.75 : 0);
			if (score > best.score) best = { fields: value as Json, score };
		}
		// The products in a list are others than the page's, whatever they are called there.
		const isListed = Array.isArray(value) || key === '[]';
		for (const [inner, entry] of Object.entries(value))
			visit(entry, Array.isArray(value) ? '[]' : isListed ? '' : inner, depth + 1);
	}
	const { document } = context;
	visit(document && 'value' in document ? { product: document.value } : context.states, '', 0);
	const { fields } = best;
	if (!fields) return null;

	const paid = amountIn(fields, PAID_KEYS, context);
	if (!paid) return { fields, amounts: [], price: null };
	const { amount, currency, isSure } = paid;
	const holder = [fields.price, fields.prices, fields.pricing].find(isObject) ?? {};
	const former =
		amountIn({ ...holder, ...fields }, [FORMER_KEY, PAID_KEYS[1]], context)?.amount ?? 0;
	const price = { price: amount, currency, original_price: former > amount ? former : null };
	return {
		fields,
		amounts: isSure ? [amount] : [amount, amount / 100],
		price: isSure ? price : null,
	};
}

function amountIn(
	holder: Json,
	keys: RegExp[],
	context: ExtractionContext,
	depth = 0,
): { amount: number; currency: string | null; isSure: boolean } | null {
	const entries = Object.entries(holder).map(([key, value]) => [plainKey(key), value] as const);
	const code = entries.find(
		([key, value]) => key.includes('currency') && /^[A-Z]{3}$/.test(String(value)),
	)?.[1];
	const currency = (code as string | undefined) ?? null;
	for (const [key, value] of keys.flatMap((wanted) =>
		entries.filter(([name]) => wanted.test(name)),
	)) {
		if (isObject(value) && depth < 3) {
			const inner = amountIn(value, PAID_KEYS, context, depth + 1);
			if (inner) return { ...inner, currency: inner.currency ?? currency };
		}
		if (typeof value !== 'string' && typeof value !== 'number') continue;
		if (/^\d+(\.\d+)?$/.test(String(value))) {
			const amount = Number(value) / (key.includes('cent') ? 100 : 1);
			// 4999 may be 49.99.
			const isSure = key.includes('cent') || !/^\d{2,}(00|[459][059])$/.test(String(value));
			if (amount > 0) return { amount, currency, isSure };
		} else {
			const parsed = readPrice(String(value), { ...context.priceContext(null), currency });
			if ('value' in parsed && parsed.value.amount > 0) return { ...parsed.value, isSure: true };
		}
	}
	return null;
}
