import { runNode } from '../../support/engine';
import { page, startSite } from '../../support/site';
import { LOCAL } from '../../support/workflow';

const tea = (name) =>
	`<li class="tea"><h2><a href="/tea/${name}">${name} green tea</a></h2><b class="price">€4.50</b></li>`;
const list = (names, after = '') => page('Teas', `<ul>${names.map(tea).join('')}</ul>${after}`);
const NAME = { name: 'name', selector: 'h2', type: 'text' };
const SCHEMA = { baseSelector: '.tea', fields: [NAME] };

const extract = (urls, parameters, settings = {}) =>
	runNode(
		'extractJson',
		{
			url: '={{ $json.url }}',
			method: 'schema',
			schema: JSON.stringify(SCHEMA),
			options: LOCAL,
			...parameters,
		},
		{ items: urls.map((url) => ({ url, schema: SCHEMA })), ...settings },
	);

test('a schema from an expression fills data on the standard page item', async () => {
	const site = await startSite({ '/': list(['Sencha']) });
	const run = await extract([site.url()], { schema: '={{ $json.schema }}' });
	expect(run.json('Node')).toMatchObject([
		{
			status: 200,
			success: true,
			title: 'Teas',
			data: [{ name: 'Sencha green tea' }],
			raw_markdown: expect.stringContaining('Sencha'),
			warnings: [],
		},
	]);
});

test('rows in the editor extract from given HTML', async () => {
	const values = [NAME, { name: 'price', selector: '.price', type: 'price' }];
	const parameters = {
		source: 'html',
		html: list(['A']),
		baseSelector: '.tea',
		fields: { values },
	};
	const run = await runNode('extractJson', parameters);
	expect(run.json('Node')[0].data).toEqual([{ name: 'A green tea', price: 4.5, currency: 'EUR' }]);
});

test('each method reads its own parameters', async () => {
	const html = `<script type="application/ld+json">[{"@type":"A","n":1},{"@type":"B","n":2}]</script>
		<table id="t"><tr><th>n<tr><td>1.234</table><table><tr><th>n<tr><td>ORD-7</table>`;
	const data = async (parameters) =>
		(await runNode('extractJson', { source: 'html', html, ...parameters })).json('Node')[0].data;
	expect(await data({ method: 'structured', structuredTypes: 'B' })).toMatchObject([{ n: 2 }]);
	expect(await data({ method: 'tables', tableSelector: '#t' })).toEqual([{ n: '1.234' }]);
	const customPatterns = { values: [{ name: 'order', pattern: 'ord-\\d+' }] };
	expect(await data({ method: 'patterns', customPatterns })).toEqual([
		{ label: 'order', value: 'ORD-7' },
	]);
	const fields = { values: [{ name: 'n', selector: 'tr > td', type: 'number' }] };
	const options = { locale: 'de' };
	expect(await data({ fields, selectorLanguage: 'xpath', options })).toEqual([{ n: 1234 }]);
});

test('records are slim items, and a page without any still gives one that says why', async () => {
	const site = await startSite({ '/a': list(['A', 'B']), '/redesigned': page('Teas') });
	const urls = ['/a', '/redesigned', '/gone'].map(site.url);
	const run = await extract(urls, { output: 'records' });
	expect(run.json('Node')).toEqual([
		{ name: 'A green tea', url: urls[0], status: 200 },
		{ name: 'B green tea', url: urls[0], status: 200 },
		expect.objectContaining({ url: urls[1], status: 200, error_code: 'no_match' }),
		expect.objectContaining({ url: urls[2], status: 404, error_code: 'not_found' }),
	]);
	expect(run.items('Node').map(({ pairedItem }) => pairedItem.item)).toEqual([0, 0, 1, 2]);
});

test('a record’s own url is kept, and warnings reach the records', async () => {
	const site = await startSite({ '/': list(['A']) });
	const fields = [
		{ name: 'url', selector: 'a', type: 'url' },
		{ name: 'stock', selector: '.stock' },
	];
	const schema = JSON.stringify({ ...SCHEMA, fields });
	expect((await extract([site.url()], { output: 'records', schema })).json('Node')).toEqual([
		{
			url: site.url('/tea/A'),
			page_url: site.url(),
			status: 200,
			warnings: expect.stringContaining('"stock" is empty'),
		},
	]);
});

test('a mistake in the schema is a node error before any request, and obeys On Error', async () => {
	const site = await startSite({ '/': list(['A']) });
	const schema = JSON.stringify({ ...SCHEMA, fields: [{ name: 'cost', selector: 'b[' }] });
	expect((await extract([site.url()], { schema })).error.message).toContain('"cost"');
	const run = await extract([site.url()], { schema }, { onError: 'continueRegularOutput' });
	expect(run.json('Node')).toEqual([{ error: expect.stringContaining('"cost"') }]);
	expect(site.requests).toEqual([]);
});

