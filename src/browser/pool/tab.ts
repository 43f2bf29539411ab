import type { Browser, BrowserContext, CDPSession, Page, WebSocketRoute } from 'playwright-core';
import { withDeadline } from '../../net/abort';
import { confinePage } from '../in-page/confine';
import { watchPage, type Activity } from '../in-page/watch';
import { intercept, type Answerer } from '../network/intercept';
import { DEAD_PROXY } from './launch';
import { LOADING, STAND_IN } from '../detect/notices';

/** A browser that takes longer than this over a small thing is taken for dead. */
export const SILENCE_MS = 15_000;

/** What is fixed when a tab opens. */
export interface TabSettings {
	userAgent: string;
	locale: string;
	viewport: { width: number; height: number };
	/** Whether anybody will look at it. If not, it is not drawn and loads no images or fonts. */
	isSeen: boolean;
}

/** The page that is being read in a tab. Between two of them, nothing is answered. */
export interface TabHandler {
	answer: Answerer;
	openSocket(socket: WebSocketRoute): Promise<void>;
	crashed(): void;
}

/** The page's own code threw, or the user's did. */
export class ScriptError extends Error {}

/** A browser page with cookies and storage of its own, and no network but what its handler answers. */
export class Tab {
	handler: TabHandler | null = null;
	private crashed = false;
	/** The origins that may have stored something since the last `reset`. */
	private readonly origins = new Set<string>();

	private constructor(
		readonly context: BrowserContext,
		readonly page: Page,
		readonly session: CDPSession,
		readonly mainFrameId: string,
		readonly isSeen: boolean,
	) {}

	static async open(browser: Browser, { isSeen, ...settings }: TabSettings): Promise<Tab> {
		const context = await browser.newContext({
			...settings,
			proxy: DEAD_PROXY,
			serviceWorkers: 'block',
			acceptDownloads: false,
			reducedMotion: 'reduce',
		});
		try {
			let tab: Tab | undefined = undefined;
			await context.addInitScript(
				`${callOf(confinePage, isSeen)};${callOf(watchPage, LOADING.source, STAND_IN.source)}`,
			);
			await context.routeWebSocket(/^/, (socket) => tab?.handler?.openSocket(socket));
			const page = await context.newPage();
			const session = await context.newCDPSession(page);
			const { frameTree } = await session.send('Page.getFrameTree');
			tab = new Tab(context, page, session, frameTree.frame.id, isSeen);
			await Promise.all([tab.listen(), isSeen || minimize(session)]);
			return tab;
		} catch (error) {
			await context.close().catch(() => {});
			throw error;
		}
	}

	get isAlive(): boolean {
		return !this.crashed;
	}

	/** Calls fail a moment before the browser is known to be gone, so it is asked. */
	async hasLostBrowser(): Promise<boolean> {
		return await withDeadline(SILENCE_MS, Error, undefined, () => this.context.cookies()).then(
			() => false,
			() => true,
		);
	}

	/** Resolves when the new document is on its way in. */
	async goTo(url: URL): Promise<void> {
		await this.session.send('Emulation.setScriptExecutionDisabled', { value: false });
		// An address that differs only after the # would scroll the last page and load nothing.
		if (url.href.includes('#')) await this.page.goto('about:blank', { waitUntil: 'commit' });
		const { errorText } = await this.session.send('Page.navigate', { url: url.href });
		if (errorText) throw new Error(errorText);
	}

	/**
	 * Runs a function on the page's document, out of reach of the page's own globals, which may
	 * well include a `URL` or a `Map`. The function may use nothing from outside itself.
	 */
	async call<Args extends unknown[], Result>(
		work: (...args: Args) => Result,
		...args: Args
	): Promise<Awaited<Result>> {
		const world = { frameId: this.mainFrameId, worldName: 'crawl4ai' };
		const { executionContextId } = await this.session.send('Page.createIsolatedWorld', world);
		return (await this.evaluate(callOf(work, ...args), executionContextId)) as Awaited<Result>;
	}

	async activity(): Promise<Activity> {
		return (await this.evaluate('__crawl4aiActivity()')) as Activity;
	}

	/** Without a context, among the page's own globals. */
	async evaluate(expression: string, contextId?: number): Promise<unknown> {
		const { result, exceptionDetails: thrown } = await this.session.send('Runtime.evaluate', {
			expression,
			contextId,
			awaitPromise: true,
			returnByValue: true,
		});
		if (!thrown) return result.value;
		throw new ScriptError(String(thrown.exception?.description ?? thrown.exception?.value));
	}

	/** Gives undefined for work whose document went away under it. */
	async unlessNavigating<T>(work: Promise<T>): Promise<T | undefined> {
		try {
			return await work;
		} catch (error) {
			const isGone = /navigated|context was destroyed|Cannot find .*context|Promise was collected/;
			if (error instanceof ScriptError || !isGone.test(String(error))) throw error;
			return undefined;
		}
	}

	/**
	 * Ends the page's scripts and forgets all that it stored. It hangs if the page does.
	 * A blank page in between would cost a new renderer process, and all its compiled scripts.
	 */
	async reset(): Promise<void> {
		await this.evaluate('__crawl4aiLeave()');
		await this.session.send('Emulation.setScriptExecutionDisabled', { value: true });
		const storageTypes = 'local_storage,indexeddb,cache_storage,file_systems';
		await Promise.all([
			this.session.send('Network.clearBrowserCookies'),
			...[...this.origins].map((origin) =>
				this.session.send('Storage.clearDataForOrigin', { origin, storageTypes }),
			),
		]);
		this.origins.clear();
	}

	async close(): Promise<void> {
		await this.context.close().catch(() => {});
	}

	private async listen(): Promise<void> {
		// Playwright dismisses dialogs itself, as long as nobody listens for them.
		this.context.on('page', (popup) => void popup.close().catch(() => {}));
		const end = (): void => {
			this.crashed = true;
			this.handler?.crashed();
		};
		this.page.on('crash', end).on('close', end);
		await intercept(this.session, async (request) => {
			if (request.type === 'Document') this.origins.add(request.url.origin);
			return (await this.handler?.answer(request)) ?? null;
		});
	}
}

function callOf<Args extends unknown[]>(work: (...args: Args) => unknown, ...args: Args): string {
	return `(${work})(...${JSON.stringify(args)})`;
}

/** The page still counts as visible and gets its frames, but Chromium no longer draws them. */
async function minimize(session: CDPSession): Promise<void> {
	try {
		const { windowId } = await session.send('Browser.getWindowForTarget');
		await session.send('Browser.setWindowBounds', {
			windowId,
			bounds: { windowState: 'minimized' },
		});
	} catch {
		// A hosted browser may not allow it, which only costs time.
	}
}
