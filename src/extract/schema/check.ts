import { SettingError } from '../../errors';
import { valueTypes, type ValueType } from '../../options/extract';
import { asList, isObject, readJsonSetting } from '../json';
import { compilePattern } from '../regex';
import { checkSelector, looksLikeXPath, type Selector, type SelectorLanguage } from './locate';

/** How an element becomes a value. */
export interface ValuePlan {
	steps: ValueType[];
	attribute: string;
	pattern: string;
	group: string;
	transform: Transform | null;
	/** Whether the field has no selector. */
	readsRecord: boolean;
}

export interface FieldPlan {
	name: string;
	/** With its parents' names, as in `offers.price`. */
	path: string;
	selector: Selector | null;
	/** The later sibling to start from. */
	source: { tag: string; classes: string[] } | null;
	/** Whether it takes every match, not just the first. */
	many: boolean;
	/** A value, an object of further fields, or null for a field that only has its default. */
	content: ValuePlan | FieldPlan[] | null;
	fallback: unknown;
}

export interface SchemaPlan {
	/** Null makes the whole page one record. */
	base: Selector | null;
	/** Whether a record also holds the siblings after its element. */
	withSiblings?: boolean;
	/** Whether a price is a number with `currency` beside it, and not an object of both. */
	flatPrices?: boolean;
	/** Whether a record that the page shows twice comes once. */
	distinct?: boolean;
	/** Whether paths copied from one record are meant for all. A Crawl4AI schema runs as written. */
	readsCopiedPaths?: boolean;
	fields: FieldPlan[];
	/** About parts of the schema that have no effect, as in Crawl4AI. */
	warnings: string[];
}

interface Checking {
	setting: string;
	language: SelectorLanguage;
	warnings: string[];
}

type Given = Record<string, unknown>;
type Transform = (typeof TRANSFORMS)[number];

const TRANSFORMS = ['lowercase', 'uppercase', 'strip'] as const;
const CONTAINERS = ['nested', 'nested_list', 'list'];
const VALUE_TYPES: string[] = valueTypes.map(({ value }) => value);
const READ_THE_ELEMENT = ['attribute', 'html', 'markdown', 'original_price'];
const GIVE_NO_TEXT = ['number', 'price', 'original_price', 'boolean'];
const MAX_DEPTH = 20;
const EXAMPLE = '{ "baseSelector": ".product", "fields": [{ "name": "title", "selector": "h2" }] }';

/** Checks a Crawl4AI schema, given as text or as an object. */
export function checkSchema(given: unknown, language: SelectorLanguage): SchemaPlan {
	const setting = 'Schema';
	// A schema that was stored as text and then passed through JSON arrives quoted twice.
	const read = asList(readJsonSetting(readJsonSetting(given, setting), setting));
	const [schema] = read;
	if (read.length !== 1 || !isObject(schema)) {
		throw new SettingError(setting, `must be one object, such as ${EXAMPLE}`);
	}
	const { baseSelector, baseFields, fields } = schema;
	if (typeof baseSelector !== 'string' || baseSelector.trim() === '') {
		throw new SettingError(setting, `needs a baseSelector that matches each record: ${EXAMPLE}`);
	}
	const base = checkSelector(baseSelector, language, `${setting}, baseSelector`, 'page');
	for (const [key, list] of Object.entries({ baseFields, fields })) {
		if (list != null && !Array.isArray(list)) {
			throw new SettingError(`${setting}, ${key}`, `must be a list, as in ${EXAMPLE}`);
		}
	}
	const [withSiblings, flatPrices, distinct] = ['withSiblings', 'flatPrices', 'distinct'].map(
		(key) => {
			const flag = schema[key] ?? false;
			if (typeof flag === 'boolean') return flag;
			throw new SettingError(`${setting}, ${key}`, 'must be true or false');
		},
	);
	const all = [...asList(baseFields), ...asList(fields)];
	return { ...checkRecord(base, all, setting, base.language), withSiblings, flatPrices, distinct };
}

/** The editor starts with one blank row, and adds another with each press of Add Field. */
export const filledRows = (rows: readonly unknown[] | null = []): Given[] =>
	(rows ?? []).filter(isObject).filter(({ name, selector }) => name || selector);

/** Checks the editor's rows. A row has every key, whichever its type reads, and `multiple`. */
export function checkRows(
	baseSelector: string,
	rows: Given[],
	language: SelectorLanguage,
	setting = 'Fields',
): SchemaPlan {
	const base = baseSelector
		? checkSelector(baseSelector, language, 'Record Selector', 'page')
		: null;
	const fields = rows.map(({ multiple, ...row }) => {
		const field = { ...row, name: String(row.name ?? '').trim() };
		return multiple ? { ...field, type: 'list', of: row.type } : field;
	});
	const repeated = fields.find(({ name }, at) => fields.findIndex((f) => f.name === name) < at);
	if (repeated?.name) throw new SettingError(setting, `two are called "${repeated.name}"`);
	const used = looksLikeXPath(baseSelector) ? 'xpath' : language;
	return {
		...checkRecord(base, fields, setting, used),
		readsCopiedPaths: base !== null,
		flatPrices: true,
	};
}

function checkRecord(
	base: Selector | null,
	fields: unknown[],
	setting: string,
	language: SelectorLanguage,
): SchemaPlan {
	if (fields.length === 0) throw new SettingError(setting, 'has no fields. Add at least one.');
	const warnings: string[] = [];
	return { base, fields: checkFields(fields, [], { setting, language, warnings }), warnings };
}

