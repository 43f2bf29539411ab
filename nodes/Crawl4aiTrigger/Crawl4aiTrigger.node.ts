import {
	NodeConnectionTypes,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	type IPollFunctions,
} from 'n8n-workflow';
import { browserOptions } from '../../src/options/browser';
import { contentOptions } from '../../src/options/content';
import { extractOptions, methodOptions } from '../../src/options/extract';
import { fetchOptions } from '../../src/options/fetch';
import { nodeOptions } from '../../src/options/node';
import { siteOptions, siteSchemaOptions } from '../../src/options/site';
import { triggerOptions, triggerParameters } from '../../src/options/trigger';
import { accessCredentials, accessMethods, accessProperties } from '../shared/access';
import { IS_SET, optionsCollection, toProperty } from '../shared/options';

const ON_CHANGE = { '/event': ['pageChanged'] };
const ON_NEW_PAGE = { '/event': ['newPage'] };

const { includeSelectors } = contentOptions;
const { scope, includeUrls, excludeUrls, discovery, includeArchives, allEditions } = siteOptions;
const { selectorLanguage } = methodOptions;
const { failuresBeforeReport, ignoreNoise } = triggerOptions;

export class Crawl4aiTrigger implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Crawl4AI Trigger',
		name: 'crawl4aiTrigger',
		icon: { light: 'file:../icons/trigger.svg', dark: 'file:../icons/trigger.dark.svg' },
		group: ['trigger'],
		// That of the other nodes, whose shared fields differ by version.
		version: 1.1,
		subtitle: '={{ $parameter.event === "newPage" ? "new page" : "page changed" }}',
		description: 'Starts the workflow when a web page changes or a site has a new page',
		defaults: { name: 'Crawl4AI Trigger' },
		polling: true,
		inputs: [],
		outputs: [NodeConnectionTypes.Main],
		credentials: accessCredentials(),
		properties: [
			{ ...toProperty('event', triggerParameters.event), noDataExpression: true },
			{
				...toProperty('urls', triggerParameters.urls),
				required: true,
				hint: 'One a line. The first check only takes note of what is there. Fetch Test Event shows a sample.',
			},
			toProperty('selector', triggerParameters.selector, { event: ['pageChanged'] }),
			...accessProperties(),
			optionsCollection([
				{ table: { failuresBeforeReport, sharePace: nodeOptions.sharePace } },
				{ table: { ignoreNoise }, show: ON_CHANGE },
				{ table: siteSchemaOptions, show: ON_CHANGE },
				{ table: { selectorLanguage, ...extractOptions }, show: { ...ON_CHANGE, schema: IS_SET } },
				{
					table: {
						includeSelectors,
						scope,
						includeUrls,
						excludeUrls,
						discovery,
						includeArchives,
						allEditions,
					},
					show: ON_NEW_PAGE,
				},
				{ table: fetchOptions },
				{ table: browserOptions, except: ['screenshot', 'pdf'] },
				{ table: contentOptions, except: ['includeSelectors'] },
			]),
		],
	};

	methods = accessMethods;

	async poll(this: IPollFunctions): Promise<INodeExecutionData[][] | null> {
		// n8n loads every node when it starts, so the crawler is loaded only now.
		const { runPoll } = require('./poll.js') as typeof import('./poll.js');
		return await runPoll(this);
	}
}
