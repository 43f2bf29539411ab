import type { OptionTable, OptionValues } from './definition';

/** When a page is opened in a browser, and what is done with it there. */
export const browserOptions = {
	render: {
		type: 'choice',
		label: 'Use Browser',
		default: 'auto',
		description: 'When to open the page in a browser, which runs its JavaScript',
		choices: [
			{
				value: 'auto',
				label: 'When Needed',
				description: 'Only when a script fills in the content, or another option needs a browser',
			},
			{ value: 'never', label: 'Never', description: 'Read only the HTML that the site sends' },
			{ value: 'always', label: 'Always', description: 'For every web page, which is slower' },
		],
	},
	waitForSelector: {
		type: 'text',
		label: 'Wait for Selector',
		default: '',
		placeholder: '.price',
		description:
			'Read the page only once it has an element such as .price, or a text such as In stock. Most pages need no such hint. Uses a browser.',
	},
	waitForExpression: {
		type: 'text',
		label: 'Wait for Expression',
		default: '',
		placeholder: "document.querySelectorAll('.row').length >= 20",
		description:
			'Read the page only once this JavaScript, e.g. window.appReady, is true in it. Uses a browser.',
	},
	scrollToEnd: {
		type: 'flag',
		label: 'Scroll to End',
		default: false,
		description:
			'Whether to scroll down until nothing more appears, e.g. for a feed or lazy images. Uses a browser.',
	},
	loadMoreSelector: {
		type: 'text',
		label: 'Load More Button',
		default: '',
		placeholder: 'Show more',
		description:
			'A button to click until it is gone. Give its text, e.g. Show more, or a selector, e.g. button.load-more. Uses a browser.',
	},
	maxLoads: {
		type: 'number',
		label: 'Max Scrolls or Clicks',
		default: 20,
		min: 1,
		max: 1000,
		description:
			'How often Scroll to End or Load More Button may make the page load more, e.g. 5 for the top of an endless feed',
	},
	steps: {
		type: 'text',
		label: 'Browser Steps',
		default: '',
		multiline: true,
		json: true,
		placeholder: 'click Reviews',
		description:
			'What to do before reading, one step a line, e.g. "click Reviews", "fill Search with lamps", "press Enter", "wait Results" or "wait 500" for half a second. Name a button or field as the page shows it, or by a selector. Uses a browser.',
	},
	pageScript: {
		type: 'text',
		label: 'Page JavaScript',
		default: '',
		multiline: true,
		placeholder: "document.querySelector('details').open = true",
		description:
			'Code to run inside the page before reading. It may use await, and what it returns becomes the field script_result. Uses a browser.',
	},
	viewportWidth: {
		type: 'number',
		label: 'Viewport Width',
		default: 1280,
		min: 200,
		max: 4000,
		description: "The window's width in pixels, e.g. 390 for a phone. Changing it uses a browser.",
	},
	viewportHeight: {
		type: 'number',
		label: 'Viewport Height',
		default: 800,
		min: 200,
		max: 4000,
		description: "The window's height in pixels, e.g. 844 for a phone. Changing it uses a browser.",
	},
	browserLocale: {
		type: 'text',
		label: 'Browser Locale',
		default: '',
		placeholder: 'de-DE',
		description: 'The language and region that the page sees, e.g. de-DE. Uses a browser.',
	},
	screenshot: {
		type: 'flag',
		label: 'Screenshot',
		default: false,
		description:
			'Whether to add a PNG of the whole page, as the binary field "screenshot". Uses a browser.',
	},
	pdf: {
		type: 'flag',
		label: 'PDF of Page',
		default: false,
		description: 'Whether to add the printed page, as the binary field "pdf". Uses a browser.',
	},
} as const satisfies OptionTable;

export type BrowserOptions = OptionValues<typeof browserOptions>;
