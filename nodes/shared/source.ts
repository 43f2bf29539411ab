import type { IExecuteFunctions, INodeProperties } from 'n8n-workflow';
import type { Crawler } from '../../src/scrape/crawler';
import type { Job } from '../../src/scrape/job';
import type { PageResult } from '../../src/scrape/page-result';
import { SettingError } from '../../src/errors';
import { mediaTypeOf } from '../../src/page/formats';

/** For options that matter only when the node fetches the page itself. */
export const WHEN_FETCHING = { '/source': ['url'] };

export const sourceProperties: INodeProperties[] = [
	{
		displayName: 'Source',
		name: 'source',
		type: 'options',
		noDataExpression: true,
		default: 'url',
		options: [
			{ name: 'URL', value: 'url', description: 'Fetch a web page or a PDF' },
			{ name: 'HTML', value: 'html', description: 'Use HTML text that you already have' },
			{
				name: 'Binary File',
				value: 'binary',
				description: 'Use an HTML, PDF, text, Markdown or JSON file from an earlier node',
			},
		],
	},
	{
		displayName: 'URL',
		name: 'url',
		type: 'string',
		required: true,
		default: '',
		placeholder: 'e.g. https://example.com/pricing',
		description: 'The page to read. For many pages, send one item for each and drag its URL here.',
		displayOptions: { show: { source: ['url'] } },
	},
	{
		displayName: 'HTML',
		name: 'html',
		type: 'string',
		typeOptions: { rows: 4 },
		required: true,
		default: '',
		placeholder: 'e.g. <h1>Opening hours</h1>',
		description: 'A whole page or a part of one',
		displayOptions: { show: { source: ['html'] } },
	},
	{
		displayName: 'Input Binary Field',
		name: 'binaryPropertyName',
		type: 'string',
		required: true,
		default: 'data',
		hint: 'The name of the input field that holds the file',
		displayOptions: { show: { source: ['binary'] } },
	},
	{
		displayName: 'Page URL',
		name: 'url',
		type: 'string',
		default: '',
		placeholder: 'e.g. https://example.com/pricing',
		hint: 'Optional. Makes relative links absolute; nothing is fetched.',
		displayOptions: { show: { source: ['html', 'binary'] } },
	},
];

export type SourceReader = (crawler: Crawler, job: Job) => Promise<PageResult>;

/** Checks an item's source parameters, and gives the function that reads that source. */
export function sourceReader(node: IExecuteFunctions, index: number): SourceReader {
	const url = textParameter(node, 'url', index);
	switch (node.getNodeParameter('source', index)) {
		case 'html': {
			const body = node.getNodeParameter('html', index, '') ?? '';
			if (typeof body === 'object') {
				throw new SettingError('HTML', 'must be text. Choose the field that holds the HTML.');
			}
			const type = mediaTypeOf('text/html', '');
			return (crawler, job) => crawler.readSource({ body: String(body), type, url }, job);
		}
		case 'binary': {
			const field = node.getNodeParameter('binaryPropertyName', index);
			const { mimeType, fileName = '' } = node.helpers.assertBinaryData(index, field);
			// n8n calls a file that it cannot place text/plain, so its name knows better.
			const named = mimeType === 'text/plain' && /\.(x?html?|json|pdf)$/i.test(fileName);
			const type = mediaTypeOf(named ? undefined : mimeType, fileName);
			return async (crawler, job) => {
				const body = await node.helpers.getBinaryDataBuffer(index, field);
				return await crawler.readSource({ body, type, url }, job);
			};
		}
		default:
			return (crawler, job) => crawler.read(url, job);
	}
}

/** An expression may give anything, or nothing. A list gives its entries, one a line. */
export function textParameter(node: IExecuteFunctions, name: string, index: number): string {
	const value = node.getNodeParameter(name, index, '') ?? '';
	if (Array.isArray(value)) return value.join('\n');
	return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
