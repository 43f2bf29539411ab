import type { OptionTable } from './definition';

/** What every trigger is asked. The node shows these at its top level. */
export const triggerParameters = {
	event: {
		type: 'choice',
		label: 'Trigger On',
		default: 'pageChanged',
		description: 'What starts the workflow',
		choices: [
			{
				value: 'newPage',
				label: 'New Page',
				description: 'A site or blog has a page that it did not have before',
			},
			{
				value: 'pageChanged',
				label: 'Page Changed',
				description: 'The content of a page differs from the last time',
			},
		],
	},
	urls: {
		type: 'list',
		separator: 'lines',
		label: 'URLs',
		default: [],
		placeholder: 'https://example.com/pricing',
		description:
			'One a line. For Page Changed, the pages to watch. For New Page, the home page of each site or blog, or its feed or sitemap.',
	},
	selector: {
		type: 'text',
		label: 'Selector',
		default: '',
		placeholder: '.price',
		description:
			"A CSS selector of the only part to watch, e.g. .price. Leave it empty for the page's main content.",
	},
} as const satisfies OptionTable;

export const triggerOptions = {
	failuresBeforeReport: {
		type: 'number',
		label: 'Report Failure After (Polls)',
		default: 3,
		min: 0,
		max: 10_000,
		description:
			'How many polls in a row a URL may fail before one item says so, e.g. 10. 0 reports no failure.',
	},
	ignoreNoise: {
		type: 'flag',
		label: 'Ignore Noise',
		default: true,
		description:
			'Whether "updated 3 hours ago", view and vote counters, and keys in the addresses of links and images are no change. Turn it off to watch a counter.',
	},
} as const satisfies OptionTable;
