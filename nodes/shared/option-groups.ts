import { browserOptions } from '../../src/options/browser';
import { chunkOptions } from '../../src/options/chunks';
import { extractOptions, modelOptions } from '../../src/options/extract';
import { siteOptions, siteToolOptions, trackingOptions } from '../../src/options/site';
import { triggerOptions } from '../../src/options/trigger';

const namesOf = (...tables: object[]): string[] => tables.flatMap((table) => Object.keys(table));

/**
 * The order of the editor's Options list. n8n has no headings there, so each shown name starts with
 * its group's, and typing that into the list leaves only the group. An option is in the first
 * group that names it.
 */
const GROUPS: Record<string, string[]> = {
	Changes: namesOf(triggerOptions, trackingOptions),
	Crawl: namesOf(siteOptions, siteToolOptions),
	Output: [
		'splitByOutcome',
		'keepInput',
		'maxPassages',
		'extraFields',
		'omitFields',
		'citations',
		'screenshot',
		'pdf',
	],
	Chunks: namesOf(chunkOptions),
	Records: ['schema', 'selectorLanguage', ...namesOf(extractOptions, modelOptions)],
	Content: [
		'includeSelectors',
		'excludeSelectors',
		'ignoreLinks',
		'ignoreImages',
		'requiredPhrases',
		'query',
		'queryThreshold',
		'pruning',
		'threshold',
		'thresholdType',
		'minWords',
	],
	Browser: namesOf(browserOptions),
	Request: [
		'allowPrivateNetwork',
		'respectRobots',
		'headers',
		'cookies',
		'userAgent',
		'proxySessionId',
		'proxySessionMinutes',
	],
	Speed: ['concurrency', 'delayMs', 'timeoutMs', 'maxRetries', 'maxWaitSeconds', 'sharePace'],
};

const ORDER = Object.entries(GROUPS).flatMap(([group, names]) =>
	names.map((name) => ({ group, name })),
);

/** An option's group, and its place in the whole list. */
export function placeOf(name: string): { group: string; position: number } {
	const position = ORDER.findIndex((option) => option.name === name);
	return { group: ORDER[position].group, position };
}
