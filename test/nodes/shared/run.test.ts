import { setTimeout as sleep } from 'node:timers/promises';
import { runNode } from '../../support/engine';
import { page, startSite } from '../../support/site';
import { LOCAL } from '../../support/workflow';

const read = (items, parameters = {}, settings = {}) =>
	runNode(
		'crawl4aiMarkdown',
		{ url: '={{ $json.url }}', ...parameters, options: { ...LOCAL, ...parameters.options } },
		{ items, ...settings },
	);
const byOutput = (run, field) =>
	[0, 1, 2, 3].map((output) => run.json('Node', output).map((item) => item[field]));

describe('credentials', () => {
	const tokens = { httpHeaderAuth: (index) => ({ name: 'X-Token', value: 100 + index }) };

	test('are read for each item, so no site gets the token of another', async () => {
		const sites = [await startSite({ '/': page('A') }), await startSite({ '/': page('B') })];
		const items = sites.map((site) => ({ url: site.url() }));
		await read(items, { siteLogin: 'httpHeaderAuth' }, { credentials: tokens });
		const sent = sites.map((site) => site.pageRequests().map(({ headers }) => headers['x-token']));
		expect(sent).toEqual([['100'], ['101']]);
	});

	test('that differ still share the concurrency', async () => {
		let [open, most] = [0, 0];
		const slow = async () => {
			most = Math.max(most, ++open);
			await sleep(100);
			open--;
			return page('Slow');
		};
		const site = await startSite({ '*': slow });
		const items = Array.from({ length: 8 }, (_, index) => ({ url: site.url(`/${index}`) }));
		const parameters = { siteLogin: 'httpHeaderAuth', options: { concurrency: 2 } };
		expect((await read(items, parameters, { credentials: tokens })).json('Node')).toHaveLength(8);
		expect(most).toBe(2);
	});

	test('give each item its own proxy, and a bad one costs only its item', async () => {
		const proxies = [await startSite({ '*': page('A') }), await startSite({ '*': page('B') })];
		const ports = [0, ...proxies.map(({ port }) => port)];
		const run = await read(
			ports.map(() => ({ url: 'http://public.test/' })),
			{ useProxy: true, options: { respectRobots: false } },
			{
				credentials: { crawl4aiProxyApi: (index) => ({ host: '127.0.0.1', port: ports[index] }) },
				onError: 'continueRegularOutput',
			},
		);
		expect(run.json('Node')).toMatchObject([
			{ error: expect.stringMatching(/^Proxy Port/) },
			{ title: 'A' },
			{ title: 'B' },
		]);
	});
});

test.each([{ concurrency: '={{ $json.n }}' }, { timeoutMs: '={{ $json.n * 1000 }}' }])(
	'a bad option on the first item costs only that item: %j',
	async (options) => {
		const url = (await startSite({ '/': page('Home') })).url();
		const run = await read(
			[
				{ url, n: -1 },
				{ url, n: 9 },
			],
			{ options },
			{ onError: 'continueRegularOutput' },
		);
		expect(run.json('Node')).toMatchObject([{ error: expect.any(String) }, { title: 'Home' }]);
	},
);

describe('Split Output by Outcome', () => {
	test('set by an expression loses no page', async () => {
		const site = await startSite({ '/no': 403 });
		const items = [
			{ url: site.url('/gone'), split: true },
			{ url: site.url('/no'), split: 'true' },
			{ url: site.url('/no'), split: false },
		];
		const run = await read(items, { options: { splitByOutcome: '={{ $json.split }}' } });
		expect(byOutput(run, 'status')).toEqual([[403], [], [403], [404]]);
	});

	test('sends the item of a page without chunks to Failed', async () => {
		const site = await startSite({ '/': page('Home') });
		const options = { splitByOutcome: true, query: 'zeppelin' };
		const run = await read([{ url: site.url() }], { output: 'chunks', options });
		expect(byOutput(run, 'error_code')).toEqual([[], [], [], ['no_match']]);
	});
});

test("Keep Input Fields keeps the input's value beside the result's, and no password", async () => {
	const site = await startSite({ '/': page('Home') });
	const url = site.url().replace('//', '//me:secret@');
	const json = { url, title: 'Mine', status: 'new', input_status: 'older', id: 7 };
	const binary = { data: { data: 'AA==', mimeType: 'image/png' } };
	const run = await read([{ json, binary }], { output: 'file', options: { keepInput: true } });
	expect(run.items('Node')).toMatchObject([
		{
			json: {
				id: 7,
				title: 'Home',
				input_title: 'Mine',
				status: 200,
				input_status: 'older',
				input_input_status: 'new',
			},
			binary: { data: { mimeType: 'text/markdown' }, input_data: { mimeType: 'image/png' } },
		},
	]);
	expect(JSON.stringify(run.json('Node'))).not.toContain('secret');
});
