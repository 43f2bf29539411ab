import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findExecutable } from '../../src/browser/pool/find-executable';
import { readRemote } from '../../src/browser/pool/remote';
import { readSteps } from '../../src/browser/actions/steps';
import { checkOptions } from '../../src/scrape/job';
import { planExtraction } from '../../src/extract/plan';
import { mediaTypeOf } from '../../src/page/formats';
import { jobOf, readOne, startCrawler } from '../support/crawler';
import { closeLater, startSite } from '../support/site';
import { shell } from './support';

test('steps are read as people write them', () => {
	const text = `1. Click text=Sign in\r\n\r\n- fill input[title="goes with"] with tea with milk\nfill #q with ""\npress enter\nwait for .results\nwait 1.5s`;
	expect(readSteps(text)).toEqual([
		{ action: 'click', selector: 'text=Sign in' },
		{ action: 'fill', selector: 'input[title="goes with"]', value: 'tea with milk' },
		{ action: 'fill', selector: '#q', value: '' },
		{ action: 'press', key: 'Enter' },
		{ action: 'wait', selector: '.results' },
		{ action: 'pause', ms: 1500 },
	]);
});

test('in steps given as JSON, a value with a line break stays one value', () => {
	const step = { action: 'fill', selector: '#q', value: 'a\nclick #delete' };
	expect(readSteps(checkOptions({ steps: [step] }).steps)).toEqual([step]);
});

test.each([
	[
		{ steps: 'click a\nhover b' },
		'Browser Steps: step 2 must start with click, fill, press or wait',
	],
	[
		{ steps: 'fill #password hunter2' },
		/^Browser Steps: step 1 must have the form fill SELECTOR with TEXT$/,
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

test('an endpoint may lack its scheme, and a wrong one is not quoted', () => {
	expect(readRemote(' browser:9222 ').endpoint).toBe('http://browser:9222/');
	expect(() => readRemote('ftp://browser?token=secret')).toThrow(/^(?!.*secret).*endpoint must be/);
});

test('the named browser comes before an installed one, and a wrong name is not passed over', () => {
	const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-find-'));
	closeLater(() => rmSync(folder, { recursive: true }));
	const [edge, own] = ['microsoft-edge', 'own'].map((name) => join(folder, name));
	for (const path of [edge, own]) {
		writeFileSync(path, '');
		chmodSync(path, 0o755);
	}
	expect(findExecutable({ PATH: folder })).toBe(edge);
	expect(findExecutable({ PATH: folder, CRAWL4AI_BROWSER_PATH: own })).toBe(own);
	expect(() => findExecutable({ PATH: folder, CRAWL4AI_BROWSER_PATH: folder })).toThrow(
		'not a program',
	);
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
