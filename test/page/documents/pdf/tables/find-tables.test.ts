import { markdownOf, rowsOf } from '../../../../support/documents';
import { makePdf } from '../../../../support/pdf';

const COLUMNS = [72, 220, 320, 420];
/** Lines of cells parted by "|", from `top` down. A line that starts with "*" is bold. */
const draw = (lines, top = 700, step = 14, font = 'F') =>
	lines.flatMap((line, row) =>
		line
			.replace(/^\*/, '')
			.split('|')
			.flatMap((text, x) =>
				text ? [[text, top - step * row, 10, COLUMNS[x], line[0] === '*' ? 'B' : font]] : [],
			),
	);
const across = (y, left = 68, right = 500) => `${left} ${y} m ${right} ${y} l S`;
const down = (x, top, bottom) => `${x} ${top} m ${x} ${bottom} l S`;
const read = (...pages) => markdownOf('a.pdf', makePdf(pages));

test('a table without lines keeps its empty cells in place', async () => {
	const lines = ['*Part|Small|Medium|Large', 'Anchor||90|', 'Buoy|12|14|16', 'Chain|5||7'];
	expect(rowsOf(await read(draw(lines)))).toEqual(lines.map((line) => line.replace('*', '')));
});

test('a cell that wraps stays one cell', async () => {
	const lines = [
		'*Part|Use|Price',
		'Anchor|Holds the boat|90',
		'|in a storm|',
		'Buoy|Marks a place|12',
		'Chain|Links them|5',
	];
	expect(rowsOf(await read(draw(lines)))[1]).toBe('Anchor|Holds the boat in a storm|90');
});

test('a header over several columns is said for each of them', async () => {
	const lines = ['Part|Small|Large', 'Anchor|80|90', 'Buoy|12|14'];
	const page = [['Price', 714, 10, 272], across(711, 218, 350), ...draw(lines), across(696)];
	expect(rowsOf(await read(page))[0]).toBe('Part|Price / Small|Price / Large');
});

test('in a grid, the lines say what is one cell, and a merged cell holds for each of its rows', async () => {
	const text = draw([
		'*Area|Crop|Note',
		'North|Leek|Sow early.',
		'||Thin later.',
		'|Kale|Net it.',
		'South|Bean|Stake it.',
	]);
	const grid = [
		across(711),
		across(697),
		across(669, 216),
		across(655),
		across(641),
		...[68, 216, 316, 500].map((x) => down(x, 711, 641)),
	];
	expect(rowsOf(await read([...text, ...grid])).slice(1)).toEqual([
		'North|Leek|Sow early. Thin later.',
		'North|Kale|Net it.',
		'South|Bean|Stake it.',
	]);
});

test.each([
	['repeated', ['*Part|Count|Price']],
	['not repeated', []],
])('a table is joined across pages, with its header %s', async (_, header) => {
	const rows = Array.from({ length: 18 }, (_, at) => `Part ${at}|${at * 3}|${at}.50`);
	const first = [...draw(['*Part|Count|Price', ...rows.slice(0, 9)], 220), ['Page 1', 40]];
	const second = [...draw([...header, ...rows.slice(9)]), ['Page 2', 40]];
	const text = await read(first, second);
	expect(rowsOf(text)).toEqual(['Part|Count|Price', ...rows]);
	expect(text).not.toContain('\n\n');
});

test('a table with another header on the next page is another table', async () => {
	const table = (name) => draw([`*${name}|Count|Price`, 'One|1|2', 'Two|3|4']);
	expect((await read(table('Part'), table('Tool'))).split('\n\n')).toHaveLength(2);
});

test.each([
	['a numbered list', draw(['1.|Dig a hole', '2.|Plant the seed', '3.|Water it'])],
	['a table of contents', draw(['Beds|||3', 'Borders|||7', 'Tools|||12'])],
	['a listing', draw(['dig();|// first', 'sow();|// second', 'water();|// third'], 700, 14, 'C')],
	['equations with their numbers', draw(['a = b|||\\(1\\)', 'b = c|||\\(2\\)', 'c = d|||\\(3\\)'])],
	[
		'the labels of a chart',
		[...draw(['30|||12', '20|||8', '10|||4'], 700, 30), '90 640 m 200 700 l 400 650 l S'],
	],
])('%s is no table', async (_, page) => {
	const text = await read(page);
	expect(text).not.toBe('');
	expect(rowsOf(text)).toEqual([]);
});
