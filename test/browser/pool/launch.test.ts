import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkBrowser } from '../../../src/browser/pool/check-browser';
import { jobOf, startCrawler } from '../../support/crawler';
import { closeLater, startSite } from '../../support/site';
import { readInProcess } from '../../support/tls';
import { shell, startRemoteChromium } from '../support';

let [remote, site] = [];

beforeAll(async () => {
	remote = await startRemoteChromium();
	site = await startSite({
		'/slow': () => sleep(400).then(() => 'Rendered, after a while.'),
		'*': shell(`show('<p>' + await get('/slow') + '</p>')`),
	});
});

/** A hosted service: any WebSocket is a session with the browser, and may be ended after `limitMs`. */
async function startHosted(limitMs = null) {
	const version = await (await fetch(`${remote.browser.endpoint}/json/version`)).json();
	const { pathname } = new URL(version.webSocketDebuggerUrl);
	const hosted = { sessions: 0, ended: 0 };
	const server = createServer((client) =>
		client.once('data', (head) => {
			hosted.sessions++;
			const browser = connect(remote.port, '127.0.0.1');
			browser.write(head.toString().replace(/ \S+/, ` ${pathname}`));
			client.pipe(browser).pipe(client);
			const timer = limitMs && setTimeout(() => (hosted.ended++, end()), limitMs);
			const end = closeLater(() => (clearTimeout(timer), client.destroy(), browser.destroy()));
			for (const socket of [client, browser]) socket.on('error', () => {}).on('close', end);
		}),
	);
	await once(server.listen(0, '127.0.0.1'), 'listening');
	closeLater(() => server.close());
	return Object.assign(hosted, { endpoint: `ws://127.0.0.1:${server.address().port}/?token=a` });
}

test('a hosted browser gets one session for a connection', async () => {
	const hosted = await startHosted();
	expect((await checkBrowser({ endpoint: hosted.endpoint })).ok).toBe(true);
	expect(hosted.sessions).toBe(1);
});

test('a hosted browser that ends its sessions loses no page, and is then left in time', async () => {
	const hosted = await startHosted(12_000);
	const crawler = startCrawler({ browser: { endpoint: hosted.endpoint } });
	while (hosted.sessions < 4) {
		const { item } = await crawler.read(site.url(), jobOf());
		expect(item.error_message ?? item.fit_markdown).toBe('Rendered, after a while.');
	}
	expect(hosted.ended).toBe(1);
}, 120_000);

test('a browser that NO_PROXY names is reached directly', async () => {
	const proxy = await startSite({ '*': 502 });
	// Chromium refuses any name but localhost itself. This one stands for a container's.
	const script = join(__dirname, '../../support/loopback-dns.js');
	const { items } = await readInProcess(
		[site.url()],
		{},
		{
			CRAWL4AI_BROWSER_URL: `http://browser.test:${remote.port}`,
			NODE_OPTIONS: `--require ${JSON.stringify(script)}`,
			...Object.fromEntries(['http_proxy', 'HTTP_PROXY'].map((name) => [name, proxy.origin])),
			...Object.fromEntries(
				['no_proxy', 'NO_PROXY'].map((name) => [name, `browser.test,127.0.0.1:${site.port}`]),
			),
		},
	);
	expect(items[0].error_message ?? items[0].fetched_with).toBe('browser');
	expect(proxy.requests).toEqual([]);
});
