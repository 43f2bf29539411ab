import { readAll, readOne } from '../support/crawler';
import { page, startSite } from '../support/site';

const to = (location, status = 302, headers = {}) => ({
	status,
	headers: { location, ...headers },
});
const typed = (type, body, headers = {}) => ({
	headers: { 'content-type': type, ...headers },
	body,
});
const served = async (reply, path = '/') => readOne((await startSite({ [path]: reply })).url(path));

test('ten redirects are followed, and eleven are too many', async () => {
	const site = await startSite({ '/0': page('End'), '*': ({ url }) => to(`/${url.slice(1) - 1}`) });
	expect(await readAll(['/10', '/11'].map(site.url))).toMatchObject([
		{ url: site.url('/10'), final_url: site.url('/0'), status: 200 },
		{ error_code: 'too_many_redirects', status: 302 },
	]);
});

test('a redirect to an address with unescaped letters arrives', async () => {
	const site = await startSite({
		'/': to(Buffer.from('/café').toString('latin1')),
		'/caf%C3%A9': page('Café'),
	});
	expect(await readOne(site.url())).toMatchObject({ title: 'Café' });
});

test('a cookie set during a redirect is sent on, and reaches no other page', async () => {
	const site = await startSite({
		'/': ({ headers }) =>
			headers.cookie?.includes('seen=1')
				? page('Inside')
				: to('/', 302, { 'set-cookie': 'seen=1' }),
		'/other': page('Other'),
	});
	const items = await readAll([site.url(), site.url('/other')], {
		concurrency: 1,
		cookies: { seen: 0, region: 'eu' },
	});
	expect(items[0].title).toBe('Inside');
	expect(
		site
			.pageRequests()
			.map(({ path, headers }) => `${path} ${headers.cookie}`)
			.sort(),
	).toEqual(['/ region=eu; seen=1', '/ seen=0; region=eu', '/other seen=0; region=eu']);
});

test.each([
	['<meta http-equiv="Refresh" content="0;URL=\'/next\'">', 'Next'],
	['<meta http-equiv="refresh" content="3; next">', 'Next'],
	['<meta http-equiv="refresh" content="900; url=/next">', 'Here'],
	['<meta http-equiv="refresh" content="5">', 'Here'],
	['<meta http-equiv="refresh" content="0; url=/">', 'Here'],
	['<noscript><meta http-equiv="refresh" content="0; url=/next"></noscript>', 'Here'],
])('%s ends on the page %s', async (meta, title) => {
	const site = await startSite({ '/': meta + page('Here'), '/next': page('Next') });
	expect(await readOne(site.url())).toMatchObject({ title });
});

test("headers, cookies and a URL's password stay on their origin and out of the item", async () => {
	const other = await startSite({ '/': page('Other') });
	const site = await startSite({ '/': to('/b'), '/b': to(other.url()) });
	const options = { headers: 'X-Key: k1\r\nHost: pasted.test', cookies: 'Cookie: a=1' };
	const item = await readOne(`http://me:s3cret@127.0.0.1:${site.port}/`, options);
	expect(item).toMatchObject({ title: 'Other', url: site.url() });
	const secrets = ({ headers }) =>
		[headers['x-key'], headers.cookie, headers.authorization].filter(Boolean);
	expect(site.pageRequests().map(secrets)).toEqual(
		Array(2).fill(['k1', 'a=1', 'Basic bWU6czNjcmV0']),
	);
	expect(other.requests.flatMap(secrets)).toEqual([]);
});

test('connections are kept through errors, redirects and pages', async () => {
	const site = await startSite({
		'/a': to('/b'),
		'/b': page('B'),
		'/gone': { status: 404, body: 'Gone' },
	});
	let connections = 0;
	site.server.on('connection', () => connections++);
	await readAll(Array(3).fill(['/a', '/gone']).flat().map(site.url), { concurrency: 1 });
	expect(site.requests).toHaveLength(10);
	expect(connections).toBeLessThanOrEqual(2);
});

