import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findExecutable } from '../../src/browser/pool/find-executable';
import { closeBrowsers } from '../../src/browser/pool/shared-browser';
import { closeLater } from '../support/site';

closeLater(closeBrowsers);

/** An app shell. In `script`, `show(html)` fills it in and `get(url)` gives a response's text. */
export const shell = (script, body = '') =>
	`<!doctype html><title>App</title><div id="root"></div>${body}<script type="module">
	const show = (html) => (root.innerHTML = html);
	const get = (url, init) => fetch(url, init).then((response) => response.text());
	${script}</script>`;

export const typed = (type, body, headers = {}) => ({
	headers: { 'content-type': type, ...headers },
	body,
});

export const redirect = (location, headers = {}) => ({
	status: 302,
	headers: { location, ...headers },
});

export async function eventually(holds) {
	while (!(await holds())) await sleep(20);
}

/** A Chromium as a container would run it: with none of our flags, and its DevTools port open. */
export async function startRemoteChromium() {
	const profile = mkdtempSync(join(tmpdir(), 'crawl4ai-profile-'));
	const flags = [
		'--headless',
		'--disable-gpu',
		'--disable-quic',
		'--no-first-run',
		'--disable-background-networking',
		'--disable-component-update',
		'--disable-sync',
		'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
		...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
		`--user-data-dir=${profile}`,
		// It picks the port itself: one picked for it could be taken during its slow start.
		'--remote-debugging-port=0',
		'about:blank',
	];
	// As in the product, Playwright's own Chromium serves where none is installed.
	const program = findExecutable() ?? (await import('playwright-core')).chromium.executablePath();
	const child = spawn(program, flags, { stdio: ['ignore', 'ignore', 'pipe'] });
	const exited = once(child, 'exit');
	const stop = closeLater(async () => {
		child.kill('SIGKILL');
		await exited;
		child.stderr.destroy();
		// Its other processes go on writing for a moment.
		await rm(profile, { recursive: true, maxRetries: 20 });
	});
	let log = '';
	child.stderr.on('data', (text) => (log += text));
	const portInLog = () => Number(/listening on ws:\/\/127\.0\.0\.1:(\d+)\//.exec(log)?.[1]);
	await eventually(() => portInLog() || child.exitCode !== null);
	const port = portInLog();
	if (!port) throw new Error(`Chromium did not start: ${log}`);
	const targets = async () => await (await fetch(`http://127.0.0.1:${port}/json/list`)).json();
	await eventually(async () => (await targets()).some(({ url }) => url === 'about:blank'));
	return { port, stop, targets, browser: { endpoint: `http://127.0.0.1:${port}` } };
}

/** The Chromium processes below this one, or those in the process groups of earlier ones. Linux only. */
export function chromiumProcesses(earlier = []) {
	const all = readdirSync('/proc').flatMap((pid) => {
		try {
			const [state, parent, group] = readFileSync(`/proc/${pid}/stat`, 'utf8')
				.split(') ')
				.pop()
				.split(' ');
			const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8');
			return state === 'Z' ? [] : { pid: Number(pid), parent: Number(parent), group, command };
		} catch {
			return [];
		}
	});
	const ours = all.filter(
		({ parent, command }) => parent === process.pid && command.includes('--remote-debugging-pipe'),
	);
	const groups = [...ours, ...earlier].map(({ group }) => group);
	return all.filter(({ group }) => groups.includes(group));
}
