import { escapeUTF8 } from 'entities';
import { markdownToHtml } from '../markdown-file';

/** A part of the file. Nothing about its shape can be relied on. */
export type Part = Record<string, unknown>;

export const partOf = (value: unknown): Part =>
	value && typeof value === 'object' ? (value as Part) : {};
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const wordsOf = (value: unknown): string =>
	value === undefined || value === null
		? ''
		: typeof value === 'object'
			? JSON.stringify(value)
			: String(value);
export const codeHtml = (value: unknown): string => `<code>${escapeUTF8(wordsOf(value))}</code>`;
/** Descriptions are CommonMark. Their headings stay below those of the operations. */
export const proseHtml = (value: unknown): string =>
	value ? `<div>${markdownToHtml(wordsOf(value)).replace(/(<\/?h)[1-3]>/g, '$14>')}</div>` : '';

export const FIELD_COLUMNS = ['Type', 'Required', 'Description'];

const CONSTRAINTS = [
	'enum',
	'const',
	'default',
	'minimum',
	'maximum',
	'minLength',
	'maxLength',
	'minItems',
	'maxItems',
	'pattern',
	'example',
	'nullable',
	'readOnly',
	'writeOnly',
	'deprecated',
];
const MAX_STEPS = 12;
const MAX_FIELDS = 300;
/** A named schema deeper than this is described once, in a section of its own. */
const INLINED_LEVELS = 2;

/** Describes the schemas of one file. References within the file are followed, and no others. */
export class Schemas {
	/** The references that were named but not spelled out. */
	readonly pending = new Set<string>();

	constructor(private readonly root: Part) {}

	resolve(value: unknown): Part {
		let part = partOf(value);
		for (
			let step = 0;
			typeof part.$ref === 'string' && part.$ref.startsWith('#/') && step < MAX_STEPS;
			step++
		) {
			const { $ref, ...own } = part;
			const keys = $ref
				.split('/')
				.slice(1)
				.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
			part = { ...keys.reduce((inner, key) => partOf(inner[key]), this.root), ...own };
		}
		return part;
	}

	/** The type, whether it is required, and the description with the limits. */
	cells(value: unknown, isRequired: unknown, owner: Part = {}): string[] {
		const schema = { ...this.resolve(value), ...owner };
		const limits = CONSTRAINTS.filter((name) => schema[name] !== undefined).map(
			(name) =>
				`${name}: ${(name === 'enum' ? listOf(schema.enum) : [schema[name]]).map(codeHtml).join(', ')}`,
		);
		return [
			escapeUTF8(this.typeName(value)),
			isRequired ? 'yes' : '',
			proseHtml(schema.description) + limits.join('; '),
		];
	}

	typeName(value: unknown, depth = 0): string {
		const { $ref, type, format, items, oneOf, anyOf, allOf } = partOf(value);
		const isPlain = /^(?:string|integer|number|boolean)$/.test(wordsOf(this.resolve(value).type));
		if (depth > 3) return '…';
		if ($ref)
			return isPlain
				? this.typeName(this.resolve(value), depth + 1)
				: wordsOf($ref).replace(/^#.*\//, '');
		if (items) return `array of ${this.typeName(items, depth + 1)}`;
		const members = listOf(oneOf ?? anyOf ?? allOf)
			.slice(0, 30)
			.map((member) => this.typeName(member, depth + 1))
			.filter(Boolean);
		if (members.length > 0) return [...new Set(members)].join(allOf ? ' and ' : ' or ');
		return [type ?? []].flat().map(wordsOf).join(' or ') + (format ? ` (${wordsOf(format)})` : '');
	}

	/** A row for each field, with nested ones as `a.b` and `a[].b`. */
	fieldRows(schema: unknown): string[][] {
		const rows: string[][] = [];
		let visits = 0;
		const visit = (
			value: unknown,
			path: string,
			level: number,
			within: unknown[],
			required: unknown[],
		): void => {
			const { $ref } = partOf(value);
			const { properties, items, allOf, oneOf, anyOf, ...rest } = this.resolve(value);
			const members = [allOf, oneOf, anyOf].flatMap(listOf);
			if (within.includes($ref ?? value) || !(properties || items || members.length > 0)) return;
			if (typeof $ref === 'string' && (level >= INLINED_LEVELS || rows.length > MAX_FIELDS))
				return void this.pending.add($ref);
			// Members that refer to each other multiply without adding a row.
			if (++visits > 10 * MAX_FIELDS || within.length > 2 * MAX_STEPS) return;
			const [inner, needed] = [
				[...within, $ref ?? value],
				[...required, ...listOf(rest.required)],
			];
			if (items) visit(items, `${path}[]`, level, inner, []);
			for (const member of members) visit(member, path, level, inner, needed);
			for (const [name, field] of Object.entries(partOf(properties))) {
				const own = path ? `${path}.${name}` : name;
				rows.push([codeHtml(own), ...this.cells(field, needed.includes(name))]);
				visit(field, own, level + 1, inner, []);
			}
		};
		visit(schema, '', 0, [], []);
		return rows;
	}
}
