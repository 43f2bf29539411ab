import type { IDisplayOptions, INodeProperties } from 'n8n-workflow';
import {
	methodOptions,
	paginationOptions,
	recordPageOptions,
	valueTypes,
} from '../../src/options/extract';
import { toProperty } from '../shared/options';

type Show = IDisplayOptions['show'];

const setting = (name: keyof typeof methodOptions, show?: Show): INodeProperties =>
	toProperty(name, methodOptions[name], show);

const SCHEMA_EXAMPLE = `{
  "baseSelector": ".product",
  "fields": [
    { "name": "title", "selector": "h2", "type": "text" },
    { "name": "price", "selector": ".price", "type": "price" }
  ]
}`;

const JSON_SCHEMA_EXAMPLE = `{
  "type": "object",
  "properties": {
    "name": { "type": "string" },
    "price": { "type": "number" }
  },
  "required": ["name"]
}`;

/** A row's inputs, in the order in which one thinks of them. */
const fieldRow: INodeProperties[] = [
	{
		displayName: 'Name',
		name: 'name',
		type: 'string',
		default: '',
		placeholder: 'e.g. title',
		description: 'The name of the field in the output',
	},
	{
		displayName: 'Selector',
		name: 'selector',
		type: 'string',
		default: '',
		placeholder: 'e.g. h2',
		description: 'Matches the element inside the record. Leave it empty for the record itself.',
	},
	toProperty('type', {
		type: 'choice',
		label: 'Type',
		description: 'How the element is read',
		default: 'text',
		choices: valueTypes,
	}),
	{
		displayName: 'Attribute',
		name: 'attribute',
		type: 'string',
		default: '',
		placeholder: 'e.g. data-sku',
		displayOptions: { show: { type: ['attribute'] } },
	},
	{
		displayName: 'Pattern',
		name: 'pattern',
		type: 'string',
		default: '',
		placeholder: 'e.g. (\\d+) in stock',
		description: 'A regular expression. The field gets its first group, or else the whole match.',
		displayOptions: { show: { type: ['regex'] } },
	},
	{
		displayName: 'All Matches',
		name: 'multiple',
		type: 'boolean',
		default: false,
		description: 'Whether to return a list of every match instead of the first',
	},
];

const fieldRows = (displayName: string, name: string, show: Show): INodeProperties => ({
	displayName,
	name,
	type: 'fixedCollection',
	typeOptions: { multipleValues: true, sortable: true },
	placeholder: 'Add Field',
	default: { values: [{ name: '', selector: '', type: 'text' }] },
	displayOptions: { show },
	options: [{ displayName: 'Field', name: 'values', values: fieldRow }],
});

export const methodProperties: INodeProperties[] = [
	{ ...setting('method'), noDataExpression: true },
	{
		...setting('baseSelector', { method: ['fields'] }),
		hint: 'New to selectors? With no fields, the node finds the list and its fields by itself.',
	},
	fieldRows('Fields', 'fields', { method: ['fields'] }),
	{
		displayName: 'Schema',
		name: 'schema',
		type: 'json',
		typeOptions: { rows: 10 },
		default: SCHEMA_EXAMPLE,
		description:
			'A Crawl4AI extraction schema, or the one that the Automatic or Chat Model method returned',
		displayOptions: { show: { method: ['schema'] } },
	},
	setting('selectorLanguage', { method: ['fields', 'schema'] }),
	setting('structuredTypes', { method: ['structured'] }),
	setting('tableSelector', { method: ['tables'] }),
	setting('jsonPath', { method: ['auto', 'json'] }),
	setting('patterns', { method: ['patterns'] }),
	{
		displayName: 'Custom Patterns',
		name: 'customPatterns',
		type: 'fixedCollection',
		typeOptions: { multipleValues: true },
		placeholder: 'Add Pattern',
		default: {},
		displayOptions: { show: { method: ['patterns'] } },
		options: [
			{
				displayName: 'Pattern',
				name: 'values',
				values: [
					{
						displayName: 'Label',
						name: 'name',
						type: 'string',
						default: '',
						placeholder: 'e.g. order_number',
					},
					{
						displayName: 'Regular Expression',
						name: 'pattern',
						type: 'string',
						default: '',
						placeholder: 'e.g. ORD-\\d{6}',
						description: 'Searched for in the text of the page, in upper and lower case alike',
					},
				],
			},
		],
	},
	{ ...setting('modelTask', { method: ['model'] }), noDataExpression: true },
	setting('instruction', { method: ['model'] }),
	{
		displayName: 'JSON Schema',
		name: 'jsonSchema',
		type: 'json',
		typeOptions: { rows: 8 },
		default: JSON_SCHEMA_EXAMPLE,
		description: 'The shape of one record. The model’s answers are checked against it.',
		displayOptions: { show: { method: ['model'], modelTask: ['read'] } },
	},
];

export const outputProperty: INodeProperties = {
	displayName: 'Output',
	name: 'output',
	type: 'options',
	noDataExpression: true,
	default: 'page',
	options: [
		{
			name: 'Page',
			value: 'page',
			description:
				'One item for each page, with its records in data, and any schema that was written',
		},
		{
			name: 'Records',
			value: 'records',
			description: 'One item for each record, ready for a sheet or a database',
		},
	],
};

export const paginationProperties = Object.entries(paginationOptions).map(([name, option]) =>
	toProperty(name, option, {
		source: ['url'],
		...(name !== 'followNextPage' && { followNextPage: [true] }),
	}),
);

const FOR_LISTS = {
	source: ['url'],
	method: ['fields', 'auto', 'schema', 'structured', 'tables', 'json', 'model'],
};
const WHEN_OPENING = { ...FOR_LISTS, openRecordPages: [true] };

export const recordPageProperties: INodeProperties[] = [
	toProperty('openRecordPages', recordPageOptions.openRecordPages, FOR_LISTS),
	toProperty('recordPageMethod', recordPageOptions.recordPageMethod, WHEN_OPENING),
	fieldRows('Fields of Each Page', 'recordPageFields', {
		...WHEN_OPENING,
		recordPageMethod: ['fields'],
	}),
	toProperty('linkField', recordPageOptions.linkField, WHEN_OPENING),
	toProperty('maxRecordPages', recordPageOptions.maxRecordPages, WHEN_OPENING),
];
