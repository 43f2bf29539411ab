import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { json } from 'node:stream/consumers';
import { LRUCache } from 'lru-cache';
import type { Browser, BrowserType } from 'playwright-core';
import { getProxyForUrl } from 'proxy-from-env';
import { bareHost } from '../../net/url';
import { findExecutable, HOW_TO_GET_A_BROWSER, noBrowser, NONE_FOUND } from './find-executable';
import type { RemoteBrowser } from './remote';

const START_MS = 60_000;
const CONNECT_MS = 30_000;

/** Nothing can listen on port 0, so whatever is not answered through the HTTP client goes nowhere. */
export const DEAD_PROXY = { server: 'http://127.0.0.1:0', bypass: '<-loopback>' };

/** Chromium heeds only the last such list, so this one repeats what it needs of Playwright's. */
const FEATURES_OFF = [
	// Background traffic.
	'AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
	// These get in the way of a controlled page.
	'AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,PaintHolding',
	'DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,msForceBrowserSignIn',
	// Processes and toolbars that are made ready for every page, and never used.
	'RenderDocument,SpareRendererForSitePerProcess,InitialWebUI,PreloadTopChromeWebUI',
	'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton',
];

/** Playwright's own flags already turn off updates and sync. */
const FLAGS = [
	`--disable-features=${FEATURES_OFF.join()}`,
	'--host-resolver-rules=MAP * ~NOTFOUND',
	'--webrtc-ip-handling-policy=disable_non_proxied_udp',
	'--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
	'--disable-quic',
	'--disable-gpu',
];

/** All that a browser needs of the environment. The rest holds n8n's secrets. */
const HARMLESS_VARIABLE =
	/^(?:PATH|HOME|USER|TZ|LANG|LC_\w+|TMPDIR|TE?MP|XDG_\w+|FONTCONFIG_\w+|LD_LIBRARY_PATH|CHROME_DEVEL_SANDBOX|SYSTEM(?:ROOT|DRIVE)|WINDIR|(?:LOCAL)?APPDATA|USERPROFILE|PROGRAM\S+)$/i;

/** The way that last reached each endpoint. A hosted service counts every try as a session. */
const workingWays = new LRUCache<string, string>({ max: 100 });

export interface Started {
	browser: Browser;
	/** Its path or host, with no secret. */
	where: string;
	/** Null for a remote browser, whose flags are not ours. */
	sandboxed: boolean | null;
}

/** Throws `needs_browser`, with what to do about it. */
export async function startBrowser(remote?: RemoteBrowser): Promise<Started> {
	const executablePath = remote ? undefined : findExecutable();
	const { chromium } = require('playwright-core') as typeof import('playwright-core');
	return remote ? await connect(chromium, remote) : await launch(chromium, executablePath);
}

async function launch(
	chromium: BrowserType,
	executablePath: string | undefined,
	// Chromium has no sandbox for root.
	sandboxed = process.getuid?.() !== 0,
): Promise<Started> {
	const where = executablePath ?? "Playwright's Chromium";
	const env = Object.entries(process.env).filter(([name]) => HARMLESS_VARIABLE.test(name));
	try {
		const browser = await chromium.launch({
			executablePath,
			args: FLAGS,
			env: Object.fromEntries(env),
			proxy: DEAD_PROXY,
			chromiumSandbox: sandboxed,
			timeout: START_MS,
			// n8n shuts down in its own way. Chromium ends when its pipe to this process closes.
			handleSIGINT: false,
			handleSIGTERM: false,
			handleSIGHUP: false,
		});
		return { browser, where, sandboxed };
	} catch (error) {
		const { message } = error as Error;
		// Most containers forbid the namespaces that the sandbox is made of.
		if (sandboxed && /sandboxing failed|usable sandbox|SUID sandbox|new namespace/i.test(message)) {
			return await launch(chromium, executablePath, false);
		}
		const what = executablePath
			? `The browser ${where} did not start (${reasonOf(error)}).`
			: NONE_FOUND;
		throw noBrowser(`${what} ${HOW_TO_GET_A_BROWSER}`);
	}
}

async function connect(chromium: BrowserType, remote: RemoteBrowser): Promise<Started> {
	const url = new URL(remote.endpoint);
	const headers = remote.token ? { authorization: `Bearer ${remote.token}` } : undefined;
	// Playwright would wait for every tab that the browser already has, and one that is still
	// opening, as in a browser that has just started, may never answer. Its types omit this limit.
	const options = { headers, timeout: CONNECT_MS, noDefaults: true, maxPageAttachTime: 1000 };
	const ways = new Map([['cdp', () => chromium.connectOverCDP(url.href, options)]]);
	if (/^(?:ws|http):/.test(url.protocol) && !isIP(bareHost(url.hostname))) {
		ways.set(
			'address',
			async () => await chromium.connectOverCDP(await byAddress(url, headers), options),
		);
	}
	if (url.protocol.startsWith('ws') && !url.pathname.startsWith('/devtools/')) {
		ways.set('playwright', () => chromium.connect(url.href, options));
	}
	const likely =
		workingWays.get(url.href) ?? (/playwright/i.test(url.pathname) ? 'playwright' : 'cdp');
	const reasons: string[] = [];
	for (const [name, way] of [...ways].sort(([a], [b]) => +(b === likely) - +(a === likely))) {
		try {
			const browser = await way();
			workingWays.set(url.href, name);
			return { browser, where: url.host, sandboxed: null };
		} catch (error) {
			reasons.push(connectionFault(error));
		}
	}
	const reason = reasons.find((text) => text.startsWith('it runs Playwright')) ?? reasons[0];
	throw noBrowser(
		`The remote browser at ${url.host} could not be used: ${reason}. Check that it runs, and its endpoint and token.`,
	);
}

/** Chromium's DevTools server refuses every host name but localhost, a container's name too. */
async function byAddress(url: URL, headers?: Record<string, string>): Promise<string> {
	const { address: hostname } = await lookup(url.hostname, { family: 4 });
	const target = Object.assign(new URL(url), { hostname });
	if (url.protocol === 'ws:' || getProxyForUrl(url.href)) return target.href;
	// NO_PROXY knows the browser by its name, so Playwright would send this request to the proxy.
	target.pathname = target.pathname.replace(/\/?$/, '/json/version');
	const request = get(target, { headers, agent: false, signal: AbortSignal.timeout(CONNECT_MS) });
	const [response] = (await once(request, 'response')) as [IncomingMessage];
	return ((await json(response)) as { webSocketDebuggerUrl: string }).webSocketDebuggerUrl;
}

/** Playwright's messages quote the whole endpoint, so only known words are passed on. */
function connectionFault(error: unknown): string {
	const { message } = error as Error;
	const versions = /server version: (v[\d.]+)[^]*client version: (v[\d.]+)/.exec(message);
	if (versions) return `it runs Playwright ${versions[1]}, and this package needs ${versions[2]}`;
	const status = /(?:status|response:|\s) ?([45]\d\d)\b/.exec(message)?.[1];
	if (status) return `it answered ${status}`;
	if (/Timeout \d+ms/.test(message)) return 'it did not answer';
	return /\bE[A-Z_]{4,}\b/.exec(message)?.[0] ?? 'it speaks neither CDP nor Playwright';
}

/** The first line of an error from Playwright, without the name of the call. */
export function reasonOf(error: unknown): string {
	const [line] = String((error as Error).message).split('\n');
	return line.replace(/^\w+\.\w+: (?:Error: )?/, '').slice(0, 200);
}
