import type { Job } from '../../scrape/job';
import { digest } from '../../scrape/signals/crawl-signals';
import { chunkOptions } from '../../options/chunks';
import { contentOptions } from '../../options/content';
import type { OptionTable } from '../../options/definition';
import { pageOptions } from '../../options/page';
import { siteOptions, type SiteOptions } from '../../options/site';

/** These change how fast or how far one run goes, and nothing that it sees. */
const SPEED_OPTIONS = new Set([
	'concurrency',
	'delayMs',
	'maxRetries',
	'timeoutMs',
	'maxWaitSeconds',
	'proxySessionId',
	'proxySessionMinutes',
	'keywords',
	'maxSeconds',
	'maxOutputMb',
]);

/** Raised when the same page gives other chunks than before, so that every page comes out once more. */
const CHUNK_FORMAT = 2;

/** Stands for all that decides what a given page becomes. */
export function shapeDigest({ options, text }: Job, output: string): string {
	const table = { ...contentOptions, ...(text === 'chunks' && chunkOptions) };
	const format = text === 'chunks' ? [CHUNK_FORMAT] : [];
	return digest(JSON.stringify([output, nonDefaults(table, options), ...format])).slice(0, 6);
}

/** Stands for all that decides which pages are found, and what the site answers for them. */
export function setupDigest(
	{ options, extraction }: Job,
	site: SiteOptions,
	scope: string,
): string {
	const settings = [nonDefaults(pageOptions, options), nonDefaults(siteOptions, site)];
	return digest(JSON.stringify([scope, settings, extraction]));
}

/** Only what differs from the defaults counts, so that a release with new options changes nothing. */
function nonDefaults(table: OptionTable, values: Record<string, unknown>): unknown[] {
	return Object.keys(table)
		.filter((name) => !SPEED_OPTIONS.has(name))
		.filter((name) => JSON.stringify(values[name]) !== JSON.stringify(table[name].default))
		.sort()
		.map((name) => [name, values[name]]);
}
