import type { OptionTable, OptionValues } from './definition';

/** What every crawl is asked. The node shows these at its top level. */
export const crawlParameters = {
	maxPages: {
		type: 'number',
		label: 'Max Pages',
		default: 100,
		min: 1,
		max: 1_000_000,
		description:
			'The most pages to return for each start URL, e.g. 500. When changes are tracked, only new pages count.',
	},
	resume: {
		type: 'text',
		label: 'Resume',
		default: '',
		description:
			'To go on with a crawl that stopped early, give the "resume" field of its Summary. Leave it empty to begin at the start URL.',
	},
} as const satisfies OptionTable;

/** Which pages a crawl reads, in what order, and when it stops. */
export const siteOptions = {
	scope: {
		type: 'choice',
		label: 'Scope',
		default: 'folder',
		description: 'How far from the start URL the crawl may go',
		choices: [
			{
				value: 'folder',
				label: 'Start Folder',
				description: 'From example.com/docs, only the pages under /docs',
			},
			{ value: 'host', label: 'Whole Host', description: 'Every page of example.com' },
			{
				value: 'domain',
				label: 'Host and Subdomains',
				description: 'Every page of example.com, blog.example.com and the like',
			},
		],
	},
	includeUrls: {
		type: 'list',
		separator: 'lines',
		label: 'Include URLs',
		default: [],
		placeholder: '/docs/api/*',
		description:
			'Of the pages in scope, read only those that match one of these patterns, e.g. /docs/api/* or *.pdf. A * stands for any text.',
	},
	excludeUrls: {
		type: 'list',
		separator: 'lines',
		label: 'Exclude URLs',
		default: [],
		placeholder: '/docs/archive/*',
		description:
			'Never request pages that match one of these patterns, e.g. /docs/archive/* or *?print=*. A * stands for any text.',
	},
	maxDepth: {
		type: 'number',
		label: 'Max Depth',
		default: -1,
		min: -1,
		max: 1_000_000,
		description:
			'How many links away from the start URL a page may be, e.g. 1 for the pages that it links to. -1 sets no limit.',
	},
	discovery: {
		type: 'choice',
		label: 'Find Pages By',
		default: 'auto',
		description: 'Where the crawl learns of pages',
		choices: [
			{
				value: 'auto',
				label: 'Automatic',
				description:
					'Links and sitemaps. With a Max Depth, links only. From a sitemap, feed or llms.txt, only what it lists.',
			},
			{ value: 'both', label: 'Links and Sitemaps' },
			{ value: 'links', label: 'Links Only' },
			{ value: 'sitemaps', label: 'Sitemaps Only' },
		],
	},
	keywords: {
		type: 'list',
		separator: 'linesOrCommas',
		label: 'Priority Keywords',
		default: [],
		placeholder: 'pricing, contact',
		description:
			'Pages with these words in their URL or link text are read first, e.g. pricing, contact',
	},
	modifiedSince: {
		type: 'text',
		label: 'Modified Since',
		default: '',
		// An expression gives a date as an object.
		json: true,
		placeholder: '24 hours',
		description:
			'Return only pages that were published or changed since then, e.g. 24 hours, 7 days, yesterday or 2026-03-31. Pages without a date are left out.',
	},
	includeArchives: {
		type: 'flag',
		label: 'Include Archive Pages',
		default: false,
		description:
			'Whether to also return pages that only list other pages, e.g. tags, months, page 2 and indexes. Their links are followed either way.',
	},
	allEditions: {
		type: 'flag',
		label: 'All Languages and Versions',
		default: false,
		description:
			"Whether to also read the site's other languages and versions, e.g. /de/ and /docs/1.0/, and not only those of the start URL",
	},
	checkAllLinks: {
		type: 'flag',
		label: 'Check All Links',
		default: false,
		description:
			'Whether to also test images, and links to files and to pages outside the scope, e.g. on other sites. Each broken one comes out with all the pages that have it.',
	},
	maxSeconds: {
		type: 'number',
		label: 'Time Limit (Seconds)',
		default: 0,
		min: 0,
		max: 604_800,
		fractional: true,
		description:
			'Ends the crawl with what it has after this long, e.g. 600, and gives a "resume" string to go on from. 0 sets no limit.',
	},
	maxOutputMb: {
		type: 'number',
		label: 'Output Limit (MB)',
		default: 100,
		min: 0.01,
		max: 1_000_000,
		fractional: true,
		description:
			'Ends the crawl before the pages of all start URLs together pass this size, e.g. 250, and gives a "resume" string to go on from. n8n holds them all in memory.',
	},
} as const satisfies OptionTable;

/** For a crawl that tracks changes. */
export const trackingOptions = {
	acceptLargeChanges: {
		type: 'flag',
		label: 'Accept Large Changes',
		default: false,
		description:
			'Whether to go ahead when the site looks broken, e.g. when more than a third of its pages are gone. Turn it on for one run after a real reorganisation, and then off again.',
	},
} as const satisfies OptionTable;

/** An agent waits for its answer, so as a tool the crawl has a time limit of its own. */
export const siteToolOptions = {
	answerSeconds: {
		type: 'number',
		label: 'Answer Within (Seconds)',
		default: 30,
		min: 0.1,
		max: 3600,
		fractional: true,
		description:
			'How long the model may be kept waiting before it gets the pages read so far, e.g. 50',
	},
} as const satisfies OptionTable;

/** Records to take from each page of a crawl. */
export const siteSchemaOptions = {
	schema: {
		type: 'text',
		label: 'Extraction Schema',
		default: '',
		multiline: true,
		json: true,
		placeholder: '{"baseSelector": ".product", "fields": [{"name": "title", "selector": "h2"}]}',
		description:
			'A selector schema, as the Extract JSON node takes it. Each page then has its records in "data".',
	},
} as const satisfies OptionTable;

export type SiteOptions = OptionValues<typeof siteOptions>;