function checkFields(fields: unknown[], parents: string[], checking: Checking): FieldPlan[] {
	return fields.map((field, index) => {
		const name = isObject(field) && !isObject(field.name) ? String(field.name ?? '') : '';
		if (isObject(field) && name.trim()) return checkField(field, [...parents, name], checking);
		const within = parents.length ? ` of "${parents.join('.')}"` : '';
		throw new SettingError(checking.setting, `field ${index + 1}${within} has no name`);
	});
}

function checkField(field: Given, names: string[], checking: Checking): FieldPlan {
	const path = names.join('.');
	const setting = `${checking.setting}, field "${path}"`;
	const warn = (text: string): unknown => checking.warnings.push(`Field "${path}": ${text}`);
	if (names.length > MAX_DEPTH) throw new SettingError(setting, `is over ${MAX_DEPTH} levels deep`);

	const selector = textAt(field, 'selector', setting).trim();
	const source = textAt(field, 'source', setting).trim();
	const sibling = /^\+\s*(?=\S)([\w-]*)((?:\.[^.\s]+)*)$/.exec(source);
	const types = typesOf(field.type);
	const container = types.length === 1 && CONTAINERS.includes(types[0]) ? types[0] : null;
	const plan: FieldPlan = {
		name: names[names.length - 1],
		path,
		selector: selector ? checkSelector(selector, checking.language, setting, 'record') : null,
		source: sibling && { tag: sibling[1].toLowerCase(), classes: sibling[2].split('.').slice(1) },
		many: container === 'list' || container === 'nested_list',
		content: null,
		fallback: field.default ?? null,
	};

	if (types[0] === 'computed') {
		warn('computed fields run no code, so it only gets its default. Use an Edit Fields node.');
	} else if (source && !sibling) {
		warn(
			`source must look like "+ tr" or "+ .meta", not "${source}", so it only gets its default.`,
		);
	} else if (container && field.fields != null && !Array.isArray(field.fields)) {
		throw new SettingError(setting, 'its fields must be a list');
	} else if (plan.many && !selector && !source) {
		throw new SettingError(setting, 'needs a selector that matches each entry of the list');
	} else if (container && asList(field.fields).length > 0) {
		plan.content = checkFields(asList(field.fields), names, checking);
	} else if (container && container !== 'list') {
		throw new SettingError(setting, `the type ${container} needs fields`);
	} else {
		plan.content = checkValue(field, container ? typesOf(field.of) : types, setting);
		if (field.transform && !plan.content.transform) {
			warn(`its transform is not one of ${TRANSFORMS.join(', ')}, and was ignored.`);
		}
	}
	return plan;
}

const typesOf = (type: unknown): string[] =>
	asList(type || null).map((step) => String(step).trim().toLowerCase());

function textAt(field: Given, key: string, setting: string): string {
	const value = field[key] ?? '';
	if (typeof value === 'string') return value;
	throw new SettingError(setting, `its ${key} must be text, not ${JSON.stringify(value)}`);
}

function checkValue(field: Given, types: string[], setting: string): ValuePlan {
	const attribute = textAt(field, 'attribute', setting).trim().toLowerCase();
	const pattern = textAt(field, 'pattern', setting);
	// Crawl4AI's own types read only the key that they name. Ours take both into account.
	const implies = types.length < 2 && !['text', 'attribute', 'html', 'regex'].includes(types[0]);
	const steps = implies
		? [...(attribute ? ['attribute'] : []), ...(pattern ? ['regex'] : []), ...types]
		: types;
	if (steps[0] === 'attribute' && steps.at(-1) === 'markdown') steps.shift();

	steps.forEach((step, index) => {
		if (!VALUE_TYPES.includes(step)) {
			const known = [...VALUE_TYPES, ...(steps.length === 1 ? CONTAINERS : [])].join(', ');
			throw new SettingError(setting, `its type must be one of ${known}, not "${step}"`);
		}
		if (index > 0 && (READ_THE_ELEMENT.includes(step) || GIVE_NO_TEXT.includes(steps[index - 1]))) {
			throw new SettingError(setting, `${step} cannot come after ${steps[index - 1]} in its type`);
		}
	});
	const isSelected = /(^|\/)@[\w:-]+\s*$/.test(textAt(field, 'selector', setting));
	if (steps.includes('attribute') && !attribute && !isSelected) {
		throw new SettingError(setting, 'needs the name of an attribute, such as href');
	}
	return {
		steps: steps.length ? (steps as ValueType[]) : ['text'],
		attribute,
		pattern,
		group: steps.includes('regex') ? checkPattern(pattern, field.group, setting) : '0',
		transform: TRANSFORMS.find((transform) => transform === field.transform) ?? null,
		readsRecord: !field.selector,
	};
}

/** Returns the group to take: the one asked for, else the first, else the whole match. */
export function checkPattern(pattern: string, group: unknown, setting: string): string {
	if (!pattern) throw new SettingError(setting, 'needs a pattern, such as (\\d+)');
	let groups;
	try {
		({ groups } = compilePattern(pattern));
	} catch (error) {
		const reason = (error as Error).message;
		throw new SettingError(setting, `${pattern} is not a valid regular expression: ${reason}`);
	}
	const wanted = String(group ?? 1);
	if (groups.has(wanted)) return wanted;
	if (wanted === '1') return '0';
	throw new SettingError(setting, `its pattern has no group ${wanted}`);
}
