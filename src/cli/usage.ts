import { chunkOptions } from '../options/chunks';
import type { OptionTable } from '../options/definition';
import {
	extractOptions,
	methodOptions,
	paginationOptions,
	recordPageOptions,
	rowOptions,
} from '../options/extract';
import { loginOptions } from '../options/login';
import { pageOptions } from '../options/page';
import { searchOptions, searchParameters } from '../options/search';
import { crawlParameters, siteOptions } from '../options/site';

export interface Usage {
	arguments: string;
	does: string;
	flags: OptionTable;
}

const without = (table: OptionTable, ...names: string[]): OptionTable =>
	Object.fromEntries(Object.entries(table).filter(([name]) => !names.includes(name)));

const textFlag = (label: string, description: string): OptionTable[string] => ({
	type: 'text',
	default: '',
	label,
	description,
});

export const PASSWORD_VARIABLE = 'CRAWL4AI_LOGIN_PASSWORD';

const { url: loginPage, username, ...selectors } = loginOptions;

const result = {
	...without(pageOptions, 'screenshot', 'pdf', ...Object.keys(chunkOptions)),
	proxy: textFlag(
		'Proxy',
		'A proxy or a list of them. HTTP_PROXY and HTTPS_PROXY work too, and keep the password out of the command line.',
	),
	loginUrl: textFlag(
		loginPage.label,
		`${loginPage.description} It is read from the environment variable ${PASSWORD_VARIABLE}.`,
	),
	loginUsername: username,
	...selectors,
};

const url = textFlag('URL', "A file's own address, to make its relative links absolute");

export const formatOption = {
	format: {
		type: 'choice',
		label: 'Format',
		default: 'fit',
		description:
			'What to print: the main content, the whole page, or one line of JSON for each page or chunk',
		choices: (['fit', 'raw', 'json', 'chunks'] as const).map((value) => ({ value, label: value })),
	},
} as const satisfies OptionTable;

const method = {
	...methodOptions.method,
	default: 'auto',
	choices: methodOptions.method.choices.filter(
		({ value }) => value !== 'model' && value !== 'fields',
	),
};

export const USAGE = {
	markdown: {
		arguments: 'URL|FILE|- ...',
		does: 'Prints pages as Markdown or JSON',
		flags: { ...formatOption, url, ...result, ...chunkOptions },
	},
	site: {
		arguments: 'URL FOLDER',
		does: "Saves a site's pages as .md files, and prints a summary",
		flags: { ...crawlParameters, ...without(siteOptions, 'maxOutputMb'), ...result },
	},
	search: {
		arguments: 'URL QUERY',
		does: 'Prints the passages of a site that best answer a question',
		flags: {
			json: {
				type: 'flag',
				label: 'JSON',
				default: false,
				description: 'Whether to print one line of JSON for each passage',
			},
			...without(searchParameters, 'query'),
			...searchOptions,
			...without(siteOptions, 'maxOutputMb', 'checkAllLinks'),
			...without(result, 'query', 'queryThreshold', 'citations', 'extraFields', 'omitFields'),
			...chunkOptions,
		},
	},
	extract: {
		arguments: 'URL|FILE|-',
		does: "Prints a page's records as JSON",
		flags: {
			schema: textFlag(
				'Schema',
				'A file with a selector schema, or the JSON itself. It implies --method schema.',
			),
			...without(methodOptions, 'baseSelector', 'modelTask', 'instruction'),
			method,
			...paginationOptions,
			...without(recordPageOptions, 'recordPageMethod'),
			recordPageFields: textFlag(
				'Fields of Each Page',
				'A file with a JSON list of fields for each record’s page, or the JSON itself. Without it, each page is read as a product.',
			),
			...rowOptions,
			...extractOptions,
			url,
			...result,
		},
	},
	doctor: { arguments: '', does: 'Says which browser was found and whether it renders', flags: {} },
} satisfies Record<string, Usage>;

export type CommandName = keyof typeof USAGE;
