import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { connect as connectTcp, isIP, type LookupFunction, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { SocksClient } from 'socks';
import { PageError } from '../errors';
import { withDeadline } from './abort';
import { DeadProxyError, errorCode, PassingError } from './faults';
import { basicAuth } from './headers';
import { addressOf, type Proxy } from './proxy-list';

export interface Endpoint {
	host: string;
	port: number;
}

const PROXY_CONNECT_MS = 10_000;
const TUNNEL_MS = 60_000;

/** A name that can never exist (RFC 6761): a proxy checks the login, and then reaches nobody. */
const NOWHERE: Endpoint = { host: 'proxy-check.invalid', port: 443 };

/** The proxy works, but did not reach the site. */
class TunnelError extends PassingError {
	constructor(
		proxy: Proxy,
		target: Endpoint,
		readonly answer: string,
	) {
		super(
			'proxy',
			`The proxy ${addressOf(proxy)} could not connect to ${addressOf(target)} (${answer}). Check the address, and that the proxy may reach it.`,
		);
	}
}

/** Opens sockets, directly or through a proxy, and ends all of them when closed. */
export class Dialer {
	private readonly sockets = new Set<Socket>();
	private closed = false;

	async direct(target: Endpoint, lookup?: LookupFunction): Promise<Socket> {
		// n8n turns the fallback from IPv6 to IPv4 off for the whole process.
		const socket = connectTcp({ ...target, lookup, autoSelectFamily: true, noDelay: true });
		return await this.opened(socket, 'connect');
	}

	async secure(socket: Socket, host: string): Promise<Socket> {
		const servername = isIP(host) ? undefined : host.replace(/\.$/, '');
		// Said outright, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn the check off.
		const options = { socket, host, servername, rejectUnauthorized: true };
		const secured = connectTls({ ...options, ALPNProtocols: ['http/1.1'] });
		return await this.opened(secured, 'secureConnect');
	}

	/** A connection to the proxy itself. */
	async toProxy(proxy: Proxy, lookup?: LookupFunction): Promise<Socket> {
		const late = (): Error => unreachable(proxy, 'ETIMEDOUT');
		try {
			return await withDeadline(PROXY_CONNECT_MS, late, undefined, async () => {
				const socket = await this.direct({ host: proxy.host, port: proxy.port }, lookup);
				return proxy.protocol === 'https' ? await this.secure(socket, proxy.host) : socket;
			});
		} catch (error) {
			throw error instanceof PageError ? error : unreachable(proxy, errorCode(error));
		}
	}

	/** A connection to the target through the proxy, which resolves the target's name. */
	async tunnel(proxy: Proxy, target: Endpoint, lookup?: LookupFunction): Promise<Socket> {
		const socket = await this.toProxy(proxy, lookup);
		try {
			await (proxy.protocol === 'socks5' ? socksTunnel : httpTunnel)(socket, proxy, target);
			return socket;
		} catch (error) {
			socket.destroy();
			throw error;
		}
	}

	/** What is wrong with the proxy or its login, if anything. No third party is contacted. */
	async check(proxy: Proxy, lookup?: LookupFunction): Promise<PageError | null> {
		const late = (): Error => unreachable(proxy, 'ETIMEDOUT');
		try {
			const open = (): Promise<Socket> => this.tunnel(proxy, NOWHERE, lookup);
			(await withDeadline(2 * PROXY_CONNECT_MS, late, undefined, open)).destroy();
			return null;
		} catch (error) {
			if (!(error instanceof TunnelError)) return error as PageError;
			if (error.answer !== 'HTTP 403' && error.answer !== 'NotAllowed') return null;
			return new PageError(
				'proxy',
				`The proxy ${addressOf(proxy)} denied access (${error.answer}). Check that it allows this machine's IP address. A proxy that is limited to certain sites fails this test and may still work.`,
			);
		}
	}

	close(): void {
		this.closed = true;
		for (const socket of this.sockets) end(socket);
	}

	private async opened(socket: Socket, event: string): Promise<Socket> {
		this.sockets.add(socket);
		// Whoever holds the socket hears its errors. This covers the moments between two holders.
		socket.on('error', () => {}).once('close', () => this.sockets.delete(socket));
		if (this.closed) end(socket);
		await once(socket, event);
		return socket;
	}
}

function end(socket: Socket): void {
	socket.destroy(new PageError('network', 'The crawler was closed.'));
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
	let status: number | undefined;
	try {
		[{ statusCode: status }] = (await once(asking.end(), 'connect')) as [IncomingMessage];
	} catch (error) {
		throw error instanceof PageError ? error : unreachable(proxy, errorCode(error));
	}
	// Some proxies answer a wrong password with 401.
	if (status === 407 || status === 401) throw loginRefused(proxy);
	if (status !== 200) throw new TunnelError(proxy, target, `HTTP ${status}`);
}

async function socksTunnel(socket: Socket, proxy: Proxy, destination: Endpoint): Promise<void> {
	const { host, port, username: userId, password } = proxy;
	try {
		await SocksClient.createConnection({
			command: 'connect',
			proxy: { type: 5, host, port, userId, password },
			destination,
			existing_socket: socket,
			timeout: TUNNEL_MS,
		});
	} catch (error) {
		// The library's error carries the password in its options, so it goes no further.
		const { message } = error as Error;
		if (socket.errored instanceof PageError) throw socket.errored;
		if (/authentication/i.test(message)) throw loginRefused(proxy);
		const answer = /rejected connection - (\w+)/.exec(message)?.[1];
		throw answer ? new TunnelError(proxy, destination, answer) : unreachable(proxy, message);
	}
}

export function loginRefused(proxy: Proxy): DeadProxyError {
	const what = proxy.username
		? 'rejected the user name or password'
		: 'needs a user name and password';
	return new DeadProxyError(
		`The proxy ${addressOf(proxy)} ${what}. Check the credential.`,
		'login',
	);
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
	return new DeadProxyError(`The proxy ${addressOf(proxy)} ${what}.`, 'unreachable');
}
