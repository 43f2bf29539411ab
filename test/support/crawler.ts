import { Crawler } from '../../src/scrape/crawler';
import { checkOptions } from '../../src/scrape/job';
import { LOCAL } from './workflow';
import { closeLater } from './site';

export const jobOf = (options = {}) =>
	({ options: checkOptions({ ...LOCAL, ...options }), text: 'markdown' }) as const;

export function startCrawler(settings = {}) {
	const crawler = new Crawler({ concurrency: 5, ...settings });
	closeLater(() => crawler.close());
	return crawler;
}

/** Reads URLs as one execution does, and gives their items. */
export async function readAll(urls, options = {}, settings = {}) {
	const job = jobOf(options);
	const crawler = startCrawler({ concurrency: job.options.concurrency, ...settings });
	const results = await Promise.all(urls.map((url) => crawler.read(url, job)));
	await crawler.close();
	return results.map(({ item }) => item);
}

export const readOne = async (url, options = {}, settings = {}) =>
	(await readAll([url], options, settings))[0];
