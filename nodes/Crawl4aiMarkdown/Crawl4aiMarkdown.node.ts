import {
	NodeConnectionTypes,
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
} from 'n8n-workflow';
import { browserOptions } from '../../src/options/browser';
import { chunkOptions } from '../../src/options/chunks';
import { contentOptions } from '../../src/options/content';
import { fetchOptions } from '../../src/options/fetch';
import { nodeOptions } from '../../src/options/node';
import { accessCredentials, accessMethods, accessProperties } from '../shared/access';
import { optionsCollection } from '../shared/options';
import { outcomeOutputs, pageOutputChoices } from '../shared/outputs';
import { sourceProperties, WHEN_FETCHING } from '../shared/source';
import { startWorker } from '../shared/start-worker';
import { partProperties, queryProperty, unlessTool } from '../shared/tool-properties';

export class Crawl4aiMarkdown implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Crawl4AI Markdown',
		name: 'crawl4aiMarkdown',
		icon: { light: 'file:../icons/markdown.svg', dark: 'file:../icons/markdown.dark.svg' },
		group: ['transform'],
		version: [1, 1.1],
		subtitle:
			'={{ { chunks: "to chunks", file: "to a file" }[$parameter.output] ?? "to Markdown" }}',
		description: 'Read a web page, PDF or Office file and return its content as clean Markdown',
		defaults: { name: 'Crawl4AI Markdown' },
		usableAsTool: true,
		inputs: [NodeConnectionTypes.Main],
		outputs: outcomeOutputs,
		credentials: accessCredentials({ source: ['url'] }),
		properties: [
			...sourceProperties,
			queryProperty,
			...partProperties,
			unlessTool({
				displayName: 'Output',
				name: 'output',
				type: 'options',
				noDataExpression: true,
				default: 'page',
				options: pageOutputChoices,
			}),
			...accessProperties({ source: ['url'] }),
			optionsCollection(
				[
					{ table: fetchOptions, show: WHEN_FETCHING },
					{ table: browserOptions, show: WHEN_FETCHING },
					{ table: contentOptions, except: ['omitFields'] },
					{ table: { omitFields: contentOptions.omitFields }, hide: { '/output': ['chunks'] } },
					{ table: chunkOptions, show: { '/output': ['chunks'] } },
					{ table: nodeOptions, except: ['sharePace'] },
					{ table: { sharePace: nodeOptions.sharePace }, show: WHEN_FETCHING },
				],
				['splitByOutcome', 'keepInput'],
			),
		],
	};

	methods = accessMethods;

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		await startWorker('markdown');
		// n8n loads every node when it starts, so the crawler is loaded only now.
		const { execute } = require('./execute.js') as typeof import('./execute.js');
		return await execute(this);
	}
}
