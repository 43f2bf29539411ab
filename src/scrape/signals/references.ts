import type { Element } from 'domhandler';
import { imageAddress, isTrackingPixel } from '../../page/images';
import { addressOfLink, type PageLink } from '../../page/links';
import type { Page } from '../../page/page';
import { eachElement } from '../../page/tree';
import type { Region } from './regions';

/** A link as a crawl weighs it. */
export interface CrawlLink extends PageLink {
	/** The best place that it stands in. */
	region?: Region;
	rel?: string;
	/** Set when its markup says that it submits, or asks before it acts. */
	acts?: boolean;
}

/** All that a page points to. */
export interface References {
	/** With its frames and embedded documents. */
	links: CrawlLink[];
	/** The page's translations, and perhaps itself. */
	alternates: { href: string; language: string }[];
	feeds: string[];
	sitemaps: string[];
	images: string[];
}

const EMBEDDED: Partial<Record<string, string>> = { iframe: 'src', embed: 'src', object: 'data' };

export function readReferences(
	page: Page,
	found: readonly PageLink[],
	regionOf: (element: Element) => Region,
	withImages: boolean,
): References {
	const links = new Map<string, CrawlLink>(found.map((link) => [link.href, { ...link }]));
	const references: Omit<References, 'links'> = {
		alternates: [],
		feeds: [],
		sitemaps: [],
		images: [],
	};
	eachElement(page.tree, (element) => {
		const { name, attribs } = element;
		if (name === 'img' && withImages && !isTrackingPixel(element)) {
			references.images.push(imageAddress(element, page.baseUrl) ?? '');
		}
		const written = attribs[EMBEDDED[name] ?? (name === 'frame' ? 'src' : 'href')];
		const href = written === undefined ? null : addressOfLink(written, page);
		if (!href) return;
		const { rel = '', type = '', hreflang: language } = attribs;
		if (language)
			references.alternates.push({ href, language: language.toLowerCase().replace('_', '-') });
		if (/\balternate\b/i.test(rel) && /\b(rss|atom)\+xml/i.test(type)) references.feeds.push(href);
		else if (name === 'link' && /\bsitemap\b/i.test(rel)) references.sitemaps.push(href);
		if (name === 'link') return;
		if (EMBEDDED[name] && !links.has(href) && attribs.height !== '0') {
			links.set(href, { href, text: attribs.title ?? '', nofollow: false });
		}
		const link = links.get(href);
		if (!link) return;
		if (link.region !== 'nav') {
			const region = regionOf(element);
			if (region !== 'side' || !link.region) link.region = region;
		}
		if (rel) link.rel ??= rel.toLowerCase();
		if (acts(attribs)) link.acts = true;
	});
	return { ...references, links: [...links.values()] };
}

function acts(attribs: Element['attribs']): boolean {
	const method = attribs['data-method'] ?? attribs['data-turbo-method'] ?? '';
	if (/^(post|put|patch|delete)$/i.test(method) || attribs['hx-delete'] || attribs['hx-post'])
		return true;
	const asks = attribs['data-confirm'] ?? attribs['data-turbo-confirm'];
	return Boolean(asks) || /\bconfirm\(/.test(attribs.onclick ?? '');
}
