import { pageAppetite, type Appetite } from '../../fetch/response';
import type { FetchRules } from '../../fetch/fetcher';
import { departureOf, type Departure } from './start-redirect';
import { chooseFolder, isBelow } from './folder';
import { conditionsFor } from '../changes/tracker';
import { MAX_LISTING_BYTES } from '../sitemaps/parse-sitemap';
import { pageKey, webUrl } from './normalize-url';
import type { CrawlPlan } from '../plan';
import type { Bearings } from '../frontier/progress';
import type { Fetched, Reader } from '../entry-fetcher';
import { siteOf } from './scope';
import {
	declaredSitemaps,
	fetchListing,
	mayBeListing,
	pagesOf,
	readDownload,
	usualSitemaps,
} from '../sitemaps/fetch-sitemap';
import { inSlices } from '../slices';
import type { PageState } from '../changes/state';

/** How many sitemaps are opened to learn whether the start URL is a folder. */
const SITEMAPS_TO_ASK = 4;

const LISTING_NAME = /(\.(xml|gz|rss|atom)|\/(llms\.txt|feed\/?|rss\/?))$/i;

const startAppetite: Appetite = {
	limitFor: (type, url) =>
		pageAppetite.limitFor(type, url) ??
		(/xml|rss|gzip|octet-stream/.test(type.essence) ? MAX_LISTING_BYTES : null),
};

export interface Opening {
	fetched: Fetched;
	bearings: Bearings;
	role: PageState['role'];
	departure: Departure | null;
}

/** Reads the start URL, and learns from it where the crawl is at home. */
export async function openStart(reader: Reader, plan: CrawlPlan, start: URL): Promise<Opening> {
	const fetched = await fetchStart(reader, plan, start, {
		conditionsFor(url) {
			const page = plan.known?.get(url);
			const needsLinks = chooseFolder(start, url).wider && !page?.state?.role;
			return needsLinks ? {} : conditionsFor(page, plan.shape);
		},
	});
	const { redirects, url } = fetched.visit;
	const isListing = isListingStart(fetched);
	const departure = departureOf(fetched.visit, plan.known);
	const isDetour = departure?.isDetour;
	const home = isDetour ? departure.from : url;
	const { folder, wider } = isListing ? { folder: '/', wider: '' } : chooseFolder(start, home);
	const role = wider && plan.site.scope === 'folder' ? await roleOf(home, folder, wider) : '';
	const waypoints = redirects.slice(1).map(({ from }) => from.split('?')[0]);
	const bearings = { origin: home.origin, folder: role === 'page' ? wider! : folder };
	return { fetched, role, departure, bearings: { ...bearings, isListing, waypoints } };

	/** `/docs` has pages below it, and `/docs/intro` has them beside it. */
	async function roleOf(page: URL, own: string, parent: string): Promise<PageState['role']> {
		const remembered = plan.known?.get(page)?.state?.role;
		if (remembered) return remembered;
		const { result } = fetched;
		const links = (!isDetour && result.kind === 'reading' && result.trail?.links) || [];
		if (await anyBelow(links, page, own)) return 'folder';
		const others = links.filter(({ href }) => href !== page.href);
		if (!(await anyBelow(others, page, parent))) return '';
		const rows = [...(plan.known?.on((host) => siteOf(host) === siteOf(page)) ?? [])];
		if (rows.some(([key]) => isBelow(key, own))) return 'folder';
		const listed = plan.site.discovery !== 'links' && (await isInSitemaps(reader, page, own));
		return listed ? 'folder' : 'page';
	}
}

/** A sitemap that is down for a night keeps its scope, so that its pages are still checked. */
function isListingStart({ visit, result }: Fetched): boolean {
	if (result.kind !== 'reading') return result.kind === 'listing';
	return result.failure !== null && LISTING_NAME.test(visit.url.pathname);
}

export async function fetchStart(
	reader: Reader,
	{ shown }: CrawlPlan,
	start: URL,
	rules: FetchRules,
): Promise<Fetched> {
	const visit = reader.visit(start);
	const { crawler } = reader;
	const outcome = await crawler.fetcher.fetch(visit, { ...rules, appetite: startAppetite });
	if (outcome.kind === 'download' && mayBeListing(outcome, visit.url)) {
		const result = await readDownload(crawler, visit, outcome);
		if (result.listing) return { visit, result };
	}
	return await reader.page(shown, visit, rules, outcome);
}

async function isInSitemaps(reader: Reader, page: URL, folder: string): Promise<boolean> {
	const declared = (await declaredSitemaps(reader.crawler, reader.visit(page))).listing!.sitemaps;
	let sitemaps = [...usualSitemaps(page.origin, folder, declared.length > 0), ...declared];
	for (let asked = 0; asked < SITEMAPS_TO_ASK && sitemaps.length > 0; asked++) {
		const { listing } = await fetchListing(reader.crawler, reader.visit(sitemaps.shift()!));
		if (listing && (await anyBelow(pagesOf(listing), page, folder))) return true;
		const ownSitemaps = listing?.sitemaps.filter((href) => siteOf(new URL(href)) === siteOf(page));
		sitemaps = sitemaps.concat(ownSitemaps ?? []);
	}
	return false;
}

async function anyBelow(
	links: Iterable<{ href: string }>,
	page: URL,
	folder: string,
): Promise<boolean> {
	let found = false;
	await inSlices(links, ({ href }) => {
		const url = found ? null : webUrl(href);
		found ||= url !== null && siteOf(url) === siteOf(page) && isBelow(pageKey(url), folder);
	});
	return found;
}
