import { createHash } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { PageError } from '../../../src/errors';
import { jobOf, readOne, startCrawler } from '../../support/crawler';
import { describeWith, startMicrosocks } from '../../support/proxies';
import { page, startSite } from '../../support/site';
import { redirect, shell, startRemoteChromium, typed } from '../support';

/** Has the site greet each WebSocket with one message, and notes where connections come from. */
function withSockets(site) {
	const peers = new Set();
	const upgrades = [];
	site.server.on('connection', (socket) => peers.add(socket.remoteAddress));
	site.server.on('upgrade', ({ headers }, socket) => {
		upgrades.push(headers);
		const accept = createHash('sha1')
			.update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
			.digest('base64');
		socket.on('error', () => {});
		socket.write(
			`HTTP/1.1 101 Switching Protocols\r\nupgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-accept: ${accept}\r\n\r\n`,
		);
		socket.once('data', () => socket.write(Buffer.from('\x81\x06socket', 'latin1')));
	});
	return { ...site, peers, upgrades };
}

const socketText = (
	url,
) => `new Promise((done) => { const socket = new WebSocket('${url.replace('http', 'ws')}');
	socket.onopen = () => socket.send('hello'); socket.onmessage = ({ data }) => done(data); socket.onclose = () => done('closed'); })`;

/** An operator's policy that refuses one port, since every test server is on loopback. */
const refusing = ({ port }) => ({
	checkHost(url) {
		if (url.port === String(port)) throw new PageError('private_address', 'Refused.');
	},
	checkResolved: async () => {},
});

