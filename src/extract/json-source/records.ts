import type { ExtractionContext } from '../context';
import { isObject, MAX_NESTING, nestingOf } from '../json';
import { findJsonList } from './main-list';
import { queryJson } from './path';

/** The records of a JSON file or of a page's embedded state: those at the path, or else the main list. */
export function extractJsonRecords(context: ExtractionContext, path: string): object[] {
	context.running = 'The JSON path';
	const { document } = context;
	if (document && 'fault' in document) {
		context.whyEmpty = document.fault;
		return [];
	}
	const root = document ? document.value : context.states;
	if (!document && Object.keys(context.states).length === 0) {
		context.whyEmpty =
			'The page is not JSON and embeds no data for its scripts. Try the Automatic or Structured Data method.';
		return [];
	}
	if (nestingOf(root) > MAX_NESTING) {
		context.whyEmpty = `The JSON is over ${MAX_NESTING} levels deep, and cannot be read here. Fetch it with an HTTP Request node.`;
		return [];
	}
	if (path) return recordsAt(context, root, path);
	const list = findJsonList(root);
	context.extras.json_path = list?.path ?? '$';
	context.whyEmpty = `The JSON has no list of records. Set JSON Path to what you want. It has: ${namesIn(root)}.`;
	if (list && !document && !list.isContent) {
		context.warnings.push(
			`The list at ${list.path} may not be the page's content. Set JSON Path to confirm it or to pick another.`,
		);
	}
	if (list) return list.records;
	// An object with an empty list is a search that found nothing, and one with none is a record.
	const isRecord =
		isObject(root) && !Object.values(root).some((value) => Array.isArray(value) && !value.length);
	return document && (isRecord || Array.isArray(root)) ? asRecords([root]) : [];
}

function recordsAt(context: ExtractionContext, root: unknown, path: string): object[] {
	context.extras.json_path = path;
	// A path may also start inside a state, as it does when it was copied from the script's text.
	for (const start of context.document ? [root] : [root, ...Object.values(context.states)]) {
		const records = asRecords(queryJson(start, path));
		if (records.length > 0) return records;
	}
	const main = findJsonList(root)?.path;
	const help = main ? `The main list is at ${main}` : `It has: ${namesIn(root)}.`;
	context.whyEmpty = `The JSON Path ${path} matches no records. ${help}`;
	return [];
}

/** A path to a list means its entries. */
const asRecords = (matches: unknown[]): object[] =>
	matches
		.flatMap((match) =>
			Array.isArray(match) && (matches.length === 1 || match.some(isObject)) ? match : [match],
		)
		.map((value) => (isObject(value) ? value : { value }));

const namesIn = (root: unknown): string =>
	Object.keys(root as object)
		.slice(0, 12)
		.join(', ') || 'nothing';

/** Where an API says that its next page is. Null is "more, at no address", and undefined "no more". */
export function nextInJson(value: unknown, depth = 0): string | null | undefined {
	if (!isObject(value) || depth > 2) return undefined;
	let found: null | undefined;
	for (const [key, entry] of Object.entries(value)) {
		if (/^(@odata\.|hydra:)?next[_-]?(page)?[_-]?(url|link)?$/i.test(key) && entry) {
			const address = isObject(entry) ? (entry.href ?? entry.url) : entry;
			if (typeof address === 'string' && /^(https?:|[/?])/.test(address)) return address;
			found = null;
		} else if (
			/^(has[_-]?(more|next([_-]?page)?)|next[_-]?(page)?[_-]?(cursor|token))$/i.test(key) &&
			entry
		) {
			found = null;
		} else {
			const inner = nextInJson(entry, depth + 1);
			if (inner) return inner;
			if (inner === null) found = null;
		}
	}
	return found;
}
