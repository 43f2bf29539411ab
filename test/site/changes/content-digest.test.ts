import { page, startSite } from '../../support/site';
import { startTable } from '../support';

test('noise makes no page changed and writes no row, and a price beside it does', async () => {
	const noisy = (n, price) =>
		page(
			'Valve',
			`<p>Updated ${n} hours ago · ${117 * n} views</p><p><img src="/v.jpg?v=${n}" alt="Valve"> It costs $${price}, and fits any hose.</p>`,
		);
	const site = await startSite({ '/': noisy(3, 10) });
	const { night } = startTable(site.url());
	expect((await night()).pages[0].fit_markdown).toMatch(/3 hours ago · 351 views[^]*v=3/);
	site.routes['/'] = noisy(4, 10);
	expect(await night()).toMatchObject({
		pages: [],
		change: { '/': 'unchanged' },
		action: { '/': 'none' },
	});
	site.routes['/'] = noisy(5, 9);
	expect((await night()).change).toEqual({ '/': 'changed' });
});
