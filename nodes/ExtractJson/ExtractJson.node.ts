import {
	NodeConnectionTypes,
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
} from 'n8n-workflow';
import { browserOptions } from '../../src/options/browser';
import { contentOptions } from '../../src/options/content';
import { extractOptions, methodOptions, modelOptions } from '../../src/options/extract';
import { fetchOptions } from '../../src/options/fetch';
import { nodeOptions } from '../../src/options/node';
import { accessCredentials, accessMethods, accessProperties } from '../shared/access';
import { optionsCollection } from '../shared/options';
import { outcomeOutputs } from '../shared/outputs';
import { sourceProperties, WHEN_FETCHING } from '../shared/source';
import { startWorker } from '../shared/start-worker';
import { partProperties, unlessTool } from '../shared/tool-properties';
import {
	methodProperties,
	outputProperty,
	paginationProperties,
	recordPageProperties,
} from './properties';

const MODEL_INPUT = {
	type: NodeConnectionTypes.AiLanguageModel,
	displayName: 'Chat Model',
	required: true,
	maxConnections: 1,
};

const { maxPageParts, ...anyModelOptions } = modelOptions;

const {
	includeSelectors,
	excludeSelectors,
	requiredPhrases,
	citations,
	extraFields,
	omitFields,
	...textOptions
} = contentOptions;
const WITH_PAGE = { '/output': ['page'] };

const METHOD_NAMES = Object.fromEntries(
	methodOptions.method.choices.map(({ value, label }) => [value, label]),
);

export class ExtractJson implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Extract JSON',
		name: 'extractJson',
		icon: { light: 'file:../icons/json.svg', dark: 'file:../icons/json.dark.svg' },
		group: ['transform'],
		version: [1, 1.1],
		subtitle: `={{ ${JSON.stringify(METHOD_NAMES)}[$parameter.method] }}`,
		description: 'Turn a web page into records: products, results, tables, contacts and more',
		defaults: { name: 'Extract JSON' },
		usableAsTool: true,
		inputs: `={{ $parameter.method === "model" ? ["main", ${JSON.stringify(MODEL_INPUT)}] : ["main"] }}`,
		outputs: outcomeOutputs,
		credentials: accessCredentials({ source: ['url'] }),
		properties: [
			...sourceProperties,
			...methodProperties,
			...partProperties,
			unlessTool(outputProperty),
			...paginationProperties,
			...recordPageProperties,
			...accessProperties({ source: ['url'] }),
			optionsCollection(
				[
					{ table: fetchOptions, show: WHEN_FETCHING },
					{ table: browserOptions, show: WHEN_FETCHING },
					{ table: extractOptions },
					{ table: anyModelOptions, show: { '/method': ['model'] } },
					{ table: { maxPageParts }, show: { '/modelTask': ['read'] } },
					{ table: { includeSelectors, excludeSelectors, requiredPhrases } },
					{ table: { citations, extraFields, omitFields, ...textOptions }, show: WITH_PAGE },
					// Records have no Markdown, but a model reads it.
					{ table: textOptions, show: { '/method': ['model'] }, hide: WITH_PAGE },
					{ table: nodeOptions, except: ['sharePace'] },
					{ table: { sharePace: nodeOptions.sharePace }, show: WHEN_FETCHING },
				],
				['splitByOutcome', 'keepInput'],
			),
		],
	};

	methods = accessMethods;

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		await startWorker('none');
		const { execute } = require('./execute.js') as typeof import('./execute.js');
		return await execute(this);
	}
}
