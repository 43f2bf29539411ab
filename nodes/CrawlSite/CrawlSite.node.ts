import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
} from 'n8n-workflow';
import { browserOptions } from '../../src/options/browser';
import { chunkOptions } from '../../src/options/chunks';
import { contentOptions } from '../../src/options/content';
import { extractOptions, methodOptions } from '../../src/options/extract';
import { fetchOptions } from '../../src/options/fetch';
import { nodeOptions } from '../../src/options/node';
import { searchOptions, searchParameters } from '../../src/options/search';
import {
	crawlParameters,
	siteOptions,
	siteSchemaOptions,
	siteToolOptions,
	trackingOptions,
} from '../../src/options/site';
import { accessCredentials, accessMethods, accessProperties } from '../shared/access';
import { AS_TOOL, IS_SET, NOT_AS_TOOL, optionsCollection, toProperty } from '../shared/options';
import { pageOutputChoices } from '../shared/outputs';
import { startWorker } from '../shared/start-worker';
import { partProperties, queryProperty, unlessTool } from '../shared/tool-properties';

const ports = (...names: string[]): string =>
	JSON.stringify(names.map((displayName) => ({ type: 'main', displayName })));

/** The editor offers only these for the connector. */
const STORES = ['PGVector', 'Supabase', 'Qdrant', 'Pinecone'].map(
	(name) => `@n8n/n8n-nodes-langchain.vectorStore${name}`,
);

// Two closing braces in a row would end the expression that this stands in.
const storeInputs = JSON.stringify([
	'main',
	{
		filter: { nodes: STORES },
		type: 'ai_vectorStore',
		displayName: 'Vector Store',
		required: true,
		maxConnections: 1,
	},
]);

const trackingInputs = JSON.stringify([
	{ type: 'main', displayName: 'Start', required: true },
	{ type: 'main', displayName: 'Known Pages' },
]);

const SYNCS = '$parameter.output === "vectorStore"';
/** The outputs that give an item for every page. */
const WITH_PAGES = { '/output': ['page', 'chunks', 'file', 'urls'] };

const WITH_PAGE_ITEMS = { '/output': ['page', 'file'] };

const outputChoices = [
	...pageOutputChoices,
	{
		name: 'Search Results',
		value: 'search',
		description: 'The passages of the site that best answer a question, each with its address',
	},
	{
		name: 'URLs Only',
		value: 'urls',
		description: 'One small item for each page, without its content',
	},
	{
		name: 'Vector Store',
		value: 'vectorStore',
		description: 'Keep a connected vector store equal to the site, and embed only what is new',
	},
];

const { checkAllLinks, maxOutputMb, maxSeconds } = siteOptions;
const { selectorLanguage } = methodOptions;
const { screenshot, pdf } = browserOptions;
const { citations, extraFields, omitFields, query, queryThreshold } = contentOptions;
/** These shape only the item of a page. */
const pageItemOptions = { screenshot, pdf, citations, extraFields, omitFields };

