import { run } from './run';

const tables = (html, tableSelector?) => run(html, { method: 'tables', tableSelector });
const rowsOf = (inner) => tables(`<table>${inner}</table>`).data;

test('spans, stacked headers and row headers land under the right keys', () => {
	const html = `<tr><th rowspan="2">Tea<th colspan="2">Price<tr><th>Small<th>Large
		<tr><th rowspan="2">Sencha<td>3<td>5<tr><td colspan="2">ask`;
	expect(rowsOf(html)).toEqual([
		{ Tea: 'Sencha', 'Price / Small': '3', 'Price / Large': '5' },
		{ Tea: 'Sencha', 'Price / Small': 'ask', 'Price / Large': 'ask' },
	]);
});

test('empty, repeated and odd headers lose no cell', () => {
	const [row] = rowsOf('<tr><td><th>A<th>A<th>__proto__<tr><th>r<td>1<td>2<td>3<td>4');
	expect(JSON.stringify(row)).toBe(
		'{"column_1":"r","A":"1","A_2":"2","__proto__":"3","column_5":"4"}',
	);
});

test('a list of specifications is one record', () => {
	const facts = '<tr><th>Weight<td>1 kg<tr><th>Colour<td>Red';
	expect(rowsOf(facts)).toEqual([{ Weight: '1 kg', Colour: 'Red' }]);
	expect(rowsOf(`<tr><th colspan="2">Pot${facts}`)).toEqual([{ Weight: '1 kg', Colour: 'Red' }]);
});

test('with no header cells, a bold first row names the columns, and a plain one is data', () => {
	expect(rowsOf('<tr><td><b>A</b><td><b>B</b><tr><td>1<td>2')).toEqual([{ A: '1', B: '2' }]);
	expect(rowsOf('<tr><td>1<td>2<tr><td>3<td>4')[0]).toEqual({ column_1: '1', column_2: '2' });
});

test('titles, group rows and repeated headers are no records', () => {
	const head = '<tr><th>A<th>B';
	const html = `<table><tr><th colspan="2">Teas${head}<tr><th colspan="2">Green<tr><td>1<td>2${head}<tr><td>3<td>4`;
	expect(tables(html)).toMatchObject({
		data: [
			{ A: '1', B: '2', _group: 'Green' },
			{ A: '3', B: '4', _group: 'Green' },
		],
		tables: [{ caption: 'Teas', headers: ['A', 'B'], row_count: 2 }],
	});
});

test('several tables are told apart, layout is skipped, and a selector picks one', () => {
	const table = (name) => `<div id="${name}"><table><tr><th>${name}<tr><td>1</table></div>`;
	const html = `<table><tr><td><h1>Shop</h1>${table('a')}<td>${table('b')}</table>`;
	expect(tables(html).data).toEqual([
		{ a: '1', _table: 0 },
		{ b: '1', _table: 1 },
	]);
	expect(tables(html, '#b').data).toEqual([{ b: '1' }]);
	expect(tables(html, '#c').problem.code).toBe('no_match');
});

test.each([
	['names that end in a colon', '<tr><td>Weight:<td>1 kg<tr><td>Colour:<td>red'],
	['two pairs in a row', '<tr><th>Weight<td>1 kg<th>Colour<td>red<tr><th><td><th><td>'],
])('a list of facts is one record: %s', (_, html) => {
	expect(rowsOf(html)).toEqual([{ Weight: '1 kg', Colour: 'red' }]);
});

test('plain words over a column of numbers are headers', () => {
	const html = '<tr><td>Tea<td>From<td>Price<tr><td>Sencha<td>Uji<td>3<tr><td>Assam<td>India<td>2';
	expect(rowsOf(html)[0]).toEqual({ Tea: 'Sencha', From: 'Uji', Price: '3' });
});

test('a cell across the table is a title or a note, and not a value of every column', () => {
	const html = `<tr><th>Tea<th>Price<tr><td colspan="2">Green<tr><td>Sencha<td>3<tr><td colspan="2">With tax`;
	expect(rowsOf(html)).toEqual([
		{ Tea: 'Sencha', Price: '3', _group: 'Green' },
		{ Tea: 'With tax' },
	]);
});

test('a table built from ARIA roles is read', () => {
	const row = (role, ...cells) =>
		`<div role="row">${cells.map((cell) => `<span role="${role}">${cell}</span>`).join('')}</div>`;
	const html = `<div role="grid">${row('columnheader', 'Tea', 'Price')}${row('gridcell', 'Sencha', 3)}</div>`;
	expect(tables(html).data).toEqual([{ Tea: 'Sencha', Price: '3' }]);
});

test('a row’s remark does not become the group of the rows below', () => {
	const html = `<tr><th>Tea<th>Price<tr><td>Sencha<td>3<tr><td colspan="2">Grassy<tr><td>Assam<td>2`;
	expect(rowsOf(html).at(-1)).toEqual({ Tea: 'Assam', Price: '2' });
});

test('a header in a table of its own names the rows of the next table', () => {
	const html =
		'<table><thead><tr><th>Tree<th>Height</table><table><tr><td>Oak<td>10<sup>4</sup></table>';
	expect(run(html, { method: 'tables' }).data).toEqual([{ Tree: 'Oak', Height: '10⁴' }]);
});
