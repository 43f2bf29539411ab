import { SettingError } from '../../errors';
import { readUrl } from '../../net/url';
import { resolveOptions } from '../../options/definition';
import { LOGIN_SELECTORS, loginOptions, type LoginSelectors } from '../../options/login';
import { compileSelector } from '../../page/selector';

/** A form login, as the user gives it. */
export interface Login extends Partial<LoginSelectors> {
	/** The page with the login form. */
	url: string;
	username?: string;
	password: string;
}

export interface LoginSettings {
	url: URL;
	username: string;
	password: string;
	selectors: LoginSelectors;
}

/** Throws a SettingError, which quotes neither the user name nor the password. */
export function readLogin(given: Partial<Login>): LoginSettings {
	const { url, username, ...selectors } = resolveOptions(loginOptions, given);
	// No password field can hold a line break, but a file or a clipboard adds one.
	const password = String(given.password ?? '').replace(/[\r\n]/g, '');
	if (!password) throw new SettingError('Password', 'is empty, and the form login needs one');
	for (const name of LOGIN_SELECTORS) {
		if (selectors[name]) compileSelector(selectors[name], loginOptions[name].label);
	}
	try {
		return { url: readUrl(url), username, password, selectors };
	} catch {
		const { label, placeholder } = loginOptions.url;
		throw new SettingError(label, `must be one web address, such as ${placeholder}`);
	}
}