export class CrawlSite implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Crawl Site',
		name: 'crawlSite',
		icon: { light: 'file:../icons/site.svg', dark: 'file:../icons/site.dark.svg' },
		group: ['transform'],
		version: [1, 1.1],
		subtitle: `={{ ${SYNCS} ? "sync to vector store" : $parameter.output === "search" ? "search" : $parameter.trackChanges ? "new and changed pages" : "up to " + $parameter.maxPages + " pages" }}`,
		description: 'Read the pages of a website and return their content as clean Markdown',
		defaults: { name: 'Crawl Site' },
		usableAsTool: true,
		inputs: `={{ ${SYNCS} ? ${storeInputs} : $parameter.trackChanges ? ${trackingInputs} : ["main"] }}`,
		// On a first run Known Pages is empty, and the node must run all the same.
		requiredInputs: [0],
		outputs: `={{ ${SYNCS} ? ${ports('Summary', 'Changes')} : $parameter.trackChanges ? ${ports('Pages', 'Summary', 'Changes')} : ${ports('Pages', 'Summary')} }}`,
		// n8n skips a node whose first input has no items, so this cannot be said during a run.
		hints: [
			{
				message:
					'This node runs only when its input <b>Start</b> gets an item. Connect your trigger to Start, and also to the node that feeds Known Pages.',
				type: 'info',
				location: 'outputPane',
				whenToDisplay: 'beforeExecution',
				displayCondition: '={{ $parameter.trackChanges === true }}',
			},
		],
		credentials: accessCredentials(),
		properties: [
			{
				displayName: 'Start URL',
				name: 'url',
				type: 'string',
				required: true,
				default: '',
				placeholder: 'e.g. https://example.com/docs',
				description:
					'Where to begin. The crawl stays in this folder of the site. A sitemap, an RSS or Atom feed or an llms.txt works too.',
			},
			queryProperty,
			...partProperties,
			toProperty('maxPages', crawlParameters.maxPages),
			unlessTool({
				displayName: 'Output',
				name: 'output',
				type: 'options',
				noDataExpression: true,
				default: 'page',
				options: outputChoices,
			}),
			{
				...toProperty('searchQuery', searchParameters.query, { output: ['search'] }),
				required: true,
			},
			{
				displayName:
					'Connect a Postgres PGVector, Supabase, Qdrant or Pinecone node under this one. Each run embeds what is new, and deletes what has left the site. For another store, choose Chunks and Track Changes.',
				name: 'storeNotice',
				type: 'notice',
				default: '',
				displayOptions: { show: { output: ['vectorStore'] } },
			},
			unlessTool({
				displayName: 'Track Changes',
				name: 'trackChanges',
				type: 'boolean',
				noDataExpression: true,
				default: false,
				description:
					'Whether to return only pages that are new or changed since the last run, and to report removed ones. It adds the input Known Pages and the output Changes.',
				displayOptions: { hide: { output: ['search', 'vectorStore'] } },
			}),
			{
				displayName:
					'Keep a table with the columns "url" and "state", and connect all its rows to Known Pages. Connect your trigger to both Start and the table. After your own steps, save or delete each row of Changes as its "action" says.',
				name: 'trackingNotice',
				type: 'notice',
				default: '',
				displayOptions: { show: { trackChanges: [true] } },
			},
			unlessTool({
				...toProperty('resume', crawlParameters.resume),
				placeholder: 'Only for a crawl that stopped early',
				displayOptions: { hide: { output: ['search'] } },
			}),
			...accessProperties(),
			optionsCollection(
				[
					{ table: siteOptions, except: ['checkAllLinks', 'maxOutputMb', 'maxSeconds'] },
					{ table: { maxSeconds }, show: NOT_AS_TOOL },
					{ table: { maxOutputMb }, show: { ...NOT_AS_TOOL, ...WITH_PAGES } },
					{ table: siteToolOptions, show: AS_TOOL },
					{ table: { checkAllLinks }, show: { '/trackChanges': [false], ...WITH_PAGES } },
					{ table: trackingOptions, show: { '/trackChanges': [true] } },
					{ table: trackingOptions, show: { '/output': ['vectorStore'] } },
					{ table: siteSchemaOptions, show: WITH_PAGE_ITEMS },
					{
						table: { selectorLanguage, ...extractOptions },
						show: { ...WITH_PAGE_ITEMS, schema: IS_SET },
					},
					{ table: fetchOptions },
					{ table: browserOptions, except: Object.keys(pageItemOptions) },
					{
						table: contentOptions,
						except: Object.keys({ ...pageItemOptions, query, queryThreshold }),
					},
					{ table: { query, queryThreshold }, hide: { '/output': ['search'] } },
					{
						table: pageItemOptions,
						except: ['omitFields'],
						show: { '/output': ['page', 'chunks', 'file'] },
					},
					{ table: { omitFields }, show: WITH_PAGE_ITEMS },
					{ table: chunkOptions, show: { '/output': ['chunks', 'search', 'vectorStore'] } },
					{ table: searchOptions, show: { '/output': ['search'] } },
					{ table: nodeOptions, except: ['splitByOutcome'] },
				],
				['scope', 'excludeUrls', 'keepInput'],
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
