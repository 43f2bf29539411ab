import type { PageError, Problem } from '../errors';
import { isRetryable } from '../net/faults';
import type { ReplyHeaders } from '../net/headers';
import type { MediaType } from '../page/formats';

/** A complete body with a 2xx status. */
export interface Download {
	kind: 'download';
	status: number;
	headers: ReplyHeaders;
	type: MediaType;
	bytes: Buffer;
}

/** The answer 304 to a conditional request. */
export interface NotModified {
	kind: 'not_modified';
	status: 304;
	headers: ReplyHeaders;
}

/** A redirect. A fetch ends in one only when the caller declined to follow it. */
export interface Moved {
	kind: 'redirect';
	status: number;
	location: URL;
}

export interface Failure extends Problem {
	kind: 'failure';
	/** 0 when there was no response. */
	status: number;
	/** Seconds, when the site named them. */
	retryAfter: number | null;
	/** Whether asking again later may help. */
	retryable: boolean;
	/** Whether the host's other URLs will fail in the same way for now. */
	hostClosed: boolean;
	/** False when the crawler itself held back, so that `status` is not the page's answer. */
	wasRequested: boolean;
}

export type Outcome = Download | NotModified | Moved | Failure;

export function failure(problem: Problem, status: number, more: Partial<Failure> = {}): Failure {
	const { code, message } = problem;
	const defaults = {
		retryAfter: null,
		retryable: false,
		hostClosed: false,
		wasRequested: code !== 'private_address',
	};
	return { kind: 'failure', code, message, status, ...defaults, ...more };
}

export const unrequested = (cause: Failure): Failure => ({ ...cause, wasRequested: false });

export function failureFrom(error: PageError, status = 0): Failure {
	return failure(error, status, { retryable: isRetryable(error) });
}
