import { checkProxies } from '../../../src/net/proxy/check-proxies';
import { readAll, readOne } from '../../support/crawler';
import { page, startSite } from '../../support/site';

/** A proxy that answers CONNECT with `tunnel`, and plain requests from `routes`. */
async function startProxy(tunnel, routes = {}) {
	const site = await startSite(routes);
	site.server.on('connect', (_request, socket) => socket.end(`HTTP/1.1 ${tunnel}\r\n\r\n`));
	const proxy = {
		protocol: 'http',
		host: '127.0.0.1',
		port: site.port,
		username: '',
		password: '',
	};
	return { ...site, proxy };
}

const SITE = {
	'http://public.test/robots.txt': 'User-agent: *\nDisallow: /private',
	'*': page('Page'),
};

test.each([
	['402 Payment Required', /asks for payment/],
	['400 Bad Request', /may be a web server/],
	['404 Not Found', /may be a web server/],
	['405 Not Allowed', /may be a web server/],
	['501 Unsupported', /may be a web server/],
	['301 Moved', /may be a web server/],
	['200 OK\r\nContent-Type: text/html', /may be a web server/],
	['429 Too Many', /too many requests/],
	['200 Connection established', /works/],
	['502 Bad Gateway', /works/],
	['503 Unavailable', /works/],
])('the Test button reads %j as %s', async (answer, message) => {
	const { proxy } = await startProxy(answer);
	expect(await checkProxies([proxy])).toEqual({
		ok: message.source === 'works',
		message: expect.stringMatching(message),
	});
});

test.each([402, 400, 403, 405])(
	"a proxy of a list that answers %i to everything is skipped, and its answer is not the site's robots.txt",
	async (status) => {
		const bad = await startProxy(`${status} No`, { '*': status });
		const good = await startProxy('502 No', SITE);
		const urls = ['/private', '/1', '/2', '/3'].map((path) => `http://public.test${path}`);
		const items = await readAll(urls, { maxRetries: 0 }, { proxies: [bad.proxy, good.proxy] });
		expect(items.map((item) => item.error_code)).toEqual(['robots_disallowed', null, null, null]);
		expect(good.timesAsked('http://public.test/private')).toBe(0);
	},
);

test.each(['http', 'https'])(
	'a spent proxy is named as the cause for an %s page',
	async (scheme) => {
		const { proxy } = await startProxy('402 Pay', { '*': 402 });
		for (const respectRobots of [true, false]) {
			const item = await readOne(
				`${scheme}://public.test/`,
				{ respectRobots },
				{ proxies: [proxy] },
			);
			expect(item).toMatchObject({
				error_code: 'proxy',
				error_message: expect.stringMatching(/payment/),
			});
		}
	},
);

test("a site's own 402 does not change the proxy", async () => {
	const routes = { ...SITE, '*': 402 };
	const list = [await startProxy('502 No', routes), await startProxy('502 No', routes)];
	const item = await readOne(
		'http://public.test/',
		{},
		{ proxies: list.map(({ proxy }) => proxy) },
	);
	expect(item).toMatchObject({ status: 402, error_code: 'http_error' });
	expect(list[1].requests).toEqual([]);
});
