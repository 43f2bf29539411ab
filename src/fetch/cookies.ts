import { randomUUID } from 'node:crypto';
import type { Cookie, CookieJar } from 'tough-cookie';
import type { ReplyHeaders } from '../net/headers';

/** Above what RFC 6265, 6.1 asks a client to keep. */
const MAX_COOKIES = 180;
const MAX_COOKIE_LENGTH = 5000;

const SESSION_NAME = /sess|sid$|auth|token|log(?:ged_?)?in|[cx]srf/i;
const TOKEN_LENGTH = 16;

export const cookiePairs = (header = ''): string[] => header.split(/;\s*/).filter(Boolean);
export const cookieName = (pair: string): string => pair.split('=')[0];

const keyOf = ({ domain, path, key }: Cookie): string => `${domain} ${path} ${key}`;

/** Whether a cookie says who the visitor is, rather than what the visitor prefers. */
function isSessionCookie({ key, value, httpOnly }: Cookie): boolean {
	return SESSION_NAME.test(key) || (httpOnly && value.length >= TOKEN_LENGTH);
}

/** The library brings the list of public suffixes, so it is loaded for the first cookie. */
function newJar(): CookieJar {
	const { CookieJar } = require('tough-cookie') as typeof import('tough-cookie');
	return new CookieJar(undefined, { looseMode: true, allowSpecialUseDomain: true });
}

/** What an app keeps of a login in the browser. */
export interface WebStorage {
	origin: string;
	local: Record<string, string>;
	session: Record<string, string>;
}

/** The cookies that a login left, or a crawl's start page. */
export class Session {
	readonly id = randomUUID();
	/** The session cookies among them, as last renewed. A site may refuse their older values. */
	readonly latest: Map<string, Cookie>;

	constructor(
		readonly cookies: readonly Cookie[],
		readonly storage?: WebStorage,
	) {
		this.latest = new Map(cookies.filter(isSessionCookie).map((cookie) => [keyOf(cookie), cookie]));
	}
}

/** What a page hands on to the pages that it links to. */
export interface KeptCookies {
	cookies: readonly Cookie[];
	session: Session;
}

/**
 * One page's cookies. It has those of the page that led to it, and never those of a page that
 * merely came earlier, so that a crawl gives the same at any concurrency. Only a session's own
 * cookies are renewed for all pages at once.
 */
export class PageCookies {
	private jar?: CookieJar;
	private hasChanged = false;

	constructor(private kept?: KeptCookies) {}

	get session(): Session | undefined {
		return this.kept?.session;
	}

	header(url: URL): string {
		return this.jar || this.kept?.cookies.length ? this.open().getCookieStringSync(url.href) : '';
	}

	all(): Cookie[] {
		let all: Cookie[] = [];
		// The memory store answers at once.
		this.open().store.getAllCookies((_, cookies) => (all = cookies ?? []));
		return all;
	}

	receive(headers: ReplyHeaders, url: URL): void {
		for (const line of [headers['set-cookie'] ?? []].flat().slice(0, MAX_COOKIES)) {
			if (line.length > MAX_COOKIE_LENGTH) continue;
			const cookie = this.open().setCookieSync(line, url.href, { ignoreError: true });
			if (cookie) this.noteChange(cookie);
		}
	}

	/** Takes a browser's cookies. `given` are those that it got, of which some may be outdated by now. */
	replace(cookies: readonly Cookie[], given: readonly Cookie[]): void {
		const before = new Map(given.map((cookie) => [keyOf(cookie), cookie.value]));
		const { store } = this.open();
		void store.removeAllCookies();
		for (const cookie of cookies) {
			void store.putCookie(cookie);
			if (before.get(keyOf(cookie)) !== cookie.value) this.noteChange(cookie);
		}
		this.hasChanged ||= cookies.length !== given.length;
	}

	/** The first page of a crawl thereby begins its session. The user's own preferences, named in `fixed`, stay. */
	handOn(fixed: readonly string[]): KeptCookies {
		if (this.kept && !this.hasChanged) return this.kept;
		const cookies = (this.jar ? this.all() : [])
			.filter((cookie) => !fixed.includes(cookie.key) || isSessionCookie(cookie))
			.slice(-MAX_COOKIES);
		this.hasChanged = false;
		return (this.kept = { cookies, session: this.session ?? new Session(cookies) });
	}

	private noteChange(cookie: Cookie): void {
		const latest = this.session?.latest;
		if (latest?.has(keyOf(cookie))) latest.set(keyOf(cookie), cookie);
		else this.hasChanged = true;
	}

	private open(): CookieJar {
		const inherited = this.jar ? [] : (this.kept?.cookies ?? []);
		this.jar ??= newJar();
		for (const cookie of [...inherited, ...(this.session?.latest.values() ?? [])]) {
			void this.jar.store.putCookie(cookie);
		}
		return this.jar;
	}
}
