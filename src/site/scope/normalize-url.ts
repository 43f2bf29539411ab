import { normalizeEscapes } from '../../net/escapes';
import { routeOf } from '../../page/links/links';
import { SESSION_IN_PATH, SESSION_PARAMETER } from '../../scrape/session-ids';

const TRACKING =
	/^(utm_\w+|[gd]clid|gclsrc|[gw]braid|gad_\w+|(fb|ms|y|tt|tw)clk?id|srsltid|igshid|li_fat_id|mc_[ce]id|mkt_tok|_ga|_gl|_hsenc|_hsmi|__hs(tc|sc|fp)|hsctatracking|(pk|mtm)_(campaign|source|medium|kwd|keyword|content|cid)|ref_src|vero_id|oly_(anon|enc)_id)(=|$)/i;

/**
 * The one address by which a page is known: no anchor, login, tracking or session parameter, and
 * one spelling of its escapes (RFC 3986, 6.2.2). Case and trailing slashes can matter, so they stay.
 */
export function normalizeUrl(url: URL): string {
	const path = url.pathname.replace(SESSION_IN_PATH, '') || '/';
	const query = url.search.slice(1).split('&').filter(isMeant).join('&');
	return url.origin + normalizeEscapes((query ? `${path}?${query}` : path) + routeOf(url.hash));
}

export function afterOrigin(key: string): string {
	return key.slice(key.indexOf('/', 'https://'.length));
}

export function pathOf(key: string): string {
	return afterOrigin(key).split(/[?#]/, 1)[0];
}

/** Null for anything but a web address. */
export function webUrl(href: string): URL | null {
	const url = URL.parse(href);
	return url?.protocol === 'https:' || url?.protocol === 'http:' ? url : null;
}

function isMeant(parameter: string): boolean {
	return parameter !== '' && !TRACKING.test(parameter) && !SESSION_PARAMETER.test(parameter);
}
