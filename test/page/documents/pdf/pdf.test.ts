import { deflateSync } from 'node:zlib';
import { readOne } from '../../../support/crawler';
import { markdownOf, pagesOf, readFile, rowsOf } from '../../../support/documents';
import { makePdf } from '../../../support/pdf';
import { startSite } from '../../../support/site';

const served = async (body, type = 'application/pdf') =>
	readOne((await startSite({ '/': { headers: { 'content-type': type }, body } })).url());

test('a PDF gives its headings, paragraphs and bullets, across line and page breaks', async () => {
	const first = [
		['Watering', 720, 20],
		['The well-known rule is to water early, before the green-', 690],
		['house gets warm. It is a rule that is simple and well-', 677],
		['known to all.', 664],
		['\x95 Beans need two litres.', 638],
		['\x95 Leeks need one.', 625],
		['In a dry summer the beds on the south side need', 100],
		['1', 40, 9, 300],
	];
	const item = await served(makePdf([first, [['twice as much.', 720]]], 'Watering'));
	expect(item).toMatchObject({ title: 'Watering', warnings: [] });
	expect(item.fit_markdown.split('\n\n')).toEqual([
		'# Watering',
		'The well-known rule is to water early, before the greenhouse gets warm. It is a rule that is simple and well-known to all.',
		'- Beans need two litres.\n- Leeks need one.',
		'In a dry summer the beds on the south side need twice as much.',
	]);
});

test('paragraphs of one line each stay apart', async () => {
	const lines = [
		['Twelve requests per day.', 700],
		['No weekend support.', 676],
		['Ask at the front desk.', 652],
	];
	expect((await served(makePdf([lines]))).fit_markdown).toBe(
		lines.map(([text]) => text).join('\n\n'),
	);
});

test('a PDF that calls itself HTML is still read', async () => {
	expect((await served(makePdf([[['Hello', 700]]]), 'text/html')).fit_markdown).toBe('Hello');
});

test('a scanned PDF is a failure, and scanned pages among others are named', async () => {
	expect(await served(makePdf([[], []]))).toMatchObject({
		success: false,
		error_message: expect.stringMatching(/scanned/),
	});
	expect((await served(makePdf([[['Hello', 700]], []]))).warnings).toEqual([
		expect.stringMatching(/no text: 2\./),
	]);
});

test('a damaged PDF says so', async () => {
	expect((await served(Buffer.from('%PDF-1.4 nothing more'))).error_message).toMatch(/damaged/);
});

const FULL = 'water the beds early and keep the soil moist for as long as the';
const filler = (from) => Array.from({ length: 8 }, (_, line) => [FULL, from - 13 * line]);

test('running heads and page numbers stay out of sentences, and their words are kept once', async () => {
	const pages = [0, 1, 2].map((page) => [
		['Draft, not for sale', 760, 9],
		...filler(700),
		[`Page ${page + 7} of 9`, 40, 9],
	]);
	expect((await served(makePdf(pages))).fit_markdown.split('\n\n')).toEqual([
		Array(24).fill(FULL).join(' '),
		'Draft, not for sale',
	]);
});

test('lines that only begin each page alike are content', async () => {
	const pages = [1, 2, 3].map((page) => [[`Bed ${page} comes next:`, 713], ...filler(700)]);
	expect((await served(makePdf(pages))).fit_markdown.match(/Bed \d/g)).toHaveLength(3);
});

test('a sentence goes on in the next column, also with a capital', async () => {
	const lines = [
		['The beans that grow best are those', 700],
		['that were first brought here from', 687],
		['Peru by ship.', 700, 11, 320],
	];
	expect((await served(makePdf([lines]))).fit_markdown).toBe(lines.map(([text]) => text).join(' '));
});

test('numbered lists, code and tables of contents keep their lines', async () => {
	const lines = [
		['Beds and borders of the north side . . . . . . . . 3', 740],
		['Beds and borders of the south side . . . . . . . . 4', 727],
		['1. Dig a hole', 700],
		['2. Plant the seed', 687],
		['if dry:', 660, 10, 72, 'C'],
		['water', 647, 10, 84, 'C'],
	];
	expect((await served(makePdf([lines]))).fit_markdown.split('\n\n')).toEqual([
		'Beds and borders of the north side … 3',
		'Beds and borders of the south side … 4',
		'1. Dig a hole\n2. Plant the seed',
		'```\nif dry:\n  water\n```',
	]);
});