test.each([
	[
		'the header',
		'text/html; charset=ISO-8859-1',
		Buffer.from('<meta charset="utf-8"><p>Caf\xe9 \x80', 'latin1'),
	],
	[
		'a meta tag',
		'text/html',
		Buffer.from('<meta charset="windows-1252"><p>Caf\xe9 \x80', 'latin1'),
	],
	['a byte order mark', 'text/html; charset=latin1', Buffer.from('\ufeff<p>Café €', 'utf16le')],
	['nothing', 'text/html', Buffer.from('<p>Café €')],
])('a character set declared by %s is read', async (_how, type, body) => {
	expect((await served(typed(type, body))).raw_markdown).toBe('Café €');
});

describe('other formats', () => {
	test('plain text keeps its paragraphs and columns, and stays text', async () => {
		const item = await served(
			typed('text/plain', '# not a <b>title</b>\r\n\r\nbed   litres\r\nnorth   12\r\n'),
		);
		expect(item.fit_markdown).toMatch(/^\\# not a \\<b\\?>title/);
		expect(item.fit_markdown).toContain('```\nbed   litres\nnorth   12\n```');
	});

	test('Markdown keeps its structure, with links made absolute', async () => {
		const body = '---\ntitle: Beds\n---\n# Beds\n\n- [North](north.md)\n\n```js\nwater();\n```\n';
		const item = await served(typed('text/plain', body), '/docs/beds.md');
		const north = item.final_url.replace('beds', 'north');
		expect(item.fit_markdown).toBe(
			`\`\`\`yaml\ntitle: Beds\n\`\`\`\n\n# Beds\n\n- [North](${north})\n\n\`\`\`js\nwater();\n\`\`\``,
		);
		expect(item.links.internal).toEqual([{ href: north, text: 'North' }]);
	});

	test.each([
		[
			'Put List<String> in the <title> tag.\n\nEnd.',
			/List\\<String> in the \\<title> tag\.\n\nEnd/,
		],
		['<Card title="Beds">\nSome **bold**\n</Card>', /title="Beds".*Some \*\*bold\*\*/s],
		['Dry.[^1]\n\n[^1]: Ibid.', /\^1\]: Ibid\./],
		['$$\nx \\\\ \\{y\\}\n$$', /x \\\\ \\\{y\\\}/],
		['- [ ] dig\n- [x] sow', /^- \[ \] dig\n- \[x\] sow$/],
		['---\r\n# draft\r\ntitle: Beds\r\n---\r\nText', /^```yaml\n# draft\ntitle: Beds\n```/],
		['<p align="center"><b>Beds</b></p>\n\n<script>x()</script>', /^\*\*Beds\*\*$/],
	])('the Markdown file %j loses nothing', async (body, expected) => {
		expect((await served(typed('text/markdown', body))).fit_markdown).toMatch(expected);
	});

	test('a list in plain text is not taken for code', async () => {
		const item = await served(typed('text/plain', '- dig the\n  bed\n- sow'));
		expect(item.fit_markdown).toMatch(/^\\- dig the\s+bed\s+\\- sow$/);
	});

	test('JSON is fenced as it came', async () => {
		const item = await served(typed('application/ld+json', '{"id": 12345678901234567890}'));
		expect(item.fit_markdown).toBe('```json\n{"id": 12345678901234567890}\n```');
	});

	test('a download of no stated type is judged by its file name', async () => {
		const download = (name) =>
			served(
				typed('application/octet-stream', 'Hello', {
					'content-disposition': `attachment; filename="${name}"`,
				}),
			);
		expect(await download('notes.txt')).toMatchObject({ fit_markdown: 'Hello' });
		expect(await download('notes.zip')).toMatchObject({
			error_code: 'unsupported_type',
			status: 200,
		});
	});

	test('binary data that calls itself HTML is not a page', async () => {
		expect(await served(typed('text/html', Buffer.from('PK\x03\x04\0\0\0')))).toMatchObject({
			error_code: 'unsupported_type',
		});
	});
});
