import { runNode } from '../../support/engine';
import { page, startSite } from '../../support/site';
import { LOCAL } from '../../support/workflow';

const LIMITS =
	'<nav>Menu</nav><main><h1>Limits</h1><p>12 requests per day.</p><p>No weekend support.</p></main>';

const readUrls = (urls, options = {}, settings = {}, parameters = {}) =>
	runNode(
		'crawl4aiMarkdown',
		{ url: '={{ $json.url }}', options: { ...LOCAL, ...options }, ...parameters },
		{ items: urls.map((url, row) => ({ url, row })), ...settings },
	);

const file = (text, fileName, mimeType) => ({
	json: {},
	binary: { data: { data: Buffer.from(text).toString('base64'), fileName, mimeType } },
});

test('HTML given directly becomes raw and fit Markdown', async () => {
	const run = await runNode('crawl4aiMarkdown', { source: 'html', html: LIMITS });
	expect(run.error).toBeUndefined();
	expect(run.json('Node')).toMatchObject([
		{
			status: 200,
			success: true,
			error_code: null,
			fetched_with: null,
			title: 'Limits',
			raw_markdown: 'Menu\n\n# Limits\n\n12 requests per day.\n\nNo weekend support.',
			fit_markdown: '# Limits\n\n12 requests per day.\n\nNo weekend support.',
		},
	]);
});

test('a page URL makes the links of given HTML absolute', async () => {
	const html = '<p>See <a href="../faq">the questions</a>.</p>';
	const run = await runNode('crawl4aiMarkdown', { source: 'html', html, url: 'example.com/a/b/' });
	expect(run.json('Node')[0].links.internal).toEqual([
		{ href: 'https://example.com/a/faq', text: 'the questions' },
	]);
});

test('files are read by their type, and one that cannot be read costs only itself', async () => {
	const items = [
		file(Buffer.from('<meta charset="latin1"><h1>Café</h1>', 'latin1'), 'a.html', 'text/html'),
		file('<h1>Named</h1>', 'b.html', 'text/plain'),
		file('PNG', 'c.png', 'image/png'),
		file('# Notes\n\nSome *text*.', 'd.md', 'text/markdown'),
	];
	const run = await runNode('crawl4aiMarkdown', { source: 'binary' }, { items });
	expect(run.json('Node').map((item) => item.error_code ?? item.fit_markdown)).toEqual([
		'# Café',
		'# Named',
		'unsupported_type',
		'# Notes\n\nSome *text*.',
	]);
});

test('items are fetched at once, and come out in input order, paired with their input', async () => {
	let releaseFirst;
	const lastAsked = new Promise((release) => (releaseFirst = release));
	const site = await startSite({
		'/first': () => lastAsked.then(() => page('First')),
		'/last': () => (setTimeout(releaseFirst, 50), page('Last')),
	});
	const run = await readUrls([site.url('/first'), '', site.url('/gone'), site.url('/last')]);
	expect(
		run
			.items('Node')
			.map(({ json, pairedItem }) => [json.error_code ?? json.title, json.status, pairedItem]),
	).toEqual([
		['First', 200, { item: 0 }],
		['invalid_url', 0, { item: 1 }],
		['not_found', 404, { item: 2 }],
		['Last', 200, { item: 3 }],
	]);
});

test('a failed page has the same fields as a good one, with no content', async () => {
	const site = await startSite({ '/': page('Home'), '/no': { status: 403, body: page('No') } });
	const [good, bad] = (await readUrls([site.url('/'), site.url('/no')])).json('Node');
	expect(Object.keys(bad).sort()).toEqual(Object.keys(good).sort());
	expect(bad).toMatchObject({
		status: 403,
		error_code: 'forbidden',
		raw_markdown: '',
		fit_markdown: '',
	});
});

