import type { FetchedDocument } from '../browser/network/navigations';
import type { Rendered } from '../browser/page-render';
import type { Renderer, RendererSettings } from '../browser/renderer';
import { browserRequirement, localeOf, unusedOnDocument } from '../browser/requirements';
import { internalError, PageError, SettingError } from '../errors';
import { HttpClient, type HttpClientSettings } from '../net/http-client';
import { headerOf, type Headers } from '../net/headers';
import { readUrl, typedHost, withoutPassword } from '../net/url';
import { sizeLimit, tooLarge } from '../page/formats';
import { Fetcher, type FetchRules } from '../fetch/fetcher';
import { failureFrom, type Download, type Outcome } from '../fetch/outcome';
import type { LoginSettings } from '../fetch/login/settings';
import { SharedLogin } from '../fetch/login/shared-login';
import { statusFailure } from '../fetch/status';
import { credentialsFor, RequestContext, type OriginCredentials } from '../fetch/request-context';
import { readApiBehind } from './api-page';
import type { Conversion, ConversionTask, Source } from './convert';
import type { Origin } from './item';
import type { Job } from './job';
import { Execution, type ExecutionSettings } from './execution';
import type { WorkerPool } from './workers/worker-pool';
import { downloadResult, failureResult, pageResult, type PageResult } from './page-result';
import {
	BROWSER_FORBIDDEN,
	jobBeforeBrowser,
	needsBrowser,
	NOT_FETCHED,
	withoutValidators,
	withoutBrowser,
	withRendering,
} from './browser-fallback';
import { carriedSession, withLoginAdvice } from './login/advice';
import { WallCheck, type Loaded } from './walls/wall-check';
import { CONVERT, warmUp } from './workers/warm-up';

const MIN_CONVERSION_MS = 30_000;

export interface CrawlerSettings extends ExecutionSettings, HttpClientSettings, RendererSettings {
	/** The headers that log in to a URL that the user gave. May throw a SettingError. */
	loginFor?: (url: URL) => Headers;
	formLogin?: LoginSettings;
}

/**
 * Reads pages with one login, proxy and browser. A page that fails is a result like any other.
 *
 *     const crawler = new Crawler({ concurrency: 5 });
 *     const { item } = await crawler.read('example.com', { options, text: 'markdown' });
 *     await crawler.close();
 */
export class Crawler {
	readonly fetcher: Fetcher;
	readonly workers: WorkerPool;
	private readonly client: HttpClient;
	private usedRenderer?: Renderer;
	private login?: SharedLogin;
	private readonly walls = new WallCheck((context, job) => this.load('', context, job, {}));

	/** Crawlers that are given one `execution` share its limits, and closing one stops them all. */
	constructor(
		private readonly settings: CrawlerSettings,
		private readonly execution = new Execution(settings),
	) {
		this.client = new HttpClient(settings);
		this.fetcher = new Fetcher(this.client, execution.scheduler, execution.signal);
		this.workers = execution.workers;
	}

	/** Most runs need no browser, and so never load its code. */
	private get renderer(): Renderer {
		if (this.usedRenderer) return this.usedRenderer;
		const { Renderer } =
			require('../browser/renderer.js') as typeof import('../browser/renderer.js');
		const { client, fetcher, settings } = this;
		const { assets, signal, renders } = this.execution;
		const resources = { client, fetcher, assets, signal };
		return (this.usedRenderer = new Renderer(resources, renders, settings));
	}

	/** Reads a URL as the user typed it. For a URL found on a page, pass those of the user's own URL as `credentials`. */
	async read(typed: string, job: Job, credentials?: OriginCredentials): Promise<PageResult> {
		return await this.execution.withinMemory(
			typedHost(typed),
			job,
			() => this.readUrl(typed, job, credentials),
			(failure) => failureResult(withoutPassword(typed), null, failure, job),
		);
	}

	private async readUrl(
		typed: string,
		job: Job,
		credentials?: OriginCredentials,
	): Promise<PageResult> {
		const shown = withoutPassword(typed);
		let url: URL;
		try {
			url = readUrl(typed);
		} catch (error) {
			return failureResult(shown, null, failureFrom(error as PageError), job);
		}
		const context = new RequestContext(url, job.options, credentials ?? this.credentials(url, job));
		const result = await this.scrape(shown, context, job);
		if (result.kind === 'result') return result;
		return failureResult(shown, context, statusFailure(result.status, {}), job);
	}

