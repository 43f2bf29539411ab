import { version } from '../version';
import type { OptionTable, OptionValues } from './definition';

/** How pages are requested. */
export const fetchOptions = {
	respectRobots: {
		type: 'flag',
		label: 'Respect Robots.txt',
		default: true,
		description:
			"Whether to obey the site's robots.txt, with its Crawl-delay. Turn it off only for a site of your own.",
	},
	userAgent: {
		type: 'text',
		label: 'User Agent',
		default: `Mozilla/5.0 (compatible; n8n-crawl4ai/${version})`,
		description:
			'How the crawler introduces itself, e.g. DocsBot/1.0 (+https://example.com/bot). Rules in robots.txt are matched to the name in it.',
	},
	concurrency: {
		type: 'number',
		label: 'Concurrency',
		default: 5,
		min: 1,
		max: 100,
		description: 'How many requests may be under way at once, e.g. 1 for one after another',
	},
	delayMs: {
		type: 'number',
		label: 'Delay Between Requests (Ms)',
		default: 250,
		min: 0,
		max: 600_000,
		description:
			'The least time between two requests to one host, across all running workflows, e.g. 1000 for one a second',
	},
	maxRetries: {
		type: 'number',
		label: 'Max Retries',
		default: 2,
		min: 0,
		max: 10,
		description:
			'How often to ask again after a fault that may pass, such as a timeout, a 429 or a 502, e.g. 0 for never',
	},
	timeoutMs: {
		type: 'number',
		label: 'Timeout (Ms)',
		default: 30_000,
		min: 1,
		max: 600_000,
		description:
			'How long one attempt may take, download included, e.g. 60000 for a minute. Waiting for a turn does not count.',
	},
	maxWaitSeconds: {
		type: 'number',
		label: 'Longest Wait (Seconds)',
		default: 60,
		min: 0,
		max: 3600,
		description:
			'The longest pause to accept when a site asks for one, e.g. 300. Beyond it, that site\'s pages fail at once as "rate_limited".',
	},
	allowPrivateNetwork: {
		type: 'flag',
		label: 'Allow Private Network',
		default: false,
		description:
			'Whether to allow localhost and addresses inside your own network, e.g. an intranet wiki. Leave it off when URLs come from strangers or an AI agent.',
	},
	headers: {
		type: 'text',
		label: 'Headers',
		default: '',
		multiline: true,
		json: true,
		placeholder: 'Accept-Language: de',
		description:
			'Extra request headers, one a line or as a JSON object, e.g. Accept-Language: de. They go only to the site of the URL that you gave.',
	},
	cookies: {
		type: 'text',
		label: 'Cookies',
		default: '',
		json: true,
		placeholder: 'region=eu; currency=EUR',
		description:
			'Cookies to send, e.g. region=eu; currency=EUR. They go only to the site of the URL that you gave.',
	},
	proxySessionId: {
		type: 'text',
		label: 'Proxy Session ID',
		default: '',
		placeholder: 'customer-42',
		description:
			'Pages with the same ID, e.g. customer-42, go through the same proxy of a list. Without one, the proxies take turns.',
	},
	proxySessionMinutes: {
		type: 'number',
		label: 'Proxy Session Lifetime (Minutes)',
		default: 10,
		min: 0.01,
		max: 1440,
		fractional: true,
		description: 'How long a session keeps its proxy before it gets the next one, e.g. 30',
	},
} as const satisfies OptionTable;

export type FetchOptions = OptionValues<typeof fetchOptions>;
