import { unescape } from 'node:querystring';
import { CookieJar } from 'tough-cookie';
import { PageError } from '../errors';
import { ACCEPT_ENCODING } from '../net/body';
import { newRoute, type Route } from '../net/http-client';
import { basicAuth, readHeaders, type Headers, type ReplyHeaders } from '../net/headers';
import { requireHttp, requireShort } from '../net/url';
import type { FetchOptions } from '../options/fetch';

const MAX_REDIRECTS = 10;
/** Above what RFC 6265, 6.1 asks a client to keep. */
const MAX_COOKIES = 180;
const MAX_COOKIE_LENGTH = 5000;
const ACCEPT = 'text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.8';

export interface Redirect {
	from: string;
	/** The HTTP status, or 200 for a page that refreshes to another. */
	status: number;
}

/** The user's headers, cookies and login, and the one origin that may see them. */
export interface OriginCredentials {
	/** The URL that the user gave. */
	url: URL;
	headers: Headers;
}

/** Binds the user's headers, a login, and a password in the URL itself, to the URL's origin. */
export function credentialsFor(
	url: URL,
	options: FetchOptions,
	login: Headers = {},
): OriginCredentials {
	const headers = readHeaders(options, login);
	if (url.username || url.password) {
		headers.authorization ??= basicAuth(unescape(url.username), unescape(url.password));
	}
	return { url: withoutLogin(url), headers };
}

/** One URL's way to its page: where it has got to, its proxy, and the cookies set on the way. */
export class RequestContext {
	readonly asked: URL;
	url: URL;
	redirects: readonly Redirect[] = [];
	/** Whether an open browser tab waits for it. */
	inTab = false;
	/** A form that a rendered page submits: the next request posts it. */
	submission?: { headers: Headers; body: Uint8Array };
	/** For robots.txt: the page that it is asked for, whose pauses it keeps. */
	page?: RequestContext;
	private jar?: CookieJar;

	constructor(
		url: URL,
		readonly options: FetchOptions,
		private readonly credentials: OriginCredentials | null,
		readonly route: Route = newRoute(options),
	) {
		this.url = this.asked = withoutLogin(url);
	}

	/** The URL that the user gave, from which this one was found. */
	get start(): URL | undefined {
		return this.credentials?.url;
	}

	/** A request for another URL on behalf of the same one of the user's. */
	beside(url: URL): RequestContext {
		return new RequestContext(url, this.options, this.credentials, this.route);
	}

	/** Forgets where the request has got to. */
	restart(): void {
		this.url = this.asked;
		this.redirects = [];
	}

	get cookies(): CookieJar {
		return (this.jar ??= new CookieJar(undefined, {
			looseMode: true,
			allowSpecialUseDomain: true,
		}));
	}

	/** A copy for a browser tab to navigate with. Where it gets to counts only after `adopt`. */
	fork(): RequestContext {
		const { url, redirects, cookies: jar } = this;
		return Object.assign(this.beside(this.asked), { url, redirects, jar, inTab: true });
	}

	adopt(fork: RequestContext): void {
		this.url = fork.url;
		this.redirects = fork.redirects;
	}

	/** The user's own headers, if this URL may see them. */
	credentialHeaders(url: URL): Headers {
		return url.origin === this.credentials?.url.origin ? this.credentials.headers : {};
	}

	requestHeaders(): Headers {
		const own = this.credentialHeaders(this.url);
		const cookie = mergeCookies(own.cookie, this.jar?.getCookieStringSync(this.url.href));
		return {
			'user-agent': this.options.userAgent,
			accept: ACCEPT,
			'accept-encoding': ACCEPT_ENCODING,
			...own,
			...this.submission?.headers,
			...(cookie ? { cookie } : {}),
		};
	}

	keepCookies(headers: ReplyHeaders): void {
		for (const cookie of [headers['set-cookie'] ?? []].flat().slice(0, MAX_COOKIES)) {
			if (cookie.length > MAX_COOKIE_LENGTH) continue;
			this.cookies.setCookieSync(cookie, this.url.href, { ignoreError: true });
		}
	}

	/** Throws a PageError when the target cannot be requested or there were too many. */
	redirect(target: URL, status: number): void {
		if (this.redirects.length === MAX_REDIRECTS) {
			throw new PageError(
				'too_many_redirects',
				`The page redirects more than ${MAX_REDIRECTS} times, probably in a loop. Check it in a browser; it may need a login or a cookie.`,
			);
		}
		requireShort(target.href);
		const next = withoutLogin(requireHttp(target));
		this.redirects = [...this.redirects, { from: this.url.href, status }];
		this.url = next;
		if (status !== 307 && status !== 308) this.submission = undefined;
	}
}

/** A cookie that the site has just set replaces the user's of the same name. */
function mergeCookies(given = '', set = ''): string {
	const nameOf = (pair: string): string => pair.split('=')[0];
	const fresh = set.split('; ').filter(Boolean);
	const names = new Set(fresh.map(nameOf));
	const kept = given.split(/;\s*/).filter((pair) => pair && !names.has(nameOf(pair)));
	return [...kept, ...fresh].join('; ');
}

function withoutLogin(url: URL): URL {
	return Object.assign(new URL(url), { username: '', password: '' });
}
