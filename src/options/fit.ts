import type { OptionTable, OptionValues } from './definition';

/** What goes into `fit_markdown`, and what must be in it. */
export const fitOptions = {
	pruning: {
		type: 'flag',
		label: 'Remove Boilerplate',
		description:
			'Whether to keep only the main content in fit_markdown, without menus, footers and banners. Turn it off to get the whole page there.',
		default: true,
	},
	threshold: {
		type: 'number',
		label: 'Pruning Threshold',
		description:
			'How strict Remove Boilerplate is. Try 0.3 to keep more or 0.7 to keep less. 0 keeps everything.',
		default: 0.48,
		min: 0,
		max: 1,
		fractional: true,
	},
	thresholdType: {
		type: 'choice',
		label: 'Threshold Type',
		description: 'How the Pruning Threshold is applied to a page',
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
		description: 'Keeps only the passages of a page that match these words, with their headings',
		default: '',
		placeholder: 'e.g. refund policy',
	},
	queryThreshold: {
		type: 'number',
		label: 'Query Threshold',
		description:
			'How well a passage must match the Query, as a BM25 score. Try 0 to keep every passage with a word of the query, or 3 for close matches only.',
		default: 1,
		min: 0,
		max: 1000,
		fractional: true,
	},
	requiredPhrases: {
		type: 'list',
		label: 'Required Phrases',
		description:
			'Words that must be on the page, one phrase a line. A page that lacks one fails with content_missing. The field "acceptance" says whether the main content has them all, or only the whole page.',
		default: [],
		placeholder: 'e.g. 12 requests per day.',
		separator: 'lines',
	},
} as const satisfies OptionTable;

export type FitOptions = OptionValues<typeof fitOptions>;
