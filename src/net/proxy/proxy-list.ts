import { isIP, isIPv6 } from 'node:net';
import { unescape } from 'node:querystring';
import { SettingError } from '../../errors';
import { bareHost, portOf } from '../url';

export interface Proxy {
	protocol: 'http' | 'https' | 'socks5';
	host: string;
	port: number;
	username: string;
	password: string;
}

const MAX_LIST_LENGTH = 5_000_000;
const MAX_ENTRY_LENGTH = 4000;

const PROTOCOLS = new Map<string, Proxy['protocol']>([
	['http', 'http'],
	['https', 'https'],
	['socks', 'socks5'],
	['socks5', 'socks5'],
	['socks5h', 'socks5'],
]);

const SCHEME = /^([a-z][a-z\d]*):\/\//i;
const HOST = String.raw`(?<host>\[[\da-f:.]+\]|[\p{L}\d_.-]+)`;
const ADDRESS = String.raw`${HOST}:(?<port>\d{1,5})`;
const PLAIN = new RegExp(`^${ADDRESS}/?$`, 'iu');
const LOGIN_FIRST = new RegExp(`^(?<user>[^:]*)(?::(?<password>.*))?@${ADDRESS}/?$`, 'iu');
const LOGIN_LAST = new RegExp(`^${ADDRESS}[:@](?<user>[^:]+):(?<password>.*)$`, 'iu');
const ADDRESS_LAST = new RegExp(`^(?<user>[^:]+):(?<password>.*):${ADDRESS}$`, 'iu');
/** Rows copied from a spreadsheet, or from its CSV. */
const COLUMNS = new RegExp(
	String.raw`^${HOST}(?<gap>[\t,;]| +)(?<port>\d{1,5})(?:\k<gap>(?<user>.*?)\k<gap>(?<password>.*))?$`,
	'iu',
);
/** A comma or semicolon ends an entry only when another address follows, so a password may hold one. */
const NEXT_ENTRY = new RegExp(
	String.raw`(?:[,;]\s*|(?<!\s)\s+)(?=["']?(?:[a-z][a-z\d]*://|${ADDRESS}(?:[:@/,;\s"']|$)|[^\s:,;@]+:[^\s,;]*@|[^\s:,;]+:[^\s,;]*:\d{1,5}(?:[,;\s"']|$)))`,
	'giu',
);

/** Reads a pasted list. An error names the line by number and never quotes it: it holds a password. */
export function readProxyList(text: string, protocol: Proxy['protocol'] = 'http'): Proxy[] {
	if (text.length > MAX_LIST_LENGTH) {
		throw new SettingError('Proxy List', `is longer than ${MAX_LIST_LENGTH} characters`);
	}
	const proxies = text.split(/\r\n|\r|\n/).flatMap((typed, index) => {
		// A comma that ends a line separates, as in a list wrapped by hand.
		const line = typed.trim().replace(/,$/, '');
		const entries = line.startsWith('#') ? [] : splitEntries(line);
		return entries.map((entry, place) => {
			const proxy = readEntry(entry, protocol);
			if (typeof proxy !== 'string') return proxy;
			const where = entries.length > 1 ? `, entry ${place + 1},` : '';
			throw new SettingError('Proxy List', `line ${index + 1}${where} ${proxy}`);
		});
	});
	if (proxies.length === 0) throw new SettingError('Proxy List', 'is empty');
	return proxies;
}

