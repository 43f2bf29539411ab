import { linking, pathOf, tagged } from '../../site/support';
import { givenItems, nodeType, runNode, runWorkflow } from '../../support/engine';
import { page, startSite } from '../../support/site';
import { connect, LOCAL, node, PACKAGE } from '../../support/workflow';

const smallSite = () =>
	startSite({
		'/': tagged(linking('Home', '/a', '/A', '/gone')),
		'/a': tagged(page('Small a')),
		'/A': tagged(page('Large A')),
	});

const crawlUrls = (urls, parameters = {}, settings = {}) =>
	runNode(
		'crawlSite',
		{ url: '={{ $json.url }}', ...parameters, options: { ...LOCAL, ...parameters.options } },
		{ items: urls.map((url) => ({ url })), ...settings },
	);

const hintsOf = (run) => run.hints('Node').map(({ message }) => message);

test('each start URL has its own budget, summary and paired items', async () => {
	const [one, two] = [await smallSite(), await smallSite()];
	const run = await crawlUrls([one.url(), 'no address', two.url()], { maxPages: 2 });
	expect(run.items('Node').map(({ json, pairedItem }) => [json.title, pairedItem.item])).toEqual([
		['Home', 0],
		['Small a', 0],
		['', 1],
		['Home', 2],
		['Small a', 2],
	]);
	expect(run.json('Node', 1)).toMatchObject([
		{ url: one.url(), pages: 2, queued: 2, stop_reason: 'max_pages', success_rate: 1 },
		{ error_code: 'invalid_url', resume: null },
		{ url: two.url(), pages: 2 },
	]);
	expect(hintsOf(run)).toContainEqual(
		expect.stringMatching(/At least 2 more were not read.*Max Pages/),
	);
	const rest = await crawlUrls([one.url()], { resume: run.json('Node', 1)[0].resume });
	expect(rest.json('Node').map(({ url }) => pathOf(url))).toEqual(['/A', '/gone']);
	expect(hintsOf(rest)).not.toContainEqual(expect.stringMatching(/still queued/));
});

