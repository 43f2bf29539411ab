import type { Crawler } from '../../scrape/crawler';
import type { BodyLimits } from '../../fetch/response';
import type { Download } from '../../fetch/outcome';
import type { RequestContext } from '../../fetch/request-context';
import type { Link } from '../../page/links/links';
import type { Dates } from '../selection/recency';
import { isLlmsTxt, MAX_SITEMAP_BYTES, type Sitemap } from './parse-sitemap';

const PARSE_SITEMAP = { module: 'site/sitemaps/parse-sitemap', name: 'parseSitemap' };
const READING_MS = 60_000;

export const sitemapLimits: BodyLimits = { limitFor: () => MAX_SITEMAP_BYTES };

/** A sitemap or feed, or why there is none. */
export interface SitemapResult {
	kind: 'sitemap';
	sitemap: Sitemap | null;
	fault: string | null;
	bytes: number;
	/** Whether the host refuses all requests for now. */
	hostClosed: boolean;
}

export const NO_SITEMAP: SitemapResult = {
	kind: 'sitemap',
	sitemap: null,
	fault: null,
	bytes: 0,
	hostClosed: false,
};

export async function fetchSitemap(
	crawler: Crawler,
	request: RequestContext,
): Promise<SitemapResult> {
	const outcome = await crawler.fetcher.fetch(request, { bodyLimits: sitemapLimits });
	if (outcome.kind === 'download') return await readDownload(crawler, request, outcome);
	if (outcome.kind !== 'failure') return { ...NO_SITEMAP, fault: `It answered ${outcome.status}.` };
	return { ...NO_SITEMAP, fault: outcome.message, hostClosed: outcome.hostClosed };
}

/** The sitemaps that the robots.txt of the request's origin names. */
export async function declaredSitemaps(
	crawler: Crawler,
	request: RequestContext,
): Promise<SitemapResult> {
	const rules = await crawler.fetcher.robotsFor(request);
	const sitemaps = 'kind' in rules ? [] : rules.sitemaps;
	return {
		...NO_SITEMAP,
		sitemap: { pages: '', sitemaps: sitemaps.join('\n'), isFeed: false, truncated: false },
	};
}

/** Where sitemaps are when nobody says so. Documentation tools put theirs in their own folder. */
export function usualSitemaps(origin: string, folder: string, anyDeclared: boolean): string[] {
	const folders = new Set([folder, '/']);
	if (anyDeclared) folders.delete('/');
	return [...folders].map((path) => `${origin}${path}sitemap.xml`);
}

/** Whether a start URL's body is worth a look as a sitemap or feed. Servers often call XML text/html. */
export function mayBeSitemap({ type, bytes }: Download, url: URL): boolean {
	if (type.format === 'other' || type.format === 'xml' || isLlmsTxt(url.href)) return true;
	if (type.format === 'text' && /^\W*https?:/.test(bytes.toString('latin1', 0, 100))) return true;
	return /<(\w+:)?(urlset|sitemapindex|rss|feed|rdf)[\s>]/i.test(bytes.toString('latin1', 0, 1024));
}

export async function readDownload(
	crawler: Crawler,
	request: RequestContext,
	{ bytes, type }: Download,
): Promise<SitemapResult> {
	const task = { bytes, charset: type.charset, url: request.url.href };
	const read = { ...NO_SITEMAP, bytes: bytes.length };
	try {
		const sitemap = await crawler.workers.run<Sitemap | null>(PARSE_SITEMAP, task, READING_MS);
		return { ...read, sitemap, fault: sitemap ? null : 'It is not a sitemap or a feed.' };
	} catch (error) {
		return { ...read, fault: `It is damaged or too large (${(error as Error).message}).` };
	}
}

/** The entries of a sitemap's `pages` or `sitemaps`. */
export function* pagesOf(lines: string): Generator<Link & { dates?: Dates; note?: string }> {
	for (const [line] of lines.matchAll(/.+/g)) {
		const [href, published, modified, text = '', note] = line.split('\t');
		const dates = { ...(published && { published }), ...(modified && { modified }) };
		yield { href, text, ...(note && { note }), ...((published || modified) && { dates }) };
	}
}
