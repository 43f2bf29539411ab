import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { PageError } from '../../errors';

const PATH_VARIABLE = 'CRAWL4AI_BROWSER_PATH';
export const URL_VARIABLE = 'CRAWL4AI_BROWSER_URL';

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

/** The browser that the operator named or installed. Without one, Playwright's own is tried. */
export function findExecutable(env: NodeJS.ProcessEnv = process.env): string | undefined {
	const named = env[PATH_VARIABLE]?.trim().replace(/^"(.*)"$/, '$1');
	if (!named) return installedPlaces(env).find(isProgram);
	if (isProgram(named)) return named;
	throw noBrowser(`${PATH_VARIABLE} names ${named}, which is not a program. Correct it.`);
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
