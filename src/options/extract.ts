import type { Choice, OptionTable, OptionValues } from './definition';

/** What to extract. The node shows each of these with the methods that read it. */
export const methodOptions = {
	method: {
		type: 'choice',
		label: 'Method',
		description: 'How the records are found',
		default: 'fields',
		choices: [
			{ value: 'fields', label: 'Fields', description: 'Name each field and give its selector' },
			{
				value: 'auto',
				label: 'Automatic',
				description: 'Find the page’s main list, such as products or posts, with no selectors',
			},
			{
				value: 'product',
				label: 'Product',
				description: 'Read one product’s name, price, SKU and more, with no selectors',
			},
			{
				value: 'schema',
				label: 'Selector Schema',
				description: 'Run a Crawl4AI CSS or XPath schema',
			},
			{
				value: 'structured',
				label: 'Structured Data',
				description: 'Read what the page declares in JSON-LD, microdata and Open Graph',
			},
			{
				value: 'tables',
				label: 'Tables',
				description: 'One record per table row, keyed by header',
			},
			{
				value: 'json',
				label: 'JSON',
				description: 'Read a JSON URL, or the data that a page embeds for its scripts',
			},
			{
				value: 'patterns',
				label: 'Patterns',
				description: 'Find emails, phone numbers, URLs, dates, prices or your own patterns',
			},
			{
				value: 'model',
				label: 'Chat Model',
				description: 'Describe what you want to a connected language model',
			},
		],
	},
	selectorLanguage: {
		type: 'choice',
		label: 'Selector Language',
		description: 'The language of the selectors. One that starts with / or ./ is always XPath.',
		default: 'css',
		choices: [
			{ value: 'css', label: 'CSS' },
			{ value: 'xpath', label: 'XPath' },
		],
	},
	baseSelector: {
		type: 'text',
		label: 'Record Selector',
		description:
			'Matches each record, such as each product in a list. Leave it empty to get one record for the whole page.',
		default: '',
		placeholder: 'e.g. .product',
	},
	structuredTypes: {
		type: 'list',
		label: 'Types',
		description:
			'The schema.org types to keep, separated by commas. Leave it empty for what the page is about, or enter * for everything that it declares.',
		default: [],
		placeholder: 'e.g. Product, Recipe',
		separator: 'linesOrCommas',
	},
	tableSelector: {
		type: 'text',
		label: 'Table Selector',
		description:
			'Matches the tables to read, or an element around them. Leave it empty to read every table of data.',
		default: '',
		placeholder: 'e.g. #prices',
	},
	jsonPath: {
		type: 'text',
		label: 'JSON Path',
		description:
			'Picks the records in a JSON file or in the data that a page embeds for its scripts. Leave it empty for the main list.',
		default: '',
		placeholder: 'e.g. $.data.products[*]',
	},
	patterns: {
		type: 'choices',
		label: 'Find',
		description: 'What to look for in the page’s text and links',
		default: ['email', 'phone'],
		choices: [
			{ value: 'date', label: 'Dates' },
			{ value: 'email', label: 'Email Addresses' },
			{ value: 'phone', label: 'Phone Numbers' },
			{ value: 'price', label: 'Prices' },
			{ value: 'url', label: 'URLs' },
		],
	},
	modelTask: {
		type: 'choice',
		label: 'Model’s Task',
		description: 'What the model is asked to do',
		default: 'selectors',
		choices: [
			{
				value: 'selectors',
				label: 'Write Selectors Once',
				description: 'For pages with one layout. Further pages cost no model calls.',
			},
			{
				value: 'read',
				label: 'Read Every Page',
				description: 'For facts in running text. The model fills a JSON Schema from each page.',
			},
		],
	},
	instruction: {
		type: 'text',
		label: 'What to Extract',
		description: 'The records and fields that you want, in plain words',
		default: '',
		placeholder: 'e.g. Each job with its title, location, salary and link',
		multiline: true,
	},
} as const satisfies OptionTable;

/** How values are read, and the limits on the work. */
export const extractOptions = {
	locale: {
		type: 'text',
		label: 'Locale',
		description:
			'How to read values such as 1.234 and 03/04/2025, which have two meanings. By default they follow the language that the page declares.',
		default: '',
		placeholder: 'e.g. de-DE',
	},
	extractionTimeoutMs: {
		type: 'number',
		label: 'Extraction Timeout (Ms)',
		description:
			'How long selectors and patterns may run on one page before it fails with timeout, e.g. 20000',
		default: 5000,
		min: 100,
		max: 60_000,
	},
} as const satisfies OptionTable;

