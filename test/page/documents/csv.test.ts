import { markdownOf, readFile, rowsOf } from '../../support/documents';

const ROWS = ['Name|Price', 'Zoë, Lee|1,5', 'Bo|2'];

test.each([
	['commas', 'Name,Price\n"Zoë, Lee","1,5"\nBo,2\n'],
	['semicolons and CRLF', 'Name;Price\r\nZoë, Lee;1,5\r\nBo;2\r\n'],
	['tabs, in UTF-16', Buffer.from('\ufeffName\tPrice\nZoë, Lee\t1,5\nBo\t2', 'utf16le')],
	['a line that names the delimiter', '\ufeffsep=;\nName;Price\nZoë, Lee;1,5\nBo;2'],
	['spaces after the commas', 'Name, Price\n"Zoë, Lee", "1,5"\nBo, 2'],
	['empty rows and columns', ';;;\n;Name;Price;\n\n;Zoë, Lee;1,5;\n;;;\n;Bo;2;\n;;;'],
	['a title and a note', 'Prices of 2031\n\nName;Price\nZoë, Lee;1,5\nBo;2\n\nAll in euros'],
])('a file with %s gives the same table', async (_, body) => {
	expect(rowsOf(await markdownOf('a.csv', body))).toEqual(ROWS);
});

test('values stay as they are written', async () => {
	const text = await markdownOf('a.csv', 'Code,Note\n007,"a|b\n*c*"\n12345678901234567890,<b>');
	expect(rowsOf(text).slice(1)).toEqual(['007|a\\|b<br>\\*c\\*', '12345678901234567890|\\<b>']);
});

test('a quotation mark that is not closed swallows no row', async () => {
	const { fit_markdown, warnings } = await readFile('a.csv', 'Name,Size\n"Pipe,3\nHose,4');
	expect(rowsOf(fit_markdown)).toEqual(['Name|Size', '"Pipe|3', 'Hose|4']);
	expect(warnings).toEqual([expect.stringMatching(/^Row 2/)]);
});
