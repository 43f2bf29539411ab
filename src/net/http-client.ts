import { addAbortListener } from 'node:events';
import type { LookupFunction, Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { getProxyForUrl } from 'proxy-from-env';
import { PageError } from '../errors';
import type { FetchOptions } from '../options/fetch';
import { publicLookup, requirePublicHost, type EgressPolicy } from './address-guard';
import { Connections } from './connections';
import { Dialer, proxyLogin } from './dialer';
import { DeadProxyError, networkFault } from './faults';
import type { Headers, ReplyHeaders } from './headers';
import { addressOf, readProxyUrl, type Proxy } from './proxy/proxy-list';
import { ProxyHealth } from './proxy/proxy-health';
import { Rotation, type ProxySession } from './proxy/rotation';
import { bareHost, portOf, requireHttp } from './url';

/** How many dead proxies of a list one request steps over before it fails. */
const MAX_FAILOVERS = 20;

export interface HttpClientSettings {
	/** Without any, HTTP_PROXY, HTTPS_PROXY and NO_PROXY apply. */
	proxies?: readonly Proxy[];
	policy?: EgressPolicy;
}

/** The way out for one page. It keeps its proxy through redirects and retries while that works. */
export interface Route {
	readonly allowPrivate: boolean;
	readonly session: ProxySession | null;
	/** Of one attempt. A proxy that says nothing is found out within it. */
	readonly timeoutMs: number;
	proxy?: Proxy;
}

export interface Outgoing {
	url: URL;
	method?: string;
	headers: Headers;
	body?: Uint8Array;
	signal: AbortSignal;
	/** Called when the request leaves on a new connection, which is well after it was asked for. */
	onSend?: () => void;
}

export interface Reply {
	status: number;
	headers: ReplyHeaders;
	/** Still compressed. Give it to `readBody` or `discardBody`. */
	body: Readable;
}

/** One try at a route. Its signal holds until the answer begins. */
interface Way {
	allowPrivate: boolean;
	proxy?: Proxy;
	signal: AbortSignal;
}

export function newRoute(options: FetchOptions): Route {
	const { allowPrivateNetwork, proxySessionId: id, proxySessionMinutes, timeoutMs } = options;
	const session = id ? { id, lifetimeMs: proxySessionMinutes * 60_000 } : null;
	return { allowPrivate: allowPrivateNetwork, session, timeoutMs };
}

/**
 * The one way out: every request and socket passes the address guard and the proxy here.
 * Redirects and retries are `Fetcher`'s job. Failures are thrown as PageError.
 *
 *     const reply = await client.send({ url, headers, signal }, newRoute(options));
 */
export class HttpClient {
	private readonly dialer = new Dialer();
	private readonly rotation: Rotation | null;
	private readonly policy?: EgressPolicy;
	private readonly connections = new Connections();
	private readonly health: ProxyHealth;

	constructor({ proxies, policy }: HttpClientSettings = {}) {
		this.rotation = proxies?.length ? Rotation.of(proxies) : null;
		this.policy = policy;
		this.health = new ProxyHealth(this.dialer, this.proxyLookup, (proxies?.length ?? 0) > 1);
	}

	/** Equal for clients that see the same network. */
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
		const { url, signal } = outgoing;
		return await this.pass(url, route, signal, (way) => this.request(outgoing, way));
	}

	/** A bare connection to an http(s) URL's host, encrypted for https, as a WebSocket needs. */
	async connect(url: URL, route: Route): Promise<Socket> {
		return await this.pass(url, route, undefined, (way) => this.open(url, way));
	}

	async close(): Promise<void> {
		await this.dialer.close();
	}

	private async pass<T>(
		url: URL,
		route: Route,
		signal: AbortSignal | undefined,
		go: (way: Way) => Promise<T>,
	): Promise<T> {
		this.admit(url, route);
		const { allowPrivate, timeoutMs } = route;
		for (let failovers = 0; ; failovers++) {
			const proxy = this.proxyFor(url, route);
			const opening = new AbortController();
			const giveUp = (reason: unknown): void => opening.abort(reason);
			const listener = signal && addAbortListener(signal, () => giveUp(signal.reason));
			const way = { allowPrivate, proxy, signal: opening.signal };
			try {
				if (!proxy) return await go(way);
				await this.policy?.checkResolved(url);
				const result = await this.health.during(proxy, timeoutMs, giveUp, () => go(way));
				this.rotation?.markAlive(proxy);
				return result;
			} catch (error) {
				const fault = networkFault(error, url);
				if (!(fault instanceof DeadProxyError) || !this.rotation || !proxy) throw fault;
				this.rotation.markDead(proxy);
				route.proxy = this.rotation.pick(route.session);
				if (!this.rotation.isAlive(route.proxy) || failovers === MAX_FAILOVERS) throw fault;
			} finally {
				listener?.[Symbol.dispose]();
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

	private async request(outgoing: Outgoing, way: Way): Promise<Reply> {
		const { url, method = 'GET', headers, body, onSend } = outgoing;
		const { allowPrivate, proxy, signal } = way;
		const forwarded = proxy && forwards(proxy, url);
		const dial = async (): Promise<Socket> => {
			const socket = await (forwarded
				? this.dialer.toProxy(proxy, { signal, lookup: this.proxyLookup })
				: this.open(url, way));
			onSend?.();
			return socket;
		};
		// Apart by proxy and by guard, so that no request borrows a connection it could not open.
		const key = JSON.stringify([url.origin, allowPrivate, proxy]);
		const options = {
			origin: url.origin,
			path: (forwarded ? url.origin : '') + url.pathname + url.search,
			method,
			headers: forwarded ? { ...headers, ...proxyLogin(proxy) } : headers,
			body,
			signal,
		};
		const reply = await this.connections.request(key, options, dial);
		const stop = addAbortListener(outgoing.signal, () =>
			reply.body.destroy(outgoing.signal.reason),
		);
		reply.body.once('close', () => stop[Symbol.dispose]());
		const status = reply.statusCode;
		const fault = forwarded && (await this.health.ownAnswer(proxy, url, status, reply.headers));
		if (!fault) return { status, headers: reply.headers, body: reply.body };
		reply.body.destroy();
		throw fault;
	}

	private async open(url: URL, { allowPrivate, proxy, signal }: Way): Promise<Socket> {
		const target = { host: bareHost(url.hostname), port: portOf(url) };
		const lookup = allowPrivate ? this.policy?.lookup : publicLookup(this.policy?.lookup);
		const socket = proxy
			? await this.dialer.tunnel(proxy, target, { signal, lookup: this.proxyLookup })
			: await this.dialer.direct(target, { signal, lookup });
		if (url.protocol !== 'https:') return socket;
		return await this.dialer.secure(socket, target.host, signal);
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
