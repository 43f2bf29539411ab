import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { connect as connectTcp, isIP, type LookupFunction, type Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { connect as connectTls, type SecureContext, type TLSSocket } from 'node:tls';
import { PageError } from '../errors';
import { unlessAborted, withDeadline } from './abort';
import {
	DeadProxyError,
	errorCode,
	loginRefused,
	MissingIssuerError,
	ProxyRefusal,
	refusalFault,
} from './faults';
import { basicAuth } from './headers';
import { addressOf, type Proxy } from './proxy/proxy-list';

export interface Endpoint {
	host: string;
	port: number;
}

/** How one connection is opened. When the signal fires first, nothing of it is left. */
export interface Dialling {
	signal: AbortSignal;
	lookup?: LookupFunction;
}

/** Node gives an address up for good after this long, and its own 250 ms is less than a far site needs. */
const ADDRESS_MS = 2500;
const CHECK_MS = 15_000;
/** The SOCKS library wants a limit of its own. The signal ends the wait before it. */
const SOCKS_MS = 600_000;

/** A name that can never exist (RFC 6761): a proxy checks the login, and then reaches nobody. */
const NOWHERE: Endpoint = { host: 'proxy-check.invalid', port: 443 };

/** Made once: a stream reads the stack of its error, which n8n looks up in source maps each time. */
const CLOSED = new PageError('network', 'The crawler was closed.');

/** Opens sockets, directly or through a proxy, and ends all of them when closed. */
export class Dialer {
	private readonly sockets = new Set<Socket>();
	private closed = false;

	async direct(target: Endpoint, { signal, lookup }: Dialling): Promise<Socket> {
		signal.throwIfAborted();
		// n8n turns the fallback from IPv6 to IPv4 off for the whole process.
		const socket = connectTcp({
			...target,
			lookup,
			autoSelectFamily: true,
			autoSelectFamilyAttemptTimeout: ADDRESS_MS,
			noDelay: true,
		});
		return await this.opened(socket, 'connect', signal);
	}

	async secure(
		socket: Socket,
		host: string,
		signal: AbortSignal,
		secureContext?: SecureContext,
	): Promise<Socket> {
		const servername = isIP(host) ? undefined : host.replace(/\.$/, '');
		// The verdict is read below, before anything is sent, so that a refused certificate can be looked at.
		const options = { socket, host, servername, secureContext, rejectUnauthorized: false };
		const secured = connectTls({ ...options, ALPNProtocols: ['http/1.1'] });
		await this.opened(secured, 'secureConnect', signal);
		if (secured.authorized) return secured;
		const error = certificateError(secured);
		secured.destroy();
		throw error;
	}

	/** A connection to the proxy itself. */
	async toProxy(proxy: Proxy, dialling: Dialling): Promise<Socket> {
		const { host, port, protocol } = proxy;
		try {
			const socket = await this.direct({ host, port }, dialling);
			return protocol === 'https' ? await this.secure(socket, host, dialling.signal) : socket;
		} catch (error) {
			dialling.signal.throwIfAborted();
			throw error instanceof PageError ? error : unreachable(proxy, errorCode(error));
		}
	}

	/** A connection to the target through the proxy, which resolves the target's name. */
	async tunnel(proxy: Proxy, target: Endpoint, dialling: Dialling): Promise<Socket> {
		const socket = await this.toProxy(proxy, dialling);
		const ask = proxy.protocol === 'socks5' ? socksTunnel : httpTunnel;
		return await after(ask(socket, proxy, target), socket, dialling.signal);
	}

	/** What is wrong with the proxy or its login, if anything. No third party is contacted. */
	async check(
		proxy: Proxy,
		{ lookup, signal, ms = CHECK_MS }: Partial<Dialling> & { ms?: number } = {},
	): Promise<PageError | null> {
		const late = (): Error => unreachable(proxy, 'ETIMEDOUT');
		try {
			const open = (signal: AbortSignal): Promise<Socket> =>
				this.tunnel(proxy, NOWHERE, { lookup, signal });
			(await withDeadline(ms, late, signal, open)).destroy();
			return null;
		} catch (error) {
			if (!(error instanceof ProxyRefusal)) return error as PageError;
			return checkFault(proxy, error);
		}
	}

	async close(): Promise<void> {
		this.closed = true;
		for (const socket of this.sockets) end(socket);
		// They are gone after one whole turn of the event loop. TLS inside TLS may never say so itself.
		await nextTurn();
		await nextTurn();
	}

	private async opened(socket: Socket, event: string, signal: AbortSignal): Promise<Socket> {
		this.sockets.add(socket);
		// Whoever holds the socket hears its errors. This covers the moments between two holders.
		socket.on('error', () => {}).once('close', () => this.sockets.delete(socket));
		if (this.closed) end(socket);
		return await after(once(socket, event), socket, signal);
	}
}

function certificateError(socket: TLSSocket): Error {
	const code = String(socket.authorizationError);
	if (!/^UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/.test(code)) {
		return Object.assign(new Error(code), { code });
	}
	let last = socket.getPeerCertificate(true);
	while (last.issuerCertificate && last.issuerCertificate !== last) last = last.issuerCertificate;
	return new MissingIssuerError(code, new X509Certificate(last.raw));
}

/** A proxy that works answers that it cannot reach the name, with a gateway error or a SOCKS reply. */
function checkFault(proxy: Proxy, refusal: ProxyRefusal): PageError | null {
	const { answer, isDenial } = refusal;
	if (isDenial) {
		return new DeadProxyError(
			`The proxy ${addressOf(proxy)} denied access (${answer}). Check that it allows this machine's IP address. A proxy that is limited to certain sites may still work for those.`,
			'denied',
		);
	}
	if (answer === 'HTTP 429') {
		return new PageError(
			'proxy',
			`The proxy ${addressOf(proxy)} has too many requests (${answer}). Check its limits.`,
		);
	}
	return /^HTTP (?:[1-4]\d\d|501|505)/.test(answer) ? notAProxy(proxy, answer) : null;
}

function notAProxy(proxy: Proxy, answer: string): DeadProxyError {
	return new DeadProxyError(
		`${addressOf(proxy)} does not open tunnels as a proxy does (${answer}). Check its host, port and protocol: it may be a web server.`,
		'not_a_proxy',
	);
}

/** The socket, once a step of opening it is done. A step that fails or is given up ends it. */
async function after(step: Promise<unknown>, socket: Socket, signal: AbortSignal): Promise<Socket> {
	try {
		await unlessAborted(step, signal);
		return socket;
	} catch (error) {
		socket.destroy();
		throw error;
	}
}

function end(socket: Socket): void {
	socket.destroy(CLOSED);
}

export function proxyLogin({ username, password }: Proxy): Record<string, string> {
	return username || password ? { 'proxy-authorization': basicAuth(username, password) } : {};
}

async function httpTunnel(socket: Socket, proxy: Proxy, target: Endpoint): Promise<void> {
	const path = addressOf(target);
	const asking = request({
		method: 'CONNECT',
		path,
		headers: { host: path, connection: 'keep-alive', ...proxyLogin(proxy) },
		createConnection: () => socket,
	});
	let reply: IncomingMessage;
	try {
		[reply] = (await once(asking.end(), 'connect')) as [IncomingMessage];
	} catch (error) {
		throw error instanceof PageError ? error : unreachable(proxy, errorCode(error));
	}
	if (reply.statusCode !== 200) throw refusalFault(proxy, path, `HTTP ${reply.statusCode}`);
	// Some web servers answer any request with their home page.
	const isPage = 'content-type' in reply.headers && reply.headers['content-length'] !== '0';
	if (isPage && target === NOWHERE) throw notAProxy(proxy, 'HTTP 200, with a page');
}

async function socksTunnel(socket: Socket, proxy: Proxy, destination: Endpoint): Promise<void> {
	const { host, port, username: userId, password } = proxy;
	try {
		const { SocksClient } = require('socks') as typeof import('socks');
		await SocksClient.createConnection({
			command: 'connect',
			proxy: { type: 5, host, port, userId, password },
			destination,
			existing_socket: socket,
			timeout: SOCKS_MS,
		});
	} catch (error) {
		// The library's error carries the password in its options, so it goes no further.
		const { message } = error as Error;
		if (socket.errored instanceof PageError) throw socket.errored;
		if (/authentication/i.test(message)) throw loginRefused(proxy);
		const answer = /rejected connection - (\w+)/.exec(message)?.[1];
		throw answer
			? new ProxyRefusal(proxy, addressOf(destination), answer)
			: unreachable(proxy, message);
	}
}

function unreachable(proxy: Proxy, code: string): DeadProxyError {
	const known: Partial<Record<string, string>> = {
		ECONNREFUSED: 'refused the connection. Check its host and port',
		ENOTFOUND: 'does not exist. Check its host',
		EAI_AGAIN: 'could not be looked up. Check its host',
		ETIMEDOUT: 'did not answer. Check its host, port and protocol',
	};
	const what =
		known[code] ??
		`did not answer in the protocol "${proxy.protocol}" (${code}). Check its protocol, and that it allows this machine's IP address`;
	const reason = code === 'ETIMEDOUT' ? 'silent' : 'unreachable';
	return new DeadProxyError(`The proxy ${addressOf(proxy)} ${what}.`, reason);
}
