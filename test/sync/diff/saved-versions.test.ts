import { givenItems, runWorkflow } from '../../support/engine';
import { page, startSite } from '../../support/site';
import { connect, LOCAL, node } from '../../support/workflow';

const shop = (price) =>
	page('Shop', `<div class="p"><h2>Valve</h2><p>The valve costs <b>${price}</b> today.</p></div>`);
const schema = {
	baseSelector: '.p',
	fields: [
		{ name: 'name', selector: 'h2', type: 'text' },
		{ name: 'price', selector: 'b', type: 'number' },
	],
};

/** Crawls, changes the price, and crawls with a row that also holds what `saved` takes of the page. */
async function afterEdit(saved, options = {}) {
	const site = await startSite({ '/': shop(10) });
	const track = (rows) =>
		runWorkflow({
			nodes: [
				givenItems('Start', [{}]),
				givenItems('Table', rows),
				node('Node', 'crawlSite', {
					url: site.url(),
					trackChanges: true,
					options: { ...LOCAL, ...options },
				}),
			],
			connections: connect(['Start', 'Table'], ['Start', 'Node'], ['Table', 'Node', 0, 1]),
		});
	const first = await track([]);
	const [[item], [{ url, state }]] = [first.json('Node'), first.json('Node', 2)];
	expect(item).not.toHaveProperty('diff');
	site.routes['/'] = shop(12);
	return (await track([{ url, state, ...saved(item) }])).json('Node')[0];
}

test('a row with the earlier fit_markdown gives a diff, also when a sheet changed its line ends', async () => {
	const { diff } = await afterEdit((item) => ({
		fit_markdown: item.fit_markdown.replaceAll('\n', '\r\n'),
	}));
	expect(diff).toEqual({
		added: ['The valve costs **12** today.'],
		removed: ['The valve costs **10** today.'],
		markdown: '- Valve: The valve costs ~~10~~ **12** today.',
	});
});

test('a row with the earlier data, as JSON text, gives the values before and after', async () => {
	const { diff } = await afterEdit((item) => ({ data: JSON.stringify(item.data) }), { schema });
	expect(diff.records.changed).toEqual([
		{ record: { name: 'Valve', price: 12 }, fields: { price: { before: 10, after: 12 } } },
	]);
});

test.each([{}, { fit_markdown: null }, { fit_markdown: '', data: 'not JSON' }])(
	'a row with %j gives the changed page without a diff',
	async (cells) => {
		const item = await afterEdit(() => cells);
		expect(item.change).toBe('changed');
		expect(item).not.toHaveProperty('diff');
	},
);
