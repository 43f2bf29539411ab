import { pageLimits, type BodyLimits } from '../../fetch/response';
import type { FetchRules } from '../../fetch/fetcher';
import { chooseFolder, isBelow } from './folder';
import { MAX_SITEMAP_BYTES, type Sitemap } from '../sitemaps/parse-sitemap';
import { normalizeUrl, webUrl } from './normalize-url';
import type { CrawlPlan } from '../plan';
import type { CrawlRoot } from '../frontier/progress';
import type { Fetched, EntryFetcher } from '../entry-fetcher';
import { siteOf } from './scope';
import {
	declaredSitemaps,
	mayBeSitemap,
	pagesOf,
	readDownload,
	usualSitemaps,
} from '../sitemaps/fetch-sitemap';
import { inSlices } from '../slices';
import { conditionsOf, type PageState } from '../changes/state';

/** How many sitemaps are opened to learn whether the start URL is a folder. */
const SITEMAPS_TO_ASK = 4;

const SITEMAP_NAME = /(\.(xml|gz|rss|atom)|\/(llms\.txt|feed\/?|rss\/?))$/i;

const startLimits: BodyLimits = {
	limitFor: (type, url) =>
		type.format === 'xml'
			? MAX_SITEMAP_BYTES
			: (pageLimits.limitFor(type, url) ??
				(/gzip|octet-stream/.test(type.essence) ? MAX_SITEMAP_BYTES : null)),
};

export interface StartPage {
	fetched: Fetched;
	root: CrawlRoot;
	role: PageState['role'];
}

/** Reads the start URL, and learns from it where the crawl is at home. */
export async function openStart(
	fetcher: EntryFetcher,
	plan: CrawlPlan,
	start: URL,
): Promise<StartPage> {
	const fetched = await fetchStart(fetcher, plan, {
		conditionsFor(url) {
			const page = plan.known?.get(url);
			const { folder, wider } = chooseFolder(start, url);
			const needsLinks = wider && !page?.state?.role && !hasRowsBelow(plan, url, folder);
			return needsLinks ? {} : conditionsOf(page?.state, plan.shape);
		},
	});
	const { redirects, url } = fetched.request;
	const isSitemap = isSitemapStart(fetched);
	const { folder, wider } = isSitemap ? { folder: '/', wider: '' } : chooseFolder(start, url);
	const role = wider && plan.site.scope === 'folder' ? await roleOf(url, folder, wider) : '';
	const waypoints = redirects.slice(1).map(({ from }) => from.split('?')[0]);
	const root = { origin: url.origin, folder: role === 'page' ? wider! : folder };
	return { fetched, role, root: { ...root, isSitemap, waypoints } };

	/** `/docs` has pages below it, and `/docs/intro` has them beside it. */
	async function roleOf(page: URL, own: string, parent: string): Promise<PageState['role']> {
		const remembered = plan.known?.get(page)?.state?.role;
		if (remembered) return remembered;
		if (hasRowsBelow(plan, page, own)) return 'folder';
		const { result } = fetched;
		const links = (result.kind === 'result' && result.signals?.links) || [];
		if (await anyBelow(links, page, own)) return 'folder';
		const others = links.filter(({ href }) => href !== page.href);
		if (!(await anyBelow(others, page, parent))) return '';
		const listed = plan.site.discovery !== 'links' && (await isInSitemaps(fetcher, page, own));
		return listed ? 'folder' : 'page';
	}
}

function hasRowsBelow({ known }: CrawlPlan, page: URL, folder: string): boolean {
	for (const [key] of known?.on((host) => siteOf(host) === siteOf(page)) ?? []) {
		if (isBelow(key, folder)) return true;
	}
	return false;
}

/** A sitemap that is down for a night keeps its scope, so that its pages are still checked. */
function isSitemapStart({ request, result }: Fetched): boolean {
	if (result.kind !== 'result') return result.kind === 'sitemap';
	return result.failure !== null && SITEMAP_NAME.test(request.url.pathname);
}

export async function fetchStart(
	fetcher: EntryFetcher,
	{ shown }: CrawlPlan,
	rules: FetchRules,
): Promise<Fetched> {
	const request = fetcher.startRequest();
	const { crawler } = fetcher;
	const outcome = await crawler.fetcher.fetch(request, { ...rules, bodyLimits: startLimits });
	if (outcome.kind === 'download' && mayBeSitemap(outcome, request.url)) {
		const result = await readDownload(crawler, request, outcome);
		if (result.sitemap) return { request, result };
	}
	return await fetcher.page(shown, request, rules, outcome);
}

async function isInSitemaps(fetcher: EntryFetcher, page: URL, folder: string): Promise<boolean> {
	const declared = hrefsOf(
		(await declaredSitemaps(fetcher.crawler, fetcher.request(page))).sitemap,
	);
	let sitemaps = [...usualSitemaps(page.origin, folder, declared.length > 0), ...declared];
	for (let asked = 0; asked < SITEMAPS_TO_ASK && sitemaps.length > 0; asked++) {
		const { sitemap } = (await fetcher.sitemapAhead(sitemaps.shift()!)).result;
		if (sitemap && (await anyBelow(pagesOf(sitemap.pages), page, folder))) return true;
		const ownSitemaps = hrefsOf(sitemap).filter((href) => siteOf(new URL(href)) === siteOf(page));
		sitemaps = sitemaps.concat(ownSitemaps);
	}
	return false;
}

const hrefsOf = (index: Sitemap | null): string[] =>
	[...pagesOf(index?.sitemaps ?? '')].map(({ href }) => href);

async function anyBelow(
	links: Iterable<{ href: string }>,
	page: URL,
	folder: string,
): Promise<boolean> {
	let found = false;
	await inSlices(links, ({ href }) => {
		const url = found ? null : webUrl(href);
		found ||= url !== null && siteOf(url) === siteOf(page) && isBelow(normalizeUrl(url), folder);
	});
	return found;
}
