import type { LookupFunction, Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent, type Dispatcher } from 'undici';
import { PageError } from '../errors';
import type { FetchOptions } from '../options/fetch';
import { publicLookup, requirePublicHost, type EgressPolicy } from './address';
import { Dialer, loginRefused, proxyLogin } from './dialer';
import { DeadProxyError, networkFault } from './faults';
import type { Headers, ReplyHeaders } from './headers';
import { addressOf, readProxyUrl, type Proxy } from './proxy-list';
import { Rotation, type ProxySession } from './rotation';
import { bareHost, portOf, requireHttp } from './url';

/** How many dead proxies of a list one request steps over before it fails. */
const MAX_FAILOVERS = 20;

export interface DoorSettings {
	/** Without any, HTTP_PROXY, HTTPS_PROXY and NO_PROXY apply. */
	proxies?: readonly Proxy[];
	policy?: EgressPolicy;
}

/** The way out for one page. It keeps its proxy through redirects and retries while that works. */
export interface Route {
	readonly allowPrivate: boolean;
	readonly session: ProxySession | null;
	proxy?: Proxy;
}

export interface Outgoing {
	url: URL;
	method?: string;
	headers: Headers;
	body?: Uint8Array;
	/** Not heard while connecting, so race the call against it too, as `withDeadline` does. */
	signal: AbortSignal;
	/** Called when the request leaves, which on a new connection is well after it was asked for. */
	onSend?: () => void;
}

export interface Reply {
	status: number;
	headers: ReplyHeaders;
	/** Still compressed. Give it to `readBody` or `discardBody`. */
	body: Readable;
}

export function newRoute(options: FetchOptions): Route {
	const { allowPrivateNetwork, proxySessionId: id, proxySessionMinutes } = options;
	const session = id ? { id, lifetimeMs: proxySessionMinutes * 60_000 } : null;
	return { allowPrivate: allowPrivateNetwork, session };
}

/**
 * The one way out: every request and socket passes the address guard and the proxy here.
 * It follows no redirect and repeats nothing. Failures are thrown as PageError.
 *
 *     const reply = await door.send({ url, headers, signal }, newRoute(options));
 */
export class Door {
	private readonly dialer = new Dialer();
	private readonly rotation: Rotation | null;
	private readonly policy?: EgressPolicy;
	/** Apart by proxy and by guard, so that no request borrows a connection it could not open. */
	private readonly agents = new Map<string, Dispatcher>();
	private readonly proxyChecks = new Map<string, Promise<PageError | null>>();

	constructor({ proxies, policy }: DoorSettings = {}) {
		this.rotation = proxies?.length ? Rotation.of(proxies) : null;
		this.policy = policy;
	}

	/** Equal for doors that see the same network. */
	get id(): string {
		return this.rotation?.id ?? '';
	}

	/** Refuses what can be refused without DNS. */
	admit(url: URL, route: Route): void {
		requireHttp(url);
		this.policy?.checkHost(url);
		if (!route.allowPrivate) requirePublicHost(url);
	}

	async send(outgoing: Outgoing, route: Route): Promise<Reply> {
		return await this.pass(outgoing.url, route, (proxy) => this.request(outgoing, route, proxy));
	}

	/** A bare connection to an http(s) URL's host, encrypted for https, as a WebSocket needs. */
	async connect(url: URL, route: Route): Promise<Socket> {
		return await this.pass(url, route, (proxy) => this.open(url, route.allowPrivate, proxy));
	}

	async close(): Promise<void> {
		const closing = [...this.agents.values()].map((agent) => agent.destroy());
		this.dialer.close();
		await Promise.all(closing);
	}

	private async pass<T>(url: URL, route: Route, go: (proxy?: Proxy) => Promise<T>): Promise<T> {
		this.admit(url, route);
		for (let failovers = 0; ; failovers++) {
			const proxy = this.proxyFor(url, route);
			try {
				if (proxy) await this.policy?.checkResolved(url);
				return await go(proxy);
			} catch (error) {
				const fault = networkFault(error, url);
				if (!(fault instanceof DeadProxyError) || !this.rotation || !proxy) throw fault;
				this.rotation.markDead(proxy);
				route.proxy = this.rotation.pick(route.session);
				if (!this.rotation.isAlive(route.proxy) || failovers === MAX_FAILOVERS) throw fault;
			}
		}
	}

