import { SettingError } from '../../errors';
import { noBrowser, URL_VARIABLE } from './find-executable';

/** A browser that runs elsewhere. Its address and token are secrets. */
export interface RemoteBrowser {
	endpoint: string;
	/** Sent as a bearer token. */
	token?: string;
}

/** Reads an address as people type it: `browser:9222`, `http://…` or `ws://…`. */
export function readRemote(typed: string, token = ''): RemoteBrowser {
	const text = typed.trim().replace(/^"(.*)"$/, '$1');
	const url = URL.parse(text.includes('://') ? text : `http://${text}`);
	if (url && /^(?:ws|http)s?:$/.test(url.protocol)) {
		return { endpoint: url.href, token: token.trim() || undefined };
	}
	throw new SettingError(
		'Remote Browser',
		'the endpoint must be an address such as http://browser:9222 or ws://browser:3000',
	);
}

export function remoteFromEnvironment(): RemoteBrowser | undefined {
	const typed = process.env[URL_VARIABLE]?.trim();
	try {
		return typed ? readRemote(typed) : undefined;
	} catch {
		throw noBrowser(`${URL_VARIABLE} does not hold an http:// or ws:// address. Correct it.`);
	}
}
