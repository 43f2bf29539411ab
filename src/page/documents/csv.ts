import { parse } from 'papaparse';
import { linesHtml, type ReadDocument } from './document-html';
import { sheetHtml } from './grid';

/** The comma comes last: where it ties with another, it is a decimal mark. */
const DELIMITERS = ['\t', ';', '|', ','];
/** Excel's own way to name the delimiter. */
const SEP_LINE = /^"?sep=(.)"?\n/i;
const SAMPLE_ROWS = 100;

/** CSV and TSV as spreadsheets save them, with any delimiter, and with titles and empty rows. */
export function readCsv(saved: string): ReadDocument {
	const whole = saved.replace(/\r\n?/g, '\n');
	const [sepLine = '', named] = SEP_LINE.exec(whole) ?? [];
	const delimiter = named ?? bestDelimiter(whole).delimiter;
	const text = withoutPadding(whole.slice(sepLine.length), delimiter);
	let { data, errors } = parse<string[]>(text, { delimiter, newline: '\n' });
	const warnings = errors
		.slice(0, 1)
		.map(
			({ row = 0 }) =>
				`Row ${row + 1} of the CSV file has a quotation mark that is not closed, so all quotation marks were read as text.`,
		);
	// It would swallow the rows after it.
	if (errors.length > 0)
		({ data, errors } = parse<string[]>(text, { delimiter, newline: '\n', fastMode: true }));
	const rows = data.map((row) =>
		row.map((cell) => ({ text: cell.trim(), html: linesHtml(cell.replace(/^="(.*)"$/, '$1')) })),
	);
	return { body: sheetHtml(rows), warnings };
}

/** Whether text of no stated kind is a table. */
export function isTabular(text: string): boolean {
	const { agreeing, rows } = bestDelimiter(text);
	return rows >= 3 && agreeing === rows && !/, \p{Ll}/u.test(text.slice(0, text.indexOf('\n')));
}

/** The one that cuts most rows into the same number of cells. */
function bestDelimiter(text: string): { delimiter: string; agreeing: number; rows: number } {
	const sample = text.slice(0, 200_000);
	const tried = DELIMITERS.map((delimiter) => {
		const { data } = parse<string[]>(withoutPadding(sample, delimiter), {
			delimiter,
			preview: SAMPLE_ROWS,
			skipEmptyLines: true,
		});
		const counts = new Map<number, number>();
		for (const { length } of data)
			if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
		return { delimiter, agreeing: Math.max(0, ...counts.values()), rows: data.length };
	});
	const [best] = tried.toSorted((a, b) => b.agreeing / b.rows - a.agreeing / a.rows);
	// A single column may well have a comma here and there.
	return best.agreeing * 3 >= best.rows ? best : { ...best, delimiter: ',' };
}

/** People type a space after the delimiter, and a quoted cell is then not seen as one. */
function withoutPadding(text: string, delimiter: string): string {
	if (!text.includes(' "')) return text;
	const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
	return text.replace(new RegExp(`(^|${mark}) *("[^"]*(?:""[^"]*)*")`, 'gm'), '$1$2');
}
