import { excerpt, markChangedWords } from './marked-words';

type Row = Record<string, unknown>;
/** Equal for two values that count as the same. */
type KeyOf = (value: unknown) => string;

export interface ChangedRecord {
	/** As it is now. */
	record: Row;
	/** Only those that differ. A field that one side lacks is null there. */
	fields: Record<string, { before: unknown; after: unknown }>;
}

export interface RecordsDiff {
	added: Row[];
	removed: Row[];
	changed: ChangedRecord[];
}

const ID_FIELD = /(?:^|_)(?:id|sku|gtin\d*|isbn|mpn|url|link|href)$/i;
const NAME_FIELD = /name|title/i;
/** Records without a field of their own are compared each with each, up to this many pairs. */
const MAX_PAIRS = 250_000;

/** The order of records is no change. */
export function diffRecords(before: Row[], after: Row[], keyOf: KeyOf): RecordsDiff {
	const [removed, added] = [new Set(before), new Set(after)];
	const changed = new Map<Row, ChangedRecord>();
	const pair = (old: Row, record: Row): void => {
		removed.delete(old);
		added.delete(record);
		const fields = changedFields(old, record, keyOf);
		if (Object.keys(fields).length > 0) changed.set(record, { record, fields });
	};
	const pairBy = (identify: (record: Row) => string): void => {
		const waiting = new Map<string, Row[]>();
		for (const old of [...removed].reverse()) {
			const key = identify(old);
			if (!waiting.get(key)?.push(old)) waiting.set(key, [old]);
		}
		for (const record of added) {
			const old = waiting.get(identify(record))?.pop();
			if (old) pair(old, record);
		}
	};
	pairBy(keyOf);
	const identifiers = identifyingFields(before, after);
	for (const name of identifiers) pairBy((record) => keyOf(record[name]));
	if (before.length === 1 && after.length === 1) pairBy(() => '');
	else if (identifiers.length === 0 && removed.size * added.size <= MAX_PAIRS) {
		for (const record of added) {
			const old = mostAlike(record, removed);
			if (old) pair(old, record);
		}
	}
	return {
		added: [...added],
		removed: [...removed],
		changed: after.flatMap((record) => changed.get(record) ?? []),
	};
}

/** Fields that tell every record from the others. A price may do so too, by chance, and is none. */
function identifyingFields(before: Row[], after: Row[]): string[] {
	const isUnique = (name: string): boolean =>
		[before, after].every((records) => {
			const values = records.map((record) => record[name]);
			return !values.includes(null) && new Set(values).size === records.length;
		});
	const names = Object.keys(after[0] ?? {}).filter(isUnique);
	const known = [ID_FIELD, NAME_FIELD].flatMap((kind) => names.filter((name) => kind.test(name)));
	return known.length > 0 ? known : names.filter((name) => isWording(after[0][name])).slice(0, 1);
}

const isWording = (value: unknown): boolean =>
	typeof value === 'string' && /^\P{N}*\p{L}{4}|\p{sc=Han}{2}/u.test(value);

/** The record that shares the most values with this one, and at least half. */
function mostAlike(record: Row, others: Iterable<Row>): Row | undefined {
	const entries = Object.entries(record).map(([name, value]) => [name, JSON.stringify(value)]);
	let [best, most]: [Row | undefined, number] = [undefined, (entries.length - 1) / 2];
	for (const other of others) {
		const shared = entries.filter(([name, json]) => JSON.stringify(other[name]) === json).length;
		if (shared > most) [best, most] = [other, shared];
	}
	return best;
}

function changedFields(old: Row, record: Row, keyOf: KeyOf): ChangedRecord['fields'] {
	const fields = Object.keys({ ...old, ...record })
		.map((name) => [name, { before: old[name] ?? null, after: record[name] ?? null }] as const)
		.filter(([, { before, after }]) => keyOf(before) !== keyOf(after));
	return Object.fromEntries(fields);
}

/** For each record that changed, came or went, a function that writes its line. */
export function describeRecords({ added, removed, changed }: RecordsDiff): (() => string)[] {
	const describeChange = ({ record, fields }: ChangedRecord): string => {
		const edits = Object.entries(fields).map(
			([name, { before, after }]) =>
				`${excerpt(name, 5)} ${markChangedWords(valueText(before), valueText(after))}`,
		);
		const names = Object.keys(record).filter((name) => !Object.hasOwn(fields, name));
		const label =
			names.find((name) => NAME_FIELD.test(name)) ?? names.find((name) => isWording(record[name]));
		return (label ? `${excerpt(valueText(record[label]), 10)}: ` : '') + edits.join(', ');
	};
	return [
		...changed.map((change) => () => describeChange(change)),
		...added.map((record) => () => markChangedWords('', valueText(record))),
		...removed.map((record) => () => markChangedWords(valueText(record), '')),
	];
}

function valueText(value: unknown): string {
	if (value === null || typeof value !== 'object') return String(value ?? '');
	const { amount, currency } = value as Row;
	if (typeof amount === 'number' && currency !== undefined)
		return `${Number.isInteger(amount) ? amount : amount.toFixed(Math.max(2, decimalsOf(amount)))} ${currency ?? ''}`.trim();
	return Object.values(value).map(valueText).filter(Boolean).join(', ');
}

const decimalsOf = (amount: number): number => String(amount).split('.')[1]?.length ?? 0;
