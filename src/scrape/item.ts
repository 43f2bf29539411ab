import type { ErrorCode, Problem } from '../errors';
import type { Chunk } from '../chunks/chunker';
import type { Metadata } from '../page/metadata/metadata';
import type { PageContent } from './content';
import type { Conversion } from './convert';
import type { Job } from './job';

/** Where a page came from, and how its fetch ended. */
export interface Origin {
	url: string | null;
	final_url: string | null;
	/** Only for a file that the user gave. */
	file_name?: string;
	status: number;
	/** Null when no request was made for the page. */
	fetched_with: 'http' | 'browser' | null;
	retry_after: number | null;
}

/** One page, as all three nodes, the library and the CLI give it. */
export interface PageItem extends Origin, Omit<PageContent, 'metadata' | 'content_hash'> {
	success: boolean;
	error_code: ErrorCode | null;
	error_message: string | null;
	metadata: Partial<Metadata>;
	fetched_at: string;
	/** Null when nothing was read. */
	content_hash: string | null;
	data?: object[];
	/** What the option `pageScript` returned. */
	script_result?: unknown;
}

export interface ChunkItem
	extends Omit<Chunk, 'id' | 'position'>,
		Pick<PageItem, 'file_name' | 'title' | 'status' | 'success' | 'error_code' | 'warnings'> {
	/** These two are null on the one item of a page that gave no chunk. */
	id: string | null;
	position: number | null;
	url: string | null;
	error_message?: string | null;
	retry_after?: number | null;
}

export function pageItem(origin: Origin, conversion: Conversion, job: Job): PageItem {
	const { url, final_url, status, fetched_with, retry_after } = origin;
	const { content = noContent(job), extraction, problem, warnings = [], scriptResult } = conversion;
	const { title, fit_markdown, ...rest } = content;
	// In the order of the editor's table, where only the first columns are in view.
	return {
		url,
		...fileNameField(origin),
		status,
		...(job.extraction && (extraction?.fields ?? { data: [] })),
		title,
		fit_markdown,
		...successFields(problem),
		final_url,
		...rest,
		...(scriptResult !== undefined && { script_result: scriptResult }),
		warnings: [...warnings, ...content.warnings, ...(extraction?.warnings ?? [])],
		fetched_with,
		fetched_at: new Date().toISOString(),
		retry_after,
	};
}

export function fileNameField({ file_name }: Origin): Pick<Origin, 'file_name'> {
	return file_name === undefined ? {} : { file_name };
}

export function successFields(
	problem: Problem | null,
): Pick<PageItem, 'success' | 'error_code' | 'error_message'> {
	return {
		success: !problem,
		error_code: problem?.code ?? null,
		error_message: problem?.message ?? null,
	};
}

type Content = Pick<PageItem, keyof PageContent>;

function noContent({ options }: Job): Content {
	const content: Content = {
		raw_markdown: '',
		fit_markdown: '',
		links: { internal: [], external: [] },
		title: '',
		metadata: {},
		content_hash: null,
		warnings: [],
	};
	for (const field of options.omitFields) delete content[field];
	return content;
}

/** The main content, or the whole page where only that holds the required phrases. */
export function acceptedMarkdown(page: PageItem): string {
	return (page.acceptance?.accepted === 'raw' && page.raw_markdown) || page.fit_markdown;
}

/** One item per chunk. A page without any still gives one, which says why. */
export function chunkItems(page: PageItem, chunks: readonly Chunk[] = []): ChunkItem[] {
	const { final_url, url, title, status, success, error_code, warnings } = page;
	const about = {
		url: final_url ?? url,
		...fileNameField(page),
		title,
		status,
		success,
		error_code,
		warnings,
	};
	if (chunks.length > 0) return chunks.map((chunk) => ({ ...chunk, ...about }));
	const { retry_after } = page;
	// An empty text must not look like something to embed.
	const problem: Problem = {
		code: error_code ?? 'no_match',
		message: page.error_message ?? warnings[0] ?? 'The page has no text to cut into chunks.',
	};
	const empty = {
		id: null,
		text: '',
		headings: [],
		tokens: 0,
		source_url: null,
		page: null,
		position: null,
	};
	return [{ ...empty, ...about, ...successFields(problem), retry_after }];
}
