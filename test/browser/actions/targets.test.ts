import { isSelector } from '../../../src/browser/actions/targets';
import { jobOf, startCrawler } from '../../support/crawler';
import { page, startSite } from '../../support/site';
import '../support';

const crawler = startCrawler();

async function read(routes, options) {
	const site = await startSite(routes);
	return (await crawler.read(site.url('/'), jobOf(options))).item;
}

test('selectors are told from the words of a page', () => {
	const selectors = [
		'.more',
		'#q',
		'nav a',
		'ul > li',
		'a.next',
		'DIV.row',
		'[name=q]',
		'li:last-child',
		'text=More',
		'//a',
		'price-tag',
		'ul .row',
	];
	const words = [
		'Show more',
		'show more',
		'Details',
		'E-mail',
		'Email:',
		'Next >>',
		'Load more...',
		'Reviews (12)',
		"What's new?",
		'2',
		'もっと見る',
		'"a.next"',
	];
	expect([...selectors, ...words].filter(isSelector)).toEqual(selectors);
});

test('steps name fields and buttons as the page shows them', async () => {
	const form = `<h1>Find a shop</h1><p>Search by town, or leave your Email.</p><details><summary>Help</summary></details>
		<form method="post" action="/find">
		<label>Email me offers <input type="checkbox" name="offers"></label>
		<label for="a">Email *</label><input id="a" name="mail">
		<input name="town" placeholder="Your town or postcode">
		<div>What’s your size?</div><select name="size"><option>S<option>L</select>
		<span onclick="note.value = 'open'">Details</span><input type="hidden" id="note" name="more">
		<a href="/wrong">Search tips</a><input type="submit" value="Search"></form>`;
	const steps =
		"fill Email with a@b.test\nfill town with Ely\nfill What's your size? with L\nclick on Details\nclick search\nwait for 3 shops";
	const found = async (request) =>
		page('Found 3 shops', `<pre>${Buffer.concat(await request.toArray())}</pre>`);
	const item = await read({ '/': form, '/find': found }, { steps });
	expect(item.raw_markdown).toContain('mail=a%40b.test&town=Ely&size=L&more=open');
});

test.each(['Show more', 'show more', '“Show more”'])(
	'%s clicks that button until it is gone, and no other',
	async (loadMoreSelector) => {
		const list = `<p>Press Show more to see all.</p><a href="/offers">Show more offers</a><ul id="rows"></ul>
			<button onclick="rows.innerHTML += '<li>Row ' + (rows.children.length + 1); this.hidden = rows.children.length > 2">Show more ▾</button>`;
		const item = await read({ '/': list, '/offers': page('Offers') }, { loadMoreSelector });
		expect(item.raw_markdown.match(/Row \d/g)).toEqual(['Row 1', 'Row 2', 'Row 3']);
		expect(item.warnings).toEqual([]);
	},
);

test('a wait for a tag does not end at its name in the text', async () => {
	const late = `<h1>table</h1><script>setTimeout(() => document.body.innerHTML += '<table><td>Arrived</table>', 2500)</script>`;
	expect((await read({ '/': late }, { steps: 'wait table' })).raw_markdown).toContain('Arrived');
});
