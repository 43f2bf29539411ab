import { addAbortListener, setMaxListeners } from 'node:events';
import { PageError, SettingError, type Problem } from '../errors';
import { unlessAborted } from '../net/abort';
import type { HttpClient } from '../net/http-client';
import { RetryableError } from '../net/faults';
import type { BrowserOptions } from '../options/browser';
import { fetchOptions } from '../options/fetch';
import type { Fetcher } from '../fetch/fetcher';
import { failureFrom, type Download, type Outcome } from '../fetch/outcome';
import { Actions } from './actions/actions';
import type { AssetCache } from './network/asset-cache';
import { capture, type Captures } from './actions/capture';
import { Clock } from './actions/clock';
import { logInOnPage, type BrowserLogin } from './actions/log-in';
import { giveStorage } from './network/storage';
import { Navigations, type FetchedDocument } from './network/navigations';
import { reasonOf } from './pool/launch';
import { Relay } from './network/relay';
import { RequestFilter } from './network/request-filter';
import type { TabHandler, Tab } from './pool/tab';
import { Traffic } from './network/traffic';

/** What all pages of one execution are read with. */
export interface RenderResources {
	client: HttpClient;
	fetcher: Fetcher;
	assets: AssetCache;
	signal: AbortSignal;
}

export interface Rendered {
	kind: 'rendered';
	html: string;
	/** Whether it still showed a spinner, or a hole where its content should be. */
	unfinished: boolean;
	/** The document that the tab ended on. */
	download: Download;
	captures: Captures;
	scriptResult: unknown;
	warnings: string[];
	/** Set when something that the options wait for never came. The page is read all the same. */
	problem: Problem | null;
	login?: BrowserLogin;
}

/** Reads one page in one tab. */
export class PageRender {
	private readonly ending = new AbortController();
	private readonly traffic = new Traffic();
	private readonly clock: Clock;
	private readonly navigations: Navigations;
	/** What the page navigated to, when that is not a web page. */
	private ledTo?: Outcome;

	constructor(
		private readonly tab: Tab,
		private readonly fetched: FetchedDocument,
		private readonly options: BrowserOptions,
		private readonly resources: RenderResources,
	) {
		setMaxListeners(0, this.ending.signal);
		const { timeoutMs } = fetched.context.options;
		this.clock = new Clock(timeoutMs, () => this.ending.abort(tooSlow(timeoutMs)));
		this.navigations = new Navigations(fetched, resources.fetcher, tab, this.clock, (outcome) => {
			this.ledTo = outcome;
			this.ending.abort();
		});
	}

	/** An outcome is where the page led instead, or why it failed. Throws only when stopped. */
	async read(): Promise<Rendered | Outcome> {
		const stopping = addAbortListener(this.resources.signal, () => this.ending.abort());
		this.tab.handler = this.handler();
		this.clock.start();
		try {
			return await unlessAborted(this.render(), this.ending.signal);
		} catch (error) {
			this.resources.signal.throwIfAborted();
			if (error instanceof SettingError) throw error;
			const fault = error instanceof PageError ? error : broken(reasonOf(error));
			return this.ledTo ?? failureFrom(fault, this.navigations.current.status);
		} finally {
			this.tab.handler = null;
			this.clock.pause();
			this.ending.abort();
			stopping[Symbol.dispose]();
		}
	}

	private handler(): TabHandler {
		const { tab, navigations, traffic, ending } = this;
		const { client, assets } = this.resources;
		const relay = new Relay(client, this.fetched.context, assets, ending.signal);
		const requests = new RequestFilter(tab, navigations, relay, traffic);
		return {
			answer: (request) => requests.answer(request),
			openSocket: (socket) => requests.openSocket(socket),
			crashed: () => ending.abort(broken('its tab crashed')),
		};
	}

	private async render(): Promise<Rendered> {
		const { tab, traffic, clock, options } = this;
		const { context } = this.fetched;
		await giveStorage(tab, context.cookies.session?.storage);
		await tab.goTo(context.url);
		const scene = { tab, traffic, clock, signal: this.ending.signal };
		const actions = new Actions(scene, options);
		const problem = await actions.perform().then(
			() => null,
			(error) => (error instanceof PageError ? error : Promise.reject(error)),
		);
		const login =
			this.fetched.login && (await logInOnPage(scene, this.fetched.login, context.guard!));
		const { html, url } = await actions.read();
		await this.navigations.keepCookies();
		// An app's router changes the address without a request, and links are relative to that one.
		if (URL.parse(url)?.origin === context.url.origin) context.url = new URL(url);
		const { captures, warnings } = await capture(tab, options);
		const { current, encoding: charset } = this.navigations;
		return {
			kind: 'rendered',
			html,
			unfinished: actions.settled.unfinished,
			download: { ...current, type: { ...current.type, charset } },
			captures,
			scriptResult: actions.scriptResult,
			warnings: [...actions.warnings, ...traffic.warnings(), ...warnings],
			problem,
			login,
		};
	}
}

function tooSlow(timeoutMs: number): PageError {
	return new RetryableError(
		'timeout',
		`The page kept the browser busy for more than ${timeoutMs} ms. A script of its may never end. Try again later, or raise "${fetchOptions.timeoutMs.label}".`,
	);
}

export function broken(reason: string): PageError {
	return new RetryableError(
		'content_missing',
		`The browser could not finish the page (${reason}). It may need more memory than there is. Try again later.`,
	);
}
