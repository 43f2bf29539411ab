import type { Element } from 'domhandler';
import { getDomain } from 'tldts';
import { isShadowTree } from '../display/display';
import type { Page } from '../page';
import { collapseSpace, textOf } from '../text';
import { closest, firstElement } from '../tree';

export interface Link {
	href: string;
	text: string;
}

export interface Links {
	internal: Link[];
	external: Link[];
}

export interface PageLink extends Link {
	/** Whether every mention of it is marked `rel="nofollow"`. */
	nofollow: boolean;
}

/** Every address the whole page links to, absolute, without its anchor, once, in page order. */
export function findLinks(page: Page): PageLink[] {
	const links = new Map<string, PageLink>();
	const hasInert = page.named('template').length > 0;
	for (const element of page.named('a', 'area', 'frame')) {
		const { name, attribs } = element;
		const written = name === 'frame' ? attribs.src : attribs.href;
		const href = written === undefined ? null : addressOfLink(written, page);
		if (!href || (hasInert && closest(element, isInert))) continue;
		const nofollow = attribs.rel !== undefined && /\bnofollow\b/i.test(attribs.rel);
		const known = links.get(href);
		if (known) {
			known.nofollow &&= nofollow;
			known.text ||= labelOf(element);
		} else links.set(href, { href, text: labelOf(element), nofollow });
	}
	return [...links.values()];
}

const isInert = (element: Element): boolean =>
	element.name === 'template' && !isShadowTree(element);

/** A fragment such as `#/install` or `#!/install` is a page of an app, and any other is an anchor. */
export function routeOf(fragment: string): string {
	return /^#(?:!\/?|\/)[^/?#]/.test(fragment) ? `#${fragment.split('#')[1]}` : '';
}

/** An address without its fragment, unless that is a route, and so part of which page it is. */
export function withoutAnchor(href: string): string {
	const at = href.indexOf('#');
	return at < 0 ? href : href.slice(0, at) + routeOf(href.slice(at));
}

/** Null for a link to the page itself by its anchor, or to no address. */
export function addressOfLink(written: string, page: Page): string | null {
	if (/^\s*(?:#(?![!/])|$)/.test(written)) return null;
	const href = page.resolve(written);
	const at = href?.indexOf('#') ?? -1;
	if (!href || at < 0) return href;
	// Apps put a route's own anchors in its query.
	const route = routeOf(href.slice(at)).replace(/\?id=[^&]*[^&\d][^&]*$/, (anchor) =>
		page.url?.split('?id=')[0] === href.split('?id=')[0] ? '' : anchor,
	);
	return href.slice(0, at) + route || null;
}

function labelOf(link: Element): string {
	const text = textOf(link);
	if (text) return text;
	const image = firstElement(link, ({ name, attribs }) => name === 'img' && Boolean(attribs.alt));
	const { attribs } = link;
	return collapseSpace(attribs['aria-label'] || (image ?? link).attribs.alt || attribs.title || '');
}

/** Web pages under the page's registrable domain are internal, as are relative addresses. */
export function sortLinks(links: readonly Link[], page: Page): Links {
	const sites = new Map<string, string>();
	const siteOf = (href: string): string | null => {
		const host = /^(?:https?:)?\/\/(?:[^/@]*@)?(\[[^\]]*\]|[^/:?]*)/i.exec(href)?.[1].toLowerCase();
		if (host === undefined) return null;
		// With private suffixes, two users' pages on github.io are two sites.
		if (!sites.has(host)) sites.set(host, getDomain(host, { allowPrivateDomains: true }) ?? host);
		return sites.get(host)!;
	};
	const address = page.url ?? page.baseUrl;
	const own = address === null ? null : siteOf(page.resolve(address) ?? '');
	const sorted: Links = { internal: [], external: [] };
	for (const { href, text } of links) {
		const site = siteOf(href);
		const internal = site === null ? !/^[a-z][a-z\d+.-]*:/i.test(href) : site === own;
		sorted[internal ? 'internal' : 'external'].push({ href, text });
	}
	return sorted;
}
