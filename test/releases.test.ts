import { readdirSync, readFileSync } from 'node:fs';
import { readProxyList } from '../src/net/proxy/proxy-list';
import { crawl, linking, tagged } from './site/support';
import { nodeType } from './support/engine';
import { startSite } from './support/site';
import { PACKAGE } from './support/workflow';

const { NodeHelpers } = globalThis.nodeRequire('n8n-workflow');
const json = (path) => JSON.parse(readFileSync(`fixtures/releases/${path}`, 'utf8'));

describe.each(readdirSync('fixtures/releases'))('what release %s stored', (release) => {
	const { start, site, resume, rows, rowsAfterRemoval } = json(`${release}/crawl.json`);

	/** The strings hold the site's address, so the test's server answers as its proxy. */
	async function crawlAgain(settings, edits = {}) {
		const pages = Object.entries({ ...site, ...edits }).map(([url, html]) => [url, tagged(html)]);
		const { port } = await startSite(Object.fromEntries(pages));
		return await crawl(start, { ...settings, proxies: readProxyList(`127.0.0.1:${port}`) });
	}

	test('its resume string leads on to the rest of the site', async () => {
		const { paths } = await crawlAgain({ resume });
		expect(paths.sort()).toEqual(['b', 'c', 'd', 'e'].map((name) => `/guide/${name}`));
	});

	test('its states spare every download, and show an edit', async () => {
		const { summary } = await crawlAgain({ rows });
		expect(summary).toMatchObject({ pages: 0, bytes: 0, changes: { unchanged: 6 } });
		const edited = await crawlAgain({ rows }, { [`${start}e`]: linking('New E') });
		expect(edited.pages).toMatchObject([{ title: 'New E', change: 'changed' }]);
	});

	test('its state of a page with noise holds, and gives way to one that the noise does not move', async () => {
		const { url, html, state } = json(`${release}/noisy-page.json`);
		const site = await startSite({ [url]: html });
		const proxies = readProxyList(`127.0.0.1:${site.port}`);
		const { changes } = await crawl(url, { rows: [{ url, state }], proxies });
		expect(changes).toMatchObject([{ change: 'unchanged', outdated: false }]);
		site.routes[url] = html.replace('3 hours', '1 day').replace('1,204', '1,377');
		expect((await crawl(url, { rows: changes, proxies })).changes[0].change).toBe('unchanged');
	});

	test('a page that it removed is found again', async () => {
		const { pages } = await crawlAgain({ rows: rowsAfterRemoval });
		expect(pages).toMatchObject([
			{ title: 'C', change: 'changed' },
			{ title: 'D', change: 'new' },
		]);
	});

	test.each(readdirSync(`fixtures/releases/${release}/workflows`))(
		'%s keeps every parameter when n8n opens it',
		(name) => {
			const { nodes } = json(`${release}/workflows/${name}`);
			const ours = nodes.filter(({ type }) => type.startsWith(PACKAGE));
			expect(ours).not.toEqual([]);
			for (const saved of ours) {
				const typeName = saved.type.slice(PACKAGE.length + 1);
				const { description } = nodeType(typeName.replace(/Tool$/, ''));
				const opened = NodeHelpers.getNodeParameters(
					description.properties,
					saved.parameters,
					true,
					false,
					saved,
					{ ...description, name: typeName },
				);
				expect(opened).toMatchObject(withoutToolFields(saved.parameters));
			}
		},
	);
});

/** n8n itself adds these two to a tool. */
const withoutToolFields = (parameters) =>
	Object.fromEntries(
		Object.entries(parameters).filter(
			([name]) => !/^(descriptionType|toolDescription)$/.test(name),
		),
	);
