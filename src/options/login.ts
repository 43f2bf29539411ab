import type { OptionTable, OptionValues } from './definition';

/** The fields of a form login, beside its password, which is taken exactly as typed. */
export const loginOptions = {
	url: {
		type: 'text',
		label: 'Login Page',
		default: '',
		placeholder: 'https://wiki.example.com/login',
		description: 'The address of the page with the login form. The password goes only to its site.',
	},
	username: {
		type: 'text',
		label: 'Username',
		default: '',
		description:
			'The user name or email address. Leave it empty if the form asks only for a password.',
	},
	usernameSelector: {
		type: 'text',
		label: 'Username Field',
		default: '',
		placeholder: '#user',
		description: "A CSS selector for the user name's field. Only needed if the wrong one is found.",
	},
	passwordSelector: {
		type: 'text',
		label: 'Password Field',
		default: '',
		placeholder: '#password',
		description: "A CSS selector for the password's field. Only needed if the wrong one is found.",
	},
	submitSelector: {
		type: 'text',
		label: 'Submit Button',
		default: '',
		placeholder: 'button.sign-in',
		description: 'A CSS selector for the button to press. Only needed if the wrong one is found.',
	},
} as const satisfies OptionTable;

export const LOGIN_SELECTORS = ['usernameSelector', 'passwordSelector', 'submitSelector'] as const;

export type LoginSelectors = Pick<
	OptionValues<typeof loginOptions>,
	(typeof LOGIN_SELECTORS)[number]
>;
