import { runNode } from '../../support/engine';

const NOTICE = '<h1>Handbook</h1><p>Ask at the front desk before you borrow a tool.</p>';

const upload = (fileName, text = NOTICE, more = {}) => ({
	data: Buffer.from(text).toString('base64'),
	mimeType: 'text/html',
	fileName,
	...more,
});
const read = (binaries, parameters = {}, name = 'crawl4aiMarkdown') =>
	runNode(
		name,
		{ source: 'binary', ...parameters },
		{ items: binaries.map((binary) => ({ json: {}, binary })) },
	);
const namesOf = (run) => run.json('Node').map(({ file_name }) => file_name);
const idsOf = async (...files) =>
	(
		await read(
			files.map((data) => ({ data })),
			{ output: 'chunks', options: { chunkTokens: 50 } },
		)
	)
		.json('Node')
		.map(({ id }) => id);

test("with the default field name, each of a form's files gives a result", async () => {
	const run = await read([
		{ Files_0: upload('a.html'), Files_1: upload('b.html') },
		{ File: upload('c.html') },
	]);
	expect(namesOf(run)).toEqual(['a.html', 'b.html', 'c.html']);
	expect(run.items('Node').map(({ pairedItem }) => pairedItem.item)).toEqual([0, 0, 1]);
});

test('a named field stands for its numbered ones, and for no others', async () => {
	const binary = { CV_0: upload('a.html'), CV_1: upload('b.html'), Photo: upload('c.html') };
	expect(namesOf(await read([binary], { binaryPropertyName: 'CV' }))).toEqual(['a.html', 'b.html']);
	expect((await read([binary], { binaryPropertyName: 'Letter' })).error.message).toMatch(/Letter/);
});

test('beside the field "data", a file that an earlier node left is named but not read', async () => {
	const run = await read([{ data: upload('a.html'), screenshot: upload('b.png') }]);
	expect(namesOf(run)).toEqual(['a.html']);
	expect(run.hints('Node')[0].message).toMatch(/screenshot/);
});

test('chunks, records and Markdown files say which file they are from', async () => {
	const binary = { one: upload('Price list.html', '<table><tr><th>a<th>b<tr><td>1<td>2</table>') };
	expect(namesOf(await read([binary], { output: 'chunks' }))).toEqual(['Price list.html']);
	expect(namesOf(await read([binary], { method: 'tables' }, 'extractJson'))).toEqual([
		'Price list.html',
	]);
	expect((await read([binary], { output: 'file' })).json('Node')).toMatchObject([
		{ file_name: 'Price-list.md', source_file_name: 'Price list.html' },
	]);
});

test('two files share no chunk id, whatever their names', async () => {
	const other = `${NOTICE}<!-- another file -->`;
	const ids = await idsOf(
		upload('north.html'),
		upload('south.html'),
		upload('south.html', NOTICE, { directory: 'old' }),
		upload('south.html', other),
		upload(undefined),
		upload(undefined, other),
	);
	expect(new Set(ids).size).toBe(6);
});

test('a revised file keeps the ids of its unchanged chunks', async () => {
	const [before] = await idsOf(upload('north.html'));
	expect(await idsOf(upload('north.html', `${NOTICE}<!-- saved again -->`))).toEqual([before]);
});