	/** The user's headers and login, bound to a URL that the user gave. */
	credentials(url: URL, job: Job): OriginCredentials {
		const credentials = credentialsFor(url, job.options, this.settings.loginFor?.(url));
		if (job.options.browserLocale) credentials.headers['accept-language'] ??= localeOf(job.options);
		// Steps run on every page, and would wait in vain for a banner or a form that a cookie has removed.
		credentials.forgetsCookies = Boolean(job.options.steps || job.options.pageScript);
		const { formLogin } = this.settings;
		if (!formLogin) return credentials;
		const { FormLogin } =
			require('./login/form-login.js') as typeof import('./login/form-login.js');
		const tools = { fetcher: this.fetcher, renderer: this.renderer, workers: this.workers };
		this.login ??= new SharedLogin(formLogin, (isRenewal) =>
			new FormLogin(tools, formLogin, job.options, {
				...credentials,
				account: this.login?.account,
			}).run(isRenewal),
		);
		return { ...credentials, hasLogin: true, login: this.login, account: this.login.account };
	}

	/**
	 * Fetches and converts a page. It ends as `not_modified` or `redirect` only as `rules` ask for.
	 * `fetched` is the request's outcome so far, when the caller has looked at it first.
	 */
	async scrape(
		shown: string,
		context: RequestContext,
		job: Job,
		rules: FetchRules = {},
		fetched?: Outcome,
	): Promise<Loaded> {
		try {
			return await this.scrapePastWalls(shown, context, job, rules, fetched);
		} catch (error) {
			this.execution.signal.throwIfAborted();
			if (error instanceof SettingError) throw error;
			return failureResult(shown, context, failureFrom(internalError(error)), job);
		}
	}

	/** A wall, such as a login form, is a failure. A session that has ended is renewed once. */
	private async scrapePastWalls(
		shown: string,
		context: RequestContext,
		job: Job,
		rules: FetchRules,
		fetched?: Outcome,
	): Promise<Loaded> {
		const loaded = await this.load(shown, context, job, rules, fetched);
		const wall = await this.walls.failureOf(loaded, context, job);
		const failure = wall ?? (loaded.kind === 'result' ? loaded.failure : null);
		const { session } = context.cookies;
		if (!failure && loaded.kind !== 'redirect') this.login?.confirm(session);
		const isRefused = failure?.code === 'login_required' || failure?.code === 'forbidden';
		if (!failure || (!wall && !isRefused)) return loaded;
		if (isRefused && carriedSession(context) && this.login?.renew(session, failure)) {
			context.restart();
			return await this.scrape(shown, context, job, rules);
		}
		const via = loaded.kind === 'result' ? loaded.item.fetched_with : 'http';
		const explained = isRefused ? withLoginAdvice(failure, context) : failure;
		const result = failureResult(shown, context, explained, job, via);
		// A wall's address is no address of the page, so a crawl must not take it for a move.
		if (wall) context.restart();
		return result;
	}

	private async load(
		shown: string,
		context: RequestContext,
		job: Job,
		rules: FetchRules,
		fetched?: Outcome,
	): Promise<Loaded> {
		warmUp(job.text);
		let outcome = fetched ?? (await this.fetcher.fetch(context, rules));
		let via: 'http' | 'browser' = 'http';
		while (outcome.kind === 'download') {
			const source = sourceOf(outcome, context);
			const refresh = { header: headerOf(outcome.headers, 'refresh') };
			const conversion = await this.convert({
				source,
				job: jobBeforeBrowser(job, outcome),
				refresh,
			});
			const api =
				conversion.apiAddresses &&
				(await readApiBehind(conversion.apiAddresses, context, this.fetcher, (loaded) =>
					this.convert({ source: loaded, job, seeksApi: true }),
				));
			// The page stays the same when the description changes, so its validators say nothing.
			if (api)
				return downloadResult(
					shown,
					context,
					withoutValidators(outcome),
					{ ...api, signals: conversion.signals },
					job,
					via,
				);
			if (conversion.refresh) {
				const location = new URL(conversion.refresh);
				const moved = { kind: 'redirect', status: outcome.status, location } as const;
				outcome = await this.fetcher.fetch(context, rules, moved);
			} else if (needsBrowser(conversion, job)) {
				const document = { context, download: outcome, rules };
				const result = await this.readInBrowser(shown, document, job, conversion);
				if (result.kind === 'result') return result;
				[outcome, via] = [result, 'browser'];
			} else {
				const warnings = conversion.problem ? [] : unusedOnDocument(job.options);
				return downloadResult(shown, context, outcome, { ...conversion, warnings }, job, via);
			}
		}
		return outcome.kind === 'failure' ? failureResult(shown, context, outcome, job, via) : outcome;
	}

