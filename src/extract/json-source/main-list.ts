import { NAME_WORDS, namePattern } from '../../page/boilerplate-names';
import { isObject } from '../json';
import { inWords } from '../names';

export interface JsonList {
	/** The JSONPath that gives these records. */
	path: string;
	records: Array<Record<string, unknown>>;
	/** Whether the records have names and something more than a menu's entries have. */
	isContent: boolean;
}

const SAMPLE = 8;
const MOST_DEPTH = 40;
const NAME_KEY = /^(name|title(_?text)?|headline|(product|display)[_-]?(name|title))$/i;
const CONTENT_KEY = /price|date|published|created|image|thumb|excerpt|summary|description|sku/i;
const SIDE_KEY = namePattern(
	NAME_WORDS.menu,
	NAME_WORDS.footer,
	NAME_WORDS.related,
	NAME_WORDS.modal,
	'menus header links facets? filters? aggregations? sort\\w* categories locales? languages countries currencies regions translations i18n routes config settings experiments? included errors images? media variants? swatch\\w* analytics flags? taxonomy layout',
);

const stepTo = (key: string): string =>
	/^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;

const weightUnder = (key: string, weight: number): number =>
	SIDE_KEY.test(inWords(key)) ? weight / 20 : weight;

/** The list that the data is about: the one with the most facts, outside menus, settings and other records. */
export function findJsonList(root: unknown): JsonList | null {
	let best: (JsonList & { score: number }) | null = null;

	function consider(entries: unknown[], path: string, weight: number): boolean {
		let records = entries.filter(isObject);
		if (records.length === 0 || records.length < entries.length * 0.8) return false;
		// GraphQL and search engines wrap each record, as in "edges": [{ "node": … }].
		const wrapper = ['node', '_source', 'item', 'product', 'data'].find((key) =>
			records.every((record) => isObject(record[key]) && Object.keys(record).length < 6),
		);
		if (wrapper) records = records.map((record) => record[wrapper] as Record<string, unknown>);
		const keys = sharedKeys(records);
		const isNamed = keys.some((key) => NAME_KEY.test(key));
		const isContent =
			isNamed && records.length > 1 && weight === 1 && keys.some((key) => CONTENT_KEY.test(key));
		const kind = isContent ? (keys.some((key) => /price/i.test(key)) ? 12 : 4) : 1;
		const score =
			Math.sqrt(Math.min(records.length, 100)) * Math.min(keys.length, 12) * kind * weight;
		if (score > (best?.score ?? 0)) {
			best = { path: path + (wrapper ? stepTo(wrapper) : ''), records, isContent, score };
		}
		return isContent || (path.split(/[.[]/).length < 4 && records.length > 1);
	}

	function visit(value: unknown, path: string, weight: number, depth: number): void {
		if (typeof value !== 'object' || value === null || depth > MOST_DEPTH) return;
		if (Array.isArray(value)) {
			const inner = consider(value, `${path}[*]`, weight) ? weight / 20 : weight;
			const searched = inner < weight ? value.slice(0, SAMPLE) : value;
			return searched.forEach((entry, at) => visit(entry, `${path}[${at}]`, inner, depth + 1));
		}
		const entries = Object.entries(value);
		// A store keeps records by their ids, and a GraphQL cache keeps all types in one object.
		const byId = entries.filter(([key]) => /\d/.test(key)).map(([, entry]) => entry);
		for (const [type, records] of byType(byId.length > 2 ? byId : [])) {
			if (type)
				consider(
					records,
					`${path}[?@.__typename==${JSON.stringify(type)}]`,
					weightUnder(String(type), weight),
				);
			else if (records.length === entries.length) consider(records, `${path}.*`, weight);
		}
		for (const [key, entry] of entries) {
			if (typeof entry !== 'object') continue;
			visit(entry, path + stepTo(key), weightUnder(key, weight), depth + 1);
		}
	}

	visit(root, '$', 1, 0);
	return best;
}

/** The keys that most records have a value for. */
function sharedKeys(records: Array<Record<string, unknown>>): string[] {
	const sample = records.slice(0, SAMPLE);
	return [...new Set(sample.flatMap(Object.keys))].filter(
		(key) => sample.filter((record) => record[key] != null).length > sample.length / 2,
	);
}

function byType(entries: unknown[]): Map<unknown, unknown[]> {
	const groups = new Map<unknown, unknown[]>();
	for (const entry of entries) {
		const type = isObject(entry) ? entry.__typename : undefined;
		(groups.get(type) ?? groups.set(type, []).get(type)!).push(entry);
	}
	return groups;
}
