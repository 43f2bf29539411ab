import { strToU8, unzipSync, zipSync } from 'fflate';
import { fixture, markdownOf, pagesOf, readFile, rowsOf } from '../../../support/documents';

/** A fixture with one part rewritten. */
function changed(name, path, change) {
	const parts = unzipSync(new Uint8Array(fixture(name)));
	const part = change(Buffer.from(parts[path]).toString());
	return Buffer.from(
		zipSync({ ...parts, [path]: typeof part === 'string' ? strToU8(part) : part }, { level: 1 }),
	);
}

test.each(['docx', 'odt'])(
	'a .%s file keeps its structure, and its text stays text',
	async (ending) => {
		expect((await markdownOf(`handbook.${ending}`)).split('\n\n')).toEqual([
			'# Garden handbook',
			'Book a bed on the [booking page](https://garden.example/book).[^1]',
			'\\# Write \\*stars\\* and \\<b>tags\\</b> as they are.',
			'Soil holds 10<sup>4</sup> seeds.',
			'## Sowing',
			'1. Dig\n2. Sow',
			'You may not:',
			'- a. light fires\n- b. keep goats',
			'| Crop | Spring | Autumn |\n| --- | --- | --- |\n| Leek |  | 90 |\n| Kale | 40 |  |',
			'[^1]: Members only.',
		]);
	},
);

test.each(['epub', 'doc'])('a .%s file is read', async (ending) => {
	const text = await markdownOf(`handbook.${ending}`);
	expect(text).toMatch(/^(# )?Garden handbook/);
	expect(rowsOf(text)).toContain('Leek||90');
});

test.each(['xlsx', 'ods'])('a .%s file gives its sheets as they are shown', async (ending) => {
	const { fit_markdown, warnings } = await readFile(`fees.${ending}`);
	expect(rowsOf(fit_markdown)).toEqual([
		'Bed|Due|Fee|Rise',
		'North|04.03.2031|$1,234.50|7.5%',
		'South||$80.00|',
		'Tool|Count',
		'Rake|4',
	]);
	expect(warnings).toEqual([expect.stringMatching(/hidden.*Draft/)]);
	expect(await pagesOf(`fees.${ending}`)).toEqual([
		'Fees 1',
		'Fees 1',
		'Bed 1',
		'Tools 3',
		'Tool 3',
	]);
});

test('a single sheet is named too', async () => {
	expect(await markdownOf('one-sheet.xlsx')).toMatch(/^## Fees\n/);
});

test('a workbook that counts its days from 1904 shows its own dates', async () => {
	const file = changed('fees.xlsx', 'xl/workbook.xml', (xml) =>
		xml.replace('<workbookPr ', '<workbookPr date1904="1" '),
	);
	expect(await markdownOf('a.xlsx', file)).toContain('05.03.2035');
});

test.each(['pptx', 'odp'])(
	'a .%s file gives titles and notes, and counts slides without a title',
	async (ending) => {
		expect(await markdownOf(`talk.${ending}`)).toMatch(
			/^## Open day\n\nGates.*\n\n> Notes:\n>\n> Thank the volunteers\./,
		);
		expect(await pagesOf(`talk.${ending}`)).toEqual([
			'Open 1',
			'Gates 1',
			'Notes: 1',
			'Thank 1',
			'A 3',
			'Parking 4',
			'Use 4',
		]);
	},
);

test('the bytes say what a file is, whatever its name', async () => {
	for (const name of ['', 'a.xlsx', 'a.txt']) {
		expect(await markdownOf(name, fixture('handbook.docx'))).toMatch(/^# Garden handbook/);
	}
});

test.each([
	['locked.docx', () => fixture('locked.docx'), /Word document is locked with a password/],
	['locked.ods', () => fixture('locked.ods'), /OpenDocument file is locked with a password/],
	['cut.xlsx', () => fixture('fees.xlsx').subarray(0, 3000), /Excel workbook is damaged/],
	['a.pptx', () => zipSync({ 'a.txt': strToU8('Hello') }), /an archive/],
	['empty.docx', () => '', /file is empty/],
])('%s fails with its cause', async (name, body, message) => {
	expect((await readFile(name, body())).error_message).toMatch(message);
});

test('a file that unpacks past the limit is refused, also when it states a smaller size', async () => {
	const size = 101 << 20;
	const file = changed('handbook.docx', 'word/document.xml', () => new Uint8Array(size).fill(32));
	expect(await readFile('a.docx', file)).toMatchObject({
		error_code: 'too_large',
		error_message: expect.stringMatching(/100 MB/),
	});
	const stated = Buffer.from(new Uint32Array([size]).buffer);
	for (let at; (at = file.indexOf(stated)) >= 0; ) file.writeUInt32LE(1000, at);
	expect((await readFile('a.docx', file)).error_message).toMatch(/damaged/);
});
