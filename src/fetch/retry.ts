/** When a request is repeated, and how far a refusing host is slowed down. No clock and no state. */
import type { FetchOptions } from '../options/fetch';
import type { Failure } from './outcome';

const FIRST_RETRY_MS = 500;
/** Further tries for a refused page, on a host that has been seen to recover from refusing. */
const EXTRA_RETRIES = 10;
/** They end when the page is refused this often with no other page coming through. */
const MAX_REFUSALS_IN_A_ROW = 5;

const FIRST_BACKOFF_MS = 1000;
const LEAST_BACKOFF_MS = 125;
const MAX_BACKOFF_MS = 120_000;
/** Beyond this many refusals in a row, it is the host that refuses and not a few broken pages. */
const MAX_BROKEN_PAGES = 30;
/** Its multiples spread evenly over any range without repeating. */
const GOLDEN_RATIO = 0.618034;

/** Whether the status asks the crawler to slow down. */
export function isRefusal(status: number): boolean {
	return status === 429 || status === 503;
}

/** A Retry-After up to the longest back-off slows the whole host. A longer one binds only its login. */
export function isLongPause(seconds: number): boolean {
	return seconds * 1000 > MAX_BACKOFF_MS;
}

export interface RetryState {
	retries: number;
	/** Of this page, with no success of another between them. */
	refusalsInARow: number;
	hostRecovers: boolean;
	isPost: boolean;
}

/** How long to wait before asking again after a retryable failure, or the failure to end with. */
export function retryDelay(
	failure: Failure,
	{ retries, refusalsInARow, hostRecovers, isPost }: RetryState,
	{ maxRetries, maxWaitSeconds }: FetchOptions,
): number | Failure {
	const refused = isRefusal(failure.status);
	const namedSeconds = failure.retryAfter ?? 0;
	if (namedSeconds > maxWaitSeconds) return { ...failure, hostClosed: refused };
	const hasExtra =
		refused && maxRetries > 0 && hostRecovers && refusalsInARow < MAX_REFUSALS_IN_A_ROW;
	// A form may have taken effect, so it is never posted twice.
	if (isPost || retries >= maxRetries + (hasExtra ? EXTRA_RETRIES : 0)) return failure;
	// After a refusal the throttle does the waiting, for every page of the host.
	if (refused) return 0;
	const doubled = Math.min(FIRST_RETRY_MS * 2 ** retries, maxWaitSeconds * 1000);
	return Math.max(namedSeconds * 1000, doubled);
}

/**
 * A page that stays refused while others come through may be broken. A few of those, left over
 * at the end, each double their own wait and do not multiply one another's.
 */
export function raisedBackoff(
	backoffMs: number,
	inARow: { host: number; page: number },
	othersSucceed: boolean,
): number {
	const raised =
		othersSucceed && inARow.host <= MAX_BROKEN_PAGES
			? Math.max(FIRST_BACKOFF_MS * 2 ** (inARow.page - 1), backoffMs)
			: Math.max(FIRST_BACKOFF_MS, 2 * backoffMs);
	return Math.min(raised, MAX_BACKOFF_MS);
}

/** Each success quarters the back-off, until it is too small to matter. */
export function easedBackoff(backoffMs: number): number {
	return backoffMs / 4 < LEAST_BACKOFF_MS ? 0 : backoffMs / 4;
}

/**
 * Which waiting URL a refusing host is asked for next. Neighbours in a list tend to fail together,
 * so asking elsewhere tells a broken section of a site from a host that refuses everything.
 */
export function spreadIndex(picks: number, waiting: number): number {
	return Math.floor(((picks * GOLDEN_RATIO) % 1) * waiting);
}