describe.each(['local', 'remote'])('in a %s browser', (where) => {
	let browser;
	beforeAll(async () => {
		if (where === 'remote') ({ browser } = await startRemoteChromium());
	});

	describeWith('microsocks')('through SOCKS5 with a password', () => {
		test('go requests, redirects, frames, workers and WebSockets', async () => {
			const { proxy } = await startMicrosocks(
				{ username: 'user', password: 'secret' },
				'127.0.0.9',
			);
			const other = withSockets(
				await startSite(
					{
						'/frame': shell(`parent.postMessage(await get('/hop'), '*')`),
						'/hop': redirect('/text'),
						'/text': 'frame',
					},
					{ host: '127.0.0.2' },
				),
			);
			const site = withSockets(await startSite());
			Object.assign(site.routes, {
				'/': shell(`location.href = '/hop'`),
				'/hop': redirect('/app'),
				'/app':
					shell(`const heard = (from) => new Promise((done) => (from.onmessage = ({ data }) => done(data)));
					const framed = heard(window);
					document.body.append(Object.assign(document.createElement('iframe'), { src: '${other.url('/frame')}' }));
					show((await Promise.all([get('/moved', { method: 'POST', body: 'posted' }), framed, heard(new Worker('/worker.js')), ${socketText(site.url())}])).join(' '));`),
				'/moved': { status: 307, headers: { location: '/echo' } },
				'/echo': async (request) => String(Buffer.concat(await request.toArray())),
				'/worker.js': typed(
					'text/javascript',
					`fetch('/text').then((response) => response.text()).then(postMessage)`,
				),
				'/text': 'worker',
			});
			const item = await readOne(site.url(), {}, { browser, proxies: [proxy] });
			expect(item).toMatchObject({
				error_message: null,
				raw_markdown: 'posted frame worker socket',
				final_url: site.url('/app'),
			});
			expect([...site.peers, ...other.peers]).toEqual(['127.0.0.9', '127.0.0.9']);
		});
	});

	test('a refused address gets no connection, whichever way the page asks', async () => {
		const closed = withSockets(await startSite({ '*': 'reached' }));
		const target = closed.url('/x');
		const site = await startSite({
			'/': shell(
				`const tried = [get('${target}'), get('/hop'), import('${target}'), ${socketText(target)}];
				tried.push(new Promise((done) => (new Worker('/worker.js').onmessage = done)));
				navigator.sendBeacon('${target}'); open('${target}'); navigator.serviceWorker?.register('/worker.js');
				await Promise.allSettled(tried); show('WebRTC is ' + typeof RTCPeerConnection + ', and in a frame ' + typeof frames[0].RTCPeerConnection);`,
				`<iframe></iframe><iframe src="${target}"></iframe><iframe src="/hop"></iframe><img src="${target}"><object data="${target}"></object>
				<link rel="preconnect" href="${target}"><link rel="prefetch" href="${target}"><link rel="stylesheet" href="/hop">
				<script type="speculationrules">{"prefetch":[{"urls":["${target}"]}],"prerender":[{"urls":["${target}"]}]}</script>`,
			),
			'/hop': redirect(target),
			'/worker.js': typed(
				'text/javascript',
				`Promise.allSettled([fetch('${target}'), ${socketText(target)}]).then(() => postMessage(0))`,
			),
			'/leave': shell(`location.href = '/hop'`),
		});
		const crawler = startCrawler({ browser, policy: refusing(closed) });
		const job = jobOf({ screenshot: true });
		const { item } = await crawler.read(site.url(), job);
		expect(item.raw_markdown).toContain('WebRTC is undefined, and in a frame undefined');
		expect(item.warnings[0]).toContain(`${target} (private_address)`);
		expect((await crawler.read(site.url('/leave'), job)).item.error_code).toBe('private_address');
		await crawler.close();
		expect(closed.peers.size).toBe(0);
	});

	test('a public page reaches no private address by default', async () => {
		const inside = withSockets(await startSite({ '*': 'reached' }));
		// It stands in for a proxy, and answers for the public name itself.
		const { port } = await startSite({
			'http://shop.example.com/': shell(
				`await Promise.allSettled([get('${inside.url()}'), ${socketText(inside.url())}]); show('Served at ' + location.protocol)`,
			),
		});
		const proxies = [{ protocol: 'http', host: '127.0.0.1', port, username: '', password: '' }];
		const item = await readOne(
			'http://shop.example.com/',
			{ allowPrivateNetwork: false },
			{ browser, proxies },
		);
		expect(item.raw_markdown).toBe('Served at http:');
		expect(inside.peers.size).toBe(0);
	});

	test("the user's headers, cookies and login go to their origin alone", async () => {
		const other = withSockets(
			await startSite({ '*': typed('text/html', 'other', { 'access-control-allow-origin': '*' }) }),
		);
		const site = withSockets(
			await startSite({ '/api': 'own', '/hop': redirect(other.url('/hop')) }),
		);
		other.routes['/landing'] = page('Landed');
		site.routes['/'] = typed(
			'text/html',
			shell(`await Promise.allSettled([get('/api'), get('/hop', { credentials: 'include' }), ${socketText(site.url())}, ${socketText(other.url())}]);
				await get('/api?' + document.cookie.replace(/\\W/g, '')); location.href = '${other.url('/landing')}';`),
			{ 'set-cookie': 'visit=1; HttpOnly' },
		);
		const loginFor = () => ({ authorization: 'Bearer secret', cookie: 'login=secret' });
		const item = await readOne(
			site.url(),
			{ headers: 'X-Key: secret', cookies: 'region=secret' },
			{ browser, loginFor },
		);
		expect(item.title).toBe('Landed');
		for (const headers of [
			site.requests.find(({ path }) => path === '/api').headers,
			site.upgrades[0],
		]) {
			expect(headers).toMatchObject({
				authorization: 'Bearer secret',
				'x-key': 'secret',
				'user-agent': expect.stringContaining('n8n-crawl4ai'),
			});
			expect(headers.cookie.split('; ').sort()).toEqual([
				'login=secret',
				'region=secret',
				'visit=1',
			]);
		}
		expect(site.timesAsked('/api?regionsecret')).toBe(1);
		expect([other.timesAsked('/hop'), other.upgrades.length]).toEqual([1, 1]);
		expect(JSON.stringify([other.requests, other.upgrades])).not.toContain('secret');
	});

	test('cookies and storage reach neither the next page nor the next execution, and a bundle is sent once', async () => {
		const site = await startSite({
			'*': shell(`import '/bundle.js';
				const found = [document.cookie, localStorage.a, sessionStorage.a, window.name, (await indexedDB.databases()).length];
				const store = () => { document.cookie = 'a=1'; localStorage.a = sessionStorage.a = window.name = 'a'; };
				store(); onpagehide = store; indexedDB.open('a');
				await get('/login'); show('Found ' + found.join('') + ', then ' + await get('/cookies'));`),
			'/bundle.js': typed('text/javascript', '', { 'cache-control': 'max-age=60' }),
			'/login': typed('text/plain', '', { 'set-cookie': 'b=2' }),
			'/cookies': (request) => request.headers.cookie,
		});
		const [first, second] = [startCrawler({ browser }), startCrawler({ browser })];
		for (const crawler of [first, first, second]) {
			const { item } = await crawler.read(site.url(), jobOf());
			expect(item.raw_markdown).toBe('Found 0, then a=1; b=2');
		}
		await Promise.all([first.close(), second.close()]);
		expect(site.timesAsked('/bundle.js')).toBe(2);
	});

	test('a page reads no file, and starts no download', async () => {
		const file = pathToFileURL(__filename).href;
		const site = await startSite({
			'/': shell(
				`const text = await get('${file}').catch(() => 'No file was read.'); save.click(); location.href = '${file}'; show(text);`,
				`<iframe src="${file}"></iframe><a id="save" download href="/archive"></a>`,
			),
			'/archive': typed('application/zip', 'PK'),
		});
		expect((await readOne(site.url(), {}, { browser })).raw_markdown).toBe('No file was read.');
	});
});
