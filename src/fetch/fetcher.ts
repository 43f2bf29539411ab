import { PageError } from '../errors';
import type { HttpClient } from '../net/http-client';
import type { Headers } from '../net/headers';
import { pageLimits, type BodyLimits } from './response';
import type { HostScheduler } from './throttle/host-scheduler';
import { failureFrom, unrequested, type Failure, type Outcome } from './outcome';
import { Requester } from './requester';
import { RobotsCache, robotsLimits, robotsObjection } from './robots/robots-cache';
import type { RobotsRules } from './robots/robots-rules';
import type { RequestContext } from './request-context';

export interface FetchRules {
	bodyLimits?: BodyLimits;
	/** Headers that make the request for this URL conditional, such as If-None-Match. */
	conditionsFor?(url: URL): Headers;
	/** Return false to end the fetch as `redirect`, with the target not requested. */
	mayFollow?(target: URL, status: number): boolean;
}

/**
 * Takes a request through the login, the address guard, robots.txt, the host's pace, retries and redirects.
 * It throws only when its signal stops it; `context.url` tells where it ended.
 */
export class Fetcher {
	private readonly requester: Requester;
	private readonly robots: RobotsCache;

	constructor(
		private readonly client: HttpClient,
		scheduler: HostScheduler,
		signal: AbortSignal,
	) {
		this.requester = new Requester(client, scheduler, signal);
		const wanted = { bodyLimits: robotsLimits, conditions: {}, crawlDelayMs: null };
		const fetchFile = (context: RequestContext): Promise<Outcome> =>
			this.follow(context, {}, () => this.requester.request(context, wanted));
		this.robots = new RobotsCache(fetchFile, client.id, signal);
	}

	/** With `from`, the fetch begins with that redirect, as for a page that refreshes to another. */
	async fetch(context: RequestContext, rules: FetchRules = {}, from?: Outcome): Promise<Outcome> {
		const loginFailure = from ? null : await context.logIn();
		if (loginFailure) return unrequested(loginFailure);
		return await this.follow(context, rules, () => this.requestPage(context, rules), from);
	}

	/** The robots.txt of the request's origin, whether or not the options say to obey it. */
	async robotsFor(context: RequestContext): Promise<RobotsRules | Failure> {
		return await this.robots.rulesFor(context);
	}

	/** Has this execution read each robots.txt itself, as a check for changes must. */
	askRobotsAnew(): void {
		this.robots.asksAnew = true;
	}

	private async follow(
		context: RequestContext,
		rules: FetchRules,
		request: () => Promise<Outcome>,
		from?: Outcome,
	): Promise<Outcome> {
		for (let outcome = from; ; outcome = await request()) {
			if (outcome && outcome.kind !== 'redirect') return outcome;
			if (outcome && rules.mayFollow?.(outcome.location, outcome.status) === false) return outcome;
			let status = outcome?.status;
			try {
				if (outcome) context.redirect(outcome.location, outcome.status);
				status = 0;
				this.client.admit(context.url, context.route);
			} catch (error) {
				if (error instanceof PageError) return failureFrom(error, status);
				throw error;
			}
		}
	}

	private async requestPage(context: RequestContext, rules: FetchRules): Promise<Outcome> {
		const robots = context.options.respectRobots ? await this.robots.rulesFor(context) : null;
		if (robots && 'kind' in robots) return unrequested(robots);
		const objection = robots && robotsObjection(robots, context);
		if (objection) return objection;
		return await this.requester.request(context, {
			bodyLimits: rules.bodyLimits ?? pageLimits,
			conditions: rules.conditionsFor?.(context.url) ?? {},
			crawlDelayMs: robots?.crawlDelayMs ?? 0,
		});
	}
}
