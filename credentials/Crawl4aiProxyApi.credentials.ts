import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';

const single = { show: { mode: ['single'] } };
const list = { show: { mode: ['list'] } };

export class Crawl4aiProxyApi implements ICredentialType {
	name = 'crawl4aiProxyApi';

	displayName = 'Crawl4AI Proxy API';

	icon: Icon = { light: 'file:../nodes/icons/site.svg', dark: 'file:../nodes/icons/site.dark.svg' };

	properties: INodeProperties[] = [
		{
			displayName: 'Mode',
			name: 'mode',
			type: 'options',
			default: 'single',
			options: [
				{ name: 'One Proxy', value: 'single', description: "One server, or a provider's gateway" },
				{ name: 'List of Proxies', value: 'list', description: 'Several that take turns' },
			],
		},
		{
			displayName: 'Protocol',
			name: 'protocol',
			type: 'options',
			default: 'http',
			description:
				'How to talk to the proxy. HTTP is the usual one, and reads https:// pages too. In a list, it applies to lines that name none.',
			options: [
				{ name: 'HTTP', value: 'http' },
				{ name: 'HTTPS', value: 'https' },
				{ name: 'SOCKS5', value: 'socks5' },
			],
		},
		{
			displayName: 'Host',
			name: 'host',
			type: 'string',
			required: true,
			default: '',
			placeholder: 'e.g. proxy.example.com',
			displayOptions: single,
		},
		{
			displayName: 'Port',
			name: 'port',
			type: 'number',
			required: true,
			default: 8080,
			displayOptions: single,
		},
		{
			displayName: 'Username',
			name: 'username',
			type: 'string',
			default: '',
			hint: "Leave empty if the proxy knows this machine's IP address",
			displayOptions: single,
		},
		{
			displayName: 'Password',
			name: 'password',
			type: 'string',
			typeOptions: { password: true },
			default: '',
			displayOptions: single,
		},
		{
			displayName: 'Proxy List',
			name: 'list',
			type: 'string',
			// Not masked: n8n shows a masked value as a stand-in, and saves that with any line added to it.
			typeOptions: { rows: 6 },
			required: true,
			default: '',
			hint: 'One a line: host:port, host:port:user:password, user:password:host:port, http://user:password@host:port or socks5://host:port',
			displayOptions: list,
		},
		{
			displayName: 'Username',
			name: 'listUsername',
			type: 'string',
			default: '',
			hint: 'For the lines that have no login of their own',
			displayOptions: list,
		},
		{
			displayName: 'Password',
			name: 'listPassword',
			type: 'string',
			typeOptions: { password: true },
			default: '',
			hint: 'This field stays hidden. The list is shown to whoever may edit this credential.',
			displayOptions: list,
		},
	];
}
