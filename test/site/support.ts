import { createHash } from 'node:crypto';
import { checkOptions } from '../../src/scrape/job';
import { runCrawl } from '../../src/site/crawl';
import { KnownPages } from '../../src/site/changes/known-pages';
import { planCrawl } from '../../src/site/plan';
import { startCrawler } from '../support/crawler';
import { page } from '../support/site';
import { LOCAL } from '../support/workflow';

export const pathOf = (url) => url?.replace(/^\w+:\/\/[^/]*/, '') ?? null;

export const anchors = (...hrefs) => hrefs.map((href) => `<a href="${href}">More</a>`).join(' ');

/** A page whose links are in its menu, so that they are no part of its main content. */
export const linking = (title, ...hrefs) =>
	page(title).replace('<main>', `<nav>${anchors(...hrefs)}</nav><main>`);

export const redirect = (location, status = 301) => ({ status, headers: { location } });

export const xml = (body) => ({ headers: { 'content-type': 'application/xml' }, body });

export const sitemap = (...urls) =>
	xml(`<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`);

export const text = (body) => ({ headers: { 'content-type': 'text/plain' }, body });

/** Answers as a static server does, with an ETag and with 304 when it matches. */
export const tagged = (body) => (request) => {
	const etag = `"${createHash('sha1').update(body).digest('hex')}"`;
	const status = request.headers['if-none-match'] === etag ? 304 : 200;
	return { status, headers: { etag }, body: status === 200 ? body : undefined };
};

/** Runs one crawl to its end. `settings` holds options of any table, and `output` and `rows`. */
export async function crawl(
	url,
	{ output = 'page', rows = null, allowance = undefined, proxies = undefined, ...settings } = {},
) {
	const options = checkOptions({ ...LOCAL, maxRetries: 0, render: 'never', ...settings });
	const known = rows ? await KnownPages.from(rows) : undefined;
	const plan = await planCrawl({ url, output, options, settings, known, allowance });
	const crawler = startCrawler({ concurrency: options.concurrency, proxies });
	const events = [];
	for await (const event of runCrawl(crawler, plan)) events.push(event);
	await crawler.close();
	const { summary, changes } = events.pop();
	const pages = events.map(({ result, ...place }) => ({
		...result.item,
		chunks: result.chunks,
		...place,
	}));
	return { pages, paths: pages.map((item) => pathOf(item.final_url)), summary, changes };
}

/** A table of known pages, kept as a workflow keeps it. */
export function startTable(url) {
	const table = new Map();
	const night = async (settings = {}) => {
		const rows = [...table].map(([url, state]) => ({ url, state }));
		const run = await crawl(url, { rows, ...settings });
		for (const { url, state, action } of run.changes) {
			if (action === 'save') table.set(url, state);
			if (action === 'delete') table.delete(url);
		}
		const by = (field) =>
			Object.fromEntries(run.changes.map((row) => [pathOf(row.url), row[field]]));
		return { ...run, change: by('change'), action: by('action') };
	};
	return { table, night };
}
