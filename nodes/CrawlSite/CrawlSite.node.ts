import {
	NodeConnectionTypes,
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
} from 'n8n-workflow';
import { chunkOptions } from '../../src/options/chunks';
import { contentOptions } from '../../src/options/content';
import { fetchOptions } from '../../src/options/fetch';
import { outputOptions } from '../../src/options/output';
import { crawlParameters } from '../../src/options/site';
import { accessCredentials, accessMethods, accessProperties } from '../shared/access';
import { optionsCollection, toProperty } from '../shared/options';
import { pageOutputChoices } from '../shared/outputs';

export class CrawlSite implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Crawl Site',
		name: 'crawlSite',
		icon: { light: 'file:../icons/site.svg', dark: 'file:../icons/site.dark.svg' },
		group: ['transform'],
		version: 1,
		subtitle: '={{ "up to " + $parameter.maxPages + " pages" }}',
		description: 'Read the pages of a website and return their content as clean Markdown',
		defaults: { name: 'Crawl Site' },
		usableAsTool: true,
		inputs: [NodeConnectionTypes.Main],
		outputs: [NodeConnectionTypes.Main],
		credentials: accessCredentials(),
		properties: [
			{
				displayName: 'Start URL',
				name: 'url',
				type: 'string',
				required: true,
				default: '',
				placeholder: 'e.g. https://example.com/docs',
			},
			toProperty('maxPages', crawlParameters.maxPages),
			{
				displayName: 'Output',
				name: 'output',
				type: 'options',
				noDataExpression: true,
				default: 'page',
				options: pageOutputChoices,
			},
			...accessProperties(),
			optionsCollection([
				{ table: fetchOptions },
				{ table: contentOptions },
				{ table: chunkOptions, show: { '/output': ['chunks'] } },
				{ table: outputOptions, except: ['splitByOutcome'] },
			]),
		],
	};

	methods = accessMethods;

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		// n8n loads every node when it starts, so the crawler is loaded only now.
		const { execute } = await import('./execute.js');
		return await execute(this);
	}
}
