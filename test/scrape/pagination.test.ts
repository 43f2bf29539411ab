import { extractJson } from '../../src/library';
import { runNode } from '../support/engine';
import { page, startSite } from '../support/site';
import { LOCAL } from '../support/workflow';

const card = (n) =>
	`<li class="card"><a href="/p/${n}"><img src="/${n}.jpg"><h3>Teapot ${n}</h3></a><b class="price">€${n}</b></li>`;
const grid = (numbers) => `<ul class="grid">${numbers.map(card).join('')}</ul>`;
const list = (numbers, after = '', before = '') => page('Teapots', before + grid(numbers) + after);
const NEXT = '<a rel="next" href="/?page=2">Next</a>';
const details = ({ url }) =>
	page(
		`Teapot ${url.slice(3)}`,
		`<p class="price">€${url.slice(3)}.50</p><p>SKU: <b>TP-${url.slice(3)}</b></p>`,
	);

async function rows(routes, parameters = {}) {
	const site = await startSite(routes);
	const run = await runNode('extractJson', {
		url: site.url(),
		method: 'auto',
		output: 'records',
		followNextPage: true,
		options: LOCAL,
		...parameters,
	});
	return {
		site,
		rows: run.json('Node'),
		banners: run.hints('Node').map(({ message }) => message),
		error: run.error,
	};
}
const prices = (run) => run.rows.map(({ price }) => price);

describe('each record comes once', () => {
	test.each([
		['a pinned product', (numbers, after) => list([1, ...numbers], after)],
		[
			'a strip of best sellers',
			(numbers, after) =>
				list(numbers, after, `<section><h2>Best sellers</h2>${grid([6, 2, 9])}</section>`),
		],
		['a strip with no name', (numbers, after) => list(numbers, after, grid([1, 2]))],
	])('with %s on each page', async (_, write) => {
		const run = await rows({ '/': write([1, 2, 3, 4], NEXT), '/?page=2': write([5, 6, 7, 8], '') });
		expect(prices(run)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
		expect(run.banners).toEqual([]);
	});

	test('but equal values of different records all stay', async () => {
		const same = (numbers, after) => list(numbers, after).replace(/€\d/g, '€5');
		const fields = { values: [{ name: 'price', selector: '.price', type: 'price' }] };
		const run = await rows(
			{ '/': same([1, 2], NEXT), '/?page=2': same([3, 4], '') },
			{ method: 'fields', baseSelector: '.card', fields },
		);
		expect(prices(run)).toEqual([5, 5, 5, 5]);
	});
});

test.each([
	['Max Pages', NEXT, { maxPages: 1 }, /^Stopped at Max Pages/],
	['a selector that matches nothing', NEXT, { nextPageSelector: '.on' }, /matches no link.*page=2/],
	['a button', '<button>Load more</button>', {}, /behind a button/],
	['a page that fails', '<a rel="next" href="/gone">Next</a>', {}, /ends early, at page 2/],
])('a list that ends early at %s shows a banner', async (_, after, parameters, banner) => {
	const run = await rows({ '/': list([1, 2, 3], after) }, parameters);
	expect(run.banners).toContainEqual(expect.stringMatching(banner));
	expect(prices(run).slice(0, 3)).toEqual([1, 2, 3]);
});

test('a JSON API is followed by its next address, and its rows are flat', async () => {
	const answer = (ids, next) => ({
		headers: { 'content-type': 'application/json' },
		body: JSON.stringify({
			links: { next },
			results: ids.map((id) => ({ id, name: `Tea ${id}`, price: { net: id } })),
		}),
	});
	const run = await rows({ '/': answer([1, 2], '?page=2'), '/?page=2': answer([2, 3], null) });
	expect(run.rows.map(({ price_net }) => price_net)).toEqual([1, 2, 3]);
});

test('an API is followed by its Link header, and its keys become names that a column can have', async () => {
	const answer = (id, link) => ({
		headers: { 'content-type': 'application/json', link },
		body: JSON.stringify([{ id, _links: { 'wp:term': id } }]),
	});
	const run = await rows({
		'/': answer(1, '</a>; rel="about", </?page=2>; rel="next"'),
		'/?page=2': answer(2, '</>; rel="prev"'),
	});
	expect(run.rows.map(({ links_wp_term }) => links_wp_term)).toEqual([1, 2]);
});

describe('Open Each Record’s Page', () => {
	const routes = {
		'/': list([1, 2, 3], NEXT),
		'/?page=2': list([1, 4]),
		'/p/3': 404,
		'*': details,
	};

	test('adds each product’s fields, and keeps a record whose page fails', async () => {
		const run = await rows(routes, { openRecordPages: true });
		expect(
			run.rows.map(({ title, price, sku, record_page_note }) => [
				title,
				price,
				sku,
				record_page_note,
			]),
		).toEqual([
			['Teapot 1', 1.5, 'TP-1', null],
			['Teapot 2', 2.5, 'TP-2', null],
			['Teapot 3', 3, null, expect.stringMatching(/^not_found/)],
			['Teapot 4', 4.5, 'TP-4', null],
		]);
		expect(run.banners).toEqual([expect.stringContaining('/p/3')]);
		expect(run.site.pageRequests()).toHaveLength(6);
	});

	test('reads fields, by the record’s link where no field holds it, up to its limit', async () => {
		const run = await rows(routes, {
			method: 'fields',
			baseSelector: '.card',
			fields: { values: [{ name: 'name', selector: 'h3' }] },
			openRecordPages: true,
			recordPageMethod: 'fields',
			recordPageFields: { values: [{ name: 'code', selector: 'p > b' }] },
			maxRecordPages: 2,
		});
		expect(run.rows.map(({ code }) => code)).toEqual(['TP-1', 'TP-2', null, null]);
		expect(run.banners).toEqual([expect.stringMatching(/^2 records.*Max Record Pages/)]);
	});

	test('by fields with none entered is an error before any request', async () => {
		const run = await rows(routes, { openRecordPages: true, recordPageMethod: 'fields' });
		expect(run.error.message).toMatch(/^Fields of Each Page: has no fields/);
		expect(run.site.requests).toEqual([]);
	});

	test('sends the user’s headers to no other site, nor to the links of a file', async () => {
		const other = await startSite({ '*': details });
		const html = list([1, 2, 3]).replaceAll('"/p/', `"${other.url('/p/')}`);
		const site = await startSite({ '/': html });
		for (const source of [site.url(), { body: html }]) {
			const [{ data }] = await extractJson(source, {
				...LOCAL,
				openRecordPages: true,
				headers: 'x-key: secret',
			});
			expect(data[0].sku).toBe('TP-1');
		}
		expect(site.pageRequests()[0].headers['x-key']).toBe('secret');
		expect(other.requests.filter(({ headers }) => headers['x-key'])).toEqual([]);
	});
});
