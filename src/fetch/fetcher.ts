import { PageError } from '../errors';
import type { Door } from '../net/http-client';
import type { Headers } from '../net/headers';
import { pageAppetite, type Appetite } from './response';
import type { Lanes } from './throttle/host-scheduler';
import { failureFrom, type Failure, type Outcome } from './outcome';
import { Requester } from './requester';
import { Robots, robotsAppetite, robotsObjection } from './robots/robots-cache';
import type { RobotsRules } from './robots/robots-rules';
import type { Visit } from './request-context';

export interface FetchRules {
	appetite?: Appetite;
	/** Headers that make the request for this URL conditional, such as If-None-Match. */
	conditionsFor?(url: URL): Headers;
	/** Return false to end the fetch as `moved`, with the target not requested. */
	mayFollow?(target: URL, status: number): boolean;
}

/**
 * Takes a visit through the address guard, robots.txt, the host's pace, retries and redirects.
 * It throws only when its signal stops it; `visit.url` tells where it ended.
 */
export class Fetcher {
	private readonly requester: Requester;
	private readonly robots: Robots;

	constructor(
		private readonly door: Door,
		lanes: Lanes,
		signal: AbortSignal,
	) {
		this.requester = new Requester(door, lanes, signal);
		const asking = { appetite: robotsAppetite, conditions: {}, crawlDelayMs: null };
		const fetchFile = (visit: Visit): Promise<Outcome> =>
			this.follow(visit, {}, () => this.requester.request(visit, asking));
		this.robots = new Robots(fetchFile, door.id, signal);
	}

	/** With `from`, the fetch begins with that redirect, as for a page that refreshes to another. */
	async fetch(visit: Visit, rules: FetchRules = {}, from?: Outcome): Promise<Outcome> {
		return await this.follow(visit, rules, () => this.requestPage(visit, rules), from);
	}

	/** The robots.txt of the visit's origin, whether or not the options say to obey it. */
	async robotsFor(visit: Visit): Promise<RobotsRules | Failure> {
		return await this.robots.rulesFor(visit);
	}

	/** Has this execution read each robots.txt itself, as a check for changes must. */
	askRobotsAnew(): void {
		this.robots.asksAnew = true;
	}

	private async follow(
		visit: Visit,
		rules: FetchRules,
		request: () => Promise<Outcome>,
		from?: Outcome,
	): Promise<Outcome> {
		for (let outcome = from; ; outcome = await request()) {
			if (outcome && outcome.kind !== 'moved') return outcome;
			if (outcome && rules.mayFollow?.(outcome.location, outcome.status) === false) return outcome;
			let status = outcome?.status;
			try {
				if (outcome) visit.redirect(outcome.location, outcome.status);
				status = 0;
				this.door.admit(visit.url, visit.route);
			} catch (error) {
				if (error instanceof PageError) return failureFrom(error, status);
				throw error;
			}
		}
	}

	private async requestPage(visit: Visit, rules: FetchRules): Promise<Outcome> {
		const robots = visit.options.respectRobots ? await this.robots.rulesFor(visit) : null;
		if (robots && 'kind' in robots) return robots;
		const objection = robots && robotsObjection(robots, visit);
		if (objection) return objection;
		return await this.requester.request(visit, {
			appetite: rules.appetite ?? pageAppetite,
			conditions: rules.conditionsFor?.(visit.url) ?? {},
			crawlDelayMs: robots?.crawlDelayMs ?? 0,
		});
	}
}
