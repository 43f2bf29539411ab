import { runNode } from '../support/engine';
import { page, startSite } from '../support/site';
import { LOCAL } from '../support/workflow';

test('a crawl reads each page once, breadth first, up to Max Pages', async () => {
	const site = await startSite({
		'/': page('Home', '<a href="/a">A</a> <a href="/b">B</a>'),
		'/a': page('A', '<a href="/">Home</a> <a href="/c">C</a>'),
		'/b': page('B'),
		'/c': page('C'),
	});
	const run = await runNode('crawlSite', { url: site.url(), maxPages: 3, options: LOCAL });
	expect(run.json('Node').map(({ title }) => title)).toEqual(['Home', 'A', 'B']);
});
