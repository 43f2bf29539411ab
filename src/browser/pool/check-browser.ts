import { withDeadline } from '../../net/abort';
import { browserOptions } from '../../options/browser';
import { fetchOptions } from '../../options/fetch';
import { reasonOf, startBrowser, type Started } from './launch';
import { remoteFromEnvironment, type RemoteBrowser } from './remote';
import { Tab } from './tab';

const LIMIT_MS = 30_000;
/** Answered from here, like every page: nothing is looked up or requested. */
const SAMPLE = new URL('http://browser-check.invalid/');

export interface BrowserCheck {
	ok: boolean;
	/** Which browser was found and whether it renders, or what to do about it. */
	message: string;
}

/** Starts the browser that pages would get, has it run a script, and closes it. */
export async function checkBrowser(remote?: RemoteBrowser): Promise<BrowserCheck> {
	let started: Started;
	try {
		started = await startBrowser(remote ?? remoteFromEnvironment());
	} catch (error) {
		return { ok: false, message: (error as Error).message };
	}
	const { browser, where, sandboxed } = started;
	const name = `Chromium ${browser.version()} at ${where}`;
	try {
		const late = (): Error => new Error('it did not answer');
		await withDeadline(LIMIT_MS, late, undefined, () => renderSample(started));
		const sandbox = sandboxed === false ? ' Its sandbox cannot run here, and is off.' : '';
		return { ok: true, message: `${name} renders pages.${sandbox}` };
	} catch (error) {
		return { ok: false, message: `${name} does not render pages (${reasonOf(error)}).` };
	} finally {
		await browser.close();
	}
}

async function renderSample({ browser }: Started): Promise<void> {
	const { viewportWidth: width, viewportHeight: height } = browserOptions;
	const tab = await Tab.open(browser, {
		userAgent: fetchOptions.userAgent.default,
		locale: 'en-US',
		isSeen: false,
		viewport: { width: width.default, height: height.default },
	});
	const body = Buffer.from('<script>document.write("<h1>Rendered</h1>")</script>');
	tab.handler = {
		answer: async () => ({ status: 200, headers: { 'content-type': 'text/html' }, body }),
		openSocket: async () => {},
		crashed: () => {},
	};
	await tab.goTo(SAMPLE);
	await tab.page.locator('h1').waitFor();
}
