import type { ExtractionContext } from '../context';
import { findJsonList } from '../json-source/main-list';
import { extractJsonRecords } from '../json-source/records';
import { extractProduct } from '../product/record';
import { applySchema } from '../schema/apply';
import { checkSchema } from '../schema/check';
import { elementsAt, type Selector } from '../schema/locate';
import { joined, runsFrom } from '../schema/siblings';
import type { Field } from './choice';
import { doubtAbout, maySuggest } from './doubt';
import { addToStats } from './element-stats';
import { nameFields } from './fields';
import { findMainList } from './lists';
import { selectorFor } from './naming';
import type { RecordList } from './runs';

const SAMPLE = 24;

function sampleOf<Entry>(all: Entry[]): Entry[] {
	const length = Math.min(SAMPLE, all.length);
	return Array.from({ length }, (_, index) => all[Math.floor((index * all.length) / length)]);
}

const NO_LIST =
	'The page has no list of repeated records. For one article or recipe, try the Structured Data or Fields method.';

/**
 * The page's main list, or the records that `base` matches. Where the page shows no list, its product
 * or the list in its embedded state stands in, with a warning.
 */
export function extractAuto(context: ExtractionContext, base: Selector | null): object[] {
	context.running = 'The search for the main list';
	if (context.document) return extractJsonRecords(context, '');
	context.extras.schema = null;
	if (base) {
		const leads = elementsAt(base, context.page.tree).filter((one) => context.stats.has(one));
		context.whyEmpty = `"${base.text}" matches nothing that this page shows. Check the Record Selector.`;
		return leads.length > 0
			? runSchema(context, schemaFor({ leads, withSiblings: false }, context))
			: [];
	}
	const list = findMainList(context.stats);
	const schema = list && schemaFor(list, context);
	const doubt = list && doubtAbout(list, schema!.fields, context);
	const product =
		(!schema || doubt || maySuggest(list, schema.fields, context)) && productInstead(context);
	if (product) return product;
	if (schema && !doubt) return runSchema(context, schema);

	const embedded = !doubt?.warning && stateInstead(context);
	if (embedded) return embedded;
	context.whyEmpty = NO_LIST;
	if (!schema || !doubt?.warning) return [];
	context.warnings.push(`${doubt.warning} Check the records, or name them with the Fields method.`);
	return runSchema(context, schema);
}

function productInstead(context: ExtractionContext): object[] | null {
	const products = extractProduct(context, true);
	const isSure = products[0]?.price != null && context.warnings.length === 0;
	context.warnings.length = 0;
	if (!isSure) return null;
	context.warnings.push(
		'The page has no main list, so its product was read. The Product method does this without a warning.',
	);
	return products;
}

function stateInstead(context: ExtractionContext): object[] | null {
	const list = findJsonList(context.states);
	if (!list?.isContent) return null;
	context.warnings.push(
		`The page shows no main list, so the one in the data for its scripts was read, at ${list.path}. The JSON method does this without a warning.`,
	);
	return extractJsonRecords(context, list.path);
}

/** The schema is run as any other, so that pinning it gives the same records. */
function runSchema(context: ExtractionContext, schema: object): object[] {
	context.extras.schema = schema;
	return applySchema(context, checkSchema(schema, 'css'));
}

function schemaFor(
	{ leads, withSiblings, trait }: RecordList,
	context: ExtractionContext,
): { fields: Field[]; [key: string]: unknown } {
	let records = sampleOf(leads);
	if (withSiblings) {
		records = sampleOf(runsFrom(leads)).map(joined);
		for (const record of records) addToStats(record, context.stats, 1);
	}
	const fields = nameFields(records, context, withSiblings);
	// Advertisements and header rows may look like records, but for the first field.
	const first = !withSiblings && fields[0].selector?.replace(':scope ', '');
	return {
		baseSelector: selectorFor(leads, context.page.tree, first ? `:has(${first})` : trait),
		...(withSiblings && { withSiblings }),
		distinct: true,
		flatPrices: true,
		fields,
	};
}
