import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkBrowser } from '../../../src/browser/pool/check-browser';
import { findExecutable } from '../../../src/browser/pool/find-executable';
import {
	closeBrowsers,
	PAGES_PER_BROWSER,
	SharedBrowser,
} from '../../../src/browser/pool/shared-browser';
import { MAX_TABS } from '../../../src/browser/pool/max-tabs';
import { jobOf, readOne, startCrawler } from '../../support/crawler';
import { freePort } from '../../support/proxies';
import { closeLater, startSite } from '../../support/site';
import { chromiumProcesses, eventually, shell, startRemoteChromium } from '../support';

const FINE = shell(`show('This page is fine.')`);
const onLinux = process.platform === 'linux' ? describe : describe.skip;

/** `/held` renders once `/gate` answers, which it does from its second request on. */
const startHeldSite = () =>
	startSite({
		'/fine': FINE,
		'/held': shell(`show(await get('/gate'))`),
		'/gate': (_request, _response, times) => (times > 1 ? 'The gate is open.' : undefined),
		'/endless': shell(`for (;;);`),
	});

onLinux('the local browser', () => {
	// An earlier test file of this process may have left one that is not yet idle for long enough.
	beforeAll(async () => {
		const left = chromiumProcesses();
		for (const { pid, parent } of left) if (parent === process.pid) process.kill(pid, 'SIGKILL');
		await eventually(() => chromiumProcesses(left).length === 0);
	});

	const expectGone = async (processes) => {
		expect(processes.length).toBeGreaterThan(2);
		await eventually(() => chromiumProcesses(processes).length === 0);
	};

	test('is not started for pages that need none, and gets none of the secrets in the environment', async () => {
		const site = await startSite({ '/static': '<p>Static</p>', '/fine': FINE });
		await readOne(site.url('/static'));
		expect(chromiumProcesses()).toEqual([]);
		process.env.N8N_ENCRYPTION_KEY = 'not-for-chromium';
		await readOne(site.url('/fine'));
		const { pid } = chromiumProcesses().find(({ parent }) => parent === process.pid);
		expect(readFileSync(`/proc/${pid}/environ`, 'utf8')).not.toContain('not-for-chromium');
	});

	test('loses only the page whose script never ends, and then leaves no process', async () => {
		const site = await startHeldSite();
		const crawler = startCrawler({ concurrency: 1 });
		const endless = await crawler.read(site.url('/endless'), jobOf({ timeoutMs: 1500 }));
		expect(endless.item).toMatchObject({ error_code: 'timeout', fetched_with: 'browser' });
		expect((await crawler.read(site.url('/fine'), jobOf())).item.success).toBe(true);
		const processes = chromiumProcesses();
		await crawler.close();
		expect(chromiumProcesses()).toEqual([]);
		await expectGone(processes);
	});

	test('leaves a doubtful page what HTTP gave, if its script never ends', async () => {
		const site = await startSite({ '/': shell('for (;;);', '<p>All our prices include tax.</p>') });
		expect(await readOne(site.url(), { timeoutMs: 1500 })).toMatchObject({
			success: true,
			raw_markdown: 'All our prices include tax.',
			warnings: [expect.stringContaining('without a browser')],
		});
	});

	test('loses only the page whose tab crashes', async () => {
		const site = await startHeldSite();
		const crawler = startCrawler();
		const reading = crawler.read(site.url('/held'), jobOf());
		await eventually(() => site.timesAsked('/gate'));
		for (const { pid, command } of chromiumProcesses()) {
			if (command.includes('--type=renderer')) process.kill(pid, 'SIGKILL');
		}
		expect((await reading).item.error_message).toMatch(/crashed/);
		expect((await crawler.read(site.url('/fine'), jobOf())).item.success).toBe(true);
	});

	test('is replaced when it dies, and its pages start again', async () => {
		const site = await startHeldSite();
		const reading = readOne(site.url('/held'));
		await eventually(() => site.timesAsked('/gate'));
		const processes = chromiumProcesses();
		process.kill(processes.find(({ parent }) => parent === process.pid).pid, 'SIGKILL');
		expect((await reading).raw_markdown).toBe('The gate is open.');
		await eventually(() =>
			chromiumProcesses(processes).every(({ group }) => group !== processes[0].group),
		);
	});

	test('leaves no process and no request after a stop', async () => {
		const site = await startHeldSite();
		const stopper = new AbortController();
		const crawler = startCrawler({ signal: stopper.signal });
		const reading = crawler.read(site.url('/held'), jobOf());
		await eventually(() => site.timesAsked('/gate'));
		const processes = chromiumProcesses();
		stopper.abort(new Error('Stopped'));
		await expect(reading).rejects.toThrow('Stopped');
		await crawler.close();
		expect(chromiumProcesses()).toEqual([]);
		await expectGone(processes);
		await eventually(() => site.sockets.size === 0);
	});

	test('is one for all executions, which take turns at a capped number of tabs', async () => {
		const waiting = [];
		const site = await startSite({
			'*': shell(`show(await get('/gate?' + location.pathname))`),
			'/gate': () => new Promise((open) => waiting.push(() => open('The gate is open.'))),
		});
		const [first, second, late] = [1, 2, 3].map(() => startCrawler({ concurrency: MAX_TABS }));
		const read = (crawler, path) =>
			crawler.read(site.url(path), jobOf({ timeoutMs: 120_000 })).catch(() => null);
		const many = [first, second].flatMap((crawler) =>
			Array.from({ length: MAX_TABS }, () => read(crawler, '/many')),
		);
		await eventually(() => waiting.length === MAX_TABS);
		void read(late, '/late');
		await eventually(() => site.timesAsked('/late'));
		// Of the eight pages that were there before it, it waits for one of each execution.
		for (let opened = 1; !site.timesAsked('/gate?/late'); opened++) {
			expect(waiting.length).toBe(MAX_TABS + opened - 1);
			expect(opened).toBeLessThanOrEqual(4);
			waiting[opened - 1]();
			await eventually(() => waiting.length >= MAX_TABS + opened);
		}
		expect(chromiumProcesses().filter(({ parent }) => parent === process.pid)).toHaveLength(1);
		await Promise.all([first, second, late].map((crawler) => crawler.close()));
		await Promise.all(many);
	}, 120_000);

	test('is replaced after many pages, and closes once the last of them is done', async () => {
		const old = SharedBrowser.hold();
		const { browser } = await old.started;
		let next = old;
		for (let pages = 0; next === old; pages++) {
			expect(pages).toBeLessThanOrEqual(PAGES_PER_BROWSER);
			next = SharedBrowser.hold();
			next.release();
		}
		expect(browser.isConnected()).toBe(true);
		old.release();
		await eventually(() => !browser.isConnected());
	});

	test('closes itself when idle', async () => {
		const site = await startHeldSite();
		const timers = jest.spyOn(globalThis, 'setTimeout');
		await readOne(site.url('/fine'));
		const processes = chromiumProcesses();
		const [whenIdle] = timers.mock.calls.findLast(([, ms]) => ms === 10_000);
		timers.mockRestore();
		whenIdle();
		await expectGone(processes);
	});
});

