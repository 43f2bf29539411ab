import { setTimeout as sleep } from 'node:timers/promises';
import { pathOf, text } from '../../site/support';
import { startMembersSite } from '../../support/members-site';
import { page, startSite } from '../../support/site';
import { startTrigger } from '../../support/trigger';

const priced = (price) => page('Plans', `<p>The Pro plan costs $${price} a month.</p>`);
const paths = (items) => items?.map(({ url }) => pathOf(url)) ?? [];

test('the first poll records, and a change comes once, also across a restart', async () => {
	const site = await startSite({ '/': priced(10) });
	const trigger = startTrigger(site.url());
	expect([await trigger.poll(), await trigger.poll()]).toEqual([null, null]);
	site.routes['/'] = priced(12);
	trigger.restart();
	expect(await trigger.poll()).toMatchObject([
		{
			change: 'changed',
			success: true,
			message: `Changed: Plans\n${site.url()}\n\n- The Pro plan costs ~~$10~~ **$12** a month.`,
			diff: {
				added: ['The Pro plan costs $12 a month.'],
				removed: ['The Pro plan costs $10 a month.'],
			},
			fit_markdown: expect.stringContaining('$12'),
		},
	]);
	trigger.restart();
	expect(await trigger.poll()).toBeNull();
});

test('a test in the editor shows a sample, and uses up no change', async () => {
	const site = await startSite({ '/': priced(10) });
	const trigger = startTrigger([site.url(), site.url('/gone')]);
	await trigger.poll();
	site.routes['/'] = priced(12);
	expect(await trigger.test()).toMatchObject([
		{
			change: 'changed',
			sample: true,
			diff: { added: ['# Plans', expect.any(String)], removed: [] },
		},
		{ change: 'failing', sample: true, error_code: 'not_found' },
	]);
	expect(await trigger.poll()).toHaveLength(1);
});

test('a test that can read nothing fails with the cause', async () => {
	const site = await startSite({ '/': priced(10) });
	await expect(startTrigger(site.url(), { selector: '.price' }).test()).rejects.toThrow(
		/selectors/,
	);
	const guarded = startTrigger(site.url(), { options: { allowPrivateNetwork: false } });
	await expect(guarded.test()).rejects.toThrow(/Allow Private Network/);
});

test.each([
	['', {}, /^URLs: give at least one/],
	['example.com\nnot a url', {}, /^URLs: "not a url" is not a web address/],
	['ftp://ann:secret@example.com/', {}, /^URLs: "ftp:\/\/example.com\/": Only addresses/],
	[Array.from({ length: 1001 }, (_, n) => `example.com/${n}`), {}, /at most 1000/],
	['example.com', { selector: 'p[' }, /^Selector: /],
])('a wrong setting is refused before any request (%#)', async (urls, given, message) => {
	await expect(startTrigger(urls, given).poll()).rejects.toThrow(message);
});

test('a list may be pasted with commas, bullets and repeats', async () => {
	const site = await startSite({ '*': priced(10) });
	const [a, b, c] = ['/a', '/b', '/c'].map(site.url);
	await startTrigger(`${a}, ${b},\r\n\r\n- ${c}\n2. ${a}?utm_source=mail`).poll();
	expect(
		site
			.pageRequests()
			.map(({ path }) => path)
			.sort(),
	).toEqual(['/a', '/b', '/c']);
});

describe('a page that fails', () => {
	test('is no change, is reported once, and is compared with what it was when it is back', async () => {
		const site = await startSite({ '/': priced(10) });
		const trigger = startTrigger(site.url());
		await trigger.poll();
		site.routes['/'] = 500;
		expect([await trigger.poll(), await trigger.poll()]).toEqual([null, null]);
		expect(await trigger.poll()).toMatchObject([
			{
				change: 'failing',
				success: false,
				status: 500,
				message: expect.stringMatching(/^Cannot be read/),
			},
		]);
		trigger.restart();
		expect([await trigger.poll(), await trigger.poll()]).toEqual([null, null]);
		site.routes['/'] = priced(10);
		expect(await trigger.poll()).toEqual([]);

		site.routes['/'] = 404;
		trigger.restart();
		await trigger.poll();
		await trigger.poll();
		expect(await trigger.poll()).toMatchObject([{ change: 'failing', error_code: 'not_found' }]);
		site.routes['/'] = priced(12);
		expect(await trigger.poll()).toMatchObject([
			{ diff: { removed: [expect.stringContaining('$10')] } },
		]);
	});

	test('at the first poll is recorded later, and that outlives a restart', async () => {
		const site = await startSite({ '/': 500 });
		const trigger = startTrigger(site.url());
		await trigger.poll();
		site.routes['/'] = priced(10);
		expect(await trigger.poll()).toEqual([]);
		site.routes['/'] = priced(12);
		trigger.restart();
		expect(await trigger.poll()).toMatchObject([{ change: 'changed' }]);
	});

	test.each([
		[1, 1],
		[0, 0],
	])('with Report Failure After at %i gives %i items', async (failuresBeforeReport, count) => {
		const site = await startSite();
		const trigger = startTrigger(site.url(), { options: { failuresBeforeReport } });
		const polls = [
			await trigger.poll(),
			await trigger.poll(),
			await trigger.poll(),
			await trigger.poll(),
		];
		expect(polls.flatMap((items) => items ?? [])).toHaveLength(count);
	});
});

