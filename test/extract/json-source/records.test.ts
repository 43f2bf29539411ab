import { extractJson } from '../../../src/library';
import { run } from '../run';

const TEAS = ['Sencha', 'Assam', 'Oolong'].map((name, at) => ({
	id: at + 1,
	name,
	price: at + 4.5,
}));
const MENU = Array.from({ length: 40 }, (_, n) => ({
	title: `Aisle ${n}`,
	url: `/a/${n}`,
	image: 'a.png',
}));
const STATE = JSON.stringify({ props: { menu: MENU, page: { products: TEAS } } });
const json = (text, more = {}) => run(text, { method: 'json', ...more });

test.each([
	['a list', TEAS],
	['an answer with facets', { total: 3, facets: MENU, data: { items: TEAS } }],
	['GraphQL edges', { data: { teas: { edges: TEAS.map((node) => ({ cursor: 'c', node })) } } }],
	['a store by id', { teas: Object.fromEntries(TEAS.map((tea) => [tea.id, tea])) }],
])('the main list of %s is found, and its path gives the same', (_, value) => {
	const { data, json_path } = run(JSON.stringify(value), { method: 'auto' });
	expect(data).toEqual(TEAS);
	expect(json(JSON.stringify(value), { jsonPath: json_path }).data).toEqual(TEAS);
});

test('a JSON file is read as JSON, and a long id keeps its digits', async () => {
	const body = Buffer.from('[{"id": 12345678901234567890, "a": {"b": "<i>"}, "tags": ["x", "y"]}]');
	const [page] = await extractJson({ body, fileName: 'teas.json' }, { flat: true });
	expect(page.data).toEqual([{ id: '12345678901234567890', a_b: '<i>', tags: 'x, y' }]);
});

test.each([
	['a JSON script', `<script id="__NEXT_DATA__" type="application/json">${STATE}</script>`],
	['an assignment', `<script>var a = "}"; window.__STATE__ = ${STATE}; start()</script>`],
	['a parsed string', `<script>window["state"] = JSON.parse(${JSON.stringify(STATE)})</script>`],
	['a literal', `<script>const data = ${STATE.replace(/"(\w+)":/g, '$1:')}</script>`],
	['an attribute', `<div data-page='${STATE}'></div>`],
	[
		'a stream',
		[`1:I[1]\n2:${STATE.slice(0, 99)}`, `${STATE.slice(99)}\n`]
			.map((part) => `<script>self.__next_f.push(${JSON.stringify([1, part])})</script>`)
			.join(''),
	],
	[
		'a flattened list',
		`<script id="__NUXT_DATA__" type="application/json">${JSON.stringify([['Reactive', 1], { teas: 2 }, [3, 4, 5], ...[6, 9, 12].map((at) => ({ id: at, name: at + 1, price: at + 2 })), ...TEAS.flatMap(Object.values)])}</script>`,
	],
])('state in %s is a source', (_, html) => {
	expect(json(`<div id="root"></div>${html}`)).toMatchObject({ data: TEAS, warnings: [] });
	expect(run(`<div id="root"></div>${html}`, { method: 'auto' })).toMatchObject({
		data: TEAS,
		warnings: [expect.stringContaining('data for its scripts')],
	});
});

test.each([
	['$.__NEXT_DATA__.props.menu[*]', 40],
	['props.menu', 40],
	['props.menu.0', 1],
	['$..products[?@.price < 6]', 2],
	['$..products[?(@.name == "Assam")].price', 1],
])('the path %s picks %d records', (jsonPath, count) => {
	const html = `<script id="__NEXT_DATA__" type="application/json">${STATE}</script>`;
	expect(run(html, { method: 'auto', jsonPath }).data).toHaveLength(count);
});

test.each(['$.a[', '$[?(process.exit())]', '$[(@.length-1)]'])(
	'the path %s is refused',
	(jsonPath) => {
		expect(() => json('{}', { jsonPath })).toThrow(/^JSON Path.*not a valid/);
	},
);

test.each([
	[STATE, '$.teas', 'The main list is at $.props.page.products[*]'],
	['{"teas": [{"name": ', '', 'The JSON is broken'],
	['{"total": 0, "teas": []}', '', 'no list of records'],
	['<p>Tea</p>', '', 'embeds no data'],
	[`${'['.repeat(500)}${']'.repeat(500)}`, '', 'levels deep'],
])('with no records, the message says why (%#)', (text, jsonPath, message) => {
	expect(json(text, { jsonPath }).problem.message).toContain(message);
});

test('a state with nothing but a menu gives it with a warning', () => {
	const { warnings } = json(`<script>window.state = ${JSON.stringify({ menu: MENU })}</script>`);
	expect(warnings).toEqual([expect.stringContaining('may not be')]);
});
