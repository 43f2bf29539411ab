import type { CDPSession } from 'playwright-core';
import { Cookie } from 'tough-cookie';
import { readHeaders } from '../../net/headers';
import type { RequestContext } from '../../fetch/request-context';

const SAME_SITE = { strict: 'Strict', lax: 'Lax', none: 'None' } as const;

const pairsOf = (header = ''): string[] => header.split(/;\s*/).filter(Boolean);

/** A browser sends a cookie to every port and scheme of its host. The user's go to one origin. */
export function withoutCookies(header: string | undefined, unwanted: string | undefined): string {
	const given = pairsOf(unwanted);
	return pairsOf(header)
		.filter((pair) => !given.includes(pair))
		.join('; ');
}

/** Gives the browser the user's cookies for this page. Scripts may read those of the Cookies option. */
export async function giveUserCookies(context: RequestContext, session: CDPSession): Promise<void> {
	const readable = pairsOf(readHeaders({ ...context.options, headers: '' }).cookie);
	const setting = pairsOf(context.credentialHeaders(context.url).cookie).map((pair) => {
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

/** Gives the browser the cookies that the site set on the way to the page. */
export async function giveCookies(context: RequestContext, session: CDPSession): Promise<void> {
	const setting = (await context.cookies.store.getAllCookies()).map((cookie) =>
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
}

/** Makes the context's cookies those of the browser, for the request of its next document. */
export async function takeCookies(
	context: RequestContext,
	session: CDPSession,
	userCookies?: string,
): Promise<void> {
	const { cookies } = await session.send('Network.getAllCookies');
	await context.cookies.removeAllCookies();
	for (const { name: key, value, domain, path, secure, httpOnly, sameSite } of cookies) {
		if (pairsOf(userCookies).includes(`${key}=${value}`)) continue;
		const hostOnly = !domain.startsWith('.');
		const place = { domain: domain.replace(/^\./, ''), hostOnly, path };
		const rules = { secure, httpOnly, sameSite: sameSite?.toLowerCase() };
		await context.cookies.store.putCookie(new Cookie({ key, value, ...place, ...rules }));
	}
}
