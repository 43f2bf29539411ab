import { run } from '../run';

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

describe('a product keeps its price however the shop wrote it', () => {
	const pot = { '@type': 'Product', name: 'Pot' };
	const sold = { ...pot, offers: offer('19.90') };
	test.each([
		['a sign and a slash', { ...pot, offers: { ...offer(19.9, 'InStock/'), priceCurrency: '€' } }],
		[
			'capitals',
			{ ...pot, Offers: { Price: 19.9, PriceCurrency: 'EUR', Availability: 'InStock' } },
		],
		['a variant at zero', { ...pot, offers: [offer(0), offer(19.9)] }],
		['an empty price', { ...pot, offers: { ...offer(''), lowPrice: 19.9 } }],
		[
			'a PHP list',
			{ ...pot, offers: { ...offer(null), priceSpecification: { 0: { price: 19.9 } } } },
		],
		[
			'one currency for all offers',
			{
				...pot,
				offers: { priceCurrency: 'EUR', offers: [{ price: 19.9, availability: 'InStock' }] },
			},
		],
		[
			'a reference with a type',
			[
				{ ...pot, offers: { '@id': '#o', '@type': 'Offer' } },
				{ '@id': '#o', ...offer(19.9) },
			],
		],
		['inside its offer', { ...offer(19.9), itemOffered: pot }],
		['two objects in a block', `{"@type":"WebSite"} ${JSON.stringify(sold)}`],
		['escaped as HTML', JSON.stringify(sold).replaceAll('"', '&quot;')],
		['a bare quote', JSON.stringify({ ...sold, size: '8IN wide' }).replace('IN ', '" ')],
	])('%s', (_, json) => {
		expect(structured(block(json), ['Product']).data).toMatchObject([POT]);
	});

	test('as a page’s main entity, with no type filter', () => {
		expect(structured(block({ '@type': 'ItemPage', mainEntity: sold })).data).toMatchObject([POT]);
	});
});

test('with no type, each product comes once and the site’s furniture not at all', () => {
	const names = ['Pot', 'Cup'];
	const itemListElement = names.map((name) => ({
		'@type': 'ListItem',
		item: { '@type': 'Product', name, offers: offer(5) },
	}));
	const html =
		block(
			['WebSite', 'Organization', 'BreadcrumbList'].map((type) => ({
				'@type': type,
				name: 'Shop',
			})),
		) +
		block({ '@type': 'ItemList', itemListElement }) +
		names
			.map(
				(name) =>
					`<div itemscope itemtype="https://schema.org/Product"><b itemprop="name">${name}</b><i itemprop="sku">${name}-1</i></div>`,
			)
			.join('') +
		'<meta property="og:title" content="Shop">';
	expect(structured(html).data).toMatchObject(
		names.map((name) => ({ name, price: 5, sku: `${name}-1` })),
	);
	expect(structured(html, '*').data).toHaveLength(7);
});

test('two things of one name stay two', () => {
	const gigs = ['2031-03-05', '2031-03-06'].map((startDate) => ({
		'@type': 'Event',
		name: 'Gig',
		startDate,
	}));
	expect(structured(block(gigs)).data).toHaveLength(2);
});

test('a block may end in a semicolon inside its wrapper, and a range gives its lowest price', () => {
	const json = JSON.stringify({
		'@type': 'Product',
		offers: { minPrice: '10.00', maxPrice: '20.00' },
	});
	expect(structured(block(`//<![CDATA[\n${json};\n//]]>`)).data).toMatchObject([{ price: 10 }]);
});
