import type { ErrorCode } from '../errors';
import type { ReplyHeaders } from '../net/headers';
import type { KeptCookies } from '../fetch/cookies';
import type { Download, Failure } from '../fetch/outcome';
import type { Redirect, RequestContext } from '../fetch/request-context';
import type { Conversion } from './convert';
import { pageItem, type Origin, type PageItem } from './item';
import type { Job } from './job';

/** A page's item, with what its readers need beside it. */
export interface PageResult
	extends Pick<Conversion, 'chunks' | 'extraction' | 'signals' | 'captures' | 'wallSigns'> {
	kind: 'result';
	item: PageItem;
	redirects: readonly Redirect[];
	/** For the pages that it links to. */
	cookies?: KeptCookies;
	/** Of the final response, when it had a body. */
	headers: ReplyHeaders;
	/** Downloaded, after decompression. */
	bytes: number;
	/** Whether it was read in a browser, or needs none. */
	isComplete?: boolean;
	/** Set when the fetch itself failed, or gave something in place of the page. */
	failure: Failure | null;
}

export type Disposition = 'success' | 'retry_later' | 'refused' | 'failed';

const REFUSALS: readonly (ErrorCode | null)[] = [
	'bot_challenge',
	'forbidden',
	'login_required',
	'private_address',
	'rate_limited',
	'robots_disallowed',
];

/** What a workflow should do about a page. */
export function dispositionOf({ item, failure }: PageResult): Disposition {
	if (item.success) return 'success';
	if (failure?.retryable) return 'retry_later';
	return REFUSALS.includes(item.error_code) ? 'refused' : 'failed';
}

export function pageResult(origin: Origin, conversion: Conversion, job: Job): PageResult {
	const { chunks, extraction, signals, captures } = conversion;
	const item = pageItem(origin, conversion, job);
	return {
		kind: 'result',
		item,
		chunks,
		extraction,
		signals,
		captures,
		redirects: [],
		headers: {},
		bytes: 0,
		failure: null,
	};
}

export function downloadResult(
	url: string,
	context: RequestContext,
	download: Download,
	conversion: Conversion,
	job: Job,
	fetched_with: Origin['fetched_with'] = 'http',
): PageResult {
	const { status, headers, bytes } = download;
	const origin = { url, final_url: context.url.href, status, fetched_with, retry_after: null };
	return {
		...pageResult(origin, conversion, job),
		redirects: context.redirects,
		headers,
		bytes: bytes.length,
		cookies: context.keptCookies(),
		wallSigns: conversion.wallSigns,
		isComplete:
			conversion.shell === 'complete' ||
			(fetched_with === 'browser' && conversion.shell === 'doubtful'),
	};
}

/** `context` is null for a URL that could not be read at all. */
export function failureResult(
	url: string,
	context: RequestContext | null,
	failure: Failure,
	job: Job,
	via: Origin['fetched_with'] = 'http',
): PageResult {
	const { status, retryAfter: retry_after } = failure;
	const fetched_with = context && failure.wasRequested ? via : null;
	const origin = { url, final_url: context?.url.href ?? url, status, fetched_with, retry_after };
	return {
		...pageResult(origin, { problem: failure }, job),
		redirects: context?.redirects ?? [],
		failure,
	};
}
