import { setTimeout as sleep } from 'node:timers/promises';
import { PageError } from '../errors';
import { withDeadline } from '../net/abort';
import type { HttpClient } from '../net/http-client';
import { RetryableError } from '../net/faults';
import type { Headers } from '../net/headers';
import { fetchOptions } from '../options/fetch';
import { readResponse, type BodyLimits } from './response';
import type { HostScheduler } from './throttle/host-scheduler';
import { failureFrom, type Failure, type Outcome } from './outcome';
import { HostThrottle, type ThrottleLimits, type Refusals } from './throttle/host-throttle';
import { isRefusal, pauseFailure, retryAfterOf } from './status';
import type { RequestContext } from './request-context';

const FIRST_RETRY_MS = 500;

/** Further tries for a refused page, on a host whose refusals have been seen to pass. */
const PATIENCE = 10;
/** They end when the page is refused this often with no other page coming through. */
const PATIENCE_IN_A_ROW = 5;

export interface RequestOptions {
	bodyLimits: BodyLimits;
	/** If-None-Match and the like. */
	conditions: Headers;
	crawlDelayMs: number | null;
}

/** Makes one request at its host's pace, and repeats it after a refusal or a passing fault. */
export class Requester {
	private readonly relenting = new Set<HostThrottle>();

	constructor(
		private readonly client: HttpClient,
		private readonly scheduler: HostScheduler,
		private readonly signal: AbortSignal,
	) {}

	async request(context: RequestContext, asking: RequestOptions): Promise<Outcome> {
		const { delayMs, maxRetries, maxWaitSeconds } = context.options;
		const throttle = HostThrottle.of(context.url);
		const limits = { delayMs, crawlDelayMs: asking.crawlDelayMs, maxWaitMs: maxWaitSeconds * 1000 };
		const refusals = { since: Infinity, last: Infinity, inARow: 0 };
		let last: Failure | null = null;
		for (let retries = 0; ; retries++) {
			const run = await this.scheduler
				.run(throttle, limits, () => this.attempt(context, asking, throttle, limits, refusals))
				.catch((error: unknown) => ({ done: this.asFailure(error, 0) }));
			if ('pause' in run) {
				if (last && !run.pause.named) return { ...last, hostClosed: true };
				return pauseFailure(context.url.host, run.pause);
			}
			const outcome = run.done;
			if (outcome.kind !== 'failure' || !outcome.retryable) {
				if (last && isRefusal(last.status)) this.relenting.add(throttle);
				return outcome;
			}
			last = outcome;
			const refused = isRefusal(outcome.status);
			const mayPass = this.relenting.has(throttle) && refusals.inARow < PATIENCE_IN_A_ROW;
			const patience = refused && maxRetries > 0 && mayPass ? PATIENCE : 0;
			const namedMs = (outcome.retryAfter ?? 0) * 1000;
			if (namedMs > limits.maxWaitMs) return { ...outcome, hostClosed: refused };
			// A form may have taken effect, so it is never posted twice.
			if (context.submission || retries >= maxRetries + patience) return outcome;
			// After a refusal the pace does the waiting, for every page of the host.
			if (!refused)
				await this.rest(
					Math.max(namedMs, Math.min(FIRST_RETRY_MS * 2 ** retries, limits.maxWaitMs)),
				);
		}
	}

	private async attempt(
		context: RequestContext,
		asking: RequestOptions,
		throttle: HostThrottle,
		limits: ThrottleLimits,
		refusals: Refusals,
	): Promise<Outcome> {
		const { url, route, options, submission } = context;
		const startedAt = performance.now();
		let status = 0;
		const late = (): Error =>
			new RetryableError(
				'timeout',
				`${url.host} did not deliver the page within ${options.timeoutMs} ms. Try again later, or raise "${fetchOptions.timeoutMs.label}".`,
			);
		try {
			return await withDeadline(options.timeoutMs, late, this.signal, async (signal) => {
				const headers = { ...context.requestHeaders(), ...asking.conditions };
				const onSend = (): void => throttle.started(limits);
				const posting = submission && { method: 'POST', body: submission.body };
				const reply = await this.client.send({ url, headers, signal, onSend, ...posting }, route);
				status = reply.status;
				if (isRefusal(status)) {
					const hold = throttle.refused(startedAt, retryAfterOf(reply.headers), refusals);
					this.scheduler.shared?.pause(throttle.host, hold);
				} else if (status < 500) throttle.answered(startedAt);
				context.keepCookies(reply.headers);
				return await readResponse(reply, url, asking.bodyLimits);
			});
		} catch (error) {
			return this.asFailure(error, status);
		}
	}

	private asFailure(error: unknown, status: number): Failure {
		this.signal.throwIfAborted();
		if (error instanceof PageError) return failureFrom(error, status);
		throw error;
	}

	private async rest(ms: number): Promise<void> {
		await sleep(ms * (1 + Math.random() / 5), undefined, { signal: this.signal });
	}
}
