import type { Browser, BrowserContext, CDPSession, Page, WebSocketRoute } from 'playwright-core';
import { watchPage } from './in-page/watch';
import { intercept, type Answerer } from './intercept';
import { DEAD_PROXY } from './launch';
import { LOADING } from './shell';

/** What is fixed when a tab opens. */
export interface TabSettings {
	userAgent: string;
	locale: string;
	viewport: { width: number; height: number };
}

/** The page that is being read in a tab. Between two of them, nothing is answered. */
export interface Guest {
	answer: Answerer;
	openSocket(socket: WebSocketRoute): Promise<void>;
	crashed(): void;
}

/** The page's own code threw, or the user's did. */
export class ScriptError extends Error {}

/** A browser page with cookies and storage of its own, and no network but what its guest answers. */
export class Tab {
	guest: Guest | null = null;
	private crashed = false;
	/** The origins that may have stored something since the last `reset`. */
	private readonly origins = new Set<string>();

	private constructor(
		readonly context: BrowserContext,
		readonly page: Page,
		readonly session: CDPSession,
		readonly mainFrameId: string,
	) {}

	static async open(browser: Browser, settings: TabSettings): Promise<Tab> {
		const context = await browser.newContext({
			...settings,
			proxy: DEAD_PROXY,
			serviceWorkers: 'block',
			acceptDownloads: false,
			reducedMotion: 'reduce',
		});
		try {
			let tab: Tab | undefined = undefined;
			await context.addInitScript(watchPage, LOADING.source);
			await context.routeWebSocket(/^/, (socket) => tab?.guest?.openSocket(socket));
			const page = await context.newPage();
			const session = await context.newCDPSession(page);
			const { frameTree } = await session.send('Page.getFrameTree');
			tab = new Tab(context, page, session, frameTree.frame.id);
			await tab.listen();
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
		return await this.context.cookies().then(
			() => false,
			() => true,
		);
	}

	/** Resolves when the document has replaced the blank page. */
	async goTo(url: URL): Promise<void> {
		const { errorText } = await this.session.send('Page.navigate', { url: url.href });
		if (errorText) throw new Error(errorText);
	}

	/** Runs a function in the page. It may use nothing from outside itself. */
	async call<Args extends unknown[], Result>(
		work: (...args: Args) => Result,
		...args: Args
	): Promise<Awaited<Result>> {
		return (await this.evaluate(`(${work})(...${JSON.stringify(args)})`)) as Awaited<Result>;
	}

	async evaluate(expression: string): Promise<unknown> {
		const { result, exceptionDetails: thrown } = await this.session.send('Runtime.evaluate', {
			expression,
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

	/** Ends the page's scripts and forgets all that it stored. It hangs if the page does. */
	async reset(): Promise<void> {
		const left = this.page.waitForEvent('framenavigated', (frame) => !frame.parentFrame());
		// Leaving from inside keeps the renderer process, with the scripts that it has compiled.
		await Promise.all([left, this.evaluate("location.replace('about:blank')").catch(() => {})]);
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
			this.guest?.crashed();
		};
		this.page.on('crash', end).on('close', end);
		await intercept(this.session, async (request) => {
			if (request.type === 'Document') this.origins.add(request.url.origin);
			return (await this.guest?.answer(request)) ?? null;
		});
	}
}
