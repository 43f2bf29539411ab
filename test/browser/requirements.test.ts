import { join } from 'node:path';
import { checkOptions } from '../../src/scrape/job';
import { planExtraction } from '../../src/extract/plan';
import { mediaTypeOf } from '../../src/page/formats';
import { jobOf, readOne, startCrawler } from '../support/crawler';
import { startSite } from '../support/site';
import { shell } from './support';

test.each([
	[
		{ steps: 'click a\nhover b' },
		'Browser Steps: step 2 must start with click, fill, press or wait',
	],
	[
		{ steps: 'fill #password hunter2' },
		/^Browser Steps: step 1 must name a field and its text, as in: fill Search with lamps$/,
	],
	[{ steps: '[{"action": "click"' }, 'not valid JSON'],
	[{ waitForSelector: 'a[href' }, 'Wait for Selector: "a[href" is not a valid selector'],
	[{ pageScript: 'if (' }, 'Page JavaScript: is not valid JavaScript'],
	[{ waitForExpression: 'a b' }, 'Wait for Expression: is not valid JavaScript'],
	[{ browserLocale: 'German please' }, 'Browser Locale: must be a language tag'],
	[
		{ render: 'never', screenshot: true },
		'Screenshot: needs a browser, but "Use Browser" is Never',
	],
])('%j is refused before any request', (options, message) => {
	expect(() => checkOptions(options)).toThrow(message);
});

test("checking the user's script does not run it", () => {
	checkOptions({ pageScript: '})(); globalThis.ran = true; (async () => {' });
	expect(globalThis.ran).toBeUndefined();
});

describe('without a browser', () => {
	const product = '<script type="application/ld+json">{"@type":"Product","name":"Rake"}</script>';
	let site;
	beforeAll(async () => {
		process.env.CRAWL4AI_BROWSER_PATH = join(__dirname, 'no-browser');
		site = await startSite({
			'/shell': shell('', `<nav><a href="/about">About</a></nav>${product}`),
			'/doubtful': shell('', '<h1>Prices</h1><p>All our prices include tax.</p>'),
		});
	});
	afterAll(() => delete process.env.CRAWL4AI_BROWSER_PATH);

	test.each([
		['auto', 'CRAWL4AI_BROWSER_PATH'],
		['never', '"Use Browser"'],
	])('with render: %s, a shell fails and a doubtful page warns', async (render, remedy) => {
		expect(await readOne(site.url('/shell'), { render })).toMatchObject({
			status: 200,
			error_code: 'needs_browser',
			error_message: expect.stringContaining(remedy),
			raw_markdown: expect.stringContaining('About'),
			fetched_with: 'http',
		});
		expect(await readOne(site.url('/doubtful'), { render })).toMatchObject({
			success: true,
			fit_markdown: expect.stringContaining('include tax'),
			warnings: [expect.stringContaining(remedy)],
		});
	});

	test('an option that needs one fails the page, and keeps what HTTP gave', async () => {
		expect(await readOne(site.url('/doubtful'), { screenshot: true })).toMatchObject({
			error_code: 'needs_browser',
			error_message: expect.stringContaining('"Screenshot" needs a browser'),
			raw_markdown: expect.stringContaining('include tax'),
		});
	});

	test("data that is already in a shell's HTML is extracted", async () => {
		const job = { ...jobOf(), extraction: planExtraction({ method: 'structured' }) };
		const { item } = await startCrawler().read(site.url('/shell'), job);
		expect(item).toMatchObject({ success: true, data: [{ name: 'Rake' }] });
	});

	test('a shell given as HTML says to give its URL', async () => {
		const source = { body: shell(''), type: mediaTypeOf('text/html', ''), url: null };
		const { item } = await startCrawler().readSource(source, jobOf());
		expect(item.error_code).toBe('needs_browser');
		expect(item.error_message).toContain('Give its URL');
	});
});
