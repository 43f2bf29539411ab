import { setTimeout as sleep } from 'node:timers/promises';
import { INPUT_CONNECTIONS, n8n, startingWith, startOwnN8n } from '../support/n8n';
import { describeWith, freePort, startTinyproxy } from '../support/proxies';
import { page, startSite } from '../support/site';
import { connect, LOCAL, node, PACKAGE } from '../support/workflow';

test('the editor finds each node by "crawl", "scrape" and "markdown"', async () => {
	const response = await fetch(`${n8n.url}/types/nodes.json`, { headers: { cookie: n8n.cookie } });
	const ours = (await response.json()).filter(
		({ name }) => name.startsWith(PACKAGE) && !/(Tool|Trigger)$/.test(name),
	);
	const alias = expect.arrayContaining(['crawl', 'scrape', 'markdown']);
	expect(ours).toMatchObject(Array(3).fill({ codex: { alias } }));
});

test('fit_markdown is the heading and both short paragraphs, without the menu', async () => {
	const html =
		'<nav>Menu</nav><main><h1>Limits</h1><p>12 requests per day.</p><p>No weekend support.</p></main>';
	const [item] = (await n8n.runNode('crawl4aiMarkdown', { source: 'html', html })).json('Node');
	expect(item.raw_markdown).toContain('Menu');
	expect(item.fit_markdown).toBe('# Limits\n\n12 requests per day.\n\nNo weekend support.');
});

test('a Switch on status sends 200, 429 and 403 each its own way', async () => {
	const site = await startSite({ '/200': page('Fine'), '/429': 429, '/403': 403 });
	const statuses = [200, 429, 403];
	const rule = (rightValue) => ({
		conditions: {
			options: { typeValidation: 'strict', version: 2 },
			combinator: 'and',
			conditions: [
				{
					leftValue: '={{ $json.status }}',
					rightValue,
					operator: { type: 'number', operation: 'equals' },
				},
			],
		},
	});
	const run = await n8n.run({
		nodes: [
			...startingWith(statuses.map((status) => ({ url: site.url(`/${status}`) }))),
			node('Read', 'crawl4aiMarkdown', {
				url: '={{ $json.url }}',
				options: { allowPrivateNetwork: true },
			}),
			node(
				'Switch',
				'n8n-nodes-base.switch',
				{ rules: { values: statuses.map(rule) } },
				{ typeVersion: 3.2 },
			),
		],
		connections: connect(...INPUT_CONNECTIONS, ['Input', 'Read'], ['Read', 'Switch']),
	});
	expect([0, 1, 2].map((output) => run.json('Switch', output))).toMatchObject([
		[{ status: 200, title: 'Fine' }],
		[{ status: 429, error_code: 'rate_limited' }],
		[{ status: 403, error_code: 'forbidden' }],
	]);
});

test('the split outputs work beside the error output', async () => {
	const site = await startSite({ '/': page('Fine'), '/no': 403 });
	const items = [
		{ url: site.url('/no') },
		{ url: site.url() },
		{ url: site.url(), retries: 'many' },
	];
	const options = { ...LOCAL, splitByOutcome: true, maxRetries: '={{ $json.retries }}' };
	const run = await n8n.runNode(
		'crawl4aiMarkdown',
		{ url: '={{ $json.url }}', options },
		{ items, onError: 'continueErrorOutput' },
	);
	expect([0, 1, 2, 3, 4].map((output) => run.json('Node', output).length)).toEqual([1, 0, 1, 0, 1]);
});

test('a private address is refused until the option allows it', async () => {
	const site = await startSite({ '/': page('Intranet') });
	const run = await n8n.runNode('crawl4aiMarkdown', { url: site.url() });
	expect(run.json('Node')).toMatchObject([{ error_code: 'private_address', status: 0 }]);
	expect(site.requests).toEqual([]);
});

test('the Stop button ends the requests', async () => {
	const site = await startSite({ '*': page('Page') });
	const items = Array.from({ length: 100 }, (_, index) => ({ url: site.url(`/${index}`) }));
	const read = node('Read', 'crawl4aiMarkdown', {
		url: '={{ $json.url }}',
		options: { ...LOCAL, delayMs: 100 },
	});
	const workflow = await n8n.save({
		nodes: [...startingWith(items), read],
		connections: connect(...INPUT_CONNECTIONS, ['Input', 'Read']),
	});
	const execution = await n8n.start(workflow);
	while (site.requests.length < 3) await sleep(20);
	await n8n.rest('POST', `/executions/${execution}/stop`);
	await sleep(300);
	const asked = site.requests.length;
	await sleep(1000);
	expect([site.requests.length, site.sockets.size]).toEqual([asked, 0]);
	expect(asked).toBeLessThan(100);
});

describeWith('tinyproxy')('the proxy credential', () => {
	const login = { username: 'crawler', password: 'right-s3cret' };

	test('has a Test button that tells a wrong password from a refused connection', async () => {
		const { proxy } = await startTinyproxy(login);
		const press = async (changes) => {
			const data = { mode: 'single', ...proxy, ...changes };
			const { crawl4aiProxyApi } = await n8n.credential('crawl4aiProxyApi', data);
			const credentials = { ...crawl4aiProxyApi, type: 'crawl4aiProxyApi', data };
			return await n8n.rest('POST', '/credentials/test', { credentials });
		};
		expect(await press({})).toMatchObject({ status: 'OK' });
		expect((await press({ password: 'wrong' })).message).toMatch(
			/rejected the user name or password/,
		);
		expect((await press({ port: await freePort() })).message).toMatch(/refused the connection/);
	});

	test('keeps its password out of the items and the log', async () => {
		const site = await startSite({ '/': page('Home') });
		const { proxy } = await startTinyproxy(login);
		const credentials = await n8n.credential('crawl4aiProxyApi', {
			mode: 'single',
			...proxy,
			password: 'wrong-s3cret',
		});
		const run = await n8n.runNode(
			'crawl4aiMarkdown',
			{ url: site.url(), useProxy: true, options: LOCAL },
			{ credentials },
		);
		expect(run.json('Node')).toMatchObject([{ error_code: 'proxy' }]);
		expect(JSON.stringify(run.runData) + n8n.log()).not.toContain('s3cret');
		expect(site.requests).toEqual([]);
	});
});

test("the operator's SSRF policy wins over Allow Private Network", async () => {
	const strict = await startOwnN8n({
		N8N_SSRF_PROTECTION_ENABLED: 'true',
		N8N_SSRF_ALLOWED_IP_RANGES: '127.0.0.2/32',
	});
	const blocked = await startSite({ '/': page('Blocked') });
	const allowed = await startSite(
		{ '/': page('Allowed'), '/away': { status: 302, headers: { location: blocked.url() } } },
		{ host: '127.0.0.2' },
	);
	const urls = [
		allowed.url(),
		blocked.url(),
		`http://localhost:${blocked.port}/`,
		allowed.url('/away'),
	];
	const run = await strict.runNode(
		'crawl4aiMarkdown',
		{ url: '={{ $json.url }}', options: LOCAL },
		{ items: urls.map((url) => ({ url })) },
	);
	expect(run.json('Node').map((item) => item.error_code)).toEqual([
		null,
		...Array(3).fill('private_address'),
	]);
	expect(run.json('Node')[2].error_message).toMatch(/SSRF protection/);
	expect(blocked.requests).toEqual([]);
});
