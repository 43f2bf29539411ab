import type { Captures } from '../browser/actions/capture';
import { detectShell, type ShellVerdict } from '../browser/detect/shell';
import { browserRequirement } from '../browser/requirements';
import { PageError, type Problem } from '../errors';
import type { Extraction } from '../extract/extraction';
import type { Chunk } from '../chunks/chunker';
import type { PageOptions } from '../options/page';
import { decode, textEncoding } from '../page/encoding/decode';
import { apiAsHtml, asHtml, type HtmlDocument } from '../page/documents/document';
import { leadsIn, viewerLeads } from '../page/documents/openapi/viewer';
import { stemOf, type MediaType } from '../page/formats';
import { garbling } from '../page/encoding/garbled';
import { findLinks } from '../page/links/links';
import { readMetadata } from '../page/metadata/metadata';
import { selectFit } from './select-fit';
import { readPage, type Page } from '../page/page';
import { refreshTarget } from '../page/links/refresh';
import { collectSpecimens } from '../page/specimens';
import { firstElement } from '../page/tree';
import { composeContent, type Composed, type PageContent } from './content';
import type { GivenFile } from './file-keys';
import type { Job } from './job';
import type { CrawlSignals, MainContent } from './signals/crawl-signals';
import { readWallSigns, type WallSigns } from './walls/signs';

export interface Source {
	/** Text is HTML. Bytes are decoded by their type. */
	body: Uint8Array | string;
	type: MediaType;
	url: string | null;
	/** Set for a file that the user gave. */
	file?: GivenFile & { key?: string };
}

export interface ConversionTask {
	source: Source;
	job: Job;
	/** Set for a fetched page, whose refresh can be followed. */
	refresh?: { header?: string };
	/** Set for what an API's page loads: either its description, or settings that lead to it. */
	seeksApi?: boolean;
}

export interface Conversion {
	content?: PageContent;
	chunks?: Chunk[];
	extraction?: Extraction;
	signals?: CrawlSignals;
	/** The page only sends its reader on to this address. */
	refresh?: string;
	/** Where the API description that the page shows may be, as written. */
	apiAddresses?: string[];
	/** These two are unset for anything but a web page. */
	shell?: ShellVerdict;
	wallSigns?: WallSigns;
	problem: Problem | null;
	/** These three are added after the worker is done, about the browser's part. */
	warnings?: string[];
	scriptResult?: unknown;
	captures?: Captures;
}

// A worker loads these when a task first needs them.
const extractor = (): typeof import('../extract/extraction.js') =>
	require('../extract/extraction.js');
const signalReader = (): typeof import('./signals/crawl-signals.js') =>
	require('./signals/crawl-signals.js');

/** Bytes to results: the whole of a worker's task. */
export async function convert(task: ConversionTask): Promise<Conversion> {
	const { body, type } = task.source;
	try {
		if (!task.seeksApi) return await convertDocument(await asHtml(body, type), task);
		return await convertApi(
			decode(body as Uint8Array, textEncoding(body as Uint8Array, type.charset)),
			task,
		);
	} catch (error) {
		if (!(error instanceof PageError)) throw error;
		return { problem: { code: error.code, message: error.message } };
	}
}

async function convertDocument(document: HtmlDocument, task: ConversionTask): Promise<Conversion> {
	const { source, job, refresh } = task;
	const { html, isWebPage, paged, encoding, warnings = [] } = document;
	const options = isWebPage ? job.options : { ...job.options, pruning: false };
	const name = isWebPage ? undefined : stemOf(source.type);
	const page = readPage(html, source.url, options, {
		key: source.file?.key,
		paged,
		encoding,
		name,
	});
	const target = refresh && isWebPage && refreshTarget(page, refresh.header);
	if (target) return { refresh: target, problem: null };
	const leads = isWebPage && !showsPageItself(job) ? viewerLeads(page) : null;
	const api = leads?.embedded && (await apiAsHtml(leads.embedded));
	if (api) return await convertDocument(api, task);
	const { problem, warning = [] } = garbling(page, source.body);
	if (problem) return { problem };
	const conversion = convertPage(page, { ...job, options }, warnings.concat(warning));
	if (!isWebPage) return conversion;
	collectSpecimens(() => convertSample(options));
	return {
		...conversion,
		shell: detectShell(page.tree),
		wallSigns: readWallSigns(page),
		apiAddresses: leads?.addresses,
	};
}

function convertSample(options: PageOptions): void {
	const html = `<ul><li><a href="/" class="a">B</a></ul><!--c--><h1>D</h1><p>${'Words of a story. '.repeat(9)}`;
	const page = readPage(html, null, { includeSelectors: [], excludeSelectors: [] });
	convertPage(page, { options, text: 'markdown' });
	detectShell(page.tree);
	readWallSigns(page);
}

/** Selectors, extraction and steps in a browser are written for the page as it is shown. */
function showsPageItself({ options, extraction }: Job): boolean {
	return (
		!!extraction || options.includeSelectors.length > 0 || browserRequirement(options) !== null
	);
}

async function convertApi(text: string, task: ConversionTask): Promise<Conversion> {
	const own = await apiAsHtml(text);
	const { embedded, addresses = [] } = own ? {} : leadsIn(text);
	const api = own ?? (embedded && (await apiAsHtml(embedded)));
	return api ? await convertDocument(api, task) : { apiAddresses: addresses, problem: null };
}

/** HTML to its content, with no checks for what a fetched page may turn out to be. */
export function contentOf(html: string, url: string | null, options: PageOptions): PageContent {
	collectSpecimens(() => convertSample(options));
	return convertPage(readPage(html, url, options), { options, text: 'markdown' }).content!;
}

export function convertPage(page: Page, job: Job, fileWarnings: string[] = []): Conversion {
	const { options, text } = job;
	const listsLinks = text !== 'none' && !options.omitFields.includes('links');
	const links = listsLinks || job.signals ? findLinks(page) : [];
	const chunking = text === 'chunks' ? options : null;
	const composed = text === 'none' ? null : composeContent(page, links, options, chunking);
	const content = composed?.content;
	const extraction = job.extraction && extractor().extract(page, job.extraction);
	const empty = composed && !extraction ? emptiness(page, options) : null;
	return {
		content: content && { ...content, warnings: [...content.warnings, ...fileWarnings] },
		chunks: composed?.chunks,
		extraction,
		signals:
			job.signals &&
			signalReader().readSignals(page, links, mainOf(page, options, composed), job.signals),
		problem: composed?.problem ?? extraction?.problem ?? empty,
	};
}

function mainOf(page: Page, options: PageOptions, composed: Composed | null): MainContent {
	if (composed) return { ...composed.content, blocks: composed.main };
	const about = readMetadata(page);
	return { ...about, blocks: selectFit(page, about, options).main };
}

function emptiness(page: Page, options: PageOptions): Problem | null {
	if (page.blocks.length > 0) return null;
	if (options.includeSelectors.length + options.excludeSelectors.length > 0) {
		return {
			code: 'no_match',
			message: 'Nothing of the page is left by the selectors. Check them against the page.',
		};
	}
	if (page.file.name !== undefined)
		return {
			code: 'content_missing',
			message:
				'The file has no text. If it holds only pictures, run it through text recognition (OCR) first.',
		};
	const frame = firstElement(
		page.tree,
		({ name, attribs }) => /^i?frame$/.test(name) && !!attribs.src,
	);
	const inner = frame && page.resolve(frame.attribs.src);
	const advice = inner
		? `It shows ${inner} in a frame. Read that address.`
		: 'Check it in a browser.';
	return { code: 'content_missing', message: `The page is empty. ${advice}` };
}
