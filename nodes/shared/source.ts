import type { IExecuteFunctions, INodeProperties } from 'n8n-workflow';

export const DEFAULT_FIELD = 'data';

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
			{ name: 'URL', value: 'url', description: 'Fetch a web page or a document' },
			{ name: 'HTML', value: 'html', description: 'Use HTML text that you already have' },
			{
				name: 'Binary File',
				value: 'binary',
				description:
					'Use a file from an earlier node, such as a PDF or a Word, Excel, CSV or HTML file',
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
		default: DEFAULT_FIELD,
		hint: 'The input field that holds the file. If the item has no field "data", all its files are read.',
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

/** An expression may give anything, or nothing. A list gives its entries, one a line. */
export function textParameter(node: IExecuteFunctions, name: string, index: number): string {
	const value = node.getNodeParameter(name, index, '') ?? '';
	if (Array.isArray(value)) return value.join('\n');
	return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
