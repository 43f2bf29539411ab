import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { shell, startRemoteChromium } from '../../browser/support';
import { runNode } from '../../support/engine';
import { closeLater, page, startSite } from '../../support/site';
import { LOCAL } from '../../support/workflow';

const load = globalThis.nodeRequire;
let [site, remote, credentials] = [];

beforeAll(async () => {
	closeLater(() => load('../../dist/src/browser/pool/shared-browser.js').closeBrowsers());
	remote = await startRemoteChromium();
	credentials = { crawl4aiBrowserApi: { endpoint: `127.0.0.1:${remote.port}` } };
	site = await startSite({
		'/': shell(
			`show('<h1>Tools</h1><p class="tool">Rakes and spades. <a href="/rake">Rake</a></p>')`,
		),
		'/rake': shell(`show('<h1>Rake</h1><p>It costs 12 euros.</p>')`),
	});
});

test('loading the nodes does not load Playwright', () => {
	const script = `for (const file of require('./package.json').n8n.nodes) require('./' + file);
		require('./dist/src/scrape/crawler.js');
		console.log(Object.keys(require.cache).some((path) => path.includes('playwright-core')));`;
	const cwd = join(__dirname, '../../..');
	expect(execFileSync(process.execPath, ['-e', script], { cwd, encoding: 'utf8' })).toBe('false\n');
});

test('captures are binary data beside the Markdown file', async () => {
	const options = { ...LOCAL, screenshot: true, pdf: true };
	const run = await runNode(
		'crawl4aiMarkdown',
		{ url: site.url(), output: 'file', options },
		{ credentials },
	);
	expect(run.items('Node')).toMatchObject([
		{
			json: { title: 'App', fetched_with: 'browser' },
			binary: {
				data: { mimeType: 'text/markdown' },
				screenshot: { mimeType: 'image/png', data: expect.stringMatching(/^iVBORw0KGg/) },
				pdf: { mimeType: 'application/pdf', data: expect.stringMatching(/^JVBERi/) },
			},
		},
	]);
});

test('a crawl follows the links that a script wrote', async () => {
	const run = await runNode('crawlSite', { url: site.url(), options: LOCAL }, { credentials });
	expect(run.json('Node').map(({ fit_markdown }) => fit_markdown)).toEqual([
		expect.stringContaining('Rakes and spades'),
		expect.stringContaining('12 euros'),
	]);
});

test('extraction reads the rendered page, and hands on its screenshot', async () => {
	const schema = JSON.stringify({
		baseSelector: '.tool',
		fields: [{ name: 'name', selector: 'a', type: 'text' }],
	});
	const parameters = {
		url: site.url(),
		method: 'schema',
		schema,
		options: { ...LOCAL, screenshot: true },
	};
	const [{ json, binary }] = (await runNode('extractJson', parameters, { credentials })).items(
		'Node',
	);
	expect(json.data).toEqual([{ name: 'Rake' }]);
	expect(binary.screenshot.mimeType).toBe('image/png');
});

describe('the switch Use Remote Browser', () => {
	const deleted = { crawl4aiBrowserApi: () => Promise.reject(new Error('It does not exist')) };
	const read = (typeVersion, parameters, settings) =>
		runNode(
			'crawl4aiMarkdown',
			{ url: site.url(), options: LOCAL, ...parameters },
			{ typeVersion, ...settings },
		);

	test.each([
		[1, {}, 1],
		[1, { useRemoteBrowser: false }, 0],
		[1.1, {}, 0],
		[1.1, { useRemoteBrowser: true }, 1],
		[1, { source: 'html', html: '<p>Given</p>' }, 0],
	])(
		'in version %d with %j has the credential read %d times',
		async (version, parameters, times) => {
			const crawl4aiBrowserApi = jest.fn(() => credentials.crawl4aiBrowserApi);
			const run = await read(version, parameters, { credentials: { crawl4aiBrowserApi } });
			expect(run.json('Node')).toMatchObject([{ success: true }]);
			expect(crawl4aiBrowserApi).toHaveBeenCalledTimes(times);
		},
	);

	test('asks for a credential when it is on without one', async () => {
		expect((await read(1.1, { useRemoteBrowser: true })).error.message).toMatch(
			/choose a credential/,
		);
	});

	test('with a deleted credential costs only the pages that need a browser', async () => {
		site.routes['/plain'] = page('Plain');
		const items = ['/plain', '/'].map((path) => ({ url: site.url(path) }));
		const run = await read(1, { url: '={{ $json.url }}' }, { items, credentials: deleted });
		expect(run.json('Node')).toMatchObject([
			{ success: true },
			{ error_code: 'needs_browser', error_message: expect.stringMatching(/turn off "Use Remote/) },
		]);
	});
});

test('a remote browser that is down is not replaced by a local one', async () => {
	await remote.stop();
	const run = await runNode(
		'crawl4aiMarkdown',
		{ url: site.url(), options: LOCAL },
		{ credentials },
	);
	expect(run.json('Node')).toMatchObject([
		{
			error_code: 'needs_browser',
			error_message: expect.stringContaining(`127.0.0.1:${remote.port}`),
		},
	]);
});
