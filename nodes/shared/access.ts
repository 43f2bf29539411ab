import { createHash } from 'node:crypto';
import {
	assertCredentialAllowsUrl,
	type INodeCredentialDescription,
	type INodeProperties,
} from 'n8n-workflow';
import type { CrawlerSettings } from '../../src/scrape/crawler';
import type { ExecutionSettings } from '../../src/scrape/execution';
import { basicAuth } from '../../src/net/headers';
import { BROWSER_CREDENTIAL, browserSwitches, readBrowser, testBrowser } from './browser';
import type { AccessContext } from './context';
import { FORM_LOGIN_CREDENTIAL, testFormLogin } from './form-login';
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
			name: FORM_LOGIN_CREDENTIAL,
			displayName: 'Site Login',
			testedBy: 'testFormLogin',
			...when({ siteLogin: [FORM_LOGIN_CREDENTIAL] }),
		},
		{
			name: 'redis',
			displayName: 'Redis for the Shared Pace',
			...when({ 'options.sharePace': [true] }),
		},
		{
			name: BROWSER_CREDENTIAL,
			displayName: 'Remote Browser',
			testedBy: 'testBrowser',
			...when({ useRemoteBrowser: [true] }),
			// A node of version 1 has the switch on, with or without a credential.
			required: false,
		},
	];
}

export const accessMethods = { credentialTest: { testProxy, testBrowser, testFormLogin } };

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
					name: 'Form Login',
					value: FORM_LOGIN_CREDENTIAL,
					description: "A user name and password for the site's login page",
				},
				{
					name: 'Header Auth',
					value: 'httpHeaderAuth',
					description: 'A secret header, e.g. Authorization or Cookie',
				},
			],
		},
		...browserSwitches,
	];
	return properties.map((property) => {
		const shown = { ...property.displayOptions?.show, ...show };
		return Object.keys(shown).length > 0
			? { ...property, displayOptions: { show: shown } }
			: property;
	});
}

export type Access = Omit<CrawlerSettings, keyof ExecutionSettings>;

/** `identity` is equal for equal credentials, and tells nothing about them. */
type Identified = Access & { identity: string };

/**
 * Reads each item's proxies, browser and login, since a credential's fields may be expressions.
 * Items whose credentials come out equal get the same object.
 */
export function accessReader(node: AccessContext): (index: number) => Promise<Identified> {
	const known = new Map<string, Identified>();
	return async (index) => {
		const useProxy = node.getNodeParameter('useProxy', index, false);
		const loginType = node.getNodeParameter('siteLogin', index, 'none') as string;
		const proxy = useProxy ? await node.getCredentials('crawl4aiProxyApi', index) : null;
		const login = loginType === 'none' ? null : await node.getCredentials<Login>(loginType, index);
		const browser = await readBrowser(node, index);
		// A proxy list may be megabytes long.
		const key = createHash('sha256')
			.update(JSON.stringify([proxy, login, browser]))
			.digest('hex');
		const access = known.get(key) ?? {
			identity: key,
			proxies: proxy ? readProxies(proxy) : undefined,
			...browser,
			...(login && readLogin(node, loginType, login)),
		};
		known.set(key, access);
		return access;
	};
}

type Login = Record<string, string>;

function readLogin(node: AccessContext, type: string, credentialData: Login): Access {
	if (type === FORM_LOGIN_CREDENTIAL) {
		const settings =
			require('../../src/fetch/login/settings.js') as typeof import('../../src/fetch/login/settings.js');
		return { formLogin: settings.readLogin(credentialData) };
	}
	// An expression gives a number as a number, and nothing for a field that the item lacks.
	const [user, password, name, value] = ['user', 'password', 'name', 'value'].map((field) =>
		String(credentialData[field] ?? ''),
	);
	const headers =
		type === 'httpBasicAuth' ? { authorization: basicAuth(user, password) } : { [name]: value };
	return {
		loginFor(url) {
			// The credential's owner may have limited it to certain domains. Older n8n has no such check.
			assertCredentialAllowsUrl?.({
				node: node.getNode(),
				credentialData,
				url: url.origin,
				surface: node.getNode().name,
			});
			return headers;
		},
	};
}
