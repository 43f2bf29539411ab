import type { ExtractionContext } from '../context';
import { applySchema } from '../schema/apply';
import { checkSchema } from '../schema/check';
import { joined, runsFrom } from '../schema/siblings';
import { addToStats, measureElements } from './element-stats';
import { nameFields } from './fields';
import { findMainList } from './lists';
import { selectorFor } from './naming';

const SAMPLE = 24;

function sampleOf<Entry>(all: Entry[]): Entry[] {
	const length = Math.min(SAMPLE, all.length);
	return Array.from({ length }, (_, index) => all[Math.floor((index * all.length) / length)]);
}

/** Writes a schema for the page's main list and runs it, so that pinning it gives the same records. */
export function extractAuto(context: ExtractionContext): object[] {
	context.running = 'The search for the main list';
	context.extras.schema = null;
	const stats = measureElements(context.page);
	const list = findMainList(stats);
	if (!list) {
		context.whyEmpty =
			'The page has no list of repeated records. For one product or article, try the Structured Data or Fields method.';
		return [];
	}
	const { leads, withSiblings, trait } = list;
	let records = sampleOf(leads);
	if (withSiblings) {
		records = sampleOf(runsFrom(leads)).map(joined);
		for (const record of records) addToStats(record, stats, 1);
	}
	const fields = nameFields(records, stats, withSiblings);
	// Advertisements and header rows may look like records, but for the first field.
	const first = !withSiblings && fields[0].selector?.replace(':scope ', '');
	const schema = {
		baseSelector: selectorFor(leads, context.page.tree, first ? `:has(${first})` : trait),
		...(withSiblings && { withSiblings }),
		fields,
	};
	context.extras.schema = schema;
	return applySchema(context, checkSchema(schema, 'css'));
}
