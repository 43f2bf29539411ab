import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { PageError } from '../../errors';

const PATH_VARIABLE = 'CRAWL4AI_BROWSER_PATH';
export const URL_VARIABLE = 'CRAWL4AI_BROWSER_URL';

export const NONE_FOUND = 'No browser was found.';
export const HOW_TO_GET_A_BROWSER = `Install Chromium, Chrome or Edge where n8n runs, or run a browser container and name it in the node's Remote Browser credential or in ${URL_VARIABLE}.`;

/** The headless shell comes first: it is Chromium without the windows, and much lighter. */
const COMMANDS = [
	'chromium-headless-shell',
	'chrome-headless-shell',
	'chromium',
	'chromium-browser',
	'google-chrome-stable',
	'google-chrome',
	'microsoft-edge-stable',
	'microsoft-edge',
];
const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
	'Chromium/Application/chrome.exe',
	'Google/Chrome/Application/chrome.exe',
	'Microsoft/Edge/Application/msedge.exe',
];

/**
 * The browser that the operator named or installed, or undefined where Playwright's own is to be tried.
 * It throws where there can be none, since loading Playwright to hear that costs n8n 50 MB for good.
 */
export function findExecutable(env: NodeJS.ProcessEnv = process.env): string | undefined {
	const named = env[PATH_VARIABLE]?.trim().replace(/^"(.*)"$/, '$1');
	if (named) {
		if (isProgram(named)) return named;
		throw noBrowser(`${PATH_VARIABLE} names ${named}, which is not a program. Correct it.`);
	}
	const installed = installedPlaces(env).find(isProgram);
	if (installed || hasPlaywrightFolder(env)) return installed;
	throw noBrowser(`${NONE_FOUND} ${HOW_TO_GET_A_BROWSER}`);
}

/** Where `playwright install` puts browsers on Linux, macOS and Windows. */
function hasPlaywrightFolder(env: NodeJS.ProcessEnv): boolean {
	const home = env.HOME ?? homedir();
	const caches = [
		env.XDG_CACHE_HOME || join(home, '.cache'),
		join(home, 'Library/Caches'),
		env.LOCALAPPDATA || join(home, 'AppData/Local'),
	];
	return (
		Boolean(env.PLAYWRIGHT_BROWSERS_PATH) ||
		caches.some((cache) => existsSync(join(cache, 'ms-playwright')))
	);
}

export function noBrowser(message: string): PageError {
	return new PageError('needs_browser', message);
}

function installedPlaces(env: NodeJS.ProcessEnv): string[] {
	const within = (folders: (string | undefined)[], names: string[]): string[] =>
		names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
	return [
		...within(env.PATH?.split(delimiter) ?? [], COMMANDS),
		...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
		...within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], WINDOWS_PROGRAMS),
	];
}

function isProgram(path: string): boolean {
	try {
		accessSync(path, constants.X_OK);
		return statSync(path).isFile();
	} catch {
		return false;
	}
}
