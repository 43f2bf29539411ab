import type { OptionTable, OptionValues } from './definition';

/** What goes into `fit_markdown`, and what must be in it. */
export const fitOptions = {
	pruning: {
		type: 'flag',
		label: 'Remove Boilerplate',
		description:
			'Whether to leave menus, footers, banners and the like out of fit_markdown. Turn it off to apply a query to the whole page.',
		default: true,
	},
	threshold: {
		type: 'number',
		label: 'Pruning Threshold',
		description:
			'How likely a block must be to belong to the main content. Try 0.3 to keep more or 0.7 to keep less. 0 keeps everything.',
		default: 0.48,
		min: 0,
		max: 1,
		fractional: true,
	},
	thresholdType: {
		type: 'choice',
		label: 'Threshold Type',
		description: 'How the pruning threshold is applied to a page',
		default: 'dynamic',
		choices: [
			{
				value: 'dynamic',
				label: 'Dynamic',
				description: 'Lower on pages whose main content is hard to tell from the rest',
			},
			{ value: 'fixed', label: 'Fixed', description: 'The same on every page' },
		],
	},
	minWords: {
		type: 'number',
		label: 'Minimum Words',
		description:
			'Leaves paragraphs with fewer words out of fit_markdown, e.g. 5. Headings, lists, code and tables stay.',
		default: 0,
		min: 0,
		max: 1000,
	},
	query: {
		type: 'text',
		label: 'Query',
		description:
			'Keeps only the passages that match these words, ranked by BM25, with their headings',
		default: '',
		placeholder: 'e.g. refund policy',
	},
	queryThreshold: {
		type: 'number',
		label: 'Query Threshold',
		description:
			'The BM25 score that a passage needs. Try 0 to keep every passage with a word of the query, or 3 for close matches only.',
		default: 1,
		min: 0,
		max: 1000,
		fractional: true,
	},
	requiredPhrases: {
		type: 'list',
		label: 'Required Phrases',
		description:
			'Facts that must be on the page, one per line. The item’s acceptance field says which version holds them all, and the page fails with content_missing if none does.',
		default: [],
		placeholder: 'e.g. 12 requests per day.',
		separator: 'lines',
	},
} as const satisfies OptionTable;

export type FitOptions = OptionValues<typeof fitOptions>;
