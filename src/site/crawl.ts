import type { Crawler } from '../crawl/crawler';
import type { Job } from '../crawl/job';
import type { Reading } from '../crawl/reading';

/** Reads the pages under a start URL's folder, breadth first. */
export async function* crawlSite(
	crawler: Crawler,
	url: string,
	job: Job,
	maxPages: number,
): AsyncGenerator<Reading> {
	const withTrail = { ...job, trail: true };
	const start = await crawler.read(url, withTrail);
	const folder = start.item.success ? new URL('.', start.item.final_url!).href : '';
	const seen = new Set([start.item.final_url]);
	const reads = [Promise.resolve(start)];
	for (const read of reads) {
		const reading = await read;
		yield reading;
		for (const { href } of reading.trail?.links ?? []) {
			if (reads.length >= maxPages || seen.has(href) || !href.startsWith(folder)) continue;
			seen.add(href);
			reads.push(crawler.read(href, withTrail));
			reads.at(-1)!.catch(() => {});
		}
	}
}
