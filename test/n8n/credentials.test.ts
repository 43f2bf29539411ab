import { findExecutable } from '../../src/browser/pool/find-executable';
import { INPUT_CONNECTIONS, n8n, startingWith } from '../support/n8n';
import { page, startSite } from '../support/site';
import { connect, LOCAL, node } from '../support/workflow';

const { chromium } = globalThis.nodeRequire('playwright-core');

const URL_FIELD = { url: '={{ $json.url }}' };

const workflowOf = (...ours) => ({
	nodes: [...startingWith([{}]), { ...node('Node', ...ours), position: [300, 0] }],
	connections: connect(...INPUT_CONNECTIONS, ['Input', 'Node']),
});

test('an expression in a credential gives each site its own token', async () => {
	const sites = [await startSite({ '/': page('A') }), await startSite({ '/': page('B') })];
	const credentials = await n8n.credential('httpHeaderAuth', {
		name: 'X-Token',
		value: '={{ $json.token }}',
	});
	const items = sites.map((site, index) => ({ url: site.url(), token: `token-${index}` }));
	const parameters = { ...URL_FIELD, siteLogin: 'httpHeaderAuth', options: LOCAL };
	await n8n.runNode('crawl4aiMarkdown', parameters, { items, credentials });
	const sent = sites.map((site) => site.pageRequests().map(({ headers }) => headers['x-token']));
	expect(sent).toEqual([['token-0'], ['token-1']]);
});

test('a line added to a saved proxy list joins it, and the hidden password stays', async () => {
	const echo = ({ headers }) => page(atob(headers['proxy-authorization'].split(' ')[1]));
	const proxies = [await startSite({ '*': echo }), await startSite({ '*': echo })];
	const [first, second] = proxies.map(({ port }) => `127.0.0.1:${port}`);
	const type = 'crawl4aiProxyApi';
	const credentials = await n8n.credential(type, {
		mode: 'list',
		list: first,
		listUsername: 'me',
		listPassword: 'secret',
	});
	const { id, name } = credentials[type];
	const { data } = await n8n.rest('GET', `/credentials/${id}?includeData=true`);
	expect(JSON.stringify(data)).not.toContain('secret');
	await n8n.rest('PATCH', `/credentials/${id}`, {
		name,
		type,
		data: { ...data, list: `${data.list}\n${second}` },
	});
	const items = [1, 2].map((n) => ({ url: `http://public.test/${n}` }));
	const parameters = { ...URL_FIELD, useProxy: true, options: { ...LOCAL, respectRobots: false } };
	const run = await n8n.runNode('crawl4aiMarkdown', parameters, { items, credentials });
	expect(run.json('Node')).toMatchObject(Array(2).fill({ title: 'me:secret' }));
	expect(proxies.map(({ requests }) => requests.length)).toEqual([1, 1]);
});

test('a deleted Remote Browser credential does not fail a plain page', async () => {
	const credentials = await n8n.credential('crawl4aiBrowserApi', { endpoint: 'ws://browser.test' });
	const site = await startSite({ '/': page('Plain') });
	const saved = await n8n.save(
		workflowOf('crawl4aiMarkdown', { url: site.url(), options: LOCAL }, { credentials }),
	);
	await n8n.rest('DELETE', `/credentials/${credentials.crawl4aiBrowserApi.id}`);
	expect((await n8n.run(saved)).json('Node')).toMatchObject([{ title: 'Plain' }]);
});

test('Split Output by Outcome may be an expression', async () => {
	const site = await startSite({ '/': page('Home') });
	const items = ['/', '/gone'].map((path) => ({ url: site.url(path), split: true }));
	const options = { ...LOCAL, splitByOutcome: '={{ $json.split }}' };
	const run = await n8n.runNode(
		'crawl4aiMarkdown',
		{ ...URL_FIELD, options },
		{ items, typeVersion: 1.1 },
	);
	expect([0, 3].map((output) => run.json('Node', output))).toMatchObject([
		[{ status: 200 }],
		[{ status: 404 }],
	]);
});

test.each([
	[1.1, undefined, false],
	[1.1, true, true],
	[1, undefined, true],
	[1, false, false],
])(
	'the editor, for version %d with the switch at %s, offers the browser credential: %s',
	async (typeVersion, useRemoteBrowser, isOffered) => {
		await n8n.credential('crawl4aiBrowserApi', { endpoint: 'ws://browser.test' });
		const { id } = await n8n.save(
			workflowOf('crawl4aiMarkdown', { url: 'public.test', useRemoteBrowser }, { typeVersion }),
		);
		const browser = await chromium.launch({
			executablePath: findExecutable(),
			args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--no-proxy-server'],
		});
		try {
			const context = await browser.newContext();
			const [name, value] = n8n.cookie.split('=');
			await context.addCookies([{ name, value, url: n8n.url }]);
			const tab = await context.newPage();
			tab.setDefaultTimeout(120_000);
			await tab.goto(`${n8n.url}/workflow/${id}`);
			await tab.locator('[data-test-id="canvas-node"][data-node-name="Node"]').dblclick();
			const panel = tab.locator('[data-test-id="node-parameters"]');
			await panel.getByText('Use Remote Browser').waitFor();
			expect(await panel.locator('[data-test-id="credentials-label"]').count()).toBe(
				isOffered ? 1 : 0,
			);
		} finally {
			await browser.close();
		}
	},
);
