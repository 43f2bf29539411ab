import { linking } from '../../site/support';
import { page, startSite } from '../../support/site';
import { callTool } from '../../support/tools';

const beds = Array.from(
	{ length: 12 },
	(_, bed) =>
		`<h2 id="bed-${bed}">Bed ${bed}</h2><p>${`Bed ${bed} is watered at dawn. `.repeat(9)}</p>`,
).join('');
const COMPOST =
	'<h2 id="compost">Compost</h2><p>Turn the heap monthly with a <a href="/fork">fork</a>.</p>';
const garden = () =>
	startSite({
		'/': linking('Garden', '/beds', '/frost'),
		'/beds': page('Beds', beds + COMPOST),
		'/fork': page('Fork'),
		'/frost': page('Frost', '<p>Drain the valves before the first frost.</p>'),
	});
const PAGE = { type: 'crawl4aiMarkdown' };

test("a page's best passage comes first with its address and its links, and the page is requested once", async () => {
	const site = await garden();
	const url = site.url('/beds');
	expect((await callTool(url, {}, PAGE)).note).toMatch(/part 2/);
	expect((await callTool(url, { part: 2 }, PAGE)).fit_markdown).toContain('watered');
	const { passages } = await callTool(url, { toolQuery: 'How often do I turn the heap?' }, PAGE);
	expect(passages).toEqual([
		{ source_url: `${url}#compost`, text: expect.stringContaining(`[fork](${site.url('/fork')})`) },
	]);
	expect((await callTool(url, { toolQuery: 'bed 7' }, PAGE)).passages[0].source_url).toBe(
		`${url}#bed-7`,
	);
	expect(site.timesAsked('/beds')).toBe(1);
});

test('the next part and the next question about a site cost no request, also when asked together', async () => {
	const site = await garden();
	const [first, frost] = await Promise.all(
		['watered at dawn', 'frost'].map((toolQuery) => callTool(site.url(), { toolQuery })),
	);
	expect(frost.passages[0].source_url).toBe(site.url('/frost'));
	expect(site.timesAsked('/')).toBe(1);
	const requests = site.requests.length;
	const second = await callTool(site.url(), { toolQuery: 'watered at dawn', part: 2 });
	expect(second.passages).not.toEqual([]);
	expect(first.passages).not.toContainEqual(second.passages[0]);
	expect((await callTool(site.url(), { toolQuery: 'heap' })).passages).toHaveLength(1);
	expect(site.requests).toHaveLength(requests);
});

test('nor does the next part of a site without a query, or of a list', async () => {
	const site = await garden();
	for (const part of [1, 2, 3]) await callTool(site.url(), { part });
	expect(site.timesAsked('/')).toBe(1);
	const schema = JSON.stringify({ baseSelector: 'h2', fields: [{ name: 'bed' }] });
	const before = site.timesAsked('/beds');
	for (const part of [1, 2])
		await callTool(site.url('/beds'), { part, method: 'schema', schema }, { type: 'extractJson' });
	expect(site.timesAsked('/beds')).toBe(before + 1);
});

describe.each([
	['a page', PAGE],
	['a site', {}],
])('what was read of %s', (_, tool) => {
	const ask = (site, parameters = {}, given = {}) =>
		callTool(site.url(), { toolQuery: 'garden', ...parameters }, { ...tool, ...given });

	test('serves no other workflow, login, proxy or guard setting', async () => {
		const site = await startSite({ '/': page('Garden') });
		await ask(site);
		await ask(site, {}, { id: 'other' });
		for (const value of ['a', 'b', 'b']) {
			const credentials = { httpHeaderAuth: { name: 'x-key', value } };
			await ask(site, { siteLogin: 'httpHeaderAuth' }, { credentials });
		}
		expect(site.timesAsked('/')).toBe(4);
		const proxy = await startSite({ '*': page('Garden by proxy') });
		const credentials = { crawl4aiProxyApi: { mode: 'list', list: proxy.origin } };
		expect(JSON.stringify(await ask(site, { useProxy: true }, { credentials }))).toContain(
			'by proxy',
		);
		expect(await ask(site, { options: { allowPrivateNetwork: false } })).toMatchObject({
			error_code: 'private_address',
		});
	});

	test('is no failure, and is read anew after five minutes', async () => {
		const site = await startSite({ '/': 404 });
		expect((await ask(site)).success).toBe(false);
		site.routes['/'] = page('Garden');
		expect((await ask(site)).success).toBe(true);
		const now = performance.now.bind(performance);
		const later = jest.spyOn(performance, 'now').mockImplementation(() => now() + 301_000);
		try {
			await ask(site);
		} finally {
			later.mockRestore();
		}
		expect(site.timesAsked('/')).toBe(3);
	});
});
