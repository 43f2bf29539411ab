import { PageCookies } from '../../fetch/cookies';
import { shownUrl } from '../../fetch/login/login-url';
import type { Failure } from '../../fetch/outcome';
import type { RequestContext } from '../../fetch/request-context';
import { loginOptions } from '../../options/login';
import { isElsewhere } from '../walls/words';

/** Adds to a page's refusal what became of the user's login, or that there is none. */
export function withLoginAdvice(refusal: Failure, context: RequestContext): Failure {
	// Without a session, it is the login itself that failed, and its message says why.
	if (context.credentials?.login && !context.cookies.session) return refusal;
	const advice = loginAdvice(context);
	if (refusal.code === 'login_required') {
		return {
			...refusal,
			message: `${refusal.message} ${advice ?? 'Set Authentication to Form Login.'}`,
		};
	}
	return advice
		? { ...refusal, message: `The site answered ${refusal.status}. ${advice}` }
		: refusal;
}

/** Whether the form login's session went along with the request for the page. */
export function carriedSession(context: RequestContext): boolean {
	const page = pageUrl(context);
	const { session } = context.cookies;
	// The login page may have set cookies of its own since.
	const cookies = new PageCookies(session && { cookies: session.cookies, session });
	return cookies.header(page) !== '' || session?.storage?.origin === page.origin;
}

/** The last address of the page itself, before any redirect to a login. */
function pageUrl({ asked, redirects, url }: RequestContext): URL {
	const stops = [...redirects.map(({ from }) => new URL(from)), url];
	return stops.findLast((stop) => !isElsewhere(asked, stop)) ?? url;
}

function loginAdvice(context: RequestContext): string | null {
	const { credentials } = context;
	if (!credentials) return null;
	const page = pageUrl(context);
	const { login } = credentials;
	if (login) {
		const at = `The login at ${shownUrl(login.url)}`;
		if (!carriedSession(context)) {
			return `${at} set no cookie for ${page.origin}, so the page was asked for without it. Give the ${loginOptions.url.label} of that host.`;
		}
		return login.current?.isConfirmed
			? `${at} worked, so this account may not see the page, or its session keeps ending.`
			: `${at} seems to have failed, probably for a wrong password. Check ${loginOptions.username.label} and Password.`;
	}
	if (!credentials.hasLogin) return null;
	const { origin } = credentials.url;
	return page.origin === origin
		? 'The login that was sent with it was not accepted, or has expired. Check Authentication and Cookies.'
		: `A redirect dropped the login: it goes only to ${origin}, and the page is at ${page.origin}. Give the URL with that address.`;
}
