import { run } from '../run';

const declare = (more) =>
	`<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name: 'Steel kettle', ...more })}</script>`;
const offer = (price, more = {}) => ({ offers: { price, priceCurrency: 'EUR', ...more } });
const others = [1, 2, 3, 4]
	.map(
		(n) =>
			`<div class="tile"><a href="/p/${n}"><img src="/${n}.jpg">Glass teapot ${n}</a><b class="price">€${n}9</b> SKU: T-${n}00</div>`,
	)
	.join('');
const page = (body, head = '') =>
	`<html lang="en"><title>Steel kettle | Shop</title>${head}<header>Free delivery over €50 <b class="price">Cart €0.00</b></header>
	<main><h1>Steel kettle</h1>${body}<p>${'It boils water quickly and quietly. '.repeat(12)}</p><section>${others}</section></main>`;
const product = (html, url?) => run(html, { method: 'product' }, url);
const SHOWN = '<p class="price">€49.00</p>';

test('a product has every field, from what is declared and what is shown', () => {
	const declared = declare({
		sku: 'K-1',
		gtin13: '4006381333931',
		brand: { name: 'Boil' },
		image: ['/k.jpg'],
		description: '<p>Quick.</p>',
		...offer('49.00', { availability: 'https://schema.org/InStock' }),
	});
	expect(product(page('<p><del>€59</del> €49</p>', declared))).toMatchObject({
		data: [
			{
				name: 'Steel kettle',
				price: 49,
				currency: 'EUR',
				original_price: 59,
				availability: 'InStock',
				sku: 'K-1',
				gtin: '4006381333931',
				brand: 'Boil',
				image: 'https://shop.test/k.jpg',
				description: 'Quick.',
			},
		],
		warnings: [],
	});
});

test('a page that declares nothing is read from what it shows', () => {
	const facts =
		'<p>Out of stock</p><dl><dt>Brand<dd>Boil<dt>Item no.<dd>K-77<dt>EAN<dd>4006381333931</dl>';
	expect(product(page(`<img src="/k.jpg" alt="Steel kettle">${SHOWN}${facts}`)).data).toMatchObject(
		[
			{
				name: 'Steel kettle',
				price: 49,
				availability: 'OutOfStock',
				sku: 'K-77',
				gtin: '4006381333931',
				brand: 'Boil',
				image: 'https://shop.test/k.jpg',
			},
		],
	);
});

test.each([
	['a stale price', SHOWN, 45, 1],
	['the price of a suggested product', SHOWN, 19, 1],
	['the price before the reduction', `<s>€59</s>${SHOWN}`, 59, 0],
	['the price without tax', `<p>€41.18 excl. VAT</p>${SHOWN}`, 41.18, 0],
	['its price, and shows none', '', 49, 0],
])('the price is 49 where the page declares %s', (_, body, declared, warnings) => {
	const found = product(page(body, declare(offer(declared))));
	expect(found.data[0].price).toBe(49);
	expect(found.warnings).toHaveLength(warnings);
});

test('a product with no price of its own gets null and a warning, not another’s price or SKU', () => {
	expect(product(page('<p>Currently unavailable</p>', declare({})))).toMatchObject({
		data: [{ price: null, sku: null, availability: 'OutOfStock' }],
		warnings: [expect.stringContaining('price is null')],
	});
});

test.each([
	[{ price: { value: 49.5, currency: 'EUR' } }, 49.5],
	[{ priceCents: 4950 }, 49.5],
	[{ price: 4950 }, null],
])('the embedded state %j gives the price %s', (fields, price) => {
	const state = { props: { product: { title: 'Steel kettle', sku: 'K-1', ...fields } } };
	const html = `<div id="root"></div><script id="__NEXT_DATA__" type="application/json">${JSON.stringify(state)}</script>`;
	expect(product(html).data).toMatchObject([{ name: 'Steel kettle', sku: 'K-1', price }]);
});

test('a number in the address is the SKU only if the page uses it as an id', () => {
	const skuOf = (body) => product(page(SHOWN + body), 'https://shop.test/kettle-20931').data[0].sku;
	expect([skuOf('<input type="hidden" name="product_id" value="20931">'), skuOf('')]).toEqual([
		'20931',
		null,
	]);
});

test('a GTIN with a wrong check digit is left out', () => {
	expect(product(page(SHOWN, declare({ gtin13: '4006381333932' }))).data[0].gtin).toBeNull();
});

test.each([
	['a list', `<h1>Teapots</h1>${others}`],
	[
		'an article',
		'<h1>On tea</h1><p>A good pot of tea has never cost more than €5 in any of the towns that we saw.</p>',
	],
])('%s is no product', (_, html) => {
	expect(product(html)).toMatchObject({ data: [], warnings: [], problem: { code: 'no_match' } });
});

test('Automatic gives a product’s page as its product, and says so', () => {
	expect(run(page(SHOWN), { method: 'auto' })).toMatchObject({
		data: [{ name: 'Steel kettle', price: 49 }],
		warnings: [expect.stringContaining('its product was read')],
	});
});
