import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';

export class Crawl4aiBrowserApi implements ICredentialType {
	name = 'crawl4aiBrowserApi';

	displayName = 'Crawl4AI Remote Browser API';

	icon: Icon = { light: 'file:../nodes/icons/site.svg', dark: 'file:../nodes/icons/site.dark.svg' };

	properties: INodeProperties[] = [
		{
			displayName:
				'Only pages that JavaScript fills in need a browser. You need this credential only if none is installed where n8n runs.',
			name: 'notice',
			type: 'notice',
			default: '',
		},
		{
			displayName: 'Endpoint',
			name: 'endpoint',
			type: 'string',
			// Providers put the key in the address.
			typeOptions: { password: true },
			required: true,
			default: '',
			placeholder: 'e.g. http://browser:9222',
			hint: "Chromium's DevTools address (CDP), e.g. http://browser:9222, or a Playwright server's, e.g. ws://browser:3000",
		},
		{
			displayName: 'Token',
			name: 'token',
			type: 'string',
			typeOptions: { password: true },
			default: '',
			hint: 'Optional. Sent as a bearer token.',
		},
	];
}
