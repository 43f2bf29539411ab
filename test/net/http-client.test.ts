import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer } from 'node:tls';
import { checkProxies } from '../../src/net/proxy/check-proxies';
import { readAll, readOne } from '../support/crawler';
import {
	describeWith,
	freePort,
	startDante,
	startMicrosocks,
	startTinyproxy,
} from '../support/proxies';
import { closeLater, page, startSite } from '../support/site';
import { makeCertificate, readInProcess } from '../support/tls';

const login = { username: 'crawler', password: 'right-s3cret' };
const urlOf = ({ protocol, username, password, port }) =>
	`${protocol}://${username}:${password}@127.0.0.1:${port}`;

/** Each page's title is the address that its request came from. */
const echo = (request) => page(request.socket.remoteAddress);
const titles = (items) => items.map((item) => item.error_code ?? item.title);

describeWith(
	'tinyproxy',
	'microsocks',
	'danted',
	'openssl',
)('proxies', () => {
	describe.each([
		['an HTTP proxy', startTinyproxy],
		['a SOCKS5 proxy', startMicrosocks],
	])('%s with a password', (_name, start) => {
		test('carries robots.txt, redirects and pages, and keeps its login to itself', async () => {
			const from = [];
			const site = await startSite({
				'/': { status: 302, headers: { location: '/b' } },
				'/b': page('B'),
			});
			site.server.on('request', (request) => from.push(request.socket.remoteAddress));
			const { proxy } = await start(login, '127.0.0.7');
			expect(await readOne(site.url(), {}, { proxies: [proxy] })).toMatchObject({ title: 'B' });
			expect(from).toEqual(Array(3).fill('127.0.0.7'));
			expect(site.requests.map(({ headers }) => headers['proxy-authorization'])).toEqual(
				Array(3).fill(undefined),
			);
			expect(site.requests[0].headers.host).toBe(`127.0.0.1:${site.port}`);
		});

		test('tunnels https', async () => {
			const tls = makeCertificate();
			const site = await startSite({ '/': echo }, { tls });
			const { proxy } = await start(login, '127.0.0.7');
			const { items } = await readInProcess(
				[site.url()],
				{ proxy: urlOf(proxy) },
				{ NODE_EXTRA_CA_CERTS: tls.path },
			);
			expect(titles(items)).toEqual(['127.0.0.7']);
		});

		test.each([
			['wrong', { password: 'wrong-s3cret' }, /rejected the user name or password/],
			['missing', { username: '', password: '' }, /needs a user name and password/],
		])('fails as "proxy" when the password is %s', async (_how, changes, message) => {
			const site = await startSite({ '/': echo });
			const proxies = [{ ...(await start(login)).proxy, ...changes }];
			const item = await readOne(site.url(), {}, { proxies });
			expect(item).toMatchObject({
				error_code: 'proxy',
				status: 0,
				error_message: expect.stringMatching(message),
			});
			expect(JSON.stringify(item)).not.toContain('s3cret');
			expect(await checkProxies(proxies)).toEqual({
				ok: false,
				message: expect.stringMatching(message),
			});
			expect(site.requests).toEqual([]);
		});

		test("passes the check, and passes on a site's own 401", async () => {
			const site = await startSite({ '/': 401 });
			const proxies = [(await start(login)).proxy];
			expect(await checkProxies(proxies)).toMatchObject({ ok: true });
			expect(await readOne(site.url(), {}, { proxies })).toMatchObject({
				error_code: 'forbidden',
				status: 401,
			});
		});
	});

	test("a proxy's own error page is not taken for the site's", async () => {
		const proxies = [(await startTinyproxy()).proxy];
		const item = await readOne(
			`http://127.0.0.1:${await freePort()}/`,
			{ maxRetries: 0 },
			{ proxies },
		);
		expect(item).toMatchObject({
			error_code: 'proxy',
			status: 0,
			error_message: expect.stringMatching(/could not connect to 127/),
		});
	});

	test('a proxy is spoken to over TLS', async () => {
		const tls = makeCertificate();
		const { proxy } = await startTinyproxy(login, '127.0.0.7');
		const front = createServer(tls, (client) => {
			const back = connect(proxy.port, '127.0.0.1').on('error', () => client.destroy());
			client
				.on('error', () => back.destroy())
				.pipe(back)
				.pipe(client);
		});
		await once(front.listen(0, '127.0.0.1'), 'listening');
		closeLater(() => front.close());
		const sites = [await startSite({ '/': echo }), await startSite({ '/': echo }, { tls })];
		const options = { proxy: urlOf({ ...proxy, protocol: 'https', port: front.address().port }) };
		const { items } = await readInProcess(
			sites.map((site) => site.url()),
			options,
			{ NODE_EXTRA_CA_CERTS: tls.path },
		);
		expect(titles(items)).toEqual(['127.0.0.7', '127.0.0.7']);
	});

	test('a SOCKS5 proxy with an allowlist serves the listed address and no other', async () => {
		const site = await startSite({ '/': page('Home') });
		const [listed, unlisted] = [await startDante('127.0.0.1/32'), await startDante('127.0.0.9/32')];
		expect(await readOne(site.url(), {}, { proxies: [listed.proxy] })).toMatchObject({
			title: 'Home',
		});
		expect(await checkProxies([listed.proxy])).toMatchObject({ ok: true });
		const item = await readOne(site.url(), { maxRetries: 0 }, { proxies: [unlisted.proxy] });
		expect(item.error_message).toMatch(/allows this machine's IP address/);
	});

	test('names are resolved at the proxy, not here', async () => {
		const site = await startSite({ '/': page('Home') });
		const lookup = jest.fn();
		const policy = { checkHost() {}, async checkResolved() {}, lookup };
		const proxies = [(await startMicrosocks()).proxy];
		expect(await readOne(`http://localhost:${site.port}/`, {}, { proxies, policy })).toMatchObject({
			title: 'Home',
		});
		expect(lookup).not.toHaveBeenCalled();
	});

	test('HTTP_PROXY applies without a credential, except to NO_PROXY', async () => {
		const sites = [await startSite({ '/': echo }), await startSite({ '/': echo })];
		const { proxy } = await startTinyproxy(login, '127.0.0.7');
		const env = { http_proxy: urlOf(proxy), no_proxy: `127.0.0.1:${sites[1].port}` };
		const { items } = await readInProcess(
			sites.map((site) => site.url()),
			{},
			env,
		);
		expect(titles(items)).toEqual(['127.0.0.7', '127.0.0.1']);
	});

	describe('a list', () => {
		const twoProxies = async () => [
			(await startMicrosocks(null, '127.0.0.7')).proxy,
			(await startTinyproxy(null, '127.0.0.8')).proxy,
		];
		const inTurn = async (urls, options, proxies) => {
			const items = [];
			for (const url of urls) items.push(await readOne(url, options, { proxies }));
			return titles(items);
		};

		test('takes turns, also across executions', async () => {
			const site = await startSite({ '/': echo });
			const seen = await inTurn(Array(4).fill(site.url()), {}, await twoProxies());
			expect(seen).toEqual(['127.0.0.7', '127.0.0.8', '127.0.0.7', '127.0.0.8']);
		});

		test('keeps a session on one proxy for its lifetime', async () => {
			const site = await startSite({ '/': echo });
			const proxies = await twoProxies();
			expect(await inTurn(Array(3).fill(site.url()), { proxySessionId: 'a' }, proxies)).toEqual(
				Array(3).fill('127.0.0.7'),
			);
			const brief = { proxySessionId: 'b', proxySessionMinutes: 0.01 };
			expect(await inTurn([site.url()], brief, proxies)).toEqual(['127.0.0.8']);
			await sleep(700);
			expect(await inTurn([site.url()], brief, proxies)).toEqual(['127.0.0.7']);
		});

		test('steps over a dead proxy without using up a retry', async () => {
			const site = await startSite({ '*': echo });
			const [alive] = await twoProxies();
			const proxies = [{ ...alive, port: await freePort() }, alive];
			const items = await readAll(
				['/1', '/2', '/3', '/4'].map(site.url),
				{ maxRetries: 0 },
				{ proxies },
			);
			expect(titles(items)).toEqual(Array(4).fill('127.0.0.7'));
			expect((await checkProxies(proxies)).message).toMatch(
				/^1 of 2 proxies work\. .* refused the connection/,
			);
		});

		test('never changes the proxy after a 429', async () => {
			const from = [];
			const site = await startSite({
				'/': (request, _response, times) => (
					from.push(request.socket.remoteAddress),
					times === 1 ? 429 : page('Home')
				),
			});
			await readOne(site.url(), {}, { proxies: await twoProxies() });
			expect(from).toEqual(['127.0.0.7', '127.0.0.7']);
		});
	});
});

describe('behind a proxy', () => {
	const at = (port) => [{ protocol: 'http', host: '127.0.0.1', port, username: '', password: '' }];

	test('that is dead, nothing goes direct', async () => {
		const site = await startSite({ '/': page('Home') });
		const item = await readOne(site.url(), { maxRetries: 0 }, { proxies: at(await freePort()) });
		expect(item).toMatchObject({
			error_code: 'proxy',
			error_message: expect.stringMatching(/refused the connection/),
		});
		expect(site.requests).toEqual([]);
	});

	test('that is private, public names are read, and a redirect to a private address is refused', async () => {
		const inside = await startSite({ '/': page('Inside') });
		const proxy = await startSite({
			'http://public.test/': page('Public'),
			'http://public.test/in': { status: 302, headers: { location: inside.url() } },
			'http://public.test/file': { status: 302, headers: { location: 'file:///etc/hostname' } },
		});
		const urls = ['', 'in', 'file'].map((path) => `http://public.test/${path}`);
		const items = await readAll(urls, { allowPrivateNetwork: false }, { proxies: at(proxy.port) });
		expect(titles(items)).toEqual(['Public', 'private_address', 'invalid_url']);
		expect(proxy.requests.every(({ path }) => path.startsWith('http://public.test/'))).toBe(true);
	});
});

describeWith('openssl')('a certificate that is not trusted', () => {
	test('fails as "tls", whatever the environment says', async () => {
		const site = await startSite({ '/': page('Home') }, { tls: makeCertificate() });
		const { items } = await readInProcess([site.url()], {}, { NODE_TLS_REJECT_UNAUTHORIZED: '0' });
		expect(items).toMatchObject([{ error_code: 'tls', status: 0 }]);
	});
});
