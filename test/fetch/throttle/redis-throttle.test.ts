import { RedisThrottle } from '../../../src/fetch/throttle/redis-throttle';
import { shell } from '../../browser/support';
import { readAll, readOne } from '../../support/crawler';
import { describeWith, freePort, startRedis } from '../../support/proxies';
import { closeLater, page, startSite } from '../../support/site';

async function connect({ port }, more = {}) {
	const throttle = await RedisThrottle.connect({ host: '127.0.0.1', port, database: 0, ...more });
	closeLater(() => throttle.close());
	return throttle;
}

describeWith('redis-server')('a pace shared through Redis', () => {
	test("waits for another process's request", async () => {
		const [redis, site] = [await startRedis(), await startSite({ '/': page('Home') })];
		const [other, sharedThrottle] = [await connect(redis), await connect(redis)];
		const since = performance.now();
		await other.claim(`127.0.0.1:${site.port}`, 500);
		expect(await readOne(site.url(), {}, { sharedThrottle })).toMatchObject({ success: true });
		expect(site.requests[0].at - since).toBeGreaterThan(495);
	});

	test('tells the others of a refusal, and heeds theirs', async () => {
		const redis = await startRedis();
		const refusing = await startSite({ '/': { status: 429, headers: { 'retry-after': '100' } } });
		const spared = await startSite({ '/': page('Home') });
		const other = await connect(redis);
		await readOne(refusing.url(), {}, { sharedThrottle: await connect(redis) });
		const hold = await other.claim(`127.0.0.1:${refusing.port}`, 0);
		expect(hold.namedMs).toBeGreaterThan(80_000);

		other.pause(`127.0.0.1:${spared.port}`, hold);
		const item = await readOne(
			spared.url(),
			{ respectRobots: false },
			{ sharedThrottle: await connect(redis) },
		);
		expect(item).toMatchObject({ status: 429, retry_after: expect.any(Number) });
		expect(spared.requests).toEqual([]);
	});

	test('holds for a page that the browser navigates to', async () => {
		const refusal = { status: 429, headers: { 'retry-after': '100' } };
		const site = await startSite({ '/': shell(`location.href = '/next'`), '/next': refusal });
		const redis = await startRedis();
		const [other, sharedThrottle] = [await connect(redis), await connect(redis)];
		const claim = jest.spyOn(sharedThrottle, 'claim');
		const item = await readOne(site.url(), { respectRobots: false }, { sharedThrottle });
		expect(item).toMatchObject({ status: 429, fetched_with: 'browser' });
		expect(claim).toHaveBeenCalledTimes(2);
		expect((await other.claim(`127.0.0.1:${site.port}`, 0)).namedMs).toBeGreaterThan(80_000);
	}, 60_000);

	test('requests nothing once Redis is gone, and says so', async () => {
		const [redis, site] = [await startRedis(), await startSite({ '*': page('Page') })];
		const sharedThrottle = await connect(redis);
		await redis.stop();
		const items = await readAll(['/1', '/2'].map(site.url), { maxRetries: 0 }, { sharedThrottle });
		expect(items).toMatchObject(
			Array(2).fill({ error_code: 'network', error_message: expect.stringMatching(/^Redis at/) }),
		);
		expect(site.requests).toEqual([]);
	});

	test('that cannot be reached, or refuses the password, is an error from the start', async () => {
		await expect(connect({ port: await freePort() })).rejects.toThrow(
			/cannot be used .*ECONNREFUSED/,
		);
		const locked = await startRedis('--requirepass', 'right');
		await expect(connect(locked, { password: 'wrong' })).rejects.toThrow(/WRONGPASS/);
	});
});
