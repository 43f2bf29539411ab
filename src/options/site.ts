import type { OptionTable } from './definition';

/** What every crawl is asked. The node shows these at its top level. */
export const crawlParameters = {
	maxPages: {
		type: 'number',
		label: 'Max Pages',
		default: 100,
		min: 1,
		max: 1_000_000,
		description: 'The most pages to return for each start URL, e.g. 500',
	},
} as const satisfies OptionTable;
