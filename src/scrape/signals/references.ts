import type { Element } from 'domhandler';
import { imageAddress, isTrackingPixel } from '../../page/images';
import { addressOfLink, type PageLink } from '../../page/links/links';
import type { Page } from '../../page/page';
import type { Region } from './regions';

/** A link as a crawl weighs it. */
export interface CrawlLink extends PageLink {
	/** The best place that it stands in. */
	region?: Region;
	rel?: string;
	/** Set when it asks before it acts. */
	confirms?: boolean;
	/** Set when a script sends it by another method than GET, wherever it stands on the page. */
	submits?: boolean;
}

/** All that a page points to. */
export interface References {
	/** With its frames and embedded documents. */
	links: CrawlLink[];
	/** The page's translations, and perhaps itself. */
	alternates: { href: string; language: string; isInText: boolean }[];
	feeds: string[];
	sitemaps: string[];
	images: string[];
}

/** The codes of ISO 639-2 for an undetermined language, for several and for none. */
const NO_LANGUAGE = /^(?:und|mul|mis|zxx|x-default)$/i;
const EMBEDDED = new Map(Object.entries({ iframe: 'src', embed: 'src', object: 'data' }));

export function readReferences(
	page: Page,
	pointers: readonly Element[],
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
	pointers.forEach((element) => {
		const { name, attribs } = element;
		if (name === 'img' && withImages && !isTrackingPixel(element)) {
			references.images.push(imageAddress(element, page.baseUrl) ?? '');
		}
		const embedding = EMBEDDED.get(name);
		const written = embedding || name === 'frame' ? attribs[embedding ?? 'src'] : attribs.href;
		const href = written === undefined ? null : addressOfLink(written, page);
		if (!href) return;
		const { rel = '', type = '', hreflang: language } = attribs;
		if (language && !NO_LANGUAGE.test(language)) {
			references.alternates.push({
				href,
				language: language.toLowerCase().replace('_', '-'),
				isInText: name === 'a' && !/\balternate\b/i.test(rel) && regionOf(element) === 'main',
			});
		}
		if (type && /\balternate\b/i.test(rel) && /\b(rss|atom)\+xml/i.test(type))
			references.feeds.push(href);
		else if (name === 'link' && /\bsitemap\b/i.test(rel)) references.sitemaps.push(href);
		if (name === 'link') return;
		if (embedding && !links.has(href) && attribs.height !== '0') {
			links.set(href, { href, text: attribs.title ?? '', nofollow: false });
		}
		const link = links.get(href);
		if (!link) return;
		if (link.region !== 'nav') {
			const region = regionOf(element);
			if (region !== 'side' || !link.region) link.region = region;
		}
		if (rel) link.rel ??= rel.toLowerCase();
		// A record's Show and Delete links often have one address.
		const isSubmitted = submits(attribs);
		link.submits = isSubmitted && link.submits !== false;
		if (!isSubmitted && confirms(attribs)) link.confirms = true;
	});
	return { ...references, links: [...links.values()] };
}

function submits(attribs: Element['attribs']): boolean {
	const method = attribs['data-method'] ?? attribs['data-turbo-method'];
	if (method && /^(post|put|patch|delete)$/i.test(method)) return true;
	return (attribs['hx-delete'] ?? attribs['hx-post']) !== undefined;
}

function confirms(attribs: Element['attribs']): boolean {
	const asks = attribs['data-confirm'] ?? attribs['data-turbo-confirm'];
	return Boolean(asks) || (attribs.onclick !== undefined && /\bconfirm\(/.test(attribs.onclick));
}
