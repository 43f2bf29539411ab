import { botName, readRobots } from '../../../src/fetch/robots/robots-rules';
import { jobOf, readAll, readOne, startCrawler } from '../../support/crawler';
import { freePort } from '../../support/proxies';
import { page, startSite } from '../../support/site';

const allows = (text, path, agent = 'DocsBot/1.0') =>
	readRobots('http://a.test', Buffer.from(text), agent).allows(new URL(path, 'http://a.test'));

const siteWith = (robots, routes = {}) =>
	startSite({ '/robots.txt': robots, '*': page('Page'), ...routes });

describe('rules', () => {
	test.each([
		'DocsBot',
		'DocsBot/1.0 (+https://example.com/bot)',
		'Mozilla/5.0 (compatible; DocsBot/1.0)',
		'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; DocsBot/1.0; +https://example.com) Chrome/120.0',
		'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0 Safari/537.36 DocsBot/1.0',
	])('match the name in %s', (agent) => {
		expect(botName(agent)).toBe('DocsBot');
	});

	test.each([
		['User-agent: *\nDisallow: /\nUser-agent: docsbot\nDisallow:', '/a', true],
		[
			'User-agent: DocsBot\nCrawl-delay: 1\nSitemap: /s.xml\nUser-agent: Other\nDisallow: /',
			'/a',
			false,
		],
		['User-agent: Docs\nDisallow: /', '/a', true],
		['\ufeffUser-agent: *\rDisallow: /a # old', '/a', false],
		['User-agent: *\nDisallow: /a\nAllow: /a', '/a', true],
		['User-agent: *\nDisallow: /~me', '/%7eme', false],
		['User-agent: *\nDisallow: /%7Eme', '/~me', false],
		['User-agent: *\nDisallow: /\nAllow: /%7Eme', '/~me', false],
		['User-agent: *\nDisallow: /a%2Fb', '/a/b', true],
		['User-agent: *\nDisallow: /straße', '/stra%c3%9fe', false],
		['User-agent: *\nDisallow: /*?f[0]=', '/a?f[0]=1', false],
		['User-agent: *\nDisallow: /*.pdf$', '/a.pdf?x', true],
		['User-agent: *\nDisallow: /', '/robots.txt', true],
	])('%j on %s gives %s', (text, path, allowed) => {
		expect(allows(text, path)).toBe(allowed);
	});

	test("another bot's Crawl-delay is not ours", () => {
		const text = 'User-agent: Other\nCrawl-delay: 90\n\nUser-agent: *\nCrawl-delay: 0.5';
		expect(readRobots('http://a.test', Buffer.from(text), 'DocsBot').crawlDelayMs).toBe(500);
	});
});

test('a forbidden URL is never requested, also as the target of a redirect or a refresh', async () => {
	const site = await siteWith('User-agent: n8n-crawl4ai\nDisallow: /private', {
		'/moved': { status: 301, headers: { location: '/private/b' } },
		'/refresh': '<meta http-equiv="refresh" content="0; url=/private/c">',
	});
	const items = await readAll(['/private/a', '/moved', '/refresh'].map(site.url));
	const denied = {
		status: 403,
		error_code: 'robots_disallowed',
		fetched_with: null,
		error_message: expect.stringMatching(
			/^Access denied by robots.txt, so the page was not requested.*Respect Robots/,
		),
	};
	expect(items).toMatchObject([denied, denied, denied]);
	expect(
		site
			.pageRequests()
			.map(({ path }) => path)
			.sort(),
	).toEqual(['/moved', '/refresh']);
});

test('robots.txt is not asked for when it is not to be respected', async () => {
	const site = await siteWith('User-agent: *\nDisallow: /');
	expect(await readOne(site.url(), { respectRobots: false })).toMatchObject({ success: true });
	expect(site.timesAsked('/robots.txt')).toBe(0);
});

test('it is asked for once, with our User-Agent, however many pages and executions wait', async () => {
	const site = await siteWith('User-agent: *\nAllow: /');
	const execution = () => readAll(['/1', '/2', '/3'].map(site.url), { userAgent: 'DocsBot/2' });
	await Promise.all([execution(), execution()]);
	await execution();
	expect(site.timesAsked('/robots.txt')).toBe(1);
	expect(new Set(site.requests.map(({ headers }) => headers['user-agent']))).toEqual(
		new Set(['DocsBot/2']),
	);
});

test('when the execution that asked is stopped, another that waits asks anew', async () => {
	const stopper = new AbortController();
	const site = await siteWith((_request, _response, times) =>
		times === 1 ? void stopper.abort() : '',
	);
	const stopped = startCrawler({ signal: stopper.signal })
		.read(site.url('/1'), jobOf())
		.catch(() => 'stopped');
	expect(await readOne(site.url('/2'))).toMatchObject({ success: true });
	expect(await stopped).toBe('stopped');
});

