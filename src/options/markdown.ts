import type { OptionTable, OptionValues } from './definition';

/** What is read from a page and how it is written. */
export const markdownOptions = {
	includeSelectors: {
		type: 'list',
		separator: 'lines',
		label: 'Include Selectors',
		description:
			'CSS selectors of the only parts to convert, such as "article, .faq". Links still come from the whole page.',
		placeholder: 'article',
		default: [],
	},
	excludeSelectors: {
		type: 'list',
		separator: 'lines',
		label: 'Exclude Selectors',
		description:
			'CSS selectors of parts to leave out of the Markdown, such as ".comments, #newsletter"',
		placeholder: '.comments',
		default: [],
	},
	ignoreLinks: {
		type: 'flag',
		label: 'Leave Out Links',
		description: 'Whether to write only the text of each link in the Markdown, without its address',
		default: false,
	},
	ignoreImages: {
		type: 'flag',
		label: 'Leave Out Images',
		description: 'Whether to leave images out of the Markdown',
		default: false,
	},
	citations: {
		type: 'flag',
		label: 'Links as Citations',
		description:
			'Whether to add markdown_with_citations, the whole page with each link as a number such as ⟨1⟩, and references_markdown, which lists the addresses. Chunks do not have them.',
		default: false,
	},
	extraFields: {
		type: 'choices',
		label: 'Extra Fields',
		description: 'Fields to add to each page’s item. Chunks do not have them.',
		choices: [
			{ value: 'html', label: 'HTML', description: 'The page as it was received or rendered' },
			{ value: 'fit_html', label: 'Fit HTML', description: 'The main content as clean HTML' },
			{ value: 'media', label: 'Media', description: 'The addresses of images, videos and audio' },
			{ value: 'tables', label: 'Tables', description: 'Each data table as headers and rows' },
		],
		default: [],
	},
	omitFields: {
		type: 'choices',
		label: 'Leave Out Fields',
		description: 'Fields to leave out, to keep items small',
		choices: [
			{ value: 'raw_markdown', label: 'Raw Markdown' },
			{ value: 'links', label: 'Links' },
		],
		default: [],
	},
} as const satisfies OptionTable;

export type MarkdownOptions = OptionValues<typeof markdownOptions>;
