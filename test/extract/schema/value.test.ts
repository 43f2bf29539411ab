import { run } from '../run';

const LIST = '<div id="app"><ul><li><p><b>A</b></p></li><li><p><b>B</b></p></li></ul></div>';
const read = (html, baseSelector, selector, type = 'text') =>
	run(html, { method: 'fields', baseSelector, fields: [{ name: 'v', selector, type }] }).data.map(
		({ v }) => v,
	);

test.each([
	'#app > ul > li:nth-child(2) > p > b',
	'//*[@id="app"]/ul/li[1]/p/b',
	'/html/body/div/ul/li[1]/p/b',
	'document.querySelector("#app > ul > li:nth-child(1) > p > b")',
])('a path copied from one record reads all of them: %s', (path) => {
	expect(read(LIST, 'li', path)).toEqual(['A', 'B']);
});

test.each([
	['b::text', 'choose the type'],
	['.md:flex', 'write a colon'],
])('the error for %s says what to write', (selector, advice) => {
	expect(() => read(LIST, 'li', selector)).toThrow(advice);
});

test.each([
	'$10.50 <s>$10</s>',
	'<span class="oldPrice">$30</span> <span>$10.50</span>',
	'<span class="regular-price">$30</span> <span class="special-price">$10.50</span>',
	'<span class="regular-price">$10.50</span>',
])('a former price is passed over: %s', (html) => {
	expect(read(`<p>${html}</p>`, '', 'p', 'price')).toEqual([10.5]);
});

test('a date in words is read from its tooltip', () => {
	expect(read('<p title="2024-03-05">3 days ago</p>', '', 'p', 'date')).toEqual(['2024-03-05']);
});

describe('withSiblings', () => {
	const html = `<h3 id="a">A</h3><p>1</p><p>2</p><h3 id="b">B</h3><h2>End</h2><p>3</p>`;
	const baseFields = [{ name: 'id', type: 'attribute', attribute: 'id' }];

	test.each([
		['h3', 'p'],
		['//h3', './p'],
	])('a record at %s runs to the next one or to its section’s end', (baseSelector, selector) => {
		const fields = [{ name: 'lines', type: 'list', selector }];
		const schema = { baseSelector, withSiblings: true, baseFields, fields };
		expect(run(html, { method: 'schema', schema }).data).toEqual([
			{ id: 'a', lines: ['1', '2'] },
			{ id: 'b', lines: [] },
		]);
	});

	test('must be true or false', () => {
		const schema = { baseSelector: 'h3', withSiblings: 'p', baseFields };
		expect(() => run(html, { method: 'schema', schema })).toThrow('withSiblings');
	});
});