test('pages come out as files, chunks or bare URLs, and a broken link in each form', async () => {
	const site = await smallSite();
	const as = async (output) => (await crawlUrls([site.url()], { output })).items('Node');
	const broken = { url: site.url('/gone'), status: 404, success: false, parent_url: site.url() };
	const files = await as('file');
	const names = files.slice(0, 3).map(({ binary }) => binary.data.fileName.toLowerCase());
	expect(new Set(names).size).toBe(3);
	expect(Buffer.from(files[1].binary.data.data, 'base64').toString()).toMatch(/^# Small a\n/);
	const [chunks, urls] = [await as('chunks'), await as('urls')];
	expect(chunks[1].json).toMatchObject({ url: site.url('/a'), headings: ['Small a'], depth: 1 });
	expect(urls[1].json).toEqual({
		page_type: 'content',
		published: null,
		modified: null,
		url: site.url('/a'),
		status: 200,
		success: true,
		error_code: null,
		error_message: null,
		depth: 1,
		parent_url: site.url(),
	});
	for (const items of [files, chunks, urls]) expect(items[3].json).toMatchObject(broken);
});

test.each(['page', 'chunks'])('the output limit holds for the %s output', async (output) => {
	const long = '<p>Some words of a long page, said again and again.</p>'.repeat(200);
	const site = await startSite({
		'*': ({ url }) => linking(url, `${url}x`).replace('</main>', `${long}</main>`),
	});
	const run = await crawlUrls([site.url()], { output, options: { maxOutputMb: 0.1 } });
	const size = JSON.stringify(run.json('Node')).length / 1024 / 1024;
	expect(size).toBeGreaterThan(0.06);
	expect(size).toBeLessThanOrEqual(0.1);
	expect(run.json('Node', 1)).toMatchObject([{ stop_reason: 'output_limit' }]);
});

test.each([
	[{ maxPages: 0 }, /^Max Pages: /],
	[{ resume: 'yes' }, /^Resume: /],
	[
		{ options: { schema: '{"baseSelector": "li", "fields": [{"name": "a", "selector": "b["}]}' } },
		/"a"/,
	],
])('the setting %j is an error before any request', async (parameters, message) => {
	const site = await smallSite();
	expect((await crawlUrls([site.url()], parameters)).error.message).toMatch(message);
	expect(site.requests).toEqual([]);
});

test('a crawl that finds nothing within its folder says how to go further', async () => {
	const site = await startSite({ '/docs/intro/index.html': linking('Intro', '../setup/') });
	expect(hintsOf(await crawlUrls([site.url('/docs/intro/index.html')]))).toEqual([
		expect.stringMatching(/check &quot;Scope/),
	]);
});

test('stopping the execution stops the crawl', async () => {
	let reached;
	const hanging = new Promise((resolve) => (reached = resolve));
	const site = await startSite({
		'/': linking('Home', '/a'),
		'/a': (_, response) => void reached([response]),
	});
	const running = crawlUrls([site.url()]);
	const [response] = await hanging;
	const closed = new Promise((resolve) => response.on('close', resolve));
	running.cancel();
	await Promise.all([closed, running.catch(() => {})]);
	expect(site.pageRequests()).toHaveLength(2);
});

describe('with change tracking', () => {
	const WIRED = [
		['Trigger', 'Starts'],
		['Trigger', 'Table'],
		['Starts', 'Node'],
		['Table', 'Node', 0, 1],
	];

	const real = nodeType('crawlSite');
	const ON_SCHEDULE = {
		[`${PACKAGE}.crawlSite`]: {
			description: real.description,
			execute() {
				return real.execute.call(Object.assign(this, { getMode: () => 'trigger' }));
			},
		},
	};

	const track = (urls, rows, { wires = WIRED, types = {}, ...parameters } = {}) =>
		runWorkflow({
			nodes: [
				givenItems('Trigger', [{}]),
				givenItems(
					'Starts',
					urls.map((url) => ({ url })),
				),
				givenItems(
					'More Starts',
					urls.map((url) => ({ url })),
				),
				givenItems('Table', rows),
				givenItems('Between', rows),
				node('Node', 'crawlSite', {
					url: '={{ $json.url }}',
					trackChanges: true,
					options: LOCAL,
					...parameters,
				}),
			],
			connections: connect(...wires),
			types,
		});

	const savedRows = (run) => run.json('Node', 2).filter(({ action }) => action === 'save');

	test('a first run has no rows, says so, and keeps failures off Pages', async () => {
		const site = await smallSite();
		const first = await track([site.url()], [], { output: 'chunks' });
		expect(first.json('Node')).toMatchObject(Array(3).fill({ success: true, change: 'new' }));
		expect(first.json('Node', 2)[3]).toMatchObject({
			change: null,
			action: 'none',
			status: 404,
			error_code: 'not_found',
		});
		expect(hintsOf(first)).toEqual([expect.stringMatching(/has no rows/)]);
		const second = await track([site.url()], savedRows(first), { output: 'chunks' });
		expect(second.json('Node')).toEqual([]);
		expect(second.json('Node', 1)).toMatchObject([{ known_pages: 3, bytes: 0 }]);
		expect(hintsOf(second)).toEqual([]);
	});

	test('an empty item, or an empty table with a node after it, is a first run too', async () => {
		const site = await smallSite();
		const wires = [...WIRED.slice(0, 3), ['Table', 'Between'], ['Between', 'Node', 0, 1]];
		for (const run of [await track([site.url()], [{}]), await track([site.url()], [], { wires })]) {
			expect(run.json('Node')).toHaveLength(3);
		}
	});

	test('exactly 50 rows, or none of this site, bring a hint', async () => {
		const site = await smallSite();
		const rows = Array.from({ length: 50 }, (_, at) => ({
			url: `http://127.0.0.1:1/${at}`,
			state: '',
		}));
		expect(hintsOf(await track([site.url()], rows))).toEqual([
			expect.stringMatching(/exactly 50 rows.*Return All/),
			expect.stringMatching(/None of the Known Pages/),
		]);
	});

	test.each([
		['is not connected', [WIRED[0], WIRED[2]], /nothing is connected/],
		['has a source that never runs', [WIRED[0], WIRED[2], WIRED[3]], /"Table" did not run/],
	])('a second input that %s is a warning, and on a schedule an error', async (_, wires, why) => {
		const site = await smallSite();
		const scheduled = await track([site.url()], [], { wires, types: ON_SCHEDULE });
		expect(scheduled.error.message).toMatch(why);
		expect(site.requests).toEqual([]);
		const run = await track([site.url()], [], { wires });
		expect(savedRows(run)).toHaveLength(3);
		const said = [expect.stringMatching(/no rows/)];
		expect(run.json('Node', 1)).toMatchObject([{ known_pages: 0, warnings: said }]);
		expect(run.json('Node', 1)[0].warnings[0]).toMatch(why);
		expect(hintsOf(run)).toEqual(said);
	});

	test('it is an error when the inputs have changed places', async () => {
		const site = await smallSite();
		const rows = savedRows(await track([site.url()], []));
		const asked = site.requests.length;
		const wires = [WIRED[0], WIRED[1], ['Table', 'Node'], ['Starts', 'Node', 0, 1]];
		expect((await track([site.url()], rows, { wires })).error.message).toMatch(/first input/);
		expect(site.requests).toHaveLength(asked);
	});

	test.each([
		['both inputs', [['Table', 'Node'], WIRED[3]]],
		['the first input alone', [['Table', 'Node']]],
	])('a table that is wired to %s gives one crawl, with its rows', async (_, wires) => {
		const site = await smallSite();
		const rows = savedRows(await track([site.url()], []));
		const run = await track([], rows, { wires: [WIRED[1], ...wires], url: site.url() });
		expect(run.json('Node', 1)).toMatchObject([{ known_pages: 3, bytes: 0, warnings: [] }]);
		expect(site.timesAsked('/a')).toBe(2);
	});

	test('it is an error when the rows have no url', async () => {
		const run = await track(['http://127.0.0.1:1/'], [{ page: 'a', state: 'b' }]);
		expect(run.error.message).toMatch(
			/need the fields "url" and "state", and these have: page, state/,
		);
	});

	test('when the first input fires twice, both runs have the rows', async () => {
		const site = await smallSite();
		const rows = savedRows(await track([site.url()], []));
		const wires = [...WIRED, ['Trigger', 'More Starts'], ['More Starts', 'Node']];
		const run = await track([site.url()], rows, { wires });
		expect(run.json('Node', 1)).toMatchObject([{ known_pages: 3 }, { known_pages: 3 }]);
	});

	test('a page within the scopes of two start URLs comes out once', async () => {
		const site = await smallSite();
		const run = await track([site.url(), site.url('/?from=list')], [], { output: 'chunks' });
		expect(run.json('Node').map(({ url }) => pathOf(url))).toEqual([
			'/',
			'/a',
			'/A',
			'/?from=list',
		]);
		expect(savedRows(run)).toHaveLength(4);
	});

	test('a page that gives no chunk has a row and nothing to embed', async () => {
		const site = await smallSite();
		const run = await track([site.url()], [], {
			output: 'chunks',
			options: { ...LOCAL, query: 'large', queryThreshold: 0 },
		});
		expect(run.json('Node').map(({ title }) => title)).toEqual(['Large A']);
		expect(savedRows(run)).toHaveLength(3);
	});
});
