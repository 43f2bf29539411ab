// Records as rows for a table, which takes neither objects nor lists.
import type { Price } from '../page/values/currency';
import { isObject, put } from './json';

type Row = Record<string, unknown>;

/**
 * Writes the named fields' prices as numbers. The first has `currency` beside it, and another has
 * `NAME_currency` only if its currency differs.
 */
export function withFlatPrices(record: Row, priceFields: ReadonlySet<string>): Row {
	const row: Row = {};
	for (const [name, value] of Object.entries(record)) {
		if (!priceFields.has(name)) {
			put(row, name, value);
			continue;
		}
		// A default is whatever the user gave.
		const amountOf = (one: unknown): unknown => (isObject(one) ? one.amount : one);
		put(row, name, Array.isArray(value) ? value.map(amountOf) : amountOf(value));
		const price = Array.isArray(value) ? value.find(isObject) : isObject(value) ? value : null;
		const currency = (price as Price | null | undefined)?.currency ?? null;
		if (!('currency' in record) && row.currency == null) row.currency = currency;
		else if (currency && currency !== row.currency) row[`${name}_currency`] = currency;
	}
	return row;
}

/** Keys are joined by `_`, the one mark that a column's name may have, a list of values by commas, and a list of objects is JSON text. */
export function flatRecord(record: object, prefix = '', row: Row = {}): Row {
	for (const [key, value] of Object.entries(record)) {
		let name = (prefix + key).replace(/[^\p{L}\p{N}]+/gu, '_').replace(/^_(?=.)/, '');
		if (isObject(value)) {
			flatRecord(value, `${name}_`, row);
			continue;
		}
		while (Object.hasOwn(row, name)) name += '_';
		const isNested = Array.isArray(value) && value.some((one) => typeof one === 'object');
		put(
			row,
			name,
			isNested ? JSON.stringify(value) : Array.isArray(value) ? value.join(', ') : value,
		);
	}
	return row;
}
