import type { Element, ParentNode } from 'domhandler';
import { nextElementSibling } from 'domutils';
import { isElement } from '../../page/tree';
import type { ExtractionContext } from '../context';
import { put } from '../json';
import { matchWithPrice } from '../price/field';
import { linkOf, SeenRecords } from '../record-links';
import { withFlatPrices } from '../rows';
import type { FieldPlan, SchemaPlan, ValuePlan } from './check';
import { forEveryRecord } from './copied';
import { elementsAt, locator, type Match } from './locate';
import { joined, runsFrom } from './siblings';
import { valueReader, type FieldResult } from './value';

const PRICES_IN_OFFER = 4;

type Row = Record<string, unknown>;

/** What became of one field over a page, for the warnings. */
interface FieldStats {
	tried: boolean;
	filled: boolean;
	/** The first text that could not be read as the field's type, for each kind of failure. */
	failures: Map<string, { count: number; text: string; type: string }>;
}

/** One record for each match of the base selector, as Crawl4AI makes them. */
export function applySchema(context: ExtractionContext, plan: SchemaPlan): Row[] {
	const { base, warnings } = plan;
	const statsByField = new Map<string, FieldStats>();
	context.running = `The selector "${base?.text}"`;
	const { tree } = context.page;
	const matches = recordsIn(tree, plan);
	const fields = plan.readsCopiedPaths ? forEveryRecord(plan.fields, matches, tree) : plan.fields;
	const read = recordReader(fields, context, statsByField);
	const priceFields = new Set(fields.filter(priceKindOf).map(({ name }) => name));
	const flattens = priceFields.size > 0 && (plan.flatPrices || context.flatPrices);
	const seen = plan.distinct ? new SeenRecords() : null;
	const records = matches.flatMap((match): Row[] => {
		const values = read(match);
		if (Object.keys(values).length === 0) return [];
		const record = flattens ? withFlatPrices(values, priceFields) : values;
		if (typeof match !== 'string' && isElement(match)) context.elements.set(record, match);
		if (!seen) return [record];
		const link = linkOf(record, '', context.page.resolve, context.elements.get(record));
		if (seen.has(record, link)) return [];
		seen.add(record, link);
		return [record];
	});

	context.warnings.push(...warnings);
	for (const [path, { tried, filled, failures }] of statsByField) {
		if (tried && !filled && failures.size === 0) {
			context.emptyFields.push(path);
			context.warnings.push(emptyFieldWarning(path));
		} else context.warnings.push(...failureWarnings(path, failures));
	}
	const where = base ? `"${base.text}" matches ${matches.length} elements, but none` : 'Nothing';
	context.whyEmpty = matches.length
		? `${where} has any of the fields. Check their selectors: the site may have changed.`
		: `"${base?.text}" matches nothing on this page. Check the selector: the site may have changed, or may need a browser.`;
	// With no record selector there is always one match, and empty lists would pass for a result.
	const isBlank =
		!base && [...statsByField.values()].every((one) => !one.filled && !one.failures.size);
	return isBlank && fields.every(isNeverDefinite) ? [] : records;
}

function recordsIn(tree: ParentNode, { base, withSiblings }: SchemaPlan): Match[] {
	if (!base) return [tree];
	return withSiblings ? runsFrom(elementsAt(base, tree)).map(joined) : locator(base)(tree);
}

/** A boolean or a default is an answer even where nothing matches. */
const isNeverDefinite = (field: FieldPlan): boolean => field.fallback === null && !isBoolean(field);

const isBoolean = ({ content, many }: FieldPlan): boolean =>
	!many && content !== null && 'steps' in content && content.steps.at(-1) === 'boolean';

function priceKindOf({ content }: FieldPlan): 'paid' | 'original' | null {
	const type = content && 'steps' in content && content.steps.at(-1);
	return type === 'price' ? 'paid' : type === 'original_price' ? 'original' : null;
}

export const emptyFieldWarning = (path: string): string =>
	`Field "${path}" is empty in every record. Check its selector: the site may have changed.`;

