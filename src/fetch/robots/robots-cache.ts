import { LRUCache } from 'lru-cache';
import { unlessAborted } from '../../net/abort';
import { fetchOptions } from '../../options/fetch';
import type { BodyLimits } from '../response';
import { failure, type Failure, type Outcome } from '../outcome';
import { readRobots, type RobotsRules } from './robots-rules';
import { loginOf } from '../throttle/long-pause';
import { RequestContext } from '../request-context';

/** Far below the RFC's 24 hours, so that a corrected file soon takes effect. */
const KEEP_MS = 10 * 60_000;
/** A long crawl does not stake its remaining pages on a new request every few minutes. */
const KEEP_IN_EXECUTION_MS = 6 * 3_600_000;
const KEEP_FAILURE_MS = 30_000;

/** RFC 9309, 2.5: at least 500 KiB must be read. */
const MAX_BYTES = 512 * 1024;
export const robotsLimits: BodyLimits = { limitFor: () => MAX_BYTES, truncate: true };

const MAX_ORIGINS = 5000;
const CACHE_BYTES = 8 * 1024 * 1024;
/** By size alone, since a cache with a `max` allocates all its places when it is made. */
const BOUNDS = {
	maxSize: CACHE_BYTES,
	sizeCalculation: ({ size }: RobotsRules): number =>
		Math.max(size, Math.ceil(CACHE_BYTES / MAX_ORIGINS)),
};

/** Shared by all executions in the process. */
const known = new LRUCache<string, RobotsRules>({ ...BOUNDS, ttl: KEEP_MS });
const underWay = new Map<string, Promise<RobotsRules | Failure>>();

/** Gets each origin's robots.txt once, however many pages wait for it. */
export class RobotsCache {
	/** Set when what other executions learned may be too old. */
	asksAnew = false;
	private readonly used = new LRUCache<string, RobotsRules>({
		...BOUNDS,
		ttl: KEEP_IN_EXECUTION_MS,
	});
	/** Kept by one execution only: the next one asks again. */
	private readonly failures = new LRUCache<string, Failure>({
		maxSize: MAX_ORIGINS,
		sizeCalculation: () => 1,
		ttl: KEEP_FAILURE_MS,
	});

	constructor(
		private readonly fetchFile: (context: RequestContext) => Promise<Outcome>,
		private readonly clientId: string,
		private readonly signal: AbortSignal,
	) {}

	async rulesFor(page: RequestContext): Promise<RobotsRules | Failure> {
		const { url, options, route } = page;
		const key = JSON.stringify([url.origin, options.userAgent, route.allowPrivate, this.clientId]);
		// One execution's impatience must not decide for another, nor its patience hold another up.
		const { timeoutMs, maxRetries, maxWaitSeconds } = options;
		const askKey = [key, timeoutMs, maxRetries, maxWaitSeconds, page.inTab, loginOf(page)].join();
		const answer =
			this.used.get(key) ??
			(this.asksAnew ? undefined : known.get(key)) ??
			this.failures.get(askKey) ??
			(await this.askOnce(page, key, askKey));
		if ('kind' in answer) {
			if (!this.failures.has(askKey)) this.failures.set(askKey, answer);
		} else if (!this.used.has(key)) this.used.set(key, answer);
		return answer;
	}

	private async askOnce(
		page: RequestContext,
		key: string,
		askKey: string,
	): Promise<RobotsRules | Failure> {
		for (let others; (others = underWay.get(askKey)); ) {
			// The execution that asked may be stopped. Then one of those that wait asks anew.
			const shared = await unlessAborted(others, this.signal).catch(() => null);
			this.signal.throwIfAborted();
			if (shared) return shared;
		}
		const asking = this.ask(page, key).finally(() => underWay.delete(askKey));
		underWay.set(askKey, asking);
		return await asking;
	}

	/** Without the user's login, since the answer is shared with other workflows. */
	private async ask(page: RequestContext, key: string): Promise<RobotsRules | Failure> {
		const { origin } = page.url;
		const file = new RequestContext(new URL('/robots.txt', origin), page.options, null, page.route);
		file.inTab = page.inTab;
		file.page = page;
		const outcome = await this.fetchFile(file);
		const fault = outcome.kind === 'failure' ? asFault(outcome, origin) : null;
		if (fault) return fault;
		const bytes = outcome.kind === 'download' ? wholeLines(outcome.bytes) : Buffer.alloc(0);
		const rules = readRobots(origin, bytes, page.options.userAgent);
		known.set(key, rules);
		return rules;
	}
}

/** RFC 9309, 2.3.1: a file that is absent allows all, and one that cannot be reached forbids all. */
function asFault(outcome: Failure, origin: string): Failure | null {
	const { status, code } = outcome;
	const refused = status >= 500 || status === 429;
	if (code === 'bot_challenge') return refused ? outcome : null;
	if (!refused && (status >= 300 || code === 'invalid_url')) return null;
	// With no answer at all, the page would fail for the same reason.
	if (status === 0 && code !== 'timeout') return outcome;
	const what = refused ? `answered ${status}` : 'did not arrive';
	const message = `${origin}/robots.txt ${what}, so it is unknown what the site allows, and the page was not requested. Try again later.`;
	return {
		...outcome,
		code: 'robots_unreachable',
		message,
		status: refused ? status : 0,
		wasRequested: false,
	};
}

function wholeLines(bytes: Buffer): Buffer {
	return bytes.length < MAX_BYTES ? bytes : bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
}

/** Why the rules keep the crawler from a URL, if they do. */
export function robotsObjection(rules: RobotsRules, context: RequestContext): Failure | null {
	if (!rules.allows(context.url)) {
		const message = `Access denied by robots.txt, so the page was not requested. Ask the site's owner to allow it or, if the site is your own, turn off "${fetchOptions.respectRobots.label}".`;
		return failure({ code: 'robots_disallowed', message }, 403, { wasRequested: false });
	}
	const seconds = rules.crawlDelayMs / 1000;
	if (seconds <= context.options.maxWaitSeconds) return null;
	const message = `The robots.txt of ${context.url.host} sets a Crawl-delay of ${seconds} seconds between pages, so the page was not requested. To go that slowly, raise "${fetchOptions.maxWaitSeconds.label}".`;
	return failure({ code: 'rate_limited', message }, 429, { hostClosed: true, wasRequested: false });
}