	private proxyFor(url: URL, route: Route): Proxy | undefined {
		if (this.rotation) {
			if (!route.proxy || !this.rotation.isAlive(route.proxy)) {
				route.proxy = this.rotation.pick(route.session);
			}
			this.policy?.checkHost(new URL(`http://${addressOf(route.proxy)}`));
			return route.proxy;
		}
		const fromEnvironment = getProxyForUrl(url.href);
		if (!fromEnvironment) return undefined;
		const proxy = readProxyUrl(fromEnvironment);
		if (proxy) return proxy;
		throw new PageError(
			'proxy',
			'The environment variable HTTP_PROXY, HTTPS_PROXY or ALL_PROXY does not hold an http, https or socks5 URL. Correct it where n8n runs.',
		);
	}

	private async request(outgoing: Outgoing, route: Route, proxy?: Proxy): Promise<Reply> {
		const { url, method = 'GET', headers, body, signal, onSend } = outgoing;
		const forwarded = proxy && forwards(proxy, url);
		const reply = await this.agent(route.allowPrivate, proxy).request({
			origin: url.origin,
			path: (forwarded ? url.origin : '') + url.pathname + url.search,
			method,
			headers: forwarded ? { ...headers, ...proxyLogin(proxy) } : headers,
			body,
			signal,
			opaque: onSend,
		});
		// A body that nobody reads yet may fail too; its reader still finds the error.
		reply.body.on('error', () => {});
		if (forwarded && (await this.isLoginRefusal(reply.statusCode, proxy))) {
			reply.body.destroy();
			throw loginRefused(proxy);
		}
		return { status: reply.statusCode, headers: reply.headers, body: reply.body };
	}

	/** A forwarded 401 may be the site's or the proxy's, so the proxy is asked on its own. */
	private async isLoginRefusal(status: number, proxy: Proxy): Promise<boolean> {
		if (status !== 401) return status === 407;
		const key = JSON.stringify(proxy);
		const check = this.proxyChecks.get(key) ?? this.dialer.check(proxy, this.proxyLookup);
		this.proxyChecks.set(key, check);
		const fault = await check;
		return fault instanceof DeadProxyError && fault.reason === 'login';
	}

	private agent(allowPrivate: boolean, proxy?: Proxy): Dispatcher {
		const key = JSON.stringify([allowPrivate, proxy]);
		const agent =
			this.agents.get(key) ??
			new Agent({
				// The caller's one deadline covers the headers and the body.
				headersTimeout: 0,
				bodyTimeout: 0,
				maxHeaderSize: 256 * 1024,
				connect: ({ protocol, host }, done) => {
					const url = new URL(`${protocol}//${host}`);
					const opening =
						proxy && forwards(proxy, url)
							? this.dialer.toProxy(proxy, this.proxyLookup)
							: this.open(url, allowPrivate, proxy);
					opening.then(
						(socket) => done(null, socket),
						(error) => done(networkFault(error, url), null),
					);
				},
			}).compose(reportSending);
		this.agents.set(key, agent);
		return agent;
	}

	private async open(url: URL, allowPrivate: boolean, proxy?: Proxy): Promise<Socket> {
		const target = { host: bareHost(url.hostname), port: portOf(url) };
		const lookup = allowPrivate ? this.policy?.lookup : publicLookup(this.policy?.lookup);
		const socket = proxy
			? await this.dialer.tunnel(proxy, target, this.proxyLookup)
			: await this.dialer.direct(target, lookup);
		return url.protocol === 'https:' ? await this.dialer.secure(socket, target.host) : socket;
	}

	/** A workflow's proxy obeys the operator's policy. One from the environment is the operator's own. */
	private get proxyLookup(): LookupFunction | undefined {
		return this.rotation ? this.policy?.lookup : undefined;
	}
}

/** Plain HTTP is handed to an HTTP proxy as it is, since most allow tunnels to port 443 only. */
function forwards(proxy: Proxy, url: URL): boolean {
	return proxy.protocol !== 'socks5' && url.protocol === 'http:';
}

const reportSending: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) => {
	const start = handler.onRequestStart?.bind(handler);
	handler.onRequestStart = (controller, context) => {
		(options as { opaque?: Outgoing['onSend'] }).opaque?.();
		start?.(controller, context);
	};
	return dispatch(options, handler);
};
