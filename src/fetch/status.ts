import { STATUS_CODES } from 'node:http';
import type { ErrorCode } from '../errors';
import { headerOf, type ReplyHeaders } from '../net/headers';
import { fetchOptions } from '../options/fetch';
import { failure, type Failure } from './outcome';
import type { Pause } from './throttle/host-throttle';

/** Retry-After in seconds (RFC 9110, 10.2.3). A date is read against the server's own clock. */
export function retryAfterOf(headers: ReplyHeaders): number | null {
	const value = headerOf(headers, 'retry-after')?.trim() ?? '';
	if (/^\d{1,15}(\.\d+)?$/.test(value)) return Math.ceil(Number(value));
	const until = httpDate(value);
	if (Number.isNaN(until)) return null;
	const now = httpDate(headerOf(headers, 'date') ?? '') || Date.now();
	return Math.max(0, Math.ceil((until - now) / 1000));
}

/** The asctime form names no zone, and means GMT. */
function httpDate(text: string): number {
	if (!/\d:\d\d/.test(text)) return NaN;
	return Date.parse(/\d:\d\d \d{4}$/.test(text) ? `${text} GMT` : text);
}

export function statusFailure(status: number, headers: ReplyHeaders): Failure {
	const [code, advice] = explain(status);
	const name = `${status} ${STATUS_CODES[status] ?? ''}`.trim();
	const retryable =
		status === 408 ||
		status === 425 ||
		status === 429 ||
		(status >= 500 && status !== 501 && status !== 505);
	return failure({ code, message: `The site answered ${name}. ${advice}` }, status, {
		retryable,
		retryAfter: retryAfterOf(headers),
	});
}

function explain(status: number): [ErrorCode, string] {
	switch (status) {
		case 401:
			return ['forbidden', 'The page needs a login: set or check Authentication.'];
		case 403:
		case 451:
			return [
				'forbidden',
				'It does not let this crawler in. Ask its owner, or log in with Authentication.',
			];
		case 404:
		case 410:
			return ['not_found', 'There is no page at this address. Check the URL.'];
		case 429:
			return ['rate_limited', `Try again later, or raise "${fetchOptions.delayMs.label}".`];
		default:
			return [
				'http_error',
				status >= 500
					? 'Try again later.'
					: `Check the URL, and "${fetchOptions.headers.label}" if you have set any.`,
			];
	}
}

export function challengeFailure(status: number): Failure {
	const message =
		'The site shows a bot check in place of the page, and this crawler does not get around those. Ask the owner to allow it, or use their API.';
	return failure({ code: 'bot_challenge', message }, status);
}

/** For a URL whose host wants a longer pause than is allowed, before its first request or a retry. */
export function pauseFailure(
	host: string,
	{ seconds, named }: Pause,
	wasRequested: boolean,
): Failure {
	const time = `${seconds} more ${seconds === 1 ? 'second' : 'seconds'}`;
	const why = named
		? `${host} asked for a pause of ${time}`
		: `${host} keeps refusing requests, so it is left alone for ${time}`;
	const message = `${why}.${wasRequested ? '' : ' The page was not requested.'} Try again then, or raise "${fetchOptions.maxWaitSeconds.label}".`;
	return failure({ code: 'rate_limited', message }, 429, {
		retryAfter: named ? seconds : null,
		retryable: true,
		hostClosed: true,
		wasRequested,
	});
}
