import { validateHeaderName, validateHeaderValue } from 'node:http';
import { SettingError } from '../errors';
import { fetchOptions, type FetchOptions } from '../options/fetch';

/** With names in lower case. */
export type Headers = Record<string, string>;

export type ReplyHeaders = Record<string, string | string[] | undefined>;

/** These describe the connection, which is the crawler's business. Pasted browser headers hold them. */
const OWN_HEADERS =
	/^(accept-encoding|connection|content-length|expect|host|keep-alive|proxy-.*|range|te|trailer|transfer-encoding|upgrade)$/;

/** A header's value; the first one if it was sent twice. */
export function headerOf(headers: ReplyHeaders, name: string): string | undefined {
	const value = headers[name];
	return Array.isArray(value) ? value[0] : value;
}

export function basicAuth(username: string, password: string): string {
	return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

/** The user's headers and cookies, and those of a login. Errors never quote a value. */
export function readHeaders(options: FetchOptions, login: Headers = {}): Headers {
	const { headers, cookies, userAgent } = fetchOptions;
	checkHeader(userAgent.label, 'user-agent', options.userAgent);
	const read = new Map<string, string>();
	const add = (label: string, typedName: string, value: string): void => {
		const name = typedName.trim().toLowerCase();
		checkHeader(label, name, value.trim());
		const earlier = name === 'cookie' && read.has(name) ? `${read.get(name)}; ` : '';
		if (!OWN_HEADERS.test(name)) read.set(name, earlier + value.trim());
	};
	for (const [name, value] of readPairs(headers.label, options.headers, /[\r\n]+/, ':')) {
		add(headers.label, name, value);
	}
	const cookieText = options.cookies.replace(/^cookie:/i, '');
	for (const [name, value] of readPairs(cookies.label, cookieText, /[;\r\n]+/, '=')) {
		add(cookies.label, 'cookie', `${name.trim()}=${value.trim()}`);
	}
	for (const [name, value] of Object.entries(login)) add('Authentication', name, value);
	return Object.fromEntries(read);
}

function readPairs(label: string, text: string, gap: RegExp, sign: string): [string, string][] {
	if (text.startsWith('{')) return readJsonPairs(label, text);
	const entries = text.split(gap).filter((entry) => entry.trim());
	return entries.map((entry, index) => {
		const at = entry.indexOf(sign);
		if (at > 0) return [entry.slice(0, at), entry.slice(at + 1)];
		throw new SettingError(label, `entry ${index + 1} must have the form name${sign}value`);
	});
}

function readJsonPairs(label: string, text: string): [string, string][] {
	try {
		return Object.entries(JSON.parse(text) as object).map(([name, value]) => [name, String(value)]);
	} catch {
		throw new SettingError(label, 'starts with { but is not valid JSON');
	}
}

function checkHeader(label: string, name: string, value: string): void {
	try {
		validateHeaderName(name);
		validateHeaderValue(name, value);
	} catch {
		throw new SettingError(
			label,
			'holds a character that a header cannot carry, such as a line break, a space in a name or a letter outside Latin-1',
		);
	}
}
