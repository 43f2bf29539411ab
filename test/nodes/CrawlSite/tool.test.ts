import { linking, pathOf } from '../../site/support';
import { page, startSite } from '../../support/site';
import { callTool } from '../../support/tools';

const BEDS = Array.from({ length: 12 }, (_, at) => `/bed-${at}`);

const garden = () =>
	startSite({
		'/': linking('Garden', ...BEDS, '/gone', '/frost'),
		'/frost': page('Frost', '<p>Drain the valves before the first frost.</p>'),
		...Object.fromEntries(BEDS.map((path) => [path, page(path)])),
	});

test('the parts of an answer together hold each page once, and the last tells of failures', async () => {
	const site = await garden();
	const parts = [await callTool(site.url())];
	while (/Call again with part/.test(parts.at(-1).note)) {
		parts.push(await callTool(site.url(), { part: parts.length + 1 }));
	}
	expect(parts.length).toBeGreaterThan(1);
	expect(parts.flatMap(({ pages }) => pages.map(({ url }) => pathOf(url)))).toEqual([
		'/',
		...BEDS,
		'/frost',
	]);
	expect(parts.at(-1).note).toMatch(/1 of the site's pages could not be read/);
});

test('a query leads to its page within a small budget, and the answer says that there is more', async () => {
	const site = await garden();
	expect(await callTool(site.url(), { toolQuery: 'frost', maxPages: 2 })).toMatchObject({
		passages: [
			{ source_url: site.url('/frost'), text: expect.stringContaining('Drain the valves') },
		],
		note: expect.stringMatching(/page limit after 2 pages/),
	});
});

test('a site that does not answer keeps the model waiting no longer than is set', async () => {
	const site = await startSite({ '/': () => {} });
	expect(await callTool(site.url(), { options: { answerSeconds: 0.1 } })).toMatchObject({
		success: false,
		note: expect.stringMatching(/^No page was read\. The crawl reached a limit of time/),
	});
});

test('a start URL that fails is a sentence to act on', async () => {
	const site = await startSite({ '/': 403 });
	expect((await callTool(site.url())).error_message).toMatch(/Do not ask for this URL again/);
});
