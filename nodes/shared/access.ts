import {
	assertCredentialAllowsUrl,
	type IExecuteFunctions,
	type INodeCredentialDescription,
	type INodeProperties,
} from 'n8n-workflow';
import type { CrawlerSettings } from '../../src/scrape/crawler';
import { basicAuth } from '../../src/net/headers';
import { resolveOptions } from '../../src/options/definition';
import { nodeOptions } from '../../src/options/node';
import type { RedisSettings } from '../../src/fetch/throttle/redis-throttle';
import { BROWSER_CREDENTIAL, readBrowser, testBrowser } from './browser';
import { egressPolicy } from './egress';
import { readProxies, testProxy } from './proxy';

type Show = Record<string, (string | boolean)[]>;

/** The credentials that any of the nodes can fetch with. A required one shows once its switch is on. */
export function accessCredentials(show: Show = {}): INodeCredentialDescription[] {
	const when = (also: Show): Pick<INodeCredentialDescription, 'required' | 'displayOptions'> => ({
		required: true,
		displayOptions: { show: { ...show, ...also } },
	});
	return [
		{
			name: 'crawl4aiProxyApi',
			displayName: 'Proxy',
			testedBy: 'testProxy',
			...when({ useProxy: [true] }),
		},
		{ name: 'httpBasicAuth', displayName: 'Site Login', ...when({ siteLogin: ['httpBasicAuth'] }) },
		{
			name: 'httpHeaderAuth',
			displayName: 'Site Login',
			...when({ siteLogin: ['httpHeaderAuth'] }),
		},
		{
			name: 'redis',
			displayName: 'Redis for the Shared Pace',
			...when({ 'options.sharePace': [true] }),
		},
		{
			name: BROWSER_CREDENTIAL,
			displayName: 'Browser for JavaScript Pages (Optional)',
			testedBy: 'testBrowser',
			...(Object.keys(show).length > 0 && { displayOptions: { show } }),
		},
	];
}

export const accessMethods = { credentialTest: { testProxy, testBrowser } };

export function accessProperties(show?: Show): INodeProperties[] {
	const properties: INodeProperties[] = [
		// First, since the editor puts all credentials below the first of these.
		{
			displayName: 'Use Proxy',
			name: 'useProxy',
			type: 'boolean',
			noDataExpression: true,
			default: false,
			description:
				'Whether to send every request through the proxy, or list of proxies, of a credential',
		},
		{
			displayName: 'Authentication',
			name: 'siteLogin',
			type: 'options',
			noDataExpression: true,
			default: 'none',
			description:
				'How to log in to the site. The login goes only to the site of the URL that you gave.',
			options: [
				{ name: 'None', value: 'none' },
				{ name: 'Basic Auth', value: 'httpBasicAuth', description: 'A user name and password' },
				{
					name: 'Header Auth',
					value: 'httpHeaderAuth',
					description: 'A secret header, e.g. Authorization or Cookie',
				},
			],
		},
	];
	return properties.map((property) => ({ ...property, ...(show && { displayOptions: { show } }) }));
}

/** The node's way out: its proxies, its browser, its login and the operator's policy. */
export async function readAccess(
	node: IExecuteFunctions,
): Promise<Omit<CrawlerSettings, 'concurrency'>> {
	const useProxy = node.getNodeParameter('useProxy', 0, false);
	return {
		signal: node.getExecutionCancelSignal(),
		policy: egressPolicy(node),
		proxies: useProxy ? readProxies(await node.getCredentials('crawl4aiProxyApi')) : undefined,
		browser: await readBrowser(node),
		loginFor: await readLogin(node),
		// Last, since it opens a connection that only the crawler closes.
		sharedThrottle: await connectThrottle(node),
	};
}

async function connectThrottle(
	node: IExecuteFunctions,
): Promise<CrawlerSettings['sharedThrottle']> {
	if (!resolveOptions(nodeOptions, node.getNodeParameter('options', 0, {})).sharePace)
		return undefined;
	const { RedisThrottle } = await import('../../src/fetch/throttle/redis-throttle.js');
	return await RedisThrottle.connect(await node.getCredentials<RedisSettings>('redis'));
}

async function readLogin(node: IExecuteFunctions): Promise<CrawlerSettings['loginFor']> {
	const type = node.getNodeParameter('siteLogin', 0, 'none') as string;
	if (type === 'none') return undefined;
	const credentialData = await node.getCredentials<Record<string, string>>(type);
	const { user, password, name, value } = credentialData;
	const headers =
		type === 'httpBasicAuth' ? { authorization: basicAuth(user, password) } : { [name]: value };
	return (url) => {
		// The credential's owner may have limited it to certain domains. Older n8n has no such check.
		assertCredentialAllowsUrl?.({
			node: node.getNode(),
			credentialData,
			url: url.origin,
			surface: node.getNode().name,
		});
		return headers;
	};
}
