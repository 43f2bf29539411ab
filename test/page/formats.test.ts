import { crawlSite, extractJson } from '../../src';
import { mediaTypeOf } from '../../src/page/formats';
import { readOne } from '../support/crawler';
import { fixture } from '../support/documents';
import { startSite } from '../support/site';
import { LOCAL } from '../support/workflow';

const typed = (type, body) => ({ headers: { 'content-type': type }, body });
const octets = (body) => typed('application/octet-stream', body);

test.each([
	['application/vnd.ms-excel', 'prices.CSV', 'csv'],
	['application/zip', 'a.docx', 'office'],
	['application/zip', 'a.zip', 'other'],
	['text/plain', 'api.yaml', 'yaml'],
	['text/html', 'report.pdf', 'html'],
	['application/rss+xml', 'feed', 'xml'],
	['image/svg+xml', 'a.svg', 'other'],
])('%s named %s is %s', (type, name, format) => {
	expect(mediaTypeOf(type, name).format).toBe(format);
});

test.each([
	['a PDF', fixture('ligatures.pdf'), 'confirm the workflow'],
	['a Word document', fixture('handbook.docx'), '# Garden handbook'],
	['a sheet', fixture('fees.ods'), '| Rake | 4 |'],
	['CSV', 'a,b\n1,2\n3,4', '| 1 | 2 |'],
	['HTML', '<!doctype html><h1>Beds</h1>', '# Beds'],
])('%s of no stated type or name is told by its bytes', async (_, body, expected) => {
	const site = await startSite({ '/objects/9f3c': octets(body) });
	expect((await readOne(site.url('/objects/9f3c'))).fit_markdown).toContain(expected);
});

test('a download that starts as no document is not read to its end', async () => {
	const site = await startSite({
		'/blob': (_, response) => {
			response
				.writeHead(200, { 'content-type': 'application/octet-stream' })
				.write(Buffer.alloc(2000));
			return new Promise(() => {});
		},
	});
	expect(await readOne(site.url('/blob'))).toMatchObject({ error_code: 'unsupported_type' });
});

test.each([
	['image/png', /an image \(image\/png\).*OCR/],
	['application/zip', /an archive.*Unpack/],
	['application/x-msdownload', /x-msdownload.*Save it as/],
])('the message for %s names its kind and a next step', async (type, message) => {
	const site = await startSite({ '/a': typed(type, 'x') });
	expect((await readOne(site.url('/a'))).error_message).toMatch(message);
});

test('a crawl reads documents, but not the feed that repeats its pages', async () => {
	const paths = ['/handbook.docx', '/fees.xlsx', '/feed', '/photo.jpg'];
	const site = await startSite({
		'/': typed(
			'text/html',
			`<h1>Home</h1><p>${paths.map((path) => `<a href="${path}">${path}</a>`).join(' ')}`,
		),
		'/handbook.docx': octets(fixture('handbook.docx')),
		'/fees.xlsx': octets(fixture('fees.xlsx')),
		'/feed': typed('application/rss+xml', '<rss><channel><title>Feed</title></channel></rss>'),
	});
	const events = [];
	for await (const event of crawlSite(site.url('/'), LOCAL)) events.push(event);
	expect(events.flatMap((event) => event.page?.title ?? []).sort()).toEqual([
		'Fees',
		'Garden handbook',
		'Home',
	]);
	expect(events.at(-1).summary.skipped).toMatchObject({ file: { count: 2 } });
});

test.each(['fees.xlsx', 'table.pdf', 'handbook.docx'])(
	'Tables gives the rows of %s as records',
	async (fileName) => {
		const [{ data }] = await extractJson(
			{ body: fixture(fileName), fileName },
			{ method: 'tables' },
		);
		expect(JSON.stringify(data)).toMatch(/"Fee":"\$80.00"|"Route":"Gull Island"|"Autumn":"90"/);
	},
);

test('converting a web page loads no reader of documents', () => {
	const { run } = globalThis.nodeRequire('../../scripts/shell.mjs');
	const program = `const { convert } = require('./dist/src/scrape/convert');
		const job = { options: require('./dist/src/scrape/job').checkOptions({}), text: 'markdown' };
		convert({ source: { body: Buffer.from('<p>Beds'), type: { format: 'html' }, url: null }, job })
			.then(({ content }) => console.log(content.raw_markdown, Object.keys(require.cache).filter((file) => /pdf|anydoc|office|papaparse|yaml|fflate/.test(file)).join()))`;
	expect(run(process.execPath, ['-e', program], { quiet: true }).trim()).toBe('Beds');
});