describe('a remote browser', () => {
	test('passes the check over CDP, keeps no page of ours and goes on running', async () => {
		const { browser, port, targets } = await startRemoteChromium();
		const { webSocketDebuggerUrl: endpoint } = await (
			await fetch(`${browser.endpoint}/json/version`)
		).json();
		expect(await checkBrowser({ endpoint })).toEqual({
			ok: true,
			message: expect.stringMatching(`^Chromium [\\d.]+ at 127.0.0.1:${port} renders pages.$`),
		});
		const site = await startHeldSite();
		process.env.CRAWL4AI_BROWSER_URL = `localhost:${port}`;
		const item = await readOne(site.url('/fine')).finally(
			() => delete process.env.CRAWL4AI_BROWSER_URL,
		);
		expect(item.success).toBe(true);
		expect(chromiumProcesses()).toEqual([]);
		await closeBrowsers();
		expect(JSON.stringify(await targets())).not.toContain(site.origin);
	});

	test('is used although a tab of its own never finishes opening', async () => {
		const { browser, stop } = await startRemoteChromium();
		const site = await startSite({ '/': () => new Promise(() => {}) });
		await fetch(`${browser.endpoint}/json/new?${site.url()}`, { method: 'PUT' });
		await eventually(() => site.pageRequests().length > 0);
		expect(await checkBrowser(browser)).toMatchObject({ ok: true });
		await stop();
	});

	test('may be a Playwright server', async () => {
		const { chromium } = globalThis.nodeRequire(
			join(__dirname, '../../../node_modules/playwright-core'),
		);
		const args = ['--host-resolver-rules=MAP * ~NOTFOUND'];
		const server = await chromium.launchServer({
			executablePath: findExecutable(),
			host: '127.0.0.1',
			args,
		});
		closeLater(() => server.close());
		const site = await startHeldSite();
		const item = await readOne(
			site.url('/fine'),
			{},
			{ browser: { endpoint: server.wsEndpoint() } },
		);
		expect(item.raw_markdown).toBe('This page is fine.');
	});

	test('that is down or refuses is named, without its secrets', async () => {
		const site = await startHeldSite();
		const endpoint = `ws://127.0.0.1:${await freePort()}/?token=secret`;
		const item = await readOne(site.url('/fine'), {}, { browser: { endpoint } });
		expect(item.error_code).toBe('needs_browser');
		expect(item.error_message).toContain('ECONNREFUSED');
		const guarded = await startSite({ '*': 401 });
		const check = await checkBrowser({ endpoint: guarded.url('/?key=secret'), token: 'secret' });
		expect(check).toEqual({ ok: false, message: expect.stringContaining('it answered 401') });
		expect(guarded.requests[0].headers.authorization).toBe('Bearer secret');
		expect(JSON.stringify([item, check])).not.toContain('secret');
	});
});
