import { run } from './run';

const block = (json) =>
	`<script type="application/ld+json">${typeof json === 'string' ? json : JSON.stringify(json)}</script>`;
const structured = (html, structuredTypes?) => run(html, { method: 'structured', structuredTypes });
const POT = { name: 'Pot', price: 19.9, currency: 'EUR', availability: 'InStock' };
const offer = (price, availability = 'https://schema.org/InStock') => ({
	price,
	priceCurrency: 'EUR',
	availability,
});

test.each([
	['JSON-LD', block({ '@type': 'Product', name: 'Pot', offers: offer('19.90') })],
	[
		'several offers',
		block({
			'@type': 'Product',
			name: 'Pot',
			offers: [offer(5, 'OutOfStock'), offer(25), offer('19,90')],
		}),
	],
	[
		'an aggregate offer',
		block({ '@type': 'Product', name: 'Pot', offers: { ...offer(undefined), lowPrice: 19.9 } }),
	],
	[
		'variants',
		block({ '@type': 'ProductGroup', name: 'Pot', hasVariant: [{ offers: offer(19.9) }] }),
	],
	[
		'a graph with references',
		block({
			'@graph': [
				{ '@type': 'Product', name: 'Pot', offers: { '@id': '#o' } },
				{ '@id': '#o', ...offer(19.9) },
			],
		}),
	],
	[
		'microdata',
		`<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Pot</h1>
		<p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><b itemprop="price">19,90 €</b>
		<link itemprop="availability" href="http://schema.org/InStock"></div>`,
	],
	[
		'Open Graph',
		Object.entries({
			'og:type': 'product',
			'og:title': 'Pot',
			'product:price:amount': '19.90',
			'product:price:currency': 'EUR',
			'product:availability': 'in stock',
		})
			.map(([property, content]) => `<meta property="${property}" content="${content}">`)
			.join(''),
	],
])('a product in %s gives name, price, currency and availability', (_, html) => {
	expect(structured(html).data[0]).toMatchObject(POT);
	expect(structured(html, 'product').data).toMatchObject([POT]);
});

test('the page’s one product takes a missing price from Open Graph, and one of several does not', () => {
	const product = (name) => block({ '@type': 'Product', name });
	const html = `<meta property="og:price:amount" content="5">${product('Pot')}`;
	expect(structured(html, 'Product').data[0].price).toBe(5);
	expect(structured(html + product('Cup'), 'Product').data[0].price).toBeUndefined();
});

test('a broken block gives a warning and loses no other', () => {
	const sloppy = '//<![CDATA[\n{"@type": "B", "text": "Salt &amp;\npepper",}\n//]]>';
	const { data, warnings } = structured(
		block('{"@type": ') + block([{ '@type': 'A' }]) + block(sloppy),
	);
	expect(data).toEqual([
		{ '@type': 'A', '@source': 'json-ld' },
		{ '@type': 'B', text: 'Salt &\npepper', '@source': 'json-ld' },
	]);
	expect(warnings).toEqual([expect.stringContaining('block 1 is broken')]);
});

test('the filter finds subtypes and nested entities, and names what there is instead', () => {
	const items = ['a', 'b'].map((name) => ({ item: { '@type': ['NewsArticle'], name } }));
	const html = `${block({ '@type': 'ItemList', items })}<meta property="og:type" content="article">`;
	expect(structured(html, 'Article').data).toMatchObject([{ name: 'a' }, { name: 'b' }]);
	expect(structured(html, 'Recipe').problem).toEqual({
		code: 'no_match',
		message: expect.stringContaining('It has: ItemList'),
	});
});

test('microdata follows itemref, repeats and addresses, and survives a loop', () => {
	const html = `<div id="top" itemscope itemtype="http://schema.org/Recipe" itemref="note top">
		<i itemprop="step">Boil</i><i itemprop="step __proto__">Pour</i><img itemprop="image" src="a.png">
		<time itemprop="date" datetime="2024-03-05">Tuesday</time></div><p id="note" itemprop="note">Hot</p>`;
	expect(JSON.stringify(structured(html).data[0])).toBe(
		'{"@type":"Recipe","step":["Boil","Pour"],"__proto__":"Pour","image":"https://shop.test/teas/a.png","date":"2024-03-05","note":"Hot","@source":"microdata"}',
	);
});

test('items that refer to each other in pairs do not multiply', () => {
	const item = (id, n) =>
		`<p id="${id}${n}" itemprop="p" itemscope itemref="a${n + 1} b${n + 1}"></p>`;
	const html = Array.from({ length: 40 }, (_, n) => item('a', n) + item('b', n)).join('');
	expect(structured(html).problem).toBeNull();
});

test('a block nested without end is skipped', () => {
	const { data, warnings } = structured(block(`${'['.repeat(5000)}${']'.repeat(5000)}`));
	expect([data, warnings]).toEqual([[], [expect.stringContaining('levels deep')]]);
});
