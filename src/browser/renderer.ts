import { PageError, SettingError } from '../errors';
import type { EgressPolicy } from '../net/address-guard';
import type { BoundedQueue } from '../net/bounded-queue';
import type { BrowserOptions } from '../options/browser';
import { failureFrom, type Outcome } from '../fetch/outcome';
import type { FetchedDocument } from './network/navigations';
import { noBrowser } from './pool/find-executable';
import { reasonOf } from './pool/launch';
import { broken, PageRender, type Rendered, type RenderResources } from './page-render';
import { remoteFromEnvironment, type RemoteBrowser } from './pool/remote';
import type { Tab } from './pool/tab';
import { TabPool } from './pool/tab-pool';
import { localeOf } from './requirements';

/** How long an execution believes that there is no browser, so that not every page waits to hear it. */
const ABSENCE_MS = 30_000;

export interface RendererSettings {
	/** Without one: CRAWL4AI_BROWSER_URL, else a browser on this machine. */
	browser?: RemoteBrowser;
	/** Why the chosen browser cannot be had. Only pages that need one fail for it. */
	browserFault?: string;
	policy?: EgressPolicy;
	/** Fires when the user stops the execution. */
	signal?: AbortSignal;
}

/** Opens the pages of one execution in the shared browser. */
export class Renderer {
	private tabs?: TabPool;
	private absence?: { error: PageError; until: number };
	private hadFault = false;

	constructor(
		private readonly resources: RenderResources,
		private readonly queue: BoundedQueue,
		private readonly settings: RendererSettings,
	) {}

	/** An outcome is where the page led instead, or why it failed. Throws `needs_browser`. */
	async render(fetched: FetchedDocument, options: BrowserOptions): Promise<Rendered | Outcome> {
		try {
			const result = await this.queue.run(() => this.withRetries(fetched, options));
			this.hadFault ||= result.kind === 'failure' && result.retryable;
			return result;
		} catch (error) {
			this.hadFault = true;
			throw error;
		}
	}

	/** Call it once the signal has fired. After a fault or a stop, no unused browser stays behind. */
	async close(): Promise<void> {
		await this.tabs?.close(this.hadFault || Boolean(this.settings.signal?.aborted));
	}

	/** A page that only shared a browser that died starts again. */
	private async withRetries(
		fetched: FetchedDocument,
		options: BrowserOptions,
	): Promise<Rendered | Outcome> {
		const { context, download } = fetched;
		// Steps, scripts and logins may have ordered or sent something, so they never run twice.
		const maxRetries =
			options.steps || options.pageScript || fetched.login ? 0 : context.options.maxRetries;
		for (let retries = 0; ; retries++) {
			const fork = context.fork();
			const { result, lostBrowser } = await this.attempt({ ...fetched, context: fork }, options);
			if (lostBrowser && retries < maxRetries) continue;
			context.adopt(fork);
			return lostBrowser && result.kind === 'failure'
				? { ...result, status: download.status }
				: result;
		}
	}

	private async attempt(
		fetched: FetchedDocument,
		options: BrowserOptions,
	): Promise<{ result: Rendered | Outcome; lostBrowser: boolean }> {
		if (this.absence && this.absence.until > performance.now()) throw this.absence.error;
		const { context } = fetched;
		const viewport = { width: options.viewportWidth, height: options.viewportHeight };
		const isSeen = options.screenshot || options.pdf;
		const { userAgent } = context.options;
		const settings = { userAgent, locale: localeOf(options), viewport, isSeen };
		// The browser's memory cache outlives a page, and must not carry what another may not see.
		const session = context.credentials?.login && context.cookies.session?.id;
		const identity = [context.credentialHeaders(context.url), context.route.allowPrivate, session];
		const read = async (tab: Tab): ReturnType<Renderer['attempt']> => {
			const result = await new PageRender(tab, fetched, options, this.resources).read();
			return { result, lostBrowser: result.kind === 'failure' && (await tab.hasLostBrowser()) };
		};
		try {
			await this.admitRemote();
			this.tabs ??= new TabPool(
				this.settings.browser ?? remoteFromEnvironment(),
				this.resources.signal,
			);
			return await this.tabs.use(settings, identity, read);
		} catch (error) {
			this.resources.signal.throwIfAborted();
			if (error instanceof PageError)
				this.absence = { error, until: performance.now() + ABSENCE_MS };
			if (error instanceof PageError || error instanceof SettingError) throw error;
			return { result: failureFrom(broken(reasonOf(error))), lostBrowser: true };
		}
	}

	/** A workflow's browser obeys the operator's policy. One from the environment is the operator's own. */
	private async admitRemote(): Promise<void> {
		const { browser, browserFault, policy } = this.settings;
		if (browserFault) throw noBrowser(browserFault);
		if (!browser || !policy || this.tabs) return;
		const url = new URL(new URL(browser.endpoint).origin.replace(/^ws/, 'http'));
		try {
			policy.checkHost(url);
			await policy.checkResolved(url);
		} catch (error) {
			throw noBrowser(`The remote browser cannot be used. ${(error as Error).message}`);
		}
	}
}