export const modelOptions = {
	modelInputTokens: {
		type: 'number',
		label: 'Page Tokens per Model Call',
		description:
			'The most page content that goes to the model at once. Try 2000 for a small local model.',
		default: 6000,
		min: 200,
		max: 500_000,
	},
	maxPageParts: {
		type: 'number',
		label: 'Max Parts per Page',
		description:
			'How many parts a long page may be read in, e.g. 50. A longer page fails with too_large before the model is asked.',
		default: 20,
		min: 1,
		max: 1000,
	},
} as const satisfies OptionTable;

export const paginationOptions = {
	followNextPage: {
		type: 'flag',
		label: 'Follow Next Page',
		description: 'Whether to go on through the list’s further pages',
		default: false,
	},
	nextPageSelector: {
		type: 'text',
		label: 'Next Page Selector',
		description:
			'Matches the link to the next page. Leave it empty to follow the link that is marked rel="next", labelled "Next" or "Load more", or numbered after this page.',
		default: '',
		placeholder: 'e.g. .pagination a.next',
	},
	maxPages: {
		type: 'number',
		label: 'Max Pages',
		description: 'The most pages to read for one URL, the first included',
		default: 10,
		min: 1,
		max: 10_000,
	},
} as const satisfies OptionTable;

export const recordPageOptions = {
	openRecordPages: {
		type: 'flag',
		label: 'Open Each Record’s Page',
		description:
			'Whether to follow each record’s link and add the fields of that page to the record',
		default: false,
	},
	recordPageMethod: {
		type: 'choice',
		label: 'Read Each Page As',
		description: 'How each record’s own page is read',
		default: 'product',
		choices: [
			{
				value: 'product',
				label: 'Product',
				description: 'Name, price, SKU and more, with no selectors',
			},
			{ value: 'fields', label: 'Fields', description: 'Name each field and give its selector' },
		],
	},
	linkField: {
		type: 'text',
		label: 'Link Field',
		description:
			'The field that holds the address of a record’s page. Leave it empty to use a field such as url, or else the record’s main link.',
		default: '',
		placeholder: 'e.g. details_url',
	},
	maxRecordPages: {
		type: 'number',
		label: 'Max Record Pages',
		description:
			'The most record pages to open for one URL. Further records keep the fields of the list.',
		default: 500,
		min: 1,
		max: 100_000,
	},
} as const satisfies OptionTable;

/** For the library and the command line. In the node, the output Records does the same. */
export const rowOptions = {
	flat: {
		type: 'flag',
		label: 'Flat',
		description:
			'Whether to shape records for a table: a schema’s prices become numbers, and what Automatic and JSON find has no nested values',
		default: false,
	},
} as const satisfies OptionTable;

/** The kinds of value that a field can have, in a schema and in the editor's rows. */
export const valueTypes = [
	{ value: 'text', label: 'Text', description: 'The text as a browser shows it' },
	{ value: 'number', label: 'Number', description: 'The first number in the text' },
	{ value: 'price', label: 'Price', description: 'The amount that a buyer pays, and its currency' },
	{
		value: 'original_price',
		label: 'Price Before Reduction',
		description: 'The struck-out amount beside a reduced price',
	},
	{ value: 'url', label: 'URL', description: 'The absolute address of a link or an image' },
	{ value: 'date', label: 'Date', description: 'A date in ISO 8601, such as 2025-03-31' },
	{
		value: 'boolean',
		label: 'Boolean',
		description: 'True if the element is there and does not say no',
	},
	{ value: 'attribute', label: 'Attribute', description: 'The value of one HTML attribute' },
	{
		value: 'regex',
		label: 'Regex Match',
		description: 'The part of the text that a pattern finds',
	},
	{ value: 'markdown', label: 'Markdown', description: 'The element’s content as Markdown' },
	{ value: 'html', label: 'HTML', description: 'The element’s own HTML' },
] as const satisfies readonly Choice[];

export type ValueType = (typeof valueTypes)[number]['value'];
export type MethodOptions = OptionValues<typeof methodOptions>;
export type ExtractOptions = OptionValues<typeof extractOptions>;
export type ModelOptions = OptionValues<typeof modelOptions>;
export type PaginationOptions = OptionValues<typeof paginationOptions>;
export type RecordPageOptions = OptionValues<typeof recordPageOptions>;
export type RowOptions = OptionValues<typeof rowOptions>;
