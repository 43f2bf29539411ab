import { SettingError } from '../errors';
import { resolveOptions } from '../options/definition';
import {
	extractOptions,
	methodOptions,
	paginationOptions,
	type ExtractOptions,
	type MethodOptions,
	type PaginationOptions,
} from '../options/extract';
import { readLocale } from '../page/values/locale';
import { checkPatterns, type PatternsPlan } from './patterns';
import { checkRows, checkSchema, type SchemaPlan } from './schema/check';
import { checkSelector, type Selector } from './schema/locate';

/** The settings of the option tables, and those that are rows or JSON. */
export interface ExtractionSettings
	extends Partial<MethodOptions & ExtractOptions & PaginationOptions> {
	/** For `schema`: a Crawl4AI schema, as JSON text or as an object. */
	schema?: unknown;
	/** For `fields`: rows of `name`, `selector`, `type`, `attribute`, `pattern` and `multiple`. */
	fields?: readonly unknown[];
	/** For `patterns`: rows of `name` and `pattern`. */
	customPatterns?: readonly unknown[];
}

export type Task =
	/** `written` is a schema that was made for the user, to be returned on the item. */
	| { kind: 'schema'; schema: SchemaPlan; written?: unknown }
	| { kind: 'auto' }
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
	if (!followNextPage) return { ...options, task, nextPage: null };
	// A lone "a.next" is CSS whatever language the schema is in, and XPath shows itself by a slash.
	const selector = optionalSelector(nextPageSelector, paginationOptions.nextPageSelector.label);
	return { ...options, task, nextPage: { selector } };
}

/** The plan with its task replaced by a schema that the automatic method or a model wrote. */
export function withSchema(plan: ExtractionPlan, written: unknown): ExtractionPlan {
	return { ...plan, task: { kind: 'schema', schema: checkSchema(written, 'css'), written } };
}

const optionalSelector = (text: string, setting: string): Selector | null =>
	text ? checkSelector(text, 'css', setting, 'page') : null;

function planTask(options: MethodOptions, settings: ExtractionSettings): Task {
	const { method, selectorLanguage, baseSelector, tableSelector } = options;
	const { fields, customPatterns } = settings;
	switch (method) {
		case 'fields':
			return { kind: 'schema', schema: checkRows(baseSelector, fields ?? [], selectorLanguage) };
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
		case 'model':
			return { kind: method };
	}
}
