import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';
import type { TextOption } from '../src/options/definition';
import { LOGIN_SELECTORS, loginOptions } from '../src/options/login';

function field(name: keyof typeof loginOptions): INodeProperties {
	const { label, description, placeholder }: TextOption = loginOptions[name];
	return {
		displayName: label,
		name,
		type: 'string',
		default: '',
		placeholder: placeholder && `e.g. ${placeholder}`,
		hint: description,
	};
}

export class Crawl4aiFormLoginApi implements ICredentialType {
	name = 'crawl4aiFormLoginApi';

	displayName = 'Crawl4AI Form Login API';

	icon: Icon = { light: 'file:../nodes/icons/site.svg', dark: 'file:../nodes/icons/site.dark.svg' };

	properties: INodeProperties[] = [
		{ ...field('url'), required: true },
		field('username'),
		{
			displayName: 'Password',
			name: 'password',
			type: 'string',
			typeOptions: { password: true },
			required: true,
			default: '',
		},
		...LOGIN_SELECTORS.map(field),
	];
}
