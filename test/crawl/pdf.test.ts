import { readOne } from '../support/crawler';
import { makePdf } from '../support/pdf';
import { startSite } from '../support/site';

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
