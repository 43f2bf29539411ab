import { SettingError } from '../errors';
import { resolveOptions } from '../options/definition';
import {
	extractOptions,
	methodOptions,
	paginationOptions,
	recordPageOptions,
	rowOptions,
	type ExtractOptions,
	type RecordPageOptions,
	type RowOptions,
	type MethodOptions,
	type PaginationOptions,
} from '../options/extract';
import { readLocale } from '../page/values/locale';
import { checkJsonPath } from './json-source/path';
import { checkPatterns, type PatternsPlan } from './patterns';
import { checkRows, checkSchema, filledRows, type SchemaPlan } from './schema/check';
import { checkSelector, type Selector } from './schema/locate';

/** The settings of the option tables, and those that are rows or JSON. */
export interface ExtractionSettings
	extends Partial<
		MethodOptions & ExtractOptions & PaginationOptions & RecordPageOptions & RowOptions
	> {
	/** For `schema`: a Crawl4AI schema, as JSON text or as an object. */
	schema?: unknown;
	/** For `fields`: rows of `name`, `selector`, `type`, `attribute`, `pattern` and `multiple`. */
	fields?: readonly unknown[];
	/** For `recordPageMethod: 'fields'`: rows as in `fields`. */
	recordPageFields?: readonly unknown[];
	/** For `patterns`: rows of `name` and `pattern`. */
	customPatterns?: readonly unknown[];
}

export type Task =
	/** `written` is a schema that was made for the user, to be returned on the item. */
	| { kind: 'schema'; schema: SchemaPlan; written?: unknown }
	/** `isFallback` is set when it runs because no fields were entered. */
	| { kind: 'auto'; base: Selector | null; isFallback?: boolean }
	| { kind: 'product' }
	| { kind: 'json'; path: string }
	| { kind: 'structured'; types: readonly string[] }
	| { kind: 'tables'; selector: Selector | null }
	| { kind: 'patterns'; patterns: PatternsPlan }
	/** A model's work is done outside the workers, which only prepare the page for it. */
	| { kind: 'model' }
	| { kind: 'outline'; tokens: number };

/** What to extract, checked, as plain data that can be sent to a worker. */
export interface ExtractionPlan extends ExtractOptions {
	task: Task;
	/** Null when further pages are not wanted. With no selector, the link is found by its marks. */
	nextPage: { selector: Selector | null } | null;
	/** Null when the records' own pages are not wanted. */
	recordPages: { task: Task; linkField: string; most: number } | null;
	/** Whether a schema's prices become numbers. */
	flatPrices: boolean;
	/** Whether nested values are flattened too. That is only done to fields that the user did not choose. */
	flatRecords: boolean;
}

/** Checks every setting, so that a mistake is a `SettingError` before any request is made. */
export function planExtraction(settings: ExtractionSettings): ExtractionPlan {
	const method = resolveOptions(methodOptions, settings);
	const options = resolveOptions(extractOptions, settings);
	const { followNextPage, nextPageSelector } = resolveOptions(paginationOptions, settings);
	if (options.locale && !readLocale(options.locale)) {
		const reason = `must be a language tag such as en-US or de, not "${options.locale}"`;
		throw new SettingError(extractOptions.locale.label, reason);
	}
	const task = planTask(method, settings);
	// A lone "a.next" is CSS whatever language the schema is in, and XPath shows itself by a slash.
	const { label } = paginationOptions.nextPageSelector;
	const nextPage = followNextPage ? { selector: optionalSelector(nextPageSelector, label) } : null;
	const { flat } = resolveOptions(rowOptions, settings);
	const flatRecords = flat && (task.kind === 'auto' || task.kind === 'json');
	const recordPages = planRecordPages(settings);
	return { ...options, task, nextPage, recordPages, flatPrices: flat, flatRecords };
}

const RECORD_PAGE_FIELDS = 'Fields of Each Page';

function planRecordPages(settings: ExtractionSettings): ExtractionPlan['recordPages'] {
	const options = resolveOptions(recordPageOptions, settings);
	if (!options.openRecordPages) return null;
	const rows = filledRows(settings.recordPageFields);
	const isByFields = settings.recordPageMethod
		? options.recordPageMethod === 'fields'
		: rows.length > 0;
	const task: Task = isByFields
		? { kind: 'schema', schema: checkRows('', rows, 'css', RECORD_PAGE_FIELDS) }
		: { kind: 'product' };
	return { task, linkField: options.linkField, most: options.maxRecordPages };
}

/** The plan with its task replaced by a schema that the automatic method or a model wrote. */
export function withSchema(plan: ExtractionPlan, written: unknown): ExtractionPlan {
	return { ...plan, task: { kind: 'schema', schema: checkSchema(written, 'css'), written } };
}

const optionalSelector = (text: string, setting: string): Selector | null =>
	text ? checkSelector(text, 'css', setting, 'page') : null;

function planTask(options: MethodOptions, settings: ExtractionSettings): Task {
	const { method, selectorLanguage, baseSelector, tableSelector, jsonPath } = options;
	const { fields, customPatterns } = settings;
	switch (method) {
		case 'fields': {
			const rows = filledRows(fields);
			if (rows.length > 0)
				return { kind: 'schema', schema: checkRows(baseSelector, rows, selectorLanguage) };
			const base = baseSelector
				? checkSelector(baseSelector, selectorLanguage, methodOptions.baseSelector.label, 'page')
				: null;
			return { kind: 'auto', base, isFallback: true };
		}
		case 'schema':
			return { kind: method, schema: checkSchema(settings.schema, selectorLanguage) };
		case 'structured':
			return { kind: method, types: options.structuredTypes };
		case 'tables':
			return {
				kind: method,
				selector: optionalSelector(tableSelector, methodOptions.tableSelector.label),
			};
		case 'patterns':
			return { kind: method, patterns: checkPatterns(options.patterns, customPatterns ?? []) };
		case 'auto':
		case 'json':
			if (jsonPath) return { kind: 'json', path: checkJsonPath(jsonPath) };
			return method === 'json' ? { kind: method, path: '' } : { kind: method, base: null };
		case 'product':
		case 'model':
			return { kind: method };
	}
}
