import { escape } from 'node:querystring';
import { getDomain } from 'tldts';
import { PageError } from '../../errors';
import { loginOptions } from '../../options/login';
import { formEncoded } from './form-body';
import type { LoginSettings } from './settings';

/** Keeps a password on its login page's site, and off http if that page has https. */
export class PasswordGuard {
	/** Why the last request was refused. */
	refusal?: PageError;
	private isSecure: boolean;
	private spellings: string[] = [];

	constructor(private readonly login: LoginSettings) {
		this.isSecure = login.url.protocol === 'https:';
	}

	get isExposed(): boolean {
		return this.spellings.length > 0;
	}

	/** Call it before the password is put into a form of this encoding. */
	expose(encoding = 'utf-8'): void {
		const { password } = this.login;
		const asField = formEncoded(password, encoding);
		const asJson = JSON.stringify(password).slice(1, -1);
		this.spellings = [password, asField, asJson, escape(password)];
	}

	/** Throws a PageError unless the password may be typed into a page, or posted to an address. */
	admit(url: URL): void {
		if (!this.isOwnSite(url)) throw this.refuse(url);
		// A login page that was typed with http may have moved to https.
		this.isSecure ||= url.protocol === 'https:';
	}

	/**
	 * Throws a PageError for a request that would take the password elsewhere. `isScripted` says
	 * that a script chose what it carries.
	 */
	check(url: URL, sent: string, isScripted = false): void {
		if (this.isOwnSite(url)) return;
		const holdsPassword = this.spellings.some((text) => `${url.href} ${sent}`.includes(text));
		if (this.isExposed && (holdsPassword || isScripted)) throw this.refuse(url);
	}

	private isOwnSite(url: URL): boolean {
		if (this.isSecure && url.protocol !== 'https:') return false;
		return siteOf(url) === siteOf(this.login.url);
	}

	private refuse(url: URL): PageError {
		const why =
			siteOf(url) === siteOf(this.login.url)
				? `It would send the password to ${url.origin} without encryption, which is never done.`
				: `It leads to ${url.origin}, and the password goes only to the site of the ${loginOptions.url.label}. If you trust that site with it, give its login page there.`;
		return (this.refusal = new PageError('login_required', why));
	}
}

/** The registered domain. Without one, as for an IP address, another port is another program. */
function siteOf(url: URL): string {
	return getDomain(url.hostname, { allowPrivateDomains: true }) ?? url.host;
}
