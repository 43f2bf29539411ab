import type { OptionTable } from './definition';

/** How a node fits into n8n. The library and the CLI have no use for these. */
export const nodeOptions = {
	keepInput: {
		type: 'flag',
		label: 'Keep Input Fields',
		default: false,
		description:
			"Whether to copy the input item's fields, e.g. a row ID, to its results. Where names clash, the input's value gets a prefix: title becomes input_title.",
	},
	sharePace: {
		type: 'flag',
		label: 'Share Pace Through Redis',
		default: false,
		description:
			"Whether n8n's queue workers keep one pace for each host between them, so that four workers do not load a site four times as much. Needs a Redis credential.",
	},
	splitByOutcome: {
		type: 'flag',
		label: 'Split Output by Outcome',
		default: false,
		description:
			'Whether to give the node four outputs: Success, Retry Later (e.g. 429 or a timeout), Refused (e.g. 403 or robots.txt) and Failed (e.g. 404)',
	},
} as const satisfies OptionTable;
