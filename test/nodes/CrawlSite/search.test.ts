import { linking } from '../../site/support';
import { givenItems, runWorkflow } from '../../support/engine';
import { page, startSite } from '../../support/site';
import { connect, LOCAL, node } from '../../support/workflow';

const search = (url, searchQuery, options = {}) =>
	runWorkflow({
		nodes: [
			givenItems('Input', [{}]),
			node('Node', 'crawlSite', {
				url,
				output: 'search',
				searchQuery,
				options: { ...LOCAL, ...options },
			}),
		],
		connections: connect(['Input', 'Node']),
	});

test('Search Results are the best passages and a summary, read anew on each run', async () => {
	const site = await startSite({
		'/': linking('Garden', '/a', '/b'),
		'/a': page('Valves', '<p>The valves are brass, and drain well.</p>'),
		'/b': page('Frost', '<p>Drain the valves before the first frost.</p>'),
	});
	const run = await search(site.url(), 'When do I drain the valves for frost?', { maxPassages: 1 });
	expect(run.json('Node')).toMatchObject([
		{ source_url: site.url('/b'), title: 'Frost', score: expect.any(Number), success: true },
	]);
	expect(run.json('Node', 1)).toMatchObject([{ success: true, pages: 3 }]);
	await search(site.url(), 'frost');
	expect(site.timesAsked('/')).toBe(2);
});

test('a start URL that fails gives one item that says why', async () => {
	const site = await startSite({ '/': 403 });
	expect((await search(site.url(), 'frost')).json('Node')).toMatchObject([
		{ success: false, error_code: 'forbidden', text: '' },
	]);
});
