import type { IExecuteFunctions } from 'n8n-workflow';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Crawler } from '../../src/scrape/crawler';
import type { Job } from '../../src/scrape/job';
import type { PageResult } from '../../src/scrape/page-result';
import { WORKERS } from '../../src/scrape/workers/worker-pool';
import { SettingError } from '../../src/errors';
import { formatOfName, mediaTypeOf } from '../../src/page/formats';
import { showHint } from './hint';
import { DEFAULT_FIELD, textParameter } from './source';

export type SourceReader = (crawler: Crawler, job: Job) => Promise<PageResult>;

/** Checks an item's source parameters, and gives a function for each page or file to read. */
export function sourceReaders(node: IExecuteFunctions, index: number): SourceReader[] {
	const url = textParameter(node, 'url', index);
	switch (node.getNodeParameter('source', index)) {
		case 'html': {
			const body = node.getNodeParameter('html', index, '') ?? '';
			if (typeof body === 'object') {
				throw new SettingError('HTML', 'must be text. Choose the field that holds the HTML.');
			}
			const type = mediaTypeOf('text/html', '');
			return [(crawler, job) => crawler.readSource({ body: String(body), type, url }, job)];
		}
		case 'binary':
			return binaryFields(node, index).map((field) => fileReader(node, index, field, url));
		default:
			return [(crawler, job) => crawler.read(url, job)];
	}
}

/**
 * Forms and mail name their fields themselves, and number them when there are several files, so
 * the default name stands for whatever the item has. Beside `data` itself, other fields are passed
 * over: they are what earlier nodes left, such as a screenshot.
 */
function binaryFields(node: IExecuteFunctions, index: number): string[] {
	const named = node.getNodeParameter('binaryPropertyName', index);
	// An expression may give the file itself.
	if (typeof named !== 'string') return [named];
	const all = Object.keys(node.getInputData()[index].binary ?? {});
	const isDefault = named === DEFAULT_FIELD;
	const numbered = all.filter((field) => field.replace(/_?\d+$/, '') === named);
	if (all.includes(named)) {
		const chosen = isDefault ? numbered : [named];
		const left = all.filter((field) => !chosen.includes(field));
		if (isDefault && left.length > 0 && index === 0) {
			showHint(
				node,
				`The file in "${named}" was read, but not those in: ${left.join(', ')}. To read one of them, name it in Input Binary Field.`,
			);
		}
		return chosen;
	}
	const found = isDefault ? all : numbered;
	// With none, n8n's own check says what is missing.
	return found.length > 0 ? found : [named];
}

/** n8n may keep files on disk, and only those that are about to be converted are taken from there. */
const openFiles = new WeakMap<Crawler, LimitFunction>();

function fileReader(
	node: IExecuteFunctions,
	index: number,
	field: string,
	url: string,
): SourceReader {
	const { mimeType, fileName = '', directory } = node.helpers.assertBinaryData(index, field);
	// n8n calls a file that it cannot place text/plain, so its name knows better.
	const named = mimeType === 'text/plain' && formatOfName(fileName) === 'html';
	const type = mediaTypeOf(named ? undefined : mimeType, fileName);
	const file = { name: fileName, folder: directory };
	return async (crawler, job) => {
		if (!openFiles.has(crawler)) openFiles.set(crawler, pLimit(WORKERS + 1));
		return await openFiles.get(crawler)!(async () => {
			const body = await node.helpers.getBinaryDataBuffer(index, field);
			return await crawler.readSource({ body, type, url, file }, job);
		});
	};
}