test('a runaway pattern costs only its own page', async () => {
	const site = await startSite({ '/slow': list(['a'.repeat(60)]), '/': list(['!a']) });
	const fields = [{ name: 'slow', selector: 'h2', type: 'regex', pattern: '(a+)+$' }];
	const run = await extract([site.url('/slow'), site.url()], {
		schema: JSON.stringify({ ...SCHEMA, fields }),
		options: { ...LOCAL, extractionTimeoutMs: 1000 },
	});
	expect(run.json('Node')).toMatchObject([
		{ error_code: 'timeout', data: [] },
		{ success: true, data: [{ slow: 'a' }] },
	]);
});

describe('pagination', () => {
	const next = (href) => `<a rel="next" href="${href}">more</a>`;
	const paged = async (routes, parameters = {}) => {
		const site = await startSite(routes);
		const run = await extract([site.url('/1')], { followNextPage: true, ...parameters });
		return { site, items: run.json('Node') };
	};

	test('it follows rel=next, and ends where the list loops back', async () => {
		const { site, items } = await paged(
			{ '/1': list(['A'], next('2')), '/2': list(['B'], next('/1#top')) },
			{ output: 'records' },
		);
		expect(items).toEqual([
			{ name: 'A green tea', url: site.url('/1'), status: 200 },
			{ name: 'B green tea', url: site.url('/2'), status: 200 },
		]);
	});

	test('it follows a selector up to the limit, and says where the list goes on', async () => {
		const endless = ({ url }) =>
			list(['A'], `<li class="on"><a href="${Number(url.slice(1)) + 1}">→</a></li>`);
		const { site, items } = await paged({ '*': endless }, { nextPageSelector: '.on', maxPages: 3 });
		expect(items.map(({ warnings }) => warnings)).toEqual([
			[],
			[],
			[expect.stringContaining(site.url('/4'))],
		]);
		expect(site.pageRequests()).toHaveLength(3);
	});

	test('a redirect to a page that was read gives no records twice', async () => {
		const back = { status: 302, headers: { location: '/1' } };
		expect((await paged({ '/1': list(['A'], next('2')), '/2': back })).items).toHaveLength(1);
	});

	test('a page that fails is an item, and the pages before it are kept', async () => {
		const { items } = await paged({ '/1': list(['A'], next('2')), '/2': 403 });
		expect(items).toMatchObject([{ success: true }, { error_code: 'forbidden', data: [] }]);
	});

	test('the automatic method keeps its schema for a last page with one record', async () => {
		const routes = { '/1': list(['A', 'B', 'C', 'D'], next('2')), '/2': list(['E']) };
		const { items } = await paged(routes, { method: 'auto' });
		expect(items[1].schema).toEqual(items[0].schema);
		expect(items[1].data).toMatchObject([{ title: 'E green tea', price: 4.5 }]);
	});

	test('a login does not follow a next link to another site', async () => {
		const other = await startSite({ '/2': list(['B']) });
		const site = await startSite({ '/1': list(['A'], next(other.url('/2'))) });
		const credentials = { httpHeaderAuth: { name: 'x-key', value: 'secret' } };
		const parameters = { followNextPage: true, siteLogin: 'httpHeaderAuth' };
		await extract([site.url('/1')], parameters, { credentials });
		const keys = [site, other].map((one) => one.pageRequests()[0].headers['x-key']);
		expect(keys).toEqual(['secret', undefined]);
	});
});

test('a blank row of Fields is passed over, and with no other the node runs Automatic and says so', async () => {
	const blank = { name: '', selector: '', type: 'text' };
	const run = (...values) =>
		runNode('extractJson', {
			source: 'html',
			html: `<h1>Tea</h1><ul>${[...'ABC'].map(tea).join('')}</ul>`,
			fields: { values },
		});
	const first = await run(blank);
	const saysSo = expect.stringMatching(/^No fields.*Automatic/);
	expect(first.json('Node')).toMatchObject([
		{ data: [{ title: 'A green tea', price: 4.5 }, {}, {}], warnings: [saysSo] },
	]);
	expect(first.hints('Node')).toMatchObject([{ message: saysSo }]);
	const filled = await run({ ...blank, name: 'title', selector: 'h1' }, blank);
	expect(filled.json('Node')[0].data).toEqual([{ title: 'Tea' }]);
});