test.each([401, 403, 404, 410])('a %i allows all', async (status) => {
	const site = await siteWith({ status, body: 'User-agent: *\nDisallow: /' });
	expect(await readOne(site.url())).toMatchObject({ success: true });
});

test('redirects to the file are followed, and a loop allows all', async () => {
	const moved = await siteWith(
		{ status: 301, headers: { location: '/r' } },
		{ '/r': 'User-agent: *\nDisallow: /' },
	);
	const loop = await siteWith({ status: 301, headers: { location: '/robots.txt' } });
	expect(await readAll([moved.url(), loop.url()])).toMatchObject([
		{ status: 403 },
		{ status: 200 },
	]);
});

test('the start of a huge file is obeyed', async () => {
	const site = await siteWith(`User-agent: *\nDisallow: /a\n${'# padding\n'.repeat(200_000)}`);
	expect(await readAll(['/a', '/b'].map(site.url))).toMatchObject([
		{ status: 403 },
		{ status: 200 },
	]);
});

test.each([500, 503, 429])(
	'a %i forbids all after retries, and the next execution asks again',
	async (status) => {
		const site = await siteWith(status);
		const items = await readAll(['/1', '/2'].map(site.url), { maxRetries: 1 });
		expect(items).toMatchObject(Array(2).fill({ error_code: 'robots_unreachable', status }));
		expect(site.requests.map(({ path }) => path)).toEqual(['/robots.txt', '/robots.txt']);
		site.routes['/robots.txt'] = 404;
		expect(await readOne(site.url())).toMatchObject({ success: true });
	},
);

test('a timeout forbids all, and so does a file that is cut short', async () => {
	const silent = await siteWith(() => {});
	const cut = await siteWith((_request, response) => {
		response
			.writeHead(200, { 'content-length': 99 })
			.write('User-agent: *\n', () => response.destroy());
	});
	expect(await readOne(silent.url(), { timeoutMs: 100, maxRetries: 0 })).toMatchObject({
		error_code: 'robots_unreachable',
		status: 0,
	});
	expect(await readOne(cut.url(), { maxRetries: 0 })).toMatchObject({
		error_code: 'robots_unreachable',
		status: 0,
	});
	expect([...silent.pageRequests(), ...cut.pageRequests()]).toEqual([]);
});

test('a host that does not exist, or does not listen, is a network failure', async () => {
	const lookup = (_host, _options, done) => done(Object.assign(new Error(), { code: 'ENOTFOUND' }));
	const policy = { checkHost() {}, async checkResolved() {}, lookup };
	const items = await readAll(
		['nowhere.invalid', `127.0.0.1:${await freePort()}`],
		{ maxRetries: 0 },
		{ policy },
	);
	expect(items).toMatchObject([
		{
			error_code: 'network',
			status: 0,
			error_message: expect.stringMatching(/no host named nowhere.invalid/),
		},
		{ error_code: 'network', status: 0, error_message: expect.stringMatching(/refused/) },
	]);
});

test('Crawl-delay spaces the pages', async () => {
	const site = await siteWith('User-agent: *\nCrawl-delay: 0.4');
	const before = performance.now();
	await readAll(['/1', '/2', '/3'].map(site.url));
	expect(site.pageRequests()[2].at - before).toBeGreaterThanOrEqual(800);
});

test("a Crawl-delay beyond the longest wait ends the host's work with a message", async () => {
	const site = await siteWith('User-agent: *\nCrawl-delay: 3600');
	expect((await readOne(site.url())).error_message).toMatch(
		/Crawl-delay of 3600 seconds.*Longest Wait/,
	);
	expect(site.pageRequests()).toEqual([]);
});

test("one execution's short timeout does not decide for another", async () => {
	let arrived;
	const asked = new Promise((done) => (arrived = done));
	const site = await siteWith((_request, _response, times) => (times === 1 ? void arrived() : ''));
	const hasty = readOne(site.url('/1'), { timeoutMs: 1000, maxRetries: 0 });
	await asked;
	expect(await readOne(site.url('/2'))).toMatchObject({ success: true });
	expect(await hasty).toMatchObject({ error_code: 'robots_unreachable' });
});

test('a group of thousands of names and rules is read, and not multiplied out', () => {
	const names = Array.from({ length: 15_000 }, (_, n) => `User-agent:${n % 2 ? '*' : `b${n}`}\n`);
	const text = names.join('') + 'Disallow:/a\n'.repeat(20_000);
	expect([allows(text, '/a'), allows(text, '/b')]).toEqual([false, true]);
});

test('a URL that would take billions of steps to match is not requested', () => {
	const text = `User-agent: *\n${`Disallow: /${'*a'.repeat(200)}b\n`.repeat(1000)}`;
	expect([allows(text, '/a'), allows(text, `/${'a'.repeat(16_000)}`)]).toEqual([true, false]);
});
