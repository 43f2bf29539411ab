import { startDemoSite, VERSIONS } from '../support/examples';
import { n8n } from '../support/n8n';

const { importExamples } = globalThis.nodeRequire('../../scripts/n8n/examples.mjs');

describe.each(VERSIONS)('the examples %s', (_, example) => {
	test('the first workflow crawls the demo site', async () => {
		const site = await startDemoSite();
		const pages = (await n8n.run(example('crawl-a-site', site))).json('Crawl Site');
		expect(
			pages
				.filter((page) => page.success)
				.map((page) => page.title)
				.sort(),
		).toEqual([
			'Documentation',
			'Grow more, water less',
			'Install the controller',
			'Limits',
			'Set a watering schedule',
			'Shop',
		]);
		expect(pages.find((page) => page.title === 'Limits').fit_markdown).toBe(
			'# Limits\n\n12 requests per day.\n\nNo weekend support.',
		);
	});

	test('pages to Markdown waits out a 429 and sets a 403 aside', async () => {
		const site = await startDemoSite();
		const run = await n8n.run(example('pages-to-markdown', site));
		expect(
			run
				.json('Markdown')
				.map((page) => page.title)
				.sort(),
		).toEqual(['Install the controller', 'Limits']);
		expect(run.json('Wait')).toMatchObject([{ status: 429, retry_after: 2 }]);
		expect(run.json('Refused')).toMatchObject([{ url: site.url('/members') }]);
		expect(run.json('Failed')).toEqual([]);
	});

	test('the audit finds the broken link and the page that it is on', async () => {
		const site = await startDemoSite();
		expect((await n8n.run(example('broken-link-audit', site))).json('Report')).toMatchObject([
			{
				link: site.url('/docs/wiring.html'),
				found_on: site.url('/docs/install.html'),
				status: 404,
			},
		]);
	});

	test("the webhook answers as Crawl4AI's server does, to those with the token", async () => {
		const site = await startDemoSite();
		const workflow = example('crawl4ai-server', site);
		workflow.node('POST /md').credentials = await n8n.credential('httpHeaderAuth', {
			name: 'Authorization',
			value: 'Bearer right',
		});
		const saved = await n8n.save(workflow);
		await n8n.publish(saved, '/webhook/md');
		const post = (body, token = 'right') =>
			fetch(`${n8n.url}/webhook/md`, {
				method: 'POST',
				headers: {
					'content-type': 'application/json',
					...(token && { authorization: `Bearer ${token}` }),
				},
				body: JSON.stringify({ url: site.url('/docs/watering.html'), ...body }),
			});
		const markdown = async (body) => (await (await post(body)).json()).markdown;

		expect([(await post({}, null)).status, (await post({}, 'wrong')).status]).toEqual([403, 403]);
		expect(site.requests).toEqual([]);
		expect(await markdown({})).toMatch(/^# Set a watering schedule[^]*Tomatoes[^]*frost\.$/);
		expect(await markdown({ f: 'raw' })).toContain('Your account');
		const narrowed = await markdown({ f: 'bm25', q: 'frost valves' });
		expect(narrowed).toContain('drain the valves');
		expect(narrowed).not.toContain('Tomatoes');
		const statuses = [{ f: 'llm' }, { url: '' }, { url: site.url('/gone') }].map(
			async (body) => (await post(body)).status,
		);
		expect(await Promise.all(statuses)).toEqual([422, 400, 502]);
		await n8n.unpublish(saved);
	});
});

test('"npm start" imports each example once, ready for "Execute step", wherever the demo site is', async () => {
	// Other tests save examples too, so this one sees only its own.
	const own = new Set();
	const rest = async (method, path, body) => {
		const answer = await n8n.rest(method, path, body);
		if (method === 'POST') own.add(answer.id);
		return Array.isArray(answer) ? answer.filter(({ id }) => own.has(id)) : answer;
	};
	const [first, second] = ['http://127.0.0.1:40001', 'http://127.0.0.1:40002'];
	const ids = await importExamples(rest, first, first);
	for (const id of own) expect((await rest('GET', `/workflows/${id}`)).pinData).toEqual({});
	expect(await importExamples(rest, second, first)).toEqual(ids);
	const { nodes } = await rest('GET', `/workflows/${ids['crawl-a-site.json']}`);
	expect(nodes.at(-1).parameters.url).toBe(`${second}/`);
});
