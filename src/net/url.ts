import { PageError } from '../errors';

const MAX_URL_LENGTH = 16_384;

/** What mail programs, chats and spreadsheets put around or inside a copied address. */
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;
const WRAPPED = /^(?:<(.*)>|"(.*)"|'(.*)'|“(.*)”|`(.*)`)$/s;

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;
const LOCAL_HOST = /^(?:localhost|[^/?#@]+\.localhost|\d+(?:\.\d+){3}|\[[\da-f:.]+\])(?:[/?#]|$)/i;
const WITH_PORT = /^[^/?#@]+:(\d+)(?:[/?#]|$)/;
/** The standard port, and those that servers usually take in its place. */
const HTTPS_PORTS = [443, 4443, 8443, 9443];
const DOMAIN = /^[^/?#@]+[.。]\p{L}[^./?#@]+\.?(?:[/?#]|$)/u;

/** Reads an address as people type or paste it. Throws `invalid_url`. */
export function readUrl(typed: string): URL {
	requireShort(typed);
	const text = typed.replace(INVISIBLE, '').trim().replace(WRAPPED, '$1$2$3$4$5').trim();
	if (text === '') {
		throw invalid('The URL is empty. Give one such as https://example.com/page.');
	}
	if (/[\r\n]|\shttps?:\/\//i.test(text)) {
		throw invalid('The URL holds several addresses or lines. Give each URL its own item.');
	}
	const url = URL.parse(HAS_SCHEME.test(text) ? text : withScheme(text.replace(/^\/\//, '')));
	if (!url) {
		throw invalid(
			`"${withoutPassword(text).slice(0, 200)}" is not a web address. Give one such as https://example.com/page.`,
		);
	}
	return requireHttp(url);
}

export function requireShort(address: string): void {
	if (address.length > MAX_URL_LENGTH) {
		throw invalid(`The URL is longer than ${MAX_URL_LENGTH} characters.`);
	}
}

export function requireHttp(url: URL): URL {
	if (url.protocol === 'http:' || url.protocol === 'https:') return url;
	throw invalid('Only addresses that start with http:// or https:// can be read.');
}

/** As in a browser's address bar: https, but http for local names, IP addresses and odd ports. */
function withScheme(text: string): string {
	const port = WITH_PORT.exec(text)?.[1];
	if (port) return `${HTTPS_PORTS.includes(Number(port)) ? 'https' : 'http'}://${text}`;
	if (LOCAL_HOST.test(text)) return `http://${text}`;
	return DOMAIN.test(text) ? `https://${text}` : '';
}

/** The text of an address, valid or not, without its `user:password@`. */
export function withoutPassword(typed: string): string {
	// A pasted list is refused, but still shown.
	return typed
		.split(/(?<=[\s,;])(?=https?:\/\/)/i)
		.map(withoutLogin)
		.join('');
}

function withoutLogin(typed: string): string {
	const start = /^[^/:]*:\/\//.exec(typed)?.[0].length ?? 0;
	// After a colon that starts no port, even a slash is still the password's.
	const authority =
		/^(?:[^/?#:[]*:(?!\d*(?:[/?#]|$))[^@]*@)?[^/?#]*/.exec(typed.slice(start))?.[0] ?? '';
	const login = authority.slice(0, authority.lastIndexOf('@') + 1);
	if (start === 0 && (!login.includes(':') || /^mailto:/i.test(login))) return typed;
	return typed.slice(0, start) + typed.slice(start + login.length);
}

/** A URL's host as sockets take it: an IPv6 address has no brackets. */
export function bareHost(hostname: string): string {
	return hostname.replace(/^\[|\]$/g, '');
}

export function portOf(url: URL): number {
	return Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
}

function invalid(message: string): PageError {
	return new PageError('invalid_url', message);
}

/** The host of an address as typed. Empty for what is no address, which fails when it is read. */
export function typedHost(typed: string): string {
	try {
		return readUrl(typed).host;
	} catch {
		return '';
	}
}
