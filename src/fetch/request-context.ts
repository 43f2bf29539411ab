import { unescape } from 'node:querystring';
import { PageError } from '../errors';
import { ACCEPT_ENCODING } from '../net/body';
import { newRoute, type Route } from '../net/http-client';
import { basicAuth, readHeaders, type Headers, type ReplyHeaders } from '../net/headers';
import { requireHttp, requireShort } from '../net/url';
import type { FetchOptions } from '../options/fetch';
import { cookieName, cookiePairs, PageCookies, type KeptCookies } from './cookies';
import type { PasswordGuard } from './login/password-guard';
import type { SharedLogin } from './login/shared-login';
import type { Failure } from './outcome';

const MAX_REDIRECTS = 10;
const LOGIN_HEADER = /auth|cookie|token|key/;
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
	/** Whether the user gave a login of any kind, or cookies. */
	hasLogin: boolean;
	/** Of a form login, also while it is being made. */
	account?: string;
	/** Its cookies go where a browser would send them. */
	login?: SharedLogin;
	/** Those of the page that led to this one. */
	cookies?: KeptCookies;
	/** Set when every page must begin without them. */
	forgetsCookies?: boolean;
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
	const hasLogin =
		Object.keys(headers).some((name) => LOGIN_HEADER.test(name)) || Object.keys(login).length > 0;
	return { url: withoutLogin(url), headers, hasLogin };
}

/** One URL's way to its page: where it has got to, its proxy, and the cookies set on the way. */
export class RequestContext {
	readonly asked: URL;
	url: URL;
	redirects: readonly Redirect[] = [];
	/** Whether an open browser tab waits for it. */
	inTab = false;
	/** A form that is being submitted: the next request posts it. */
	submission?: { headers: Headers; body: Uint8Array };
	/** For robots.txt: the page that it is asked for, whose pauses it keeps. */
	page?: RequestContext;
	/** Set for the requests of a login. */
	guard?: PasswordGuard;
	cookies: PageCookies;

	constructor(
		url: URL,
		readonly options: FetchOptions,
		readonly credentials: OriginCredentials | null,
		readonly route: Route = newRoute(options),
	) {
		this.url = this.asked = withoutLogin(url);
		this.cookies = new PageCookies(credentials?.forgetsCookies ? undefined : credentials?.cookies);
	}

	/** A request for another URL, as if this page linked to it. */
	beside(url: URL): RequestContext {
		const credentials = this.credentials && { ...this.credentials, cookies: this.keptCookies() };
		return new RequestContext(url, this.options, credentials, this.route);
	}

	/** Forgets where the request has got to. */
	restart(): void {
		this.url = this.asked;
		this.redirects = [];
	}

	/** Waits for the form login, if there is one. Gives why it failed, if it did. */
	async logIn(): Promise<Failure | null> {
		const failure = (await this.credentials?.login?.ensure()) ?? null;
		if (failure) this.cookies = new PageCookies();
		else this.joinSession();
		return failure;
	}

	keptCookies(): KeptCookies {
		return this.cookies.handOn(cookiePairs(this.credentials?.headers.cookie).map(cookieName));
	}

	/** A copy for a browser tab to navigate with. Where it gets to counts only after `adopt`. */
	fork(): RequestContext {
		const { url, redirects, cookies, guard } = this;
		const copy = new RequestContext(this.asked, this.options, this.credentials, this.route);
		return Object.assign(copy, { url, redirects, cookies, guard, inTab: true });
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
		// The session may have been renewed while the request waited for its turn.
		if (this.redirects.length === 0) this.joinSession();
		const own = this.credentialHeaders(this.url);
		const cookie = mergeCookies(own.cookie, this.cookies.header(this.url));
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
		this.cookies.receive(headers, this.url);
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
		if (status !== 307 && status !== 308) this.submission = undefined;
		this.guard?.check(next, Buffer.from(this.submission?.body ?? []).toString());
		this.redirects = [...this.redirects, { from: this.url.href, status }];
		this.url = next;
	}

	/** No cookie passes from one login to the next. */
	private joinSession(): void {
		const session = this.credentials?.login?.current?.session;
		if (session && session !== this.cookies.session) {
			this.cookies = new PageCookies({ cookies: session.cookies, session });
		}
	}
}

/** A cookie that the site has set replaces the user's of the same name. */
function mergeCookies(given: string | undefined, set: string): string {
	const fresh = cookiePairs(set);
	const names = new Set(fresh.map(cookieName));
	return [...cookiePairs(given).filter((pair) => !names.has(cookieName(pair))), ...fresh].join(
		'; ',
	);
}

function withoutLogin(url: URL): URL {
	return Object.assign(new URL(url), { username: '', password: '' });
}
