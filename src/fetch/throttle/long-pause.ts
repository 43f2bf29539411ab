import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { RequestContext } from '../request-context';
import type { Pause, SharedThrottle } from './host-throttle';

const MAX_PAUSE_MS = 24 * 3_600_000;
/** After this long, a later execution may ask whether the pause still holds. */
const PROBE_AFTER_MS = 3 * 60_000;

/** When each wait ends, for the whole process. */
const ends = new LRUCache<string, number>({ max: 50_000 });

const timeLeft = (key: string): number => Math.max(0, (ends.get(key) ?? 0) - performance.now());
const digest = (text: string): string => createHash('sha256').update(text).digest('base64url');

/** Headers that say nothing about who is asking. */
const NO_LOGIN =
	/^(?:accept.*|user-agent|referer|origin|from|cache-control|pragma|dnt|priority|sec-.*|upgrade-.*)$/;

/** Equal for requests that a site would count against one quota. */
export function loginOf(context: RequestContext): string {
	const page = context.page ?? context;
	const headers = Object.entries(page.credentialHeaders(context.url));
	if (page.credentials?.account) headers.push(['form', page.credentials.account]);
	const login = headers.filter(([name]) => !NO_LOGIN.test(name)).sort();
	return login.length > 0 ? digest(JSON.stringify(login)) : '';
}

/** For each login that one execution has been refused with or has probed for: when that is over. */
export type Probes = Map<string, Promise<void>>;

/**
 * One request's view of the long pauses that its host has asked for. Such a pause is about a quota,
 * so it binds the login that earned it, whatever the proxy. The refused URL waits in full. After a
 * few minutes a later execution may probe with one other URL, and an answer frees all the others.
 */
export class LongPause {
	private readonly keys: { login: string; url: string; probe: string };
	private isExempt = false;
	private endProbe?: () => void;

	constructor(
		private readonly host: string,
		login: string,
		/** Null for robots.txt, which sites answer during a pause too, so that it proves nothing. */
		private readonly url: URL | null,
		private readonly probes: Probes,
		private readonly shared?: SharedThrottle,
	) {
		const key = `${host}:${login}`;
		const page = url ? digest(url.pathname + url.search) : '';
		this.keys = { login: key, url: `${key}:url:${page}`, probe: `${key}:probe` };
	}

	/** Makes this request the probe if one is due. With `mayWait`, it hears another's result first. */
	async begin(mayWait: boolean): Promise<void> {
		await this.refresh();
		const { login, url, probe } = this.keys;
		const earlier = this.probes.get(login);
		if (earlier) return mayWait ? await earlier : undefined;
		this.isExempt = timeLeft(login) > 0 && timeLeft(url) + timeLeft(probe) === 0;
		if (!this.isExempt || !this.url) return;
		this.probes.set(login, new Promise((end) => (this.endProbe = end)));
		this.set(probe, PROBE_AFTER_MS);
	}

	/** Takes over the waits that other processes know of. */
	async refresh(): Promise<void> {
		if (!this.shared) return;
		const keys = Object.values(this.keys);
		(await this.shared.timesLeft(this.host, keys)).forEach((ms, place) => {
			if (ms > timeLeft(keys[place])) ends.set(keys[place], performance.now() + ms);
		});
	}

	current(): Pause | null {
		const ms = Math.max(timeLeft(this.keys.url), this.isExempt ? 0 : timeLeft(this.keys.login));
		return ms > 0 ? { seconds: Math.ceil(ms / 1000), named: true } : null;
	}

	refused(seconds: number): void {
		const { login, url, probe } = this.keys;
		const ms = Math.min(seconds * 1000, MAX_PAUSE_MS);
		this.set(login, Math.max(ms, timeLeft(login)));
		if (this.url) this.set(url, ms);
		this.set(probe, PROBE_AFTER_MS);
		if (!this.probes.has(login)) this.probes.set(login, Promise.resolve());
	}

	answered(): void {
		if (this.endProbe) this.set(this.keys.login, 0);
	}

	/** A probe gets one try. */
	endAttempt(): void {
		this.endProbe?.();
		this.endProbe = undefined;
		this.isExempt = false;
	}

	private set(key: string, ms: number): void {
		ends.set(key, performance.now() + ms);
		this.shared?.setTimeLeft(this.host, key, ms);
	}
}