	/** Converts HTML or a file that the user already has. Its `url`, as typed, is optional. */
	async readSource(given: Source, job: Job): Promise<PageResult> {
		const url = given.url?.trim() ? withoutPassword(given.url) : null;
		const { file } = given;
		const origin = {
			url,
			final_url: url,
			...(file && { file_name: file.name }),
			status: 200,
			fetched_with: null,
			retry_after: null,
		};
		return await this.execution.withinMemory(
			'',
			job,
			() => this.convertSource(given, origin, job),
			(problem) => pageResult({ ...origin, status: problem.status }, { problem }, job),
		);
	}

	private async convertSource(given: Source, origin: Origin, job: Job): Promise<PageResult> {
		const { body, file } = given;
		const { url } = origin;
		try {
			const limit = sizeLimit(given.type.format);
			// Counting a string's bytes takes a pass over it, and no character has more than three.
			if (body.length > limit / 3 && Buffer.byteLength(body) > limit) throw tooLarge(limit);
			const key =
				file && job.text === 'chunks' ? this.execution.fileKeys.keyOf(file, body) : undefined;
			const source = { ...given, url: url && readUrl(url).href, file: file && { ...file, key } };
			const conversion = await this.convert({ source, job });
			const isShell = conversion.shell === 'missing';
			const checked = isShell ? withoutBrowser(conversion, null, NOT_FETCHED) : conversion;
			return pageResult({ ...origin, final_url: source.url }, checked, job);
		} catch (error) {
			if (!(error instanceof PageError)) throw error;
			return pageResult(origin, { problem: error }, job);
		}
	}

	/** Ends all requests and connections. */
	async close(): Promise<void> {
		await Promise.all([this.execution.close(), this.client.close(), this.usedRenderer?.close()]);
	}

	/** An outcome is where the page led instead, or why it failed. `plain` is what HTTP gave. */
	private async readInBrowser(
		shown: string,
		document: FetchedDocument,
		job: Job,
		plain: Conversion,
	): Promise<PageResult | Outcome> {
		const { context, download } = document;
		const overHttp = async (remedy: string): Promise<PageResult> => {
			const requirement = browserRequirement(job.options);
			const source = sourceOf(download, context);
			const whole = requirement ? await this.convert({ source, job }) : plain;
			// Once a browser is there, a page that needs one must be read again.
			const kept = job.options.render === 'never' ? download : withoutValidators(download);
			return downloadResult(shown, context, kept, withoutBrowser(whole, requirement, remedy), job);
		};
		if (job.options.render === 'never') return await overHttp(BROWSER_FORBIDDEN);
		const { url } = context;
		let rendered: Rendered | Outcome;
		try {
			rendered = await this.renderer.render(document, job.options);
		} catch (error) {
			if (error instanceof PageError) return await overHttp(error.message);
			throw error;
		}
		// A page that was only doubtful keeps what HTTP gave when its scripts hang or crash.
		const wasOptional = plain.shell === 'doubtful' && !browserRequirement(job.options);
		if (rendered.kind === 'failure' && wasOptional && context.url === url)
			return await overHttp(rendered.message);
		if (rendered.kind !== 'rendered') return rendered;
		const source = { ...sourceOf(rendered.download, context), body: rendered.html };
		const conversion = withRendering(await this.convert({ source, job }), rendered);
		const kept = withoutValidators(rendered.download);
		return downloadResult(shown, context, kept, conversion, job, 'browser');
	}

	private async convert(task: ConversionTask): Promise<Conversion> {
		const limitMs = Math.max(MIN_CONVERSION_MS, task.job.options.timeoutMs);
		try {
			return await this.workers.run<Conversion>(CONVERT, task, limitMs);
		} catch (error) {
			this.execution.signal.throwIfAborted();
			return { problem: internalError(error) };
		}
	}
}

function sourceOf({ bytes, type }: Download, { url }: RequestContext): Source {
	return { body: bytes, type, url: url.href };
}
