import { SettingError } from '../../src/errors';
import { searchSite } from '../../src/library';
import { linking, pathOf, sitemap, text } from '../site/support';
import { page, startSite } from '../support/site';
import { LOCAL } from '../support/workflow';

const ANSWER = page(
	'Winter',
	'<h2 id="frost">Frost</h2><p>Drain the valves before the first frost, or they crack.</p>',
);
const QUESTION = 'What should I do with the valves before a frost?';
const OTHERS = Array.from({ length: 60 }, (_, at) => `/bed-${at}`);

const garden = (routes) =>
	startSite({
		'/': linking('Garden', ...OTHERS),
		...Object.fromEntries(OTHERS.map((path) => [path, page(`Notes on ${path}`)])),
		...routes,
	});
const home = (body) => linking('Garden', ...OTHERS).replace('</main>', `${body}</main>`);
const search = (site, query = QUESTION, options = {}) =>
	searchSite(site.url(), query, { ...LOCAL, render: 'never', ...options });

test.each([
	['the text of a link', { '/': home('<p><a href="/p7">Valves in frost</a></p>') }, '/p7'],
	['an address', { '/': linking('Garden', ...OTHERS, '/frost-valves') }, '/frost-valves'],
	[
		'the words around a link',
		{ '/': home('<p>Frost harms valves: see <a href="/p7">here</a>.</p>') },
		'/p7',
	],
	[
		"a link's row",
		{
			'/': home(
				'<table><tr><th>Page<th>About<tr><td><a href="/p6">A</a><td>Seeds<tr><td><a href="/p7">B</a><td>Valves in frost</table>',
			),
		},
		'/p7',
	],
	["a book index's entry", { '/': home('<dl><dt>frost, <a href="/p7">Seasons</a></dl>') }, '/p7'],
	['a sitemap', { '/sitemap.xml': sitemap(...OTHERS, '/help/frost') }, '/help/frost'],
	[
		'the notes of an llms.txt',
		{ '/llms.txt': text('# Garden\n\n- [Seasons](/p7): valves in frost\n') },
		'/p7',
	],
	[
		"the site's index",
		{
			'/': home('<a href="/list">Index</a>'),
			'/list': page('Index', '<ul><li><a href="/p6">Seeds</a><li><a href="/p7">Frost</a></ul>'),
		},
		'/p7',
	],
])('%s leads to the answer within a small budget', async (_, routes, path) => {
	const site = await garden({ ...routes, [path]: ANSWER });
	const { passages, summary } = await search(site, QUESTION, { maxPages: 5 });
	expect(passages[0]).toMatchObject({
		url: site.url(path),
		source_url: site.url(`${path}#frost`),
		text: 'Winter > Frost\n\nDrain the valves before the first frost, or they crack.',
	});
	expect(summary.requested).toBeLessThanOrEqual(5);
});

test('passages are chunks with a score, best first, and the search stops once they are good', async () => {
	const site = await garden({
		'/': linking('Garden', ...OTHERS, '/valves', '/frost'),
		'/valves': page(
			'Valves',
			'<p>The valves are brass, and frost is rare here. Oil them in May.</p>',
		),
		'/frost': ANSWER,
	});
	const { passages, summary } = await search(site, 'drain valves frost');
	expect(passages.map(({ url }) => pathOf(url))).toEqual(['/frost', '/valves']);
	expect(passages[0].score).toBeGreaterThan(passages[1].score);
	expect(Object.keys(passages[0])).toEqual(
		expect.arrayContaining(['id', 'headings', 'tokens', 'position']),
	);
	expect(passages[0]).not.toHaveProperty('ranking');
	expect(summary).toMatchObject({ success: true, stop_reason: 'settled' });
	expect(summary.requested).toBeLessThan(15);
	expect((await search(site, 'drain valves frost', { maxPassages: 1 })).passages).toHaveLength(1);
});

test('without a match it requests 40 pages and gives no passage', async () => {
	const site = await garden();
	expect(await search(site, 'zebra')).toMatchObject({
		passages: [],
		summary: { success: true, stop_reason: 'max_pages', requested: 40, pages: 40 },
	});
	expect(OTHERS.filter((path) => site.timesAsked(path) > 0)).toHaveLength(39);
});

test('robots.txt, the patterns, noindex and links that act hold as in a crawl', async () => {
	const closed = ['/private/frost', '/old/frost', '/frost?action=delete'];
	const site = await startSite({
		'/robots.txt': text('User-agent: *\nDisallow: /private/'),
		'/': linking('Garden', ...closed, '/draft-frost'),
		'/draft-frost': {
			headers: { 'content-type': 'text/html', 'x-robots-tag': 'noindex' },
			body: ANSWER,
		},
		...Object.fromEntries(closed.map((path) => [path, ANSWER])),
	});
	expect((await search(site, 'frost', { excludeUrls: ['/old/*'] })).passages).toEqual([]);
	expect(closed.map(site.timesAsked)).toEqual([0, 0, 0]);
});

test('when the time is up, what was read is ranked', async () => {
	const site = await startSite({ '/': ANSWER.replace('<main>', '<a href="/slow">More</a><main>') });
	await search(site);
	site.routes['/slow'] = () => {};
	const { passages, summary } = await search(site, QUESTION, { maxSeconds: 2 });
	expect([passages.length, summary.stop_reason]).toEqual([1, 'time_limit']);
});

test('a start URL that fails says why, and an empty query is a mistake', async () => {
	const site = await startSite({ '/': 403 });
	expect(await search(site)).toMatchObject({
		passages: [],
		summary: { success: false, error_code: 'forbidden', stop_reason: 'start_failed' },
	});
	expect((await searchSite('no address', 'frost')).summary.error_code).toBe('invalid_url');
	await expect(search(site, ' ? ')).rejects.toThrow(SettingError);
});

test.each([
	['C++', 'en', 'The C++ wrapper adds pointers.', 'The C library is linked by a C header.'],
	['C', 'en', 'The C library has a header.', 'The C++ wrapper and the C# one add pointers.'],
	['add', 'en', 'Adding a bed takes a day.', 'The address is on the gate.'],
	['__slots__', 'en', 'Declare __slots__ to save memory.', 'The slots hold slots and more slots.'],
	['keep alive timeout', 'en', 'KeepAliveTimeout is 5.', 'Keep the log.'],
	[
		'Comment vider les vannes ?',
		'fr',
		'Videz la vanne en hiver.',
		'Comment semer ? Comment planter ?',
	],
	[
		'Wie entleere ich das Ventil?',
		'de',
		'Magnetventile im Winter entleeren.',
		'Wie ich das Beet hacke.',
	],
	['バルブの水抜きの方法は？', 'ja', '冬の前にバルブの水抜きをします。', '春の種まきは三月です。'],
])('the query %s finds its passage', async (query, language, right, wrong) => {
	const inLanguage = (html) =>
		html.replace(/<html[^>]*>|(?=<title|<head)/, `<html lang="${language}">`);
	const site = await startSite({
		'/': inLanguage(linking('Start', '/p1', '/p2')),
		'/p1': inLanguage(page('One', `<p>${wrong}</p>`)),
		'/p2': inLanguage(page('Two', `<p>${right}</p>`)),
	});
	expect((await search(site, query)).passages[0].url).toBe(site.url('/p2'));
});
