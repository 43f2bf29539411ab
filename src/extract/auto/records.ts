import type { Job } from '../job';
import { applySchema } from '../schema/apply';
import { checkSchema } from '../schema/check';
import { takeCensus } from './census';
import { nameFields } from './fields';
import { findMainList } from './lists';
import { selectorFor } from './naming';

/** Writes a schema for the page's main list and runs it, so that pinning it gives the same records. */
export function extractAuto(job: Job): object[] {
	job.running = 'The search for the main list';
	job.extras.schema = null;
	const census = takeCensus(job.page);
	const records = findMainList(census);
	if (records.length === 0) {
		job.whyEmpty =
			'The page has no list of repeated records. For one product or article, try the Structured Data or Fields method.';
		return [];
	}
	const schema = {
		baseSelector: selectorFor(records, job.page.tree),
		fields: nameFields(records, census),
	};
	job.extras.schema = schema;
	return applySchema(job, checkSchema(schema, 'css'));
}
