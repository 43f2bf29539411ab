import { setTimeout as sleep } from 'node:timers/promises';
import { PageError } from '../errors';
import { withDeadline } from '../net/abort';
import type { Door } from '../net/http-client';
import { PassingError } from '../net/faults';
import type { Headers } from '../net/headers';
import { fetchOptions } from '../options/fetch';
import { readAnswer, type Appetite } from './response';
import type { Lanes } from './throttle/host-scheduler';
import { failureFrom, type Failure, type Outcome } from './outcome';
import { Pace, type Demand, type Refusals } from './throttle/host-throttle';
import { isRefusal, pauseFailure, retryAfterOf } from './status';
import type { Visit } from './request-context';

const FIRST_RETRY_MS = 500;

/** Further tries for a refused page, on a host whose refusals have been seen to pass. */
const PATIENCE = 10;
/** They end when the page is refused this often with no other page coming through. */
const PATIENCE_IN_A_ROW = 5;

export interface Asking {
	appetite: Appetite;
	/** If-None-Match and the like. */
	conditions: Headers;
	crawlDelayMs: number | null;
}

/** Makes one request at its host's pace, and repeats it after a refusal or a passing fault. */
export class Requester {
	private readonly relenting = new Set<Pace>();

	constructor(
		private readonly door: Door,
		private readonly lanes: Lanes,
		private readonly signal: AbortSignal,
	) {}

	async request(visit: Visit, asking: Asking): Promise<Outcome> {
		const { delayMs, maxRetries, maxWaitSeconds } = visit.options;
		const pace = Pace.of(visit.url);
		const demand = { delayMs, crawlDelayMs: asking.crawlDelayMs, maxWaitMs: maxWaitSeconds * 1000 };
		const refusals = { since: Infinity, last: Infinity, inARow: 0 };
		let last: Failure | null = null;
		for (let retries = 0; ; retries++) {
			const run = await this.lanes
				.run(pace, demand, () => this.attempt(visit, asking, pace, demand, refusals))
				.catch((error: unknown) => ({ done: this.asFailure(error, 0) }));
			if ('pause' in run) {
				if (last && !run.pause.named) return { ...last, hostClosed: true };
				return pauseFailure(visit.url.host, run.pause);
			}
			const outcome = run.done;
			if (outcome.kind !== 'failure' || !outcome.passing) {
				if (last && isRefusal(last.status)) this.relenting.add(pace);
				return outcome;
			}
			last = outcome;
			const refused = isRefusal(outcome.status);
			const mayPass = this.relenting.has(pace) && refusals.inARow < PATIENCE_IN_A_ROW;
			const patience = refused && maxRetries > 0 && mayPass ? PATIENCE : 0;
			const namedMs = (outcome.retryAfter ?? 0) * 1000;
			if (namedMs > demand.maxWaitMs) return { ...outcome, hostClosed: refused };
			// A form may have taken effect, so it is never posted twice.
			if (visit.submission || retries >= maxRetries + patience) return outcome;
			// After a refusal the pace does the waiting, for every page of the host.
			if (!refused)
				await this.rest(
					Math.max(namedMs, Math.min(FIRST_RETRY_MS * 2 ** retries, demand.maxWaitMs)),
				);
		}
	}

	private async attempt(
		visit: Visit,
		asking: Asking,
		pace: Pace,
		demand: Demand,
		refusals: Refusals,
	): Promise<Outcome> {
		const { url, route, options, submission } = visit;
		const startedAt = performance.now();
		let status = 0;
		const late = (): Error =>
			new PassingError(
				'timeout',
				`${url.host} did not deliver the page within ${options.timeoutMs} ms. Try again later, or raise "${fetchOptions.timeoutMs.label}".`,
			);
		try {
			return await withDeadline(options.timeoutMs, late, this.signal, async (signal) => {
				const headers = { ...visit.requestHeaders(), ...asking.conditions };
				const onSend = (): void => pace.started(demand);
				const posting = submission && { method: 'POST', body: submission.body };
				const reply = await this.door.send({ url, headers, signal, onSend, ...posting }, route);
				status = reply.status;
				if (isRefusal(status)) {
					const hold = pace.refused(startedAt, retryAfterOf(reply.headers), refusals);
					this.lanes.shared?.pause(pace.host, hold);
				} else if (status < 500) pace.answered(startedAt);
				visit.keepCookies(reply.headers);
				return await readAnswer(reply, url, asking.appetite);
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
