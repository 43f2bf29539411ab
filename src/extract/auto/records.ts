import type { Job } from '../context';
import { applySchema } from '../schema/apply';
import { checkSchema } from '../schema/check';
import { joined, runsFrom } from '../schema/siblings';
import { addToCensus, takeCensus } from './element-stats';
import { nameFields } from './fields';
import { findMainList } from './lists';
import { selectorFor } from './naming';

const SAMPLE = 24;

function sampleOf<Entry>(all: Entry[]): Entry[] {
	const length = Math.min(SAMPLE, all.length);
	return Array.from({ length }, (_, index) => all[Math.floor((index * all.length) / length)]);
}

/** Writes a schema for the page's main list and runs it, so that pinning it gives the same records. */
export function extractAuto(job: Job): object[] {
	job.running = 'The search for the main list';
	job.extras.schema = null;
	const census = takeCensus(job.page);
	const list = findMainList(census);
	if (!list) {
		job.whyEmpty =
			'The page has no list of repeated records. For one product or article, try the Structured Data or Fields method.';
		return [];
	}
	const { leads, withSiblings, trait } = list;
	let records = sampleOf(leads);
	if (withSiblings) {
		records = sampleOf(runsFrom(leads)).map(joined);
		for (const record of records) addToCensus(record, census, 1);
	}
	const fields = nameFields(records, census, withSiblings);
	// Advertisements and header rows may look like records, but for the first field.
	const first = !withSiblings && fields[0].selector?.replace(':scope ', '');
	const schema = {
		baseSelector: selectorFor(leads, job.page.tree, first ? `:has(${first})` : trait),
		...(withSiblings && { withSiblings }),
		fields,
	};
	job.extras.schema = schema;
	return applySchema(job, checkSchema(schema, 'css'));
}
