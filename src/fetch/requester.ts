import { PageError } from '../errors';
import { sleep, withDeadline } from '../net/abort';
import type { HttpClient } from '../net/http-client';
import { RetryableError } from '../net/faults';
import type { Headers } from '../net/headers';
import { fetchOptions } from '../options/fetch';
import { readResponse, type BodyLimits } from './response';
import type { HostScheduler } from './throttle/host-scheduler';
import { failureFrom, unrequested, type Failure, type Outcome } from './outcome';
import {
	HostThrottle,
	type Pause,
	type ThrottleLimits,
	type Refusals,
} from './throttle/host-throttle';
import { LongPause, loginOf } from './throttle/long-pause';
import { isLongPause, isRefusal, retryDelay } from './retry';
import { pauseFailure, retryAfterOf } from './status';
import type { RequestContext } from './request-context';

export interface RequestOptions {
	bodyLimits: BodyLimits;
	/** If-None-Match and the like. */
	conditions: Headers;
	crawlDelayMs: number | null;
}

type Limits = ThrottleLimits & { longPause: LongPause };

/** Makes one request at its host's pace, and repeats it after a refusal or a retryable fault. */
export class Requester {
	private readonly recovered = new Set<HostThrottle>();

	constructor(
		private readonly client: HttpClient,
		private readonly scheduler: HostScheduler,
		private readonly signal: AbortSignal,
	) {}

	async request(context: RequestContext, wanted: RequestOptions): Promise<Outcome> {
		const { delayMs, maxWaitSeconds } = context.options;
		const throttle = HostThrottle.of(context.url);
		const { crawlDelayMs } = wanted;
		const { probes, shared } = this.scheduler;
		const page = crawlDelayMs === null ? null : context.url;
		const longPause = new LongPause(throttle.host, loginOf(context), page, probes, shared);
		const limits = { delayMs, crawlDelayMs, maxWaitMs: maxWaitSeconds * 1000, longPause };
		const refusals = { since: Infinity, last: Infinity, inARow: 0 };
		const attempt = (): Promise<Outcome> =>
			this.attempt(context, wanted, throttle, limits, refusals);
		let last: Failure | null = null;
		for (let retries = 0; ; retries++) {
			const run = await this.schedule(throttle, limits, attempt, context.inTab);
			if ('pause' in run) {
				if (last && !run.pause.named) return { ...last, hostClosed: true };
				return pauseFailure(context.url.host, run.pause, last !== null);
			}
			const outcome = run.done;
			if (outcome.kind !== 'failure' || !outcome.retryable) {
				if (last && isRefusal(last.status)) this.recovered.add(throttle);
				return outcome;
			}
			last = outcome;
			const state = {
				retries,
				refusalsInARow: refusals.inARow,
				hostRecovers: this.recovered.has(throttle),
				isPost: Boolean(context.submission),
			};
			const delay = retryDelay(outcome, state, context.options);
			if (typeof delay !== 'number') return delay;
			if (delay > 0) await sleep(delay * (1 + Math.random() / 5), this.signal);
		}
	}

	private async schedule(
		throttle: HostThrottle,
		limits: Limits,
		attempt: () => Promise<Outcome>,
		inTab: boolean,
	): Promise<{ done: Outcome } | { pause: Pause }> {
		const { longPause, maxWaitMs } = limits;
		try {
			// A queued probe may itself be waiting for the open tabs.
			await longPause.begin(!inTab);
			for (;;) {
				const run = await this.scheduler.run(throttle, limits, attempt, inTab);
				if ('done' in run || !longPause.current() || run.pause.seconds * 1000 > maxWaitMs)
					return run;
				await sleep(run.pause.seconds * 1000, this.signal);
			}
		} catch (error) {
			return { done: unrequested(this.asFailure(error, 0)) };
		} finally {
			longPause.endAttempt();
		}
	}

	private async attempt(
		context: RequestContext,
		wanted: RequestOptions,
		throttle: HostThrottle,
		limits: Limits,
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
				const headers = { ...context.requestHeaders(), ...wanted.conditions };
				const onSend = (): void => throttle.started(limits);
				const posting = submission && { method: 'POST', body: submission.body };
				const reply = await this.client.send({ url, headers, signal, onSend, ...posting }, route);
				status = reply.status;
				if (isRefusal(status)) {
					const seconds = retryAfterOf(reply.headers);
					const isLong = seconds !== null && isLongPause(seconds);
					if (isLong) limits.longPause.refused(seconds);
					const hold = throttle.refused(startedAt, isLong ? null : seconds, refusals);
					this.scheduler.shared?.pause(throttle.host, hold);
				} else if (status < 500) {
					throttle.answered(startedAt);
					limits.longPause.answered();
				}
				context.keepCookies(reply.headers);
				return await readResponse(reply, url, wanted.bodyLimits);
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
}
