import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { jobOf, readAll, readOne, startCrawler } from '../support/crawler';
import { closeLater, page, startSite } from '../support/site';

/** Accepts connections and says nothing. */
async function startSilent() {
	const sockets = [];
	const server = createServer((socket) => sockets.push(socket.on('error', () => {}).resume()));
	await once(server.listen(0, '127.0.0.1'), 'listening');
	closeLater(() => (sockets.forEach((socket) => socket.destroy()), server.close()));
	const allClosed = async () => {
		while (sockets.length === 0 || sockets.some((socket) => !socket.destroyed)) await sleep(10);
	};
	return { port: server.address().port, sockets, allClosed };
}

const proxyAt = ({ port }, protocol = 'http') => ({
	protocol,
	host: '127.0.0.1',
	port,
	username: '',
	password: '',
});

const single = { maxRetries: 0, respectRobots: false };

test('a handshake that hangs is ended with its attempt, while the crawler goes on', async () => {
	const silent = await startSilent();
	const job = jobOf({ ...single, timeoutMs: 300 });
	const { item } = await startCrawler().read(`https://127.0.0.1:${silent.port}/`, job);
	expect(item.error_code).toBe('timeout');
	await silent.allClosed();
	expect(silent.sockets).toHaveLength(1);
});

test.each(['http', 'https', 'socks5'])(
	'a silent %s proxy of a list is stepped over without a retry, and left no connection',
	async (protocol) => {
		const silent = await startSilent();
		const working = await startSite({ 'http://public.test/': page('Home') });
		const crawler = startCrawler({ proxies: [proxyAt(silent, protocol), proxyAt(working)] });
		const { item } = await crawler.read(
			'http://public.test/',
			jobOf({ ...single, timeoutMs: 2400 }),
		);
		expect(item.title).toBe('Home');
		await silent.allClosed();
	},
);

test('a silent proxy is blamed, and not the site', async () => {
	const proxies = [proxyAt(await startSilent())];
	const item = await readOne(
		'http://public.test/',
		{ maxRetries: 0, timeoutMs: 3000 },
		{ proxies },
	);
	expect(item).toMatchObject({
		error_code: 'proxy',
		error_message: expect.stringMatching(/did not answer/),
	});
});

test('a slow site does not cost its proxy the page', async () => {
	const slow = await startSite({ '*': () => sleep(1700).then(() => page('Slow')) });
	slow.server.on('connect', (_request, socket) => socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n'));
	const other = await startSite({ '*': page('Other') });
	const proxies = [proxyAt(slow), proxyAt(other)];
	const item = await readOne('http://public.test/', { ...single, timeoutMs: 3000 }, { proxies });
	expect(item.title).toBe('Slow');
});

test('a proxy of a list that denies this machine is stepped over', async () => {
	const denying = await startSite({
		'*': { status: 403, headers: { 'x-squid-error': 'ERR_ACCESS_DENIED 0' } },
	});
	denying.server.on('connect', (_request, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
	const proxies = [denying, await startSite({ '*': page('Home') })].map((site) => proxyAt(site));
	expect(await readOne('http://public.test/', single, { proxies })).toMatchObject({
		title: 'Home',
	});
});

test('a kept connection that the server has let go does not use up a retry', async () => {
	const used = new Set();
	const site = await startSite({
		'*': ({ socket }) =>
			used.has(socket) ? void socket.destroy() : (used.add(socket), page('Page')),
	});
	const items = await readAll(['/1', '/2'].map(site.url), { ...single, delayMs: 2000 });
	expect(items.map((item) => item.error_code)).toEqual([null, null]);
});

describe('where a connection serves one request and is then hung up on, unannounced', () => {
	const used = new Set();
	const answerOnce = ({ socket }) =>
		used.has(socket) ? void socket.destroy() : (used.add(socket), page('Page'));
	const paths = Array.from({ length: 40 }, (_, index) => `/${index}`);

	test('one retry is enough for every page of a site', async () => {
		const site = await startSite({ '*': answerOnce });
		const items = await readAll(paths.map(site.url), { respectRobots: false, maxRetries: 1 });
		expect(items.filter((item) => !item.success)).toEqual([]);
	});

	test('a proxy costs no retry at all', async () => {
		const { port } = await startSite({ '*': answerOnce });
		const proxies = [{ protocol: 'http', host: '127.0.0.1', port, username: '', password: '' }];
		const urls = paths.map((path) => `http://public.test${path}`);
		const items = await readAll(urls, { respectRobots: false, maxRetries: 0 }, { proxies });
		expect(items.filter((item) => !item.success)).toEqual([]);
	});
});

test('giving up a download opens no further connection', async () => {
	const site = await startSite({
		'/': (_request, response) =>
			void response.writeHead(200, { 'content-type': 'video/mp4' }).write('a'),
	});
	let connections = 0;
	site.server.on('connection', () => connections++);
	await startCrawler().read(site.url(), jobOf(single));
	await sleep(100);
	expect(connections).toBe(1);
});

test('headers of a quarter megabyte are read', async () => {
	const wide = `a${' '.repeat(200_000)}b`;
	const site = await startSite({
		'/coding': { headers: { 'content-encoding': wide }, body: page('Page') },
		'/type': { headers: { 'content-type': `text/html; a=${wide}` }, body: page('Page') },
		'/cookie': {
			headers: { 'set-cookie': `a=${wide}; path=${wide.slice(-9)}` },
			body: page('Page'),
		},
	});
	const items = await readAll(['/coding', '/type', '/cookie'].map(site.url));
	expect(items.map((item) => item.title)).toEqual(['Page', 'Page', 'Page']);
});
