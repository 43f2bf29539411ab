import { addAbortListener, setMaxListeners } from 'node:events';
import type { Arrival } from '../browser/network/navigations';
import type { Rendered } from '../browser/page-render';
import { Renderer, type RendererSettings } from '../browser/renderer';
import { browserWish, localeOf } from '../browser/requirements';
import { PageError, type Problem } from '../errors';
import { Door, type DoorSettings } from '../net/http-client';
import { headerOf, type Headers } from '../net/headers';
import { readUrl, withoutPassword } from '../net/url';
import { mediaTypeOf, sizeLimit, tooLarge } from '../page/formats';
import { Fetcher, type FetchRules } from '../fetch/fetcher';
import { Lanes } from '../fetch/throttle/host-scheduler';
import { failureFrom, type Moved, type Outcome, type Unchanged } from '../fetch/outcome';
import type { SharedPace } from '../fetch/throttle/host-throttle';
import { statusFailure } from '../fetch/status';
import { trustIn, Visit, type Trust } from '../fetch/request-context';
import type { Conversion, ConversionTask, Source } from './convert';
import type { Job } from './job';
import { Workers } from './worker-pool';
import { downloadReading, failureReading, readingOf, type Reading } from './page-result';
import {
	BROWSER_FORBIDDEN,
	firstLook,
	needsBrowser,
	NOT_FETCHED,
	withoutValidators,
	withoutBrowser,
	withRendering,
} from './browser-fallback';

const CONVERT = { module: 'scrape/convert', name: 'convert' };
const SAMPLE: Source = {
	body: '<p>A <b>sample</b></p>',
	type: mediaTypeOf('text/html', ''),
	url: null,
};
const MIN_CONVERSION_MS = 30_000;

export interface CrawlerSettings extends DoorSettings, RendererSettings {
	/** Stops everything. Calls under way then reject. */
	signal?: AbortSignal;
	/** The headers that log in to a URL that the user gave. May throw a SettingError. */
	loginFor?: (url: URL) => Headers;
	/** Closed with the crawler. */
	sharedPace?: SharedPace;
}

/**
 * Reads pages for one execution. A page that fails is a result like any other.
 *
 *     const crawler = new Crawler({ concurrency: 5 });
 *     const { item } = await crawler.read('example.com', { options, text: 'markdown' });
 *     await crawler.close();
 */
export class Crawler {
	readonly fetcher: Fetcher;
	readonly workers: Workers;
	private readonly door: Door;
	private readonly renderer: Renderer;
	private readonly stopper = new AbortController();
	private readonly stopListener?: Disposable;

	constructor(private readonly settings: CrawlerSettings) {
		const { signal } = this.stopper;
		setMaxListeners(0, signal);
		this.stopListener =
			settings.signal &&
			addAbortListener(settings.signal, () => this.stopper.abort(settings.signal?.reason));
		this.door = new Door(settings);
		this.workers = new Workers(signal);
		this.renderer = new Renderer(this.door, settings, signal);
		const room = (): Promise<void> => this.renderer.room().then(() => this.workers.room());
		const lanes = new Lanes(settings.concurrency, signal, room, settings.sharedPace);
		this.fetcher = new Fetcher(this.door, lanes, signal);
	}

	/** Reads a URL as the user typed it. For a URL found on a page, pass the trust of the user's own. */
	async read(typed: string, job: Job, trust?: Trust): Promise<Reading> {
		const shown = withoutPassword(typed);
		let url: URL;
		try {
			url = readUrl(typed);
		} catch (error) {
			return failureReading(shown, null, failureFrom(error as PageError), job);
		}
		const visit = new Visit(url, job.options, trust ?? this.trust(url, job));
		const result = await this.readVisit(shown, visit, job);
		if (result.kind === 'reading') return result;
		return failureReading(shown, visit, statusFailure(result.status, {}), job);
	}

	/** The user's headers and login, bound to a URL that the user gave. */
	trust(url: URL, job: Job): Trust {
		const trust = trustIn(url, job.options, this.settings.loginFor?.(url));
		if (job.options.browserLocale) trust.headers['accept-language'] ??= localeOf(job.options);
		return trust;
	}

