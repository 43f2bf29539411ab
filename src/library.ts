import type { PageContent } from './crawl/content';
import { convertPage } from './crawl/convert';
import { Crawler } from './crawl/crawler';
import type { PageItem } from './crawl/item';
import { checkOptions } from './crawl/job';
import { readProxyList } from './net/proxy-list';
import { readUrl } from './net/url';
import type { ContentOptions } from './options/content';
import type { PageOptions } from './options/page';
import { readPage } from './page/page';

export interface ReadOptions extends Partial<PageOptions> {
	/** One proxy or a list, in any form that the credential takes. */
	proxy?: string;
	signal?: AbortSignal;
}

/** Converts HTML on the calling thread, by the code that the nodes' workers run. */
export function convertHtml(
	html: string,
	given: Partial<ContentOptions> & { url?: string } = {},
): PageContent {
	const options = checkOptions(given);
	const page = readPage(html, given.url ? readUrl(given.url).href : null, options);
	return convertPage(page, { options, text: 'markdown' }).content as PageContent;
}

/** Fetches and converts pages. Each URL gives one item, in the order given. */
export async function readPages(
	urls: readonly string[],
	given: ReadOptions = {},
): Promise<PageItem[]> {
	const options = checkOptions(given);
	const proxies = given.proxy ? readProxyList(given.proxy) : undefined;
	const crawler = new Crawler({ concurrency: options.concurrency, proxies, signal: given.signal });
	try {
		const read = async (url: string): Promise<PageItem> =>
			(await crawler.read(url, { options, text: 'markdown' })).item;
		return await Promise.all(urls.map(read));
	} finally {
		await crawler.close();
	}
}
