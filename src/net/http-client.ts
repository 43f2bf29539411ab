import { addAbortListener } from 'node:events';
import type { LookupFunction, Socket } from 'node:net';
import { getProxyForUrl } from 'proxy-from-env';
import { PageError } from '../errors';
import { fetchOptions, type FetchOptions } from '../options/fetch';
import { withDeadline } from './abort';
import { publicLookup, requirePublicHost, type EgressPolicy } from './address-guard';
import { readBody } from './body';
import { Connections } from './connections';
import { Dialer, proxyLogin } from './dialer';
import type { Reply } from './exchange';
import { DeadProxyError, MissingIssuerError, networkFault } from './faults';
import type { Headers } from './headers';
import { Issuers, MAX_INTERMEDIATES } from './issuers';
import { addressOf, readProxyUrl, type Proxy } from './proxy/proxy-list';
import { ProxyHealth } from './proxy/proxy-health';
import { Rotation, type ProxySession } from './proxy/rotation';
import { bareHost, portOf, requireHttp } from './url';

/** How many dead proxies of a list one request steps over before it fails. */
const MAX_FAILOVERS = 20;
const ISSUER_MS = 10_000;
const MAX_ISSUER_BYTES = 64 * 1024;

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

/** One try at a route. Its signal holds until the answer begins. */
interface Way {
	route: Route;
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
	private readonly issuers = new Issuers();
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
		const { timeoutMs } = route;
		for (let failovers = 0; ; failovers++) {
			const proxy = this.proxyFor(url, route);
			const opening = new AbortController();
			const giveUp = (reason: unknown): void => opening.abort(reason);
			const listener = signal && addAbortListener(signal, () => giveUp(signal.reason));
			const way = { route, proxy, signal: opening.signal };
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
		const { route, proxy, signal } = way;
		const forwarded = proxy && forwards(proxy, url);
		const dial = async (): Promise<Socket> => {
			const socket = await (forwarded
				? this.dialer.toProxy(proxy, { signal, lookup: this.proxyLookup })
				: this.open(url, way));
			onSend?.();
			return socket;
		};
		// Apart by proxy and by guard, so that no request borrows a connection it could not open.
		const key = JSON.stringify([url.origin, route.allowPrivate, proxy]);
		const request = {
			host: url.host,
			target: (forwarded ? url.origin : '') + url.pathname + url.search,
			method,
			headers: forwarded ? { ...headers, ...proxyLogin(proxy) } : headers,
			body,
		};
		const reply = await this.connections.request(key, request, dial, signal);
		const stop = addAbortListener(outgoing.signal, () =>
			reply.body.destroy(outgoing.signal.reason),
		);
		reply.body.once('close', () => stop[Symbol.dispose]());
		const fault =
			forwarded && (await this.health.ownAnswer(proxy, url, reply.status, reply.headers));
		if (!fault) return reply;
		reply.body.destroy();
		throw fault;
	}

	private async open(url: URL, { route, proxy, signal }: Way): Promise<Socket> {
		const [host, port] = [bareHost(url.hostname), portOf(url)];
		const lookup = route.allowPrivate ? this.policy?.lookup : publicLookup(this.policy?.lookup);
		for (let fetched = 0; ; fetched++) {
			const socket = proxy
				? await this.dialer.tunnel(proxy, { host, port }, { signal, lookup: this.proxyLookup })
				: await this.dialer.direct({ host, port }, { signal, lookup });
			if (url.protocol !== 'https:') return socket;
			try {
				return await this.dialer.secure(socket, host, signal, this.issuers.contextFor(url.host));
			} catch (error) {
				if (!(error instanceof MissingIssuerError) || fetched === MAX_INTERMEDIATES) throw error;
				const download = (from: URL): Promise<Buffer> => this.downloadIssuer(from, route);
				if (!(await this.issuers.complete(url.host, error.certificate, download))) throw error;
			}
		}
	}

	/** Through the page's guard and proxy, with nothing of the user's. */
	private async downloadIssuer(url: URL, route: Route): Promise<Buffer> {
		return await withDeadline(ISSUER_MS, Error, undefined, async (signal) => {
			const headers = { 'user-agent': fetchOptions.userAgent.default };
			const reply = await this.send({ url, headers, signal }, { ...route });
			return (await readBody(reply, url, MAX_ISSUER_BYTES)).bytes;
		});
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
