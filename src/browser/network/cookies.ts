import type { CDPSession } from 'playwright-core';
import { Cookie } from 'tough-cookie';
import { readHeaders } from '../../net/headers';
import { cookiePairs } from '../../fetch/cookies';
import type { RequestContext } from '../../fetch/request-context';

const SAME_SITE = { strict: 'Strict', lax: 'Lax', none: 'None' } as const;

/** A browser sends a cookie to every port and scheme of its host. The user's go to one origin. */
export function withoutCookies(header: string | undefined, unwanted: string | undefined): string {
	const given = cookiePairs(unwanted);
	return cookiePairs(header)
		.filter((pair) => !given.includes(pair))
		.join('; ');
}

/** Gives the browser the user's cookies for this page. Scripts may read those of the Cookies option. */
export async function giveUserCookies(context: RequestContext, session: CDPSession): Promise<void> {
	const readable = cookiePairs(readHeaders({ ...context.options, headers: '' }).cookie);
	const setting = cookiePairs(context.credentialHeaders(context.url).cookie).map((pair) => {
		const [, name, value] = /^([^=]*)=?(.*)$/.exec(pair)!;
		const place = { url: context.url.origin, path: '/' };
		return session.send('Network.setCookie', {
			name,
			value,
			...place,
			httpOnly: !readable.includes(pair),
		});
	});
	await Promise.allSettled(setting);
}

/** Gives the browser the cookies that the site set on the way to the page, and returns them. */
export async function giveCookies(context: RequestContext, session: CDPSession): Promise<Cookie[]> {
	const cookies = context.cookies.all();
	const setting = cookies.map((cookie) =>
		session.send('Network.setCookie', {
			name: cookie.key,
			value: cookie.value,
			url: `${cookie.secure ? 'https:' : context.url.protocol}//${cookie.domain}`,
			domain: cookie.hostOnly ? undefined : `.${cookie.domain}`,
			path: cookie.path ?? '/',
			secure: cookie.secure,
			httpOnly: cookie.httpOnly,
			sameSite: SAME_SITE[cookie.sameSite as keyof typeof SAME_SITE],
			expires: cookie.TTL() > 0 ? undefined : 1,
		}),
	);
	// A cookie that Chromium rejects would be rejected in a response too.
	await Promise.allSettled(setting);
	return cookies;
}

/** The browser's cookies, without the user's own. */
export async function takeCookies(session: CDPSession, userCookies?: string): Promise<Cookie[]> {
	const { cookies } = await session.send('Network.getAllCookies');
	const given = cookiePairs(userCookies);
	return cookies
		.filter(({ name, value }) => !given.includes(`${name}=${value}`))
		.map(({ name: key, value, domain, path, secure, httpOnly, sameSite }) => {
			const place = { domain: domain.replace(/^\./, ''), hostOnly: !domain.startsWith('.'), path };
			const rules = { secure, httpOnly, sameSite: sameSite?.toLowerCase() };
			return new Cookie({ key, value, ...place, ...rules });
		});
}
