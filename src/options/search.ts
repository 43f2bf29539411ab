import type { OptionTable } from './definition';
import { crawlParameters } from './site';

/** What every search is asked. */
export const searchParameters = {
	query: {
		type: 'text',
		label: 'Query',
		default: '',
		placeholder: 'e.g. How do I reset my password?',
		description: 'A question or keywords, in the language of the site',
	},
	maxPages: {
		...crawlParameters.maxPages,
		default: 40,
		description:
			'The most pages to request, e.g. 20. A search stops sooner when further pages no longer improve its answer.',
	},
} as const satisfies OptionTable;

export const searchOptions = {
	maxPassages: {
		type: 'number',
		label: 'Max Passages',
		default: 20,
		min: 1,
		max: 1000,
		description: 'The most passages to return for a query, best first, e.g. 5',
	},
} as const satisfies OptionTable;
