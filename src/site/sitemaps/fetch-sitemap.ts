import type { Crawler } from '../../scrape/crawler';
import type { Appetite } from '../../fetch/response';
import type { Download } from '../../fetch/outcome';
import type { Visit } from '../../fetch/request-context';
import type { Link } from '../../page/links';
import { isLlmsTxt, MAX_LISTING_BYTES, type Listing } from './parse-sitemap';

const READ_LISTING = { module: 'site/sitemaps/parse-sitemap', name: 'readListing' };
const READING_MS = 60_000;

const listingAppetite: Appetite = { limitFor: () => MAX_LISTING_BYTES };

/** A listing, or why there is none. */
export interface ListingResult {
	kind: 'listing';
	listing: Listing | null;
	fault: string | null;
	bytes: number;
	/** Whether the host refuses all requests for now. */
	hostClosed: boolean;
}

const NOTHING: ListingResult = {
	kind: 'listing',
	listing: null,
	fault: null,
	bytes: 0,
	hostClosed: false,
};

export async function fetchListing(crawler: Crawler, visit: Visit): Promise<ListingResult> {
	const outcome = await crawler.fetcher.fetch(visit, { appetite: listingAppetite });
	if (outcome.kind === 'download') return await readDownload(crawler, visit, outcome);
	if (outcome.kind !== 'failure') return { ...NOTHING, fault: `It answered ${outcome.status}.` };
	return { ...NOTHING, fault: outcome.message, hostClosed: outcome.hostClosed };
}

/** The sitemaps that the robots.txt of the visit's origin names. */
export async function declaredSitemaps(crawler: Crawler, visit: Visit): Promise<ListingResult> {
	const rules = await crawler.fetcher.robotsFor(visit);
	const sitemaps = 'kind' in rules ? [] : rules.sitemaps;
	return { ...NOTHING, listing: { pages: '', sitemaps, truncated: false } };
}

/** Where sitemaps are when nobody says so. Documentation tools put theirs in their own folder. */
export function usualSitemaps(origin: string, folder: string, anyDeclared: boolean): string[] {
	const folders = new Set([folder, '/']);
	if (anyDeclared) folders.delete('/');
	return [...folders].map((path) => `${origin}${path}sitemap.xml`);
}

/** Whether a start URL's body is worth a look as a listing. Servers often call XML text/html. */
export function mayBeListing({ type, bytes }: Download, url: URL): boolean {
	if (type.format === 'other' || isLlmsTxt(url.href)) return true;
	if (type.format === 'text' && /^\W*https?:/.test(bytes.toString('latin1', 0, 100))) return true;
	return /<(\w+:)?(urlset|sitemapindex|rss|feed|rdf)[\s>]/i.test(bytes.toString('latin1', 0, 1024));
}

export async function readDownload(
	crawler: Crawler,
	visit: Visit,
	{ bytes, type }: Download,
): Promise<ListingResult> {
	const task = { bytes, charset: type.charset, url: visit.url.href };
	const read = { ...NOTHING, bytes: bytes.length };
	try {
		const listing = await crawler.workers.run<Listing | null>(READ_LISTING, task, READING_MS);
		return { ...read, listing, fault: listing ? null : 'It is not a sitemap or a feed.' };
	} catch (error) {
		return { ...read, fault: `It is damaged or too large (${(error as Error).message}).` };
	}
}

export function* pagesOf({ pages }: Listing): Generator<Link> {
	for (const [, href, text] of pages.matchAll(/^(\S+) ?(.*)$/gm)) yield { href, text };
}