describe("n8n's budget", () => {
	test('is kept, and every change comes in a later poll', async () => {
		let [price, delay] = [10, 0];
		const site = await startSite({ '*': () => sleep(delay).then(() => priced(price)) });
		const all = Array.from({ length: 8 }, (_, n) => `/${n}`);
		const trigger = startTrigger(all.map(site.url), {
			budgetMs: 30_000,
			options: { concurrency: 1 },
		});
		await trigger.poll();
		[price, delay, trigger.budgetMs] = [12, 500, 2000];
		const seen = paths(await trigger.poll());
		expect(seen.length).toBeLessThan(4);
		for (let polls = 0; polls < 20 && seen.length < 8; polls++)
			seen.push(...paths(await trigger.poll()));
		expect(seen.sort()).toEqual(all);
	});

	test('is not used up poll after poll by a page that never answers', async () => {
		const site = await startSite({ '/slow': () => undefined, '/': priced(10) });
		const options = { concurrency: 1, failuresBeforeReport: 2 };
		const trigger = startTrigger([site.url('/slow'), site.url()], { budgetMs: 2000, options });
		await trigger.poll();
		await trigger.poll();
		site.routes['/'] = priced(12);
		const items = [await trigger.poll(), await trigger.poll()].flatMap((it) => it ?? []);
		expect(items).toMatchObject([
			{ change: 'failing', error_code: 'timeout' },
			{ change: 'changed' },
		]);
	});
});

test('a poll that starts during another does not report the change again', async () => {
	const site = await startSite({ '/': priced(10) });
	const trigger = startTrigger(site.url());
	await trigger.poll();
	site.routes['/'] = priced(12);
	expect((await Promise.all([trigger.poll(), trigger.poll()])).map(paths)).toEqual([['/'], []]);
});

test('editing the list keeps what is known, and another selector starts afresh', async () => {
	const site = await startSite({ '/a': priced(10), '/b': priced(20) });
	const trigger = startTrigger(site.url('/a'));
	await trigger.poll();
	site.routes['/a'] = priced(12);
	trigger.restart({ urls: `${site.url('/b')}\n${site.url('/a')}` });
	expect(paths(await trigger.poll())).toEqual(['/a']);
	trigger.restart({ selector: 'p', urls: site.url('/b') });
	expect(await trigger.poll()).toBeNull();
	expect(trigger.state().targets).toHaveLength(1);
});

test('the state of a later release is refused, and left as it is', async () => {
	const site = await startSite({ '/': priced(10) });
	const trigger = startTrigger(site.url(), {
		saved: { 'node:Trigger': { state: { version: 2 } } },
	});
	await expect(trigger.poll()).rejects.toThrow(/later release/);
	expect(site.requests).toEqual([]);
});

describe("the other nodes' access", () => {
	test('a login is sent, and is in neither the state nor an item', async () => {
		const site = await startSite({
			'/': ({ headers }, _, times) => (headers['x-key'] === 'open-sesame' ? priced(times) : 401),
		});
		const credentials = { httpHeaderAuth: { name: 'X-Key', value: 'open-sesame' } };
		const url = site.url().replace('//', '//ann:hunter2@');
		const trigger = startTrigger(url, { siteLogin: 'httpHeaderAuth', credentials });
		await trigger.poll();
		const items = await trigger.poll();
		expect(items).toMatchObject([{ change: 'changed' }]);
		expect(JSON.stringify([items, trigger.saved])).not.toMatch(/sesame|hunter2/);
	});

	test.each([
		['pageChanged', { change: 'changed', title: 'Members' }],
		['newPage', { change: 'new', title: 'Note 9' }],
	])('a form login lets %s read a site for members', async (event, item) => {
		const site = await startMembersSite();
		const credentials = { crawl4aiFormLoginApi: site.login };
		const trigger = startTrigger(site.url(), {
			event,
			siteLogin: 'crawl4aiFormLoginApi',
			credentials,
		});
		await trigger.poll();
		site.routes['/'] = site.forMembers(
			page('Members', '<p>Read <a href="/notes/9">the new note</a>.</p>'),
		);
		site.routes['/notes/9'] = site.forMembers(page('Note 9'));
		expect(await trigger.poll()).toMatchObject([item]);
		expect(site.state.posts).toHaveLength(2);
	});

	test('a proxy carries every request', async () => {
		const site = await startSite();
		const proxy = await startSite({ [site.url()]: priced(10) });
		const credentials = { crawl4aiProxyApi: { mode: 'list', list: `127.0.0.1:${proxy.port}` } };
		const items = await startTrigger(site.url(), { useProxy: true, credentials }).test();
		expect(items).toMatchObject([{ title: 'Plans' }]);
		expect(site.requests).toEqual([]);
	});

	test('robots.txt and the pace are obeyed', async () => {
		const site = await startSite({
			'/robots.txt': text('User-agent: *\nDisallow: /c'),
			'*': priced(1),
		});
		const items = await startTrigger(['/a', '/b', '/c'].map(site.url), {
			options: { delayMs: 400 },
		}).test();
		expect(items.map((item) => item.error_code)).toEqual([null, null, 'robots_disallowed']);
		const [first, second] = site.pageRequests();
		expect(second.at - first.at).toBeGreaterThan(250);
	});

	test('a page that a script fills in is read in a browser, whatever its ETag says', async () => {
		const script = `fetch('/price').then((r) => r.text()).then((p) => (root.innerHTML = '<p>The plan costs $' + p + ' a month.</p>'))`;
		const site = await startSite({
			'/': ({ headers }) => ({
				status: headers['if-none-match'] ? 304 : 200,
				headers: { etag: '"shell"' },
				body: `<title>App</title><div id="root"></div><script>${script}</script>`,
			}),
			'/price': text('10'),
		});
		const trigger = startTrigger(site.url(), { options: { render: 'always' } });
		await trigger.poll();
		site.routes['/price'] = text('12');
		expect(await trigger.poll()).toMatchObject([
			{ fetched_with: 'browser', diff: { markdown: '- The plan costs ~~$10~~ **$12** a month.' } },
		]);
	});
});