	/**
	 * Fetches and converts a page. It ends as `unchanged` or `moved` only as `rules` ask for.
	 * `fetched` is the visit's outcome so far, when the caller has looked at it first.
	 */
	async readVisit(
		shown: string,
		visit: Visit,
		job: Job,
		rules: FetchRules = {},
		fetched?: Outcome,
	): Promise<Reading | Unchanged | Moved> {
		this.workers.warmUp(CONVERT, { source: SAMPLE, job: { options: job.options, text: job.text } });
		let outcome = fetched ?? (await this.fetcher.fetch(visit, rules));
		let way: 'http' | 'browser' = 'http';
		while (outcome.kind === 'download') {
			const source = { body: outcome.bytes, type: outcome.type, url: visit.url.href };
			const refresh = { header: headerOf(outcome.headers, 'refresh') };
			const conversion = await this.convert({ source, job: firstLook(job, outcome), refresh });
			if (conversion.refresh) {
				const location = new URL(conversion.refresh);
				const moved = { kind: 'moved', status: outcome.status, location } as const;
				outcome = await this.fetcher.fetch(visit, rules, moved);
			} else if (needsBrowser(conversion, job)) {
				const arrival = { visit, download: outcome, rules };
				const result = await this.readInBrowser(shown, arrival, job, conversion);
				if (result.kind === 'reading') return result;
				[outcome, way] = [result, 'browser'];
			} else {
				return downloadReading(shown, visit, outcome, conversion, job, way);
			}
		}
		return outcome.kind === 'failure' ? failureReading(shown, visit, outcome, job, way) : outcome;
	}

	/** Converts HTML or a file that the user already has. Its `url`, as typed, is optional. */
	async readSource(given: Source, job: Job): Promise<Reading> {
		const url = given.url?.trim() ? withoutPassword(given.url) : null;
		const origin = { url, final_url: url, status: 200, fetched_with: null, retry_after: null };
		try {
			const source = { ...given, url: url && readUrl(url).href };
			const limit = sizeLimit(given.type.format);
			if (Buffer.byteLength(given.body) > limit) throw tooLarge(limit);
			const conversion = await this.convert({ source, job });
			const isShell = conversion.shell === 'missing';
			const judged = isShell ? withoutBrowser(conversion, null, NOT_FETCHED) : conversion;
			return readingOf({ ...origin, final_url: source.url }, judged, job);
		} catch (error) {
			if (!(error instanceof PageError)) throw error;
			return readingOf(origin, { problem: error }, job);
		}
	}

	/** Ends all requests and connections. */
	async close(): Promise<void> {
		this.stopListener?.[Symbol.dispose]();
		this.stopper.abort();
		await Promise.all([
			this.door.close(),
			this.renderer.close(),
			this.settings.sharedPace?.close(),
		]);
	}

	/** An outcome is where the page led instead, or why it failed. `plain` is what HTTP gave. */
	private async readInBrowser(
		shown: string,
		arrival: Arrival,
		job: Job,
		plain: Conversion,
	): Promise<Reading | Outcome> {
		const { visit, download } = arrival;
		const overHttp = async (remedy: string): Promise<Reading> => {
			const wish = browserWish(job.options);
			const source = { body: download.bytes, type: download.type, url: visit.url.href };
			const whole = wish ? await this.convert({ source, job }) : plain;
			// Once a browser is there, a page that needs one must be read again.
			const kept = job.options.render === 'never' ? download : withoutValidators(download);
			return downloadReading(shown, visit, kept, withoutBrowser(whole, wish, remedy), job);
		};
		if (job.options.render === 'never') return await overHttp(BROWSER_FORBIDDEN);
		const { url } = visit;
		let rendered: Rendered | Outcome;
		try {
			rendered = await this.renderer.render(arrival, job.options);
		} catch (error) {
			if (error instanceof PageError) return await overHttp(error.message);
			throw error;
		}
		// A page that was only doubtful keeps what HTTP gave when its scripts hang or crash.
		const wasOptional = plain.shell === 'doubtful' && !browserWish(job.options);
		if (rendered.kind === 'failure' && wasOptional && visit.url === url)
			return await overHttp(rendered.message);
		if (rendered.kind !== 'rendered') return rendered;
		const source = { body: rendered.html, type: rendered.download.type, url: visit.url.href };
		const conversion = withRendering(await this.convert({ source, job }), rendered);
		return downloadReading(
			shown,
			visit,
			withoutValidators(rendered.download),
			conversion,
			job,
			'browser',
		);
	}

	private async convert(task: ConversionTask): Promise<Conversion> {
		const limitMs = Math.max(MIN_CONVERSION_MS, task.job.options.timeoutMs);
		try {
			return await this.workers.run<Conversion>(CONVERT, task, limitMs);
		} catch (error) {
			this.stopper.signal.throwIfAborted();
			return { problem: error instanceof PageError ? error : unconvertible(error as Error) };
		}
	}
}

/** A fault of ours on one odd page must not cost the others. */
function unconvertible({ message }: Error): Problem {
	return {
		code: 'unsupported_type',
		message: `The page could not be converted (${message}). Please report it to this package's maintainers.`,
	};
}
