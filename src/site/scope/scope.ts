import { namesDocument } from '../../page/formats';
import { getDomain } from 'tldts';
import { siteOptions, type SiteOptions } from '../../options/site';
import { afterOrigin, normalizeUrl, pathOf } from './normalize-url';
import { urlMatcher } from './url-patterns';

/** Where a crawl is at home, as its start URL turned out. */
export interface Anchor {
	origin: string;
	/** A path that ends in a slash. */
	folder: string;
}

export interface UrlFilter {
	isIncluded(key: string): boolean;
	isExcluded(key: string): boolean;
	/** A warning for each pattern that has matched no address so far. */
	unmatched(): string[];
}

/** Throws a SettingError for a pattern that cannot be meant. */
export function urlFilter({ includeUrls, excludeUrls }: SiteOptions): UrlFilter {
	const included = urlMatcher(includeUrls, siteOptions.includeUrls.label);
	const excluded = urlMatcher(excludeUrls, siteOptions.excludeUrls.label);
	return {
		isIncluded: (key) => includeUrls.length === 0 || included.matches(key),
		isExcluded: excluded.matches,
		unmatched: () => [...included.unmatched(), ...excluded.unmatched()],
	};
}

/** A host under all its usual spellings: with or without `www`, over http or https. */
export function siteOf(url: URL): string {
	return url.host.replace(/^www\./, '');
}

export function isAttachment(key: string): boolean {
	return namesDocument(pathOf(key));
}

/** `/docs` counts as within `/docs/`. */
export function isWithin(path: string, folder: string): boolean {
	return `${path}/`.startsWith(folder);
}

/** The addresses that a crawl may return. */
export class Scope {
	private readonly home: URL;
	private readonly folder: string;
	private readonly domain: string | null;

	constructor(
		anchor: Anchor,
		reach: SiteOptions['scope'],
		readonly filter: UrlFilter,
	) {
		this.home = new URL(anchor.origin);
		this.folder = reach === 'folder' ? anchor.folder : '/';
		const { hostname } = this.home;
		// With private suffixes, two users' pages on github.io are two sites.
		const domain = getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
		this.domain = reach === 'domain' ? domain : null;
	}

	/** Such as `https://example.com/docs/`. */
	get name(): string {
		const { protocol, origin, port } = this.home;
		if (!this.domain) return origin + this.folder;
		return `${protocol}//*.${this.domain}${port && `:${port}`}/`;
	}

	/** The key of a link, in the start's own spelling of the host, since the others lead there. */
	keyOfLink(url: URL): string {
		const key = normalizeUrl(url);
		if (url.origin === this.home.origin || siteOf(url) !== siteOf(this.home)) return key;
		const isDowngrade = url.protocol === 'https:' && this.home.protocol === 'http:';
		return isDowngrade ? key : this.home.origin + afterOrigin(key);
	}

	isOnSite(url: URL): boolean {
		if (!this.domain) return siteOf(url) === siteOf(this.home);
		return url.port === this.home.port && `.${url.hostname}`.endsWith(`.${this.domain}`);
	}

	has(url: URL, key = normalizeUrl(url)): boolean {
		return this.isOnSite(url) && this.hasPath(key);
	}

	/** A page in scope may also lead to a document elsewhere on its host, as under `/uploads/`. */
	allows(url: URL, key = normalizeUrl(url)): boolean {
		return this.isOnSite(url) && this.hasPath(key, isAttachment(key) ? '/' : this.folder);
	}

	hasPath(key: string, folder = this.folder): boolean {
		const { filter } = this;
		return (
			isWithin(pathOf(key), folder) &&
			[filter.isIncluded(key), !filter.isExcluded(key)].every(Boolean)
		);
	}
}