test.each([
	['raised', 'is 10<sup>4</sup> cells'],
	['cjk', '北海道に新しい工場'],
	['table', '| Gull Island | 18.00 |  | 3.50 |'],
	['overprint', 'Total due: 75 euros'],
	['columns', 'south slope where the frost drains away'],
	['rtl', 'הספרייה פתוחה בכל יום עד 18 בערב'],
	['form', /Applicant: Robin Sample\s+Plot wanted: Lower Meadow 14/],
	['accents', 'Le café de la gare est fermé pendant le mois d’août.'],
	['hyphen', /self-hosted.*third-party/],
	['ligatures', 'confirm the workflow'],
	['bold-headings', /^#+ Deposits$/m],
	['link', 'the [booking page](https://courses.example/book) until'],
	['sideways', 'most of the hedges were in good condition'],
	['footnote', /and that the visit does not last.*\n\n1 See the schedule/],
])('%s.pdf reads %s', async (name, expected) => {
	expect(await markdownOf(`${name}.pdf`)).toMatch(expected);
});

test('a head and a foot of two lines each are written once', async () => {
	const text = await markdownOf('running.pdf');
	expect(text.match(/Harbour Club handbook|Revision C|Printed copies|Page \d/g)).toHaveLength(3);
});

test('Arabic keeps its words, with the numbers, brackets and Latin words in it', async () => {
	const text = await markdownOf('arabic.pdf');
	expect(text).toMatch(
		/يوم \(إلا الجمعة ?\) من 9:30 إلى 18 مساءً، ولا توجد رسوم على Wi-Fi للأعضاء\./,
	);
	expect(text).toContain('The word שלום עולם means hello.');
	expect(rowsOf(text)[0]).toBe('اليوم|من|إلى');
});

test('each block knows the page that it starts on', async () => {
	const pdf = makePdf([
		[['One.', 700]],
		[],
		[
			['Three.', 700],
			['Also.', 600],
		],
	]);
	expect(await pagesOf('a.pdf', pdf)).toEqual(['One. 1', 'Three. 3', 'Also. 3']);
});

test.each(['\\(anonymous\\)', 'untitled', 'Microsoft Word - draft3', 'report.docx', ''])(
	'the title "%s" gives way to the first heading, or else to the name of the file',
	async (title) => {
		const text = ['Water the beds early in the day.', 680];
		const titleOf = async (lines) =>
			(await readFile('Garden notes.pdf', makePdf([lines], title))).title;
		expect(await titleOf([['Watering', 720, 20], text])).toBe('Watering');
		expect(await titleOf([text])).toBe('Garden notes');
	},
);

test('a locked PDF says so', async () => {
	expect((await readFile('locked.pdf')).error_message).toMatch(/PDF is locked with a password/);
});

test('a PDF that unpacks past the memory limit is refused, and the next is read', async () => {
	const stream = deflateSync(deflateSync(Buffer.alloc(600 << 20, 32), { level: 1 }));
	const pdf = makePdf([[stream.toString('latin1')]])
		.toString('latin1')
		.replace('<< /Length', '<< /Filter [/FlateDecode /FlateDecode] /Length');
	expect(await readFile('a.pdf', Buffer.from(pdf, 'latin1'))).toMatchObject({
		error_code: 'too_large',
		error_message: expect.stringMatching(/512 MB/),
	});
	expect(await markdownOf('b.pdf', makePdf([[['Hello', 700]]]))).toBe('Hello');
});

test('a sentence goes on past footnotes that hold most of the text', async () => {
	const notes = Array.from({ length: 6 }, (_, line) => [FULL, 100 - 9 * line, 8]);
	const pages = [[['The beans were first brought', 700], ...notes], [['here by ship.', 700]]];
	expect(await markdownOf('a.pdf', makePdf(pages))).toContain('first brought here by ship.');
});

/** A PDF with something added to its first page's dictionary, its fonts or its catalog. Readers mend the offsets. */
const patched = (lines, ...changes) =>
	Buffer.from(
		changes.reduce(
			(file, [at, added]) => file.replace(at, `${at} ${added}`),
			makePdf([lines]).toString('latin1'),
		),
		'latin1',
	);

test('a form gives its ticks and the labels of its choices, but no password', async () => {
	const widget = (y, field) =>
		`<< /Subtype /Widget /T (f${y}) /Rect [150 ${y - 3} 250 ${y + 12}] ${field} >>`;
	const tick = (state) => `/FT /Btn /V /${state} /AS /${state} /AP << /N << /Yes 6 0 R >> >>`;
	const widgets = [
		widget(700, tick('Yes')),
		widget(600, tick('Off')),
		widget(500, '/FT /Ch /Ff 131072 /V (n) /Opt [[(s) (South)] [(n) (North)]]'),
		widget(400, '/FT /Tx /Ff 8192 /V (secret)'),
	];
	const lines = ['Water:', 'Power:', 'Side:', 'Key:'].map((label, at) => [label, 700 - 100 * at]);
	const pdf = patched(
		lines,
		['/Parent 2 0 R', `/Annots [${widgets.join(' ')}]`],
		['/Type /Catalog', '/AcroForm << /Fields [] >>'],
	);
	expect((await markdownOf('a.pdf', pdf)).split('\n\n')).toEqual([
		'Water: ☒',
		'Power: ☐',
		'Side: North',
		'Key:',
	]);
	const withoutForm = Buffer.from(
		pdf.toString('latin1').replace('/AcroForm', '/Formless'),
		'latin1',
	);
	expect(await markdownOf('a.pdf', withoutForm)).toMatch(/^Water: ☒\s+Power: ☐.*Key:$/s);
});

test('vertical Japanese is read downward, from the right', async () => {
	const font = `/J << /Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-V /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> >>] >>`;
	const column = (text, x) =>
		`BT /J 12 Tf ${x} 700 Td <${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj ET`;
	const pdf = patched(
		[column('当社は今年北海道に新しい工', 400), column('場を開きました', 384)],
		['/Font <<', font],
	);
	expect(await markdownOf('a.pdf', pdf)).toBe('当社は今年北海道に新しい工場を開きました');
});

test('a slanted watermark stays out of the text that it crosses', async () => {
	const stamp = 'BT /F 60 Tf 0.7 0.7 -0.7 0.7 100 600 Tm (DRAFT) Tj ET';
	const pdf = makePdf([[[FULL, 700], stamp, ['weather is dry.', 687]]]);
	expect(await markdownOf('a.pdf', pdf)).toBe(`${FULL} weather is dry.\n\nDRAFT`);
});
