import type { ErrorCode } from '../errors';
import type { ReplyHeaders } from '../net/headers';
import type { Download, Failure } from '../fetch/outcome';
import type { Redirect, Visit } from '../fetch/request-context';
import type { Conversion } from './convert';
import { pageItem, type Origin, type PageItem } from './item';
import type { Job } from './job';

/** A page's item, with what its readers need beside it. */
export interface Reading extends Pick<Conversion, 'chunks' | 'extraction' | 'trail' | 'captures'> {
	kind: 'reading';
	item: PageItem;
	redirects: readonly Redirect[];
	/** Of the final response, when it had a body. */
	headers: ReplyHeaders;
	/** Downloaded, after decompression. */
	bytes: number;
	/** Set when the fetch itself failed. */
	failure: Failure | null;
}

export type Verdict = 'success' | 'retry_later' | 'refused' | 'failed';

const REFUSALS: readonly (ErrorCode | null)[] = [
	'bot_challenge',
	'forbidden',
	'private_address',
	'rate_limited',
	'robots_disallowed',
];

/** What a workflow should do about a page. */
export function verdictOn({ item, failure }: Reading): Verdict {
	if (item.success) return 'success';
	if (failure?.passing) return 'retry_later';
	return REFUSALS.includes(item.error_code) ? 'refused' : 'failed';
}

export function readingOf(origin: Origin, conversion: Conversion, job: Job): Reading {
	const { chunks, extraction, trail, captures } = conversion;
	const item = pageItem(origin, conversion, job);
	return {
		kind: 'reading',
		item,
		chunks,
		extraction,
		trail,
		captures,
		redirects: [],
		headers: {},
		bytes: 0,
		failure: null,
	};
}

export function downloadReading(
	url: string,
	visit: Visit,
	download: Download,
	conversion: Conversion,
	job: Job,
	fetched_with: Origin['fetched_with'] = 'http',
): Reading {
	const { status, headers, bytes } = download;
	const origin = {
		url,
		final_url: visit.url.href,
		status,
		fetched_with,
		retry_after: null,
	} as const;
	return {
		...readingOf(origin, conversion, job),
		redirects: visit.redirects,
		headers,
		bytes: bytes.length,
	};
}

/** `visit` is null for a URL that could not be read at all. */
export function failureReading(
	url: string,
	visit: Visit | null,
	failure: Failure,
	job: Job,
	fetched_with: Origin['fetched_with'] = 'http',
): Reading {
	const { status, retryAfter: retry_after } = failure;
	const origin = {
		url,
		final_url: visit?.url.href ?? url,
		status,
		fetched_with,
		retry_after,
	} as const;
	return {
		...readingOf(origin, { problem: failure }, job),
		redirects: visit?.redirects ?? [],
		failure,
	};
}
