import { RedisThrottle } from '../../../src/fetch/throttle/redis-throttle';
import { jobOf, readAll, readOne, startCrawler } from '../../support/crawler';
import { describeWith, startRedis } from '../../support/proxies';
import { page, startSite } from '../../support/site';

const DAY = { status: 429, headers: { 'retry-after': '86400' } };
const as = (login) => ({ headers: `Authorization: ${login}`, respectRobots: false });
const statuses = (items) => items.map(({ status }) => status);
const asked = (site) => site.pageRequests().map(({ path }) => path);

let skipped = 0;
const realNow = performance.now.bind(performance);
beforeAll(() => jest.spyOn(performance, 'now').mockImplementation(() => realNow() + skipped));
const skipMinutes = (minutes) => (skipped += minutes * 60_000);

test('a long pause binds the login that earned it, and no other', async () => {
	const site = await startSite({
		'*': ({ headers }) => (headers.authorization === 'a' ? DAY : page('Page')),
	});
	await readOne(site.url('/1'), as('a'));
	const same = { ...as('a'), headers: 'Authorization: a\nAccept-Language: de' };
	expect((await readOne(site.url('/2'), same)).retry_after).toBeGreaterThan(86_000);
	expect(statuses([await readOne(site.url('/1'), as('b')), await readOne(site.url('/1'))])).toEqual(
		[200, 200],
	);
	expect(asked(site)).toEqual(['/1', '/1', '/1']);
});

test('the pause of those without a login does not keep robots.txt from one with', async () => {
	const site = await startSite({
		'*': ({ headers }) => (headers.authorization ? page('Page') : DAY),
	});
	await readOne(site.url(), { respectRobots: false });
	expect((await readOne(site.url(), { headers: 'Authorization: a' })).status).toBe(200);
});

test('a form login is one too, and is not made again during its pause', async () => {
	const form =
		'<form method="post" action="/in"><input name="user"><input type="password" name="word"></form>';
	const site = await startSite({
		'/login': page('Log in', form),
		'/in': async (request) => {
			const [user] = Buffer.concat(await request.toArray())
				.toString()
				.split('&');
			return { headers: { 'set-cookie': user }, body: page('Welcome') };
		},
		'*': ({ headers }) => (headers.cookie === 'user=a' ? DAY : page('Page')),
	});
	const read = (username, path) =>
		readOne(
			site.url(path),
			{},
			{
				formLogin: {
					url: new URL(site.url('/login')),
					username,
					password: 'secret',
					selectors: {},
				},
			},
		);
	expect(statuses([await read('a', '/1'), await read('a', '/2'), await read('b', '/1')])).toEqual([
		429, 429, 200,
	]);
	expect([site.timesAsked('/in'), site.timesAsked('/2')]).toEqual([2, 0]);
});

test('after a few minutes an answer to one URL frees all but the refused one', async () => {
	const site = await startSite({ '/big': DAY, '*': page('Page') });
	await readOne(site.url('/big'));
	expect((await readOne(site.url('/1'))).status).toBe(429);
	skipMinutes(4);
	expect(statuses(await readAll(['/big', '/1', '/2', '/3'].map(site.url)))).toEqual([
		429, 200, 200, 200,
	]);
	expect(site.timesAsked('/big')).toBe(1);
	skipMinutes(24 * 60);
	await readOne(site.url('/big'));
	expect(site.timesAsked('/big')).toBe(2);
});

test.each([DAY, 429, 500])(
	'while the site still answers %j, each few minutes cost it one request',
	async (reply) => {
		const site = await startSite({ '/0': DAY, '*': reply });
		await readOne(site.url('/0'));
		skipMinutes(11);
		for (const paths of [['/1', '/2', '/3'], ['/4']]) {
			expect(statuses(await readAll(paths.map(site.url)))).toEqual(paths.map(() => 429));
		}
		expect(asked(site)).toEqual(['/0', '/1']);
	},
);

test('the execution that was refused does not ask again', async () => {
	const site = await startSite({ '*': DAY });
	const crawler = startCrawler();
	await crawler.read(site.url('/0'), jobOf());
	skipMinutes(4);
	await crawler.read(site.url('/1'), jobOf());
	expect(asked(site)).toEqual(['/0']);
});

test('another proxy does not get round it', async () => {
	const list = [await startSite({ '*': DAY }), await startSite({ '*': page('Page') })];
	for (const { port } of list) {
		const proxies = [{ protocol: 'http', host: '127.0.0.1', port, username: '', password: '' }];
		expect((await readOne(`http://quota.test/${port}`, as('a'), { proxies })).status).toBe(429);
	}
	expect(list[1].requests).toEqual([]);
});

describeWith('redis-server')('through Redis', () => {
	test('it binds that login in other processes too', async () => {
		const [{ port }, site] = [
			await startRedis(),
			await startSite({ '/0': DAY, '*': page('Page') }),
		];
		const shared = async () => ({
			sharedThrottle: await RedisThrottle.connect({ host: '127.0.0.1', port, database: 0 }),
		});
		await readOne(site.url('/0'), as('a'), await shared());
		// This process forgets the pause, while Redis goes by its own clock.
		skipMinutes(25 * 60);
		expect((await readOne(site.url('/1'), as('a'), await shared())).retry_after).toBeGreaterThan(
			86_000,
		);
		expect((await readOne(site.url('/2'), as('b'), await shared())).status).toBe(200);
		expect(asked(site)).toEqual(['/0', '/2']);
	});
});
