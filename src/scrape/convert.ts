import type { Captures } from '../browser/actions/capture';
import { detectShell, type ShellVerdict } from '../browser/detect/shell';
import { PageError, type Problem } from '../errors';
import { extract, type Extraction } from '../extract/extraction';
import type { Chunk } from '../chunks/chunker';
import type { PageOptions } from '../options/page';
import { asHtml } from '../page/documents/document';
import type { MediaType } from '../page/formats';
import { garbling } from '../page/garbled';
import { findLinks } from '../page/links';
import { readMetadata } from '../page/metadata/metadata';
import { selectFit } from './select-fit';
import { readPage, type Page } from '../page/page';
import { refreshTarget } from '../page/refresh';
import { firstElement } from '../page/tree';
import { composeContent, type Composed, type PageContent } from './content';
import type { GivenFile } from './file-keys';
import type { Job } from './job';
import { readSignals, type CrawlSignals, type MainContent } from './crawl-signals';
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
}

export interface Conversion {
	content?: PageContent;
	chunks?: Chunk[];
	extraction?: Extraction;
	signals?: CrawlSignals;
	/** The page only sends its reader on to this address. */
	refresh?: string;
	/** These two are unset for anything but a web page. */
	shell?: ShellVerdict;
	wallSigns?: WallSigns;
	problem: Problem | null;
	/** These three are added after the worker is done, about the browser's part. */
	warnings?: string[];
	scriptResult?: unknown;
	captures?: Captures;
}

/** Bytes to results: the whole of a worker's task. */
export async function convert({ source, job, refresh }: ConversionTask): Promise<Conversion> {
	try {
		const document = await asHtml(source.body, source.type);
		const options = document.isWebPage ? job.options : { ...job.options, pruning: false };
		const page = readPage(document.html, source.url, options, {
			key: source.file?.key,
			paged: document.paged,
			encoding: document.encoding,
		});
		const target = refresh && document.isWebPage && refreshTarget(page, refresh.header);
		if (target) return { refresh: target, problem: null };
		const { problem, warning = [] } = garbling(page, source.body);
		if (problem) return { problem };
		const conversion = convertPage(page, { ...job, options }, document.warnings.concat(warning));
		if (!document.isWebPage) return conversion;
		return { ...conversion, shell: detectShell(page.tree), wallSigns: readWallSigns(page) };
	} catch (error) {
		if (!(error instanceof PageError)) throw error;
		return { problem: { code: error.code, message: error.message } };
	}
}

export function convertPage(page: Page, job: Job, fileWarnings: string[] = []): Conversion {
	const { options, text } = job;
	const links = text !== 'none' || job.signals ? findLinks(page) : [];
	const chunking = text === 'chunks' ? options : null;
	const composed = text === 'none' ? null : composeContent(page, links, options, chunking);
	const content = composed?.content;
	const extraction = job.extraction && extract(page, job.extraction);
	const empty = composed && !extraction ? emptiness(page, options) : null;
	return {
		content: content && { ...content, warnings: [...content.warnings, ...fileWarnings] },
		chunks: composed?.chunks,
		extraction,
		signals:
			job.signals && readSignals(page, links, mainOf(page, options, composed), job.signals.images),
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
