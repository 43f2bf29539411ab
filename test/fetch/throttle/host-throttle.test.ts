import { setTimeout as sleep } from 'node:timers/promises';
import { retryAfterOf } from '../../../src/fetch/status';
import { readAll, readOne } from '../../support/crawler';
import { page, startSite } from '../../support/site';

const paths = (count, prefix = '') =>
	Array.from({ length: count }, (_, index) => `/${prefix}${index}`);
const failing = (times, reply) => (_request, _response, asked) =>
	asked <= times ? reply : page('At last');
const gaps = (requests) => requests.slice(1).map(({ at }, index) => at - requests[index].at);

/** A busy machine can only make requests later, so request n is held against n delays from the start. */
function expectPace(requests, since, delayMs) {
	requests.forEach(({ at }, index) => expect(at - since).toBeGreaterThanOrEqual(index * delayMs));
}

test('requests to a host are spaced by the delay, robots.txt and redirects too', async () => {
	const site = await startSite({
		'*': page('Page'),
		'/0': { status: 302, headers: { location: '/x' } },
	});
	const since = performance.now();
	await readAll(paths(4).map(site.url), { delayMs: 80 });
	expect(site.requests).toHaveLength(6);
	expectPace(site.requests, since, 80);
});

test('executions share one pace, and the longer delay holds', async () => {
	const site = await startSite({ '*': page('Page') });
	const since = performance.now();
	await Promise.all([
		readAll(paths(4, 'slow').map(site.url), { delayMs: 100, respectRobots: false }),
		readAll(paths(4, 'fast').map(site.url), { delayMs: 0, respectRobots: false }),
	]);
	const lastSlow = site.requests.findLastIndex(({ path }) => path.startsWith('/slow'));
	expectPace(site.requests.slice(0, lastSlow + 1), since, 100);
});

test('as many requests run at once as the concurrency says, and no more', async () => {
	let [open, most] = [0, 0];
	const slowly = async () => {
		most = Math.max(most, ++open);
		await sleep(150);
		open--;
		return page('Page');
	};
	const site = await startSite({ '*': slowly });
	await readAll(paths(9).map(site.url), { concurrency: 3 });
	expect(most).toBe(3);
});

test('a host that stalls, or wants a pause, does not hold up another', async () => {
	let release;
	const fastDone = new Promise((done) => (release = done));
	const stalling = await startSite({ '*': () => fastDone.then(() => page('Late')) });
	const pausing = await startSite({ '*': page('Page'), '/0': failing(1, 429) });
	const fast = await startSite({ '*': page('Page'), '/9': () => (release(), page('Last')) });
	const urls = [stalling, pausing, fast].flatMap((site) => paths(10).map(site.url));
	expect((await readAll(urls, { maxRetries: 1 })).filter((item) => item.success)).toHaveLength(30);
});

test('several stalling hosts leave a slot for the one that answers', async () => {
	let release;
	const fastDone = new Promise((done) => (release = done));
	const stall = () => startSite({ '*': () => fastDone.then(() => page('Late')) });
	const fast = await startSite({ '*': page('Page'), '/9': () => (release(), page('Last')) });
	const sites = [await stall(), await stall(), await stall(), fast];
	const urls = sites.flatMap((site) => paths(10).map(site.url));
	const items = await readAll(urls, { maxRetries: 0, respectRobots: false });
	expect(items.filter((item) => item.success)).toHaveLength(40);
});

test('time in the queue does not count toward the timeout', async () => {
	const site = await startSite({ '*': page('Page') });
	const items = await readAll(paths(4).map(site.url), {
		delayMs: 700,
		timeoutMs: 2000,
		maxRetries: 0,
	});
	expect(items.map((item) => item.error_code)).toEqual([null, null, null, null]);
});

test.each([429, 503])('a %i slows the whole host, by a second and then by two', async (status) => {
	const site = await startSite({
		'*': () => (site.pageRequests().length <= 2 ? status : page('Page')),
	});
	const items = await readAll(paths(3).map(site.url), { concurrency: 1 });
	expect(items.map((item) => item.status)).toEqual([200, 200, 200]);
	const [first, second] = gaps(site.pageRequests());
	expect(first).toBeGreaterThanOrEqual(1000);
	expect(second).toBeGreaterThanOrEqual(2000);
});

test('Retry-After is obeyed', async () => {
	const site = await startSite({
		'/': failing(1, { status: 429, headers: { 'retry-after': '2' } }),
	});
	expect(await readOne(site.url())).toMatchObject({ success: true, retry_after: null });
	expect(gaps(site.pageRequests())[0]).toBeGreaterThanOrEqual(2000);
});

test.each([
	['120', 120],
	['Sun, 06 Nov 1994 08:51:07 GMT', 90],
	['Sunday, 06-Nov-94 08:51:07 GMT', 90],
	['Sun Nov  6 08:51:07 1994', 90],
	['Sun, 06 Nov 1994 08:00:00 GMT', 0],
	['-5', null],
	['soon', null],
])("Retry-After %j is %s seconds by the server's clock", (value, seconds) => {
	expect(retryAfterOf({ 'retry-after': value, date: 'Sun, 06 Nov 1994 08:49:37 GMT' })).toBe(
		seconds,
	);
});

test("beyond the longest wait, the host's other URLs return unrequested, in later executions too", async () => {
	const site = await startSite({ '*': { status: 429, headers: { 'retry-after': '3600' } } });
	const items = [
		...(await readAll(paths(5).map(site.url), { concurrency: 1 })),
		await readOne(site.url()),
	];
	expect(items).toMatchObject(Array(6).fill({ status: 429, error_code: 'rate_limited' }));
	for (const item of items) expect(item.retry_after).toBeGreaterThan(3500);
	expect(site.pageRequests()).toHaveLength(1);
});

test('a host that refuses everything is given up once the back-off passes the longest wait', async () => {
	const site = await startSite({ '*': 429 });
	const items = await readAll(paths(50).map(site.url), { concurrency: 1, maxWaitSeconds: 1 });
	expect(items).toMatchObject(Array(50).fill({ status: 429, retry_after: null }));
	expect(site.pageRequests()).toHaveLength(2);
});

test('where refusals have been seen to pass, a page gets more tries than Max Retries', async () => {
	const site = await startSite({
		'/0': failing(1, 429),
		'/1': failing(2, 429),
		'/2': page('Page'),
	});
	const items = await readAll(['/0', '/2', '/1'].map(site.url), { concurrency: 1, maxRetries: 1 });
	expect(items.map((item) => item.status)).toEqual([200, 200, 200]);
});

test('passing faults are retried, as often as Max Retries says', async () => {
	const reset = (request, _response, asked) =>
		asked === 1 ? void request.socket.destroy() : page('At last');
	const site = await startSite({ '/502': failing(2, 502), '/reset': reset, '/500': 500 });
	const items = await readAll(['/502', '/reset', '/500'].map(site.url));
	expect(items.map((item) => item.error_code)).toEqual([null, null, 'http_error']);
	expect(site.timesAsked('/500')).toBe(3);
});

test.each([
	[400, 'http_error'],
	[401, 'forbidden'],
	[403, 'forbidden'],
	[404, 'not_found'],
	[410, 'not_found'],
])('a %i is %s and is not retried', async (status, error_code) => {
	const site = await startSite({ '/': status });
	expect(await readOne(site.url())).toMatchObject({ status, error_code });
	expect(site.timesAsked('/')).toBe(1);
});