function failureWarnings(path: string, failures: FieldStats['failures']): string[] {
	return [...failures].map(([failure, { count, text, type }]) => {
		const quoted = `"${text.slice(0, 60)}"${count > 1 ? ` (and ${count - 1} more)` : ''}`;
		return failure === 'ambiguous'
			? `Field "${path}": ${quoted} is ambiguous, so it is null. Set the Locale option, such as en-US or de-DE.`
			: `Field "${path}": ${quoted} cannot be read as a ${type}, so it is null. Check the field's selector and type.`;
	});
}

function recordReader(
	fields: FieldPlan[],
	context: ExtractionContext,
	statsByField: Map<string, FieldStats>,
): (match: Match) => Row {
	const readers = fields.map((field) => fieldReader(field, context, statsByField));
	return (match) => {
		const record: Row = {};
		readers.forEach((read, index) => {
			const { name } = fields[index];
			const value = read(match);
			const keepsEarlier = value === null && Object.hasOwn(record, name);
			if (value !== undefined && !keepsEarlier) put(record, name, value);
		});
		return record;
	};
}

/** The reader gives undefined where the key is to be left out. */
function fieldReader(
	field: FieldPlan,
	context: ExtractionContext,
	statsByField: Map<string, FieldStats>,
): (record: Match) => unknown {
	const { content, path, many, source } = field;
	const fallback = (): unknown =>
		(field.fallback && structuredClone(field.fallback)) ?? (isBoolean(field) ? false : undefined);
	if (!content) return fallback;

	const stats = statsByField.get(path) ?? { tried: false, filled: false, failures: new Map() };
	statsByField.set(path, stats);
	const running = `Field "${path}"`;
	// An old and a new price often have one class.
	const wantedPrice = !many && (content as ValuePlan).steps?.length === 1 && priceKindOf(field);
	const most = many ? Infinity : wantedPrice ? PRICES_IN_OFFER : 1;
	const sibling = source && siblingFinder(source);
	const locate = field.selector && locator(field.selector);
	const readRecord = Array.isArray(content) ? recordReader(content, context, statsByField) : null;
	const readValue = Array.isArray(content) ? null : valueReader(content, field.name, context);

	function settle(outcome: FieldResult): unknown {
		if (!outcome) return undefined;
		if ('value' in outcome) {
			stats.filled ||= outcome.value !== '';
			return outcome.value;
		}
		// A default is the user's answer to "Call for price", but not to a value with two meanings.
		if (outcome.failure !== 'ambiguous' && field.fallback !== null) return undefined;
		const first = stats.failures.get(outcome.failure) ?? { ...outcome, count: 0 };
		stats.failures.set(outcome.failure, { ...first, count: first.count + 1 });
		return null;
	}

	return (record) => {
		context.running = running;
		stats.tried = true;
		const scope = sibling ? sibling(record) : record;
		if (scope === null) return fallback();
		let matches = [scope];
		if (locate) matches = typeof scope === 'string' ? [] : locate(scope, most);
		const read = (match: Match): unknown =>
			settle(readRecord ? { value: readRecord(match) } : readValue!(match, scope));

		if (many) return matches.map(read).filter((value) => value !== undefined);
		if (matches.length === 0) return readRecord ? {} : fallback();
		const hasRivals =
			wantedPrice && matches.length > 1 && matches.every((one) => typeof one !== 'string');
		const value = read(
			hasRivals ? matchWithPrice(matches as Element[], wantedPrice, context) : matches[0],
		);
		return value === undefined ? fallback() : value;
	};
}

/** Finds the first later sibling that fits, passing over each sibling only once for all records. */
function siblingFinder(source: NonNullable<FieldPlan['source']>): (from: Match) => Element | null {
	const answers = new Map<Match, Element | null>();
	const fits = ({ name, attribs }: Element): boolean =>
		(!source.tag || name === source.tag) &&
		source.classes.every((wanted) => attribs.class?.split(/\s+/).includes(wanted));
	return (from) => {
		if (typeof from === 'string') return null;
		if (answers.has(from)) return answers.get(from)!;
		const passed: Element[] = [];
		let sibling = nextElementSibling(from);
		for (; sibling && !fits(sibling); sibling = nextElementSibling(sibling)) passed.push(sibling);
		for (const element of passed) answers.set(element, sibling);
		return sibling;
	};
}