test('a hint names the first failure, as text', async () => {
	const run = await readUrls(['<b>x</b>', '']);
	expect(run.hints('Node')).toMatchObject([
		{ message: expect.stringMatching(/^2 pages could not be read\. The first \(&lt;b&gt;x/) },
	]);
});

test("the input's fields are kept on request, and the result's win", async () => {
	const site = await startSite({ '/': page('Home') });
	const typed = ` 127.0.0.1:${site.port} `;
	expect((await readUrls([typed])).json('Node')[0]).not.toHaveProperty('row');
	const [kept] = (await readUrls([typed], { keepInput: true })).json('Node');
	expect(kept).toMatchObject({ row: 0, url: typed, final_url: site.url('/') });
});

test('the output splits into Success, Retry Later, Refused and Failed', async () => {
	const site = await startSite({ '/': page('Home'), '/busy': 502, '/no': 403 });
	const urls = ['/gone', '/no', '/busy', '/'].map(site.url);
	const run = await readUrls(urls, { splitByOutcome: true, maxRetries: 0 });
	expect([0, 1, 2, 3].map((output) => run.json('Node', output).map((item) => item.status))).toEqual(
		[[200], [502], [403], [404]],
	);
});

test('chunks are one item each, and a failed page still gives one', async () => {
	const section = (name) =>
		`<h2>${name}</h2><p>${`The ${name} needs water every day. `.repeat(8)}</p>`;
	const site = await startSite({ '/': page('Beds', section('bean') + section('leek')) });
	const run = await readUrls(
		[site.url('/'), site.url('/gone')],
		{ chunkTokens: 80 },
		{},
		{ output: 'chunks' },
	);
	expect(
		run
			.json('Node')
			.map(({ success, status, text }) => [success, status, /bean|leek/.exec(text)?.[0]]),
	).toEqual([
		[true, 200, 'bean'],
		[true, 200, 'leek'],
		[false, 404, undefined],
	]);
});

test('files hold the main content under names that differ', async () => {
	const site = await startSite({ '*': page('Same') });
	const run = await readUrls(['/a/b', '/a-b', '/A/B'].map(site.url), {}, {}, { output: 'file' });
	const files = run.items('Node').map(({ binary }) => binary.data);
	expect(new Set(files.map(({ fileName }) => fileName.toLowerCase())).size).toBe(3);
	expect(Buffer.from(files[0].data, 'base64').toString()).toBe(
		'# Same\n\nAll about Same, in one sentence.\n',
	);
});

describe('a wrong setting', () => {
	const options = { excludeSelectors: '={{ $json.row ? "p[" : "nav" }}' };

	test('stops the node before any request, and is named', async () => {
		const site = await startSite({ '*': page('Home') });
		const run = await readUrls([site.url('/a'), site.url('/b')], options);
		expect(run.error.message).toMatch(/^Exclude Selectors: /);
		expect(site.requests).toEqual([]);
	});

	test('sends only its own item to the error output', async () => {
		const site = await startSite({ '*': page('Home') });
		const run = await readUrls([site.url('/a'), site.url('/b')], options, {
			onError: 'continueErrorOutput',
		});
		expect(run.json('Node', 0)).toMatchObject([{ title: 'Home' }]);
		expect(run.json('Node', 1)).toMatchObject([
			{ row: 1, error: expect.stringMatching(/^Exclude Selectors/) },
		]);
	});

	test('in the proxy list never lets a request go direct', async () => {
		const site = await startSite({ '*': page('Home') });
		const credentials = { crawl4aiProxyApi: { mode: 'list', list: 'a.test:1\nme:s3cret' } };
		const run = await readUrls(
			[site.url('/')],
			{},
			{ credentials, onError: 'continueRegularOutput' },
			{ useProxy: true },
		);
		expect(run.json('Node')).toEqual([{ error: expect.stringMatching(/^Proxy List: line 2 /) }]);
		expect(JSON.stringify(run.runData)).not.toContain('s3cret');
		expect(site.requests).toEqual([]);
	});
});

describe("n8n's login credentials", () => {
	test.each([
		['httpBasicAuth', { user: 'me', password: 'pw' }, 'authorization', 'Basic bWU6cHc='],
		['httpHeaderAuth', { name: 'X-Key', value: 'k1' }, 'x-key', 'k1'],
	])('%s reaches the site and no other', async (siteLogin, data, header, value) => {
		const other = await startSite({ '/': page('Other') });
		const site = await startSite({ '/': { status: 302, headers: { location: other.url() } } });
		await readUrls([site.url()], {}, { credentials: { [siteLogin]: data } }, { siteLogin });
		expect(site.pageRequests()[0].headers[header]).toBe(value);
		expect(other.pageRequests()[0].headers[header]).toBeUndefined();
	});

	test('are not sent outside the domains that they are limited to', async () => {
		const site = await startSite({ '/': page('Home') });
		const httpHeaderAuth = {
			name: 'X-Key',
			value: 'k1',
			allowedHttpRequestDomains: 'domains',
			allowedDomains: 'example.com',
		};
		const run = await readUrls(
			[site.url()],
			{},
			{ credentials: { httpHeaderAuth } },
			{ siteLogin: 'httpHeaderAuth' },
		);
		expect(run.error.message).toMatch(/domain/i);
		expect(site.requests).toEqual([]);
	});
});

test('stopping the execution ends the open request and makes no more', async () => {
	let stalled;
	const asked = new Promise((arrived) => (stalled = arrived));
	const site = await startSite({ '*': (request) => void stalled(request.socket) });
	const running = readUrls(['/1', '/2', '/3'].map(site.url), { concurrency: 1 });
	const socket = await asked;
	const closed = new Promise((done) => socket.once('close', done));
	running.cancel();
	await Promise.all([closed, running.catch(() => null)]);
	await new Promise((later) => setTimeout(later, 200));
	expect(site.pageRequests()).toHaveLength(1);
});

test.each(['crawl4aiMarkdown', 'extractJson'])(
	'%s needs no Redis for HTML, though the shared pace was left on',
	async (type) => {
		const run = await runNode(type, {
			source: 'html',
			html: LIMITS,
			method: 'tables',
			options: { sharePace: true },
		});
		expect(run.error).toBeUndefined();
		expect(run.json('Node')).toMatchObject([{ title: 'Limits' }]);
	},
);
