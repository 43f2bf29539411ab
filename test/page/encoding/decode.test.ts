import '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { shell } from '../../browser/support';
import { planExtraction } from '../../../src/extract/plan';
import { jobOf, readOne, startCrawler } from '../../support/crawler';
import { page, startSite } from '../../support/site';

const encode = (text, encoding) =>
	Buffer.from(unescape(percentEncodeAfterEncoding(encoding, text, '%')), 'latin1');

async function read(body, type = 'text/html', options = {}) {
	const site = await startSite({ '/': { headers: { 'content-type': type }, body } });
	return await readOne(site.url(), options);
}

describe.each([
	['windows-1252', 'Willkommen in Köln, schöne Grüße'],
	['windows-1252', 'La señora recomienda el jamón y el café.'],
	['windows-1250', 'Příliš žluťoučký kůň úpěl ďábelské ódy'],
	['windows-1251', 'Добро пожаловать в наш магазин'],
	['koi8-r', 'Добро пожаловать в наш магазин'],
	['shift_jis', '東京の天気は晴れです。'],
	['euc-jp', '東京の天気は晴れです。'],
	['gbk', '欢迎光临我们的商店，今天天气很好。'],
	['big5', '歡迎光臨我們的商店'],
	['euc-kr', '안녕하세요 반갑습니다'],
	['windows-874', 'ยินดีต้อนรับสู่ร้านของเรา'],
	['utf-8', 'Köln, Москва, 東京'],
])('undeclared %s', (encoding, text) => {
	test(`is read in a text file, and in a page after much markup: ${text}`, async () => {
		const html = `<style>${'p { margin: 0 }\n'.repeat(20_000)}</style><p>${text}</p>`;
		expect((await read(encode(text, encoding), 'text/plain')).raw_markdown).toBe(text);
		expect((await read(encode(html, encoding))).raw_markdown).toBe(text);
	});
});

test.each([
	['utf-8', encode('<p>Grüße aus Köln</p>', 'latin1')],
	['utf-8', encode('<p>Добро пожаловать</p>', 'windows-1251')],
	['utf-8', encode('<p>欢迎光临我们的商店，今天天气很好。</p>', 'gbk')],
	['gbk', '<p>欢迎光临我们的商店，今天天气很好，明天下雨。</p>'],
	['iso-2022-kr', '<p>Hello</p>'],
])('text that is not the declared %s is a failure that says so', async (charset, body) => {
	expect(await read(body, `text/html; charset=${charset}`)).toMatchObject({
		error_code: 'unsupported_type',
		error_message: expect.stringMatching(/cannot be decoded/),
	});
});

test('a stray byte is a warning, and one out of sight or a written \ufffd is nothing', async () => {
	const type = 'text/html; charset=utf-8';
	const withStray = (before) => Buffer.concat([Buffer.from(before), Buffer.from([0xa9])]);
	expect(await read(withStray('<p>Grüße aus Köln '), type)).toMatchObject({
		success: true,
		warnings: [expect.stringMatching(/1 of its characters/)],
	});
	for (const body of [withStray('<p>Hello</p><!-- '), '<p>Why do I see \ufffd?</p>']) {
		expect(await read(body, type)).toMatchObject({ success: true, warnings: [] });
	}
});

test('undeclared UTF-8 is not given up for one stray byte', async () => {
	const body = Buffer.concat([
		Buffer.from('<p>Grüße aus Köln</p><!-- '),
		Buffer.from([0xa9, 0x20]),
	]);
	expect((await read(body)).raw_markdown).toBe('Grüße aus Köln');
});

describe("a link's query is in its page's encoding, and its path and fragment in UTF-8", () => {
	const LINKS =
		'<p>Köln</p><a href="/ö?q=Köln &amp;r=&#26481;%F6">A</a><a href="mailto:a@b.test?subject=ö">B</a>';
	const hrefs = ({ links }) =>
		[...links.internal, ...links.external].map(({ href }) => href.replace(/^http:..[^/]*/, ''));
	const EXPECTED = ['/%C3%B6?q=K%F6ln%20&r=%26%2326481%3B%F6', 'mailto:a@b.test?subject=%C3%B6'];

	test('over HTTP', async () => {
		expect(hrefs(await read(encode(LINKS, 'latin1'), 'text/html; charset=latin1'))).toEqual(
			EXPECTED,
		);
	});

	test('as in Chromium', async () => {
		const html = `<meta charset="latin1">${shell(`show('${LINKS}')`)}`;
		const item = await read(encode(html, 'latin1'), 'text/html', {
			pageScript: 'return document.links[0].search',
		});
		expect(hrefs(item)).toEqual(EXPECTED);
		expect(EXPECTED[0]).toBe(`/%C3%B6${item.script_result}`);
		expect(item.raw_markdown).toContain('Köln');
	});
});

test('NUL reaches no field and no chunk', async () => {
	const data =
		'<script type="application/ld+json">{"@type":"Article","headline":"A\\u0000B","author":"C\\u0000D"}</script>';
	const body = page(
		'Ti\0tle',
		`<p>Pro\0se</p><pre>co\0de</pre><img src="a.png" alt="a\0lt">${data}`,
	);
	const site = await startSite({
		'/': body,
		'/text': { headers: { 'content-type': 'text/plain' }, body: `${'a   b\n'.repeat(200)}c\0d` },
	});
	const job = {
		...jobOf({ extraFields: ['html', 'media'] }),
		text: 'chunks',
		extraction: planExtraction({ method: 'structured' }),
	};
	for (const path of ['/', '/text']) {
		const { item, chunks } = await startCrawler().read(site.url(path), job);
		expect(chunks.length).toBeGreaterThan(0);
		expect(JSON.stringify([item, chunks])).not.toMatch(/(?<!\\)\\u0000/);
	}
});