function splitEntries(line: string): string[] {
	const entries: string[] = [];
	let start = 0;
	for (const { index, 0: gap } of line.matchAll(NEXT_ENTRY)) {
		const entry = line.slice(start, index);
		if (entry.length > MAX_ENTRY_LENGTH) break;
		// Without a port so far, this gap is inside a password that comes before its host.
		if (!/:\d/.test(entry)) continue;
		entries.push(entry);
		start = index + gap.length;
	}
	return [...entries, line.slice(start)]
		.map((entry) => entry.trim().replace(/^(["'])(.*)\1$/, '$2'))
		.filter(Boolean);
}

/** One proxy, or what is wrong with the entry. */
function readEntry(entry: string, fallback: Proxy['protocol']): Proxy | string {
	if (entry.length > MAX_ENTRY_LENGTH) return `is longer than ${MAX_ENTRY_LENGTH} characters`;
	const scheme = SCHEME.exec(entry)?.[1].toLowerCase();
	const protocol = scheme ? PROTOCOLS.get(scheme) : fallback;
	if (!protocol) return 'has a protocol other than http, https or socks5';
	const rest = entry.replace(SCHEME, '');
	const loginFirst = LOGIN_FIRST.exec(rest);
	const parts = (loginFirst ?? PLAIN.exec(rest) ?? colonForm(rest) ?? COLUMNS.exec(rest))?.groups;
	const host = parts && hostOf(parts.host);
	if (!host) {
		return 'is not a proxy. Write host:port, host:port:user:password, user:password:host:port or http://user:password@host:port, with an IPv6 address in [brackets]';
	}
	const port = Number(parts.port);
	if (!isPort(port)) return 'has a port outside 1 to 65535';
	// Only a URL has percent escapes; elsewhere a % is the password's own.
	const decode = scheme && loginFirst ? unescape : String;
	const [username, password] = [parts.user ?? '', parts.password ?? ''].map((part) => decode(part));
	return { protocol, host, port, username, password };
}

/** With a password of digits, `a:1:b:2` can be read both ways. Then the part that is a real host decides. */
function colonForm(entry: string): RegExpExecArray | null {
	if (isIPv6(entry.replace(/:\d+$/, ''))) return null;
	const [first, last] = [LOGIN_LAST.exec(entry), ADDRESS_LAST.exec(entry)];
	if (!first || !last) return first ?? last;
	// n8n loads this file when it starts, and few lists need the table of domains.
	const { parse } = require('tldts') as typeof import('tldts');
	const likelihood = ({ groups }: RegExpExecArray): number => {
		const { host, port } = groups!;
		if (!isPort(Number(port))) return -1;
		if (isIP(bareHost(host)) || host === 'localhost') return 2;
		return host.includes('.') && parse(host).isIcann ? 1 : 0;
	};
	return likelihood(last) > likelihood(first) ? last : first;
}

/** One gateway from the fields of a form, where people also paste a whole proxy URL as the host. */
export function readGateway(fields: Proxy): Proxy {
	const typed = fields.host.trim();
	const login = { username: fields.username.trim(), password: fields.password };
	const whole = readEntry(typed, fields.protocol);
	if (typeof whole !== 'string') return whole.username ? whole : { ...whole, ...login };
	const host = hostOf(typed.replace(SCHEME, '').replace(/\/$/, ''));
	const protocol = PROTOCOLS.get(SCHEME.exec(typed)?.[1].toLowerCase() ?? fields.protocol);
	if (!host || !protocol) {
		throw new SettingError('Proxy Host', 'must be a name or an address, such as proxy.example.com');
	}
	if (!isPort(fields.port)) throw new SettingError('Proxy Port', 'must be from 1 to 65535');
	return { protocol, host, port: fields.port, ...login };
}

/** The value of HTTP_PROXY or its like, where the port may be left out. */
export function readProxyUrl(text: string): Proxy | null {
	const url = URL.parse(text);
	const protocol = url && PROTOCOLS.get(url.protocol.slice(0, -1));
	if (!protocol) return null;
	return {
		protocol,
		host: bareHost(url.hostname),
		port: protocol === 'socks5' ? Number(url.port) || 1080 : portOf(url),
		username: unescape(url.username),
		password: unescape(url.password),
	};
}

/** `host:port`, the only part of a proxy that a message may show. */
export function addressOf({ host, port }: { host: string; port: number }): string {
	return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

function hostOf(text: string): string | null {
	if (isIPv6(bareHost(text))) return bareHost(text);
	return /[:/@?#]/.test(text) ? null : (URL.parse(`http://${text}`)?.hostname ?? null);
}

function isPort(port: number): boolean {
	return Number.isInteger(port) && port >= 1 && port <= 65_535;
}
