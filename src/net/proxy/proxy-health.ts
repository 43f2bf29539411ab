import type { LookupFunction } from 'node:net';
import { LRUCache } from 'lru-cache';
import type { PageError } from '../../errors';
import type { Dialer } from '../dialer';
import { DeadProxyError, ProxyRefusal, refusalFault } from '../faults';
import { headerOf, type ReplyHeaders } from '../headers';
import type { Proxy } from './proxy-list';

/** A proxy that answered this recently is not suspected of silence. */
const ALIVE_MS = 10_000;
const MAX_SUSPICION_MS = 3000;
const MIN_CHECK_MS = 250;
const MAX_CHECK_MS = 7000;

/** What an answer says about the proxy, if its check comes out the same. */
const REASONS: Partial<Record<string, DeadProxyError['reason']>> = {
	'HTTP 400': 'not_a_proxy',
	'HTTP 401': 'login',
	'HTTP 402': 'spent',
	'HTTP 403': 'denied',
	'HTTP 405': 'not_a_proxy',
	'HTTP 501': 'not_a_proxy',
	NotAllowed: 'denied',
};

/** Tells a proxy's own faults from the site's, by asking the proxy on its own when in doubt. */
export class ProxyHealth {
	private readonly heardAt = new Map<string, number>();
	private readonly checks = new LRUCache<string, Promise<PageError | null>>({
		max: 1000,
		ttl: ALIVE_MS,
	});

	constructor(
		private readonly dialer: Dialer,
		private readonly lookup: LookupFunction | undefined,
		/** With another proxy to go to, a silent one is given up early enough to use it. */
		private readonly hasSpare: boolean,
	) {}

	/** Runs `go`, and calls `giveUp` if it waits on a proxy that answers nobody. */
	async during<T>(
		proxy: Proxy,
		timeoutMs: number,
		giveUp: (fault: PageError) => void,
		go: () => Promise<T>,
	): Promise<T> {
		const key = JSON.stringify(proxy);
		const done = new AbortController();
		const isAlive = (): boolean =>
			performance.now() - (this.heardAt.get(key) ?? -Infinity) < ALIVE_MS;
		const suspect = async (): Promise<void> => {
			if (isAlive()) return;
			const ms = this.hasSpare ? Math.min(timeoutMs / 4, MAX_CHECK_MS) : timeoutMs * 0.6;
			const fault = await this.dialer.check(proxy, {
				lookup: this.lookup,
				signal: done.signal,
				ms: Math.max(ms, MIN_CHECK_MS),
			});
			const isSilent = fault instanceof DeadProxyError && fault.reason === 'silent';
			if (isSilent && !isAlive()) giveUp(fault);
		};
		const timer = setTimeout(suspect, Math.min(timeoutMs / 4, MAX_SUSPICION_MS));
		try {
			const result = await go();
			this.heardAt.set(key, performance.now());
			return result;
		} catch (error) {
			// It may refuse this one site, or refuse whatever it is asked for.
			const reason = error instanceof ProxyRefusal && REASONS[error.answer];
			throw (reason && (await this.standingFault(proxy, reason))) || error;
		} finally {
			clearTimeout(timer);
			done.abort();
		}
	}

	/** The fault, when the answer to a forwarded plain HTTP request is the proxy's and not the site's. */
	async ownAnswer(
		proxy: Proxy,
		url: URL,
		status: number,
		headers: ReplyHeaders,
	): Promise<PageError | null> {
		const answer = `HTTP ${status}`;
		const isRobots = url.pathname === '/robots.txt';
		const isSigned =
			'x-squid-error' in headers ||
			/^tinyproxy/i.test(headerOf(headers, 'server') ?? '') ||
			// RFC 9209, 2.1.1
			/;\s?error=/.test(headerOf(headers, 'proxy-status') ?? '');
		// Taken for the site's, an error for robots.txt would allow every page. No site charges for it.
		const isOwn = status === 407 || (status === 402 && isRobots);
		if (isOwn || (status >= 400 && ![401, 429].includes(status) && isSigned)) {
			return refusalFault(proxy, url.host, answer);
		}
		// A proxy that is limited to certain sites, or to plain HTTP, fails its check and still passes on
		// a site's own errors. So these count only where another proxy would go on to fetch the pages.
		const mayBeOwn = status === 401 || status === 402 || (isRobots && this.hasSpare);
		const reason = mayBeOwn && REASONS[answer];
		return reason ? await this.standingFault(proxy, reason) : null;
	}

	private async standingFault(
		proxy: Proxy,
		reason: DeadProxyError['reason'],
	): Promise<PageError | null> {
		const key = JSON.stringify(proxy);
		const check = this.checks.get(key) ?? this.dialer.check(proxy, { lookup: this.lookup });
		this.checks.set(key, check, { noUpdateTTL: true });
		const fault = await check;
		return fault instanceof DeadProxyError && fault.reason === reason ? fault : null;
	}
}
