import { extract } from '../../src/extract/extraction';
import { planExtraction } from '../../src/extract/plan';
import { readPage } from '../../src/page/page';

/** Extracts as a worker does, with the plan passed through the same cloning. */
export function run(html, settings, url = 'https://shop.test/teas/') {
	const plan = structuredClone(planExtraction(settings));
	const page = readPage(html, url, { includeSelectors: [], excludeSelectors: [] });
	const { fields, ...rest } = extract(page, plan);
	return { ...fields, ...rest };
}
