import type { Element } from 'domhandler';
import { getDomain } from 'tldts';
import { isShadowTree } from './display';
import type { Page } from './page';
import { collapseSpace, textOf } from './text';
import { eachElement, firstElement } from './tree';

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
	/** Set when its markup says that it submits, or asks before it acts. */
	acts?: boolean;
}

/** Every address the whole page links to, absolute, without its fragment, once, in page order. */
export function findLinks(page: Page): PageLink[] {
	const links = new Map<string, PageLink>();
	eachElement(page.tree, (element) => {
		const { name, attribs } = element;
		if (name !== 'a' && name !== 'area' && name !== 'frame')
			return name !== 'template' || isShadowTree(element);
		const written = name === 'frame' ? attribs.src : attribs.href;
		if (written === undefined || /^\s*(?:#|$)/.test(written)) return true;
		const href = page.resolve(written)?.split('#', 1)[0];
		if (!href) return true;
		const nofollow = attribs.rel !== undefined && /\bnofollow\b/i.test(attribs.rel);
		const known = links.get(href);
		if (known) {
			known.nofollow &&= nofollow;
			known.text ||= labelOf(element);
		} else links.set(href, { href, text: labelOf(element), nofollow });
		if (acts(attribs)) links.get(href)!.acts = true;
		return true;
	});
	return [...links.values()];
}

function acts(attribs: Element['attribs']): boolean {
	const method = attribs['data-method'] ?? attribs['data-turbo-method'] ?? '';
	if (/^(post|put|patch|delete)$/i.test(method) || attribs['hx-delete'] || attribs['hx-post'])
		return true;
	return (
		Boolean(attribs['data-confirm'] ?? attribs['data-turbo-confirm']) ||
		/\bconfirm\(/.test(attribs.onclick ?? '')
	);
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
