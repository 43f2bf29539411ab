import { runNode } from '../../support/engine';
import { closeLater, page, startSite } from '../../support/site';
import { LOCAL } from '../../support/workflow';

closeLater(globalThis.nodeRequire('../../dist/src/browser/pool/shared-browser.js').closeBrowsers);

const read = (urls, options, output = 'page') =>
	runNode(
		'crawl4aiMarkdown',
		{ url: '={{ $json.url }}', output, options: { ...LOCAL, ...options } },
		{ items: urls.map((url) => ({ url })) },
	);

test('captures are named after their page, and a file says why it has none', async () => {
	const site = await startSite({
		'/docs/hours.html': page('Hours'),
		'/prices.csv': { headers: { 'content-type': 'text/csv' }, body: 'name,price\nRake,12' },
	});
	const run = await read(
		['/docs/hours.html', '/prices.csv'].map(site.url),
		{ screenshot: true, pdf: true },
		'file',
	);
	const [hours, prices] = run.items('Node');
	expect(Object.values(hours.binary).map(({ fileName }) => fileName)).toEqual(
		['md', 'png', 'pdf'].map((extension) => `127.0.0.1-docs-hours.${extension}`),
	);
	expect(hours.json.warnings).toEqual([]);
	expect(prices.json.warnings).toEqual([
		expect.stringContaining('"Screenshot" and "PDF of Page" did not apply'),
	]);
});

test('Extra Fields says that it does not apply to chunks', async () => {
	const site = await startSite({ '/': page('Hours') });
	const run = await read([site.url(), site.url()], { extraFields: ['tables'] }, 'chunks');
	const warning = expect.stringMatching(/Extra Fields.* does not apply to Chunks/);
	expect(run.json('Node')).toMatchObject([{ warnings: [warning] }, { warnings: [warning] }]);
	expect(run.hints('Node')).toMatchObject([{ message: warning }]);
});

test('a Markdown file keeps its citations together with their references', async () => {
	const site = await startSite({ '/': page('Hours', '<p>See <a href="/map">the map</a>.</p>') });
	const [item] = (await read([site.url()], { citations: true }, 'file')).json('Node');
	expect(item.references_markdown).toContain(site.url('/map'));
});

test('a page that was never requested says so', async () => {
	const [closed, down, busy] = await Promise.all([
		startSite({ '/robots.txt': 'User-agent: *\nDisallow: /' }),
		startSite({ '/robots.txt': 503 }),
		startSite({ '*': { status: 429, headers: { 'retry-after': '3600' } } }),
	]);
	const urls = [busy.url('/a'), busy.url('/b'), closed.url(), down.url(), 'no address'];
	const items = (await read(urls, { maxRetries: 0, concurrency: 1 })).json('Node');
	const unrequested = {
		fetched_with: null,
		error_message: expect.stringContaining('was not requested'),
	};
	expect(items).toMatchObject([
		{ status: 429, fetched_with: 'http' },
		{ status: 429, ...unrequested },
		{ status: 403, ...unrequested },
		{ status: 503, ...unrequested },
		{ status: 0, fetched_with: null },
	]);
});
