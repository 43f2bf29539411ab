import { run } from '../run';

/** Each shows 20 as the price that a buyer pays, and the second number as the price before. */
const MARKUPS = [
	['<span class="price price--old">€30</span><span class="price price--new">€20</span>', 30],
	[
		'<span class="regular-price"><b class="price">€30</b></span> <span class="special-price"><b class="price">€20</b></span>',
		30,
	],
	['<span class="price sale-price">€20</span> <span class="price old-price">€30</span>', 30],
	['<p class="price"><del>30,00 €</del><ins>20,00 €</ins></p>', 30],
	['<p class="price has-old-price"><s>€30</s> €20 <i>Save €10</i></p>', 30],
	['<p class="price"><i class="x1">€30</i><i class="x2">€20</i></p>', 30],
	['<p class="price">List price: €30 Our price: €20</p>', 30],
	['<p class="price">€16.81 excl. VAT</p><p class="price">€20.00 incl. VAT</p>', null],
	['<p class="price">€20.00 (excl. VAT €16.81)</p>', null],
	['<p class="price">Ex Tax: €16.81</p><p class="price">€20.00</p>', null],
	['<p class="price">€16.81 (€20.00 inc VAT)</p>', null],
	[
		'<p class="price price-excluding-tax">€16.81</p><p class="price price-including-tax">€20</p>',
		null,
	],
	[
		'<div class="price"><p class="old"><i class="net">€25</i> <i>€30</i></p><p><i class="net">€16.81</i> <i>€20</i></p></div>',
		30,
	],
	['<p class="price">€4.00 / kg</p><p class="price">€20</p>', null],
	['<p class="price">€20 or 4 payments of €5, + €3 shipping</p>', null],
	['<p class="price">€20 – €35</p>', null],
	[
		'<div class="price"><p>€16.81</p><p>excluding VAT</p><p>€20</p><p>including VAT</p></div>',
		null,
	],
	['<div class="price"><p>VAT: €3.19</p><p>€20</p></div>', null],
	['<p>Free shipping <b class="price">€20</b> delivery included</p>', null],
	['<b class="price">€20</b><b class="price member-price">€18</b>', null],
	['<p class="price">De €30 por €20</p>', 30],
	['<p class="price">20<sup><a href="#n">1</a></sup> €</p>', null],
	['<p class="price">€20<sup>1</sup></p>', null],
	['<p class="price">€20<sup><a href="#n">12</a></sup></p>', null],
	['<p class="price"><span>€</span><span>20</span><span class="cents">00</span></p>', null],
	['<p><span class="price">€20</span><span>15 reviews</span></p>', null],
];
const card = (n, price) =>
	`<li class="card"><a href="/p/${n}"><img src="/${n}.jpg"><h3>Teapot ${n}</h3></a>${price}</li>`;
const shop = (...prices) =>
	`<html lang="en"><main><ul>${prices.map((price, n) => card(n + 1, price)).join('')}</ul></main>`;
const PLAIN = '<p class="price">€20</p>';

describe.each(MARKUPS)('%s', (markup, before) => {
	const paid = { price: 20, currency: 'EUR' };

	test('Automatic reads it, on every card or on one', () => {
		for (const html of [shop(markup, markup, markup), shop(PLAIN, PLAIN, markup, PLAIN)]) {
			const { data, warnings } = run(html, { method: 'auto' });
			expect(data[2]).toMatchObject({ ...paid, original_price: before });
			expect(warnings).toEqual([]);
		}
	});

	test('the price type reads it', () => {
		const fields = [{ name: 'price', selector: '.price', type: 'price' }];
		expect(run(shop(markup), { method: 'fields', baseSelector: '.card', fields }).data).toEqual([
			paid,
		]);
	});

	test('the product method reads it', () => {
		const { data } = run(`<html lang="en"><h1>Teapot</h1>${markup}`, { method: 'product' });
		expect(data).toMatchObject([{ ...paid, original_price: before }]);
	});
});

test('a card with no price takes none from its name or from a promise', () => {
	const { data } = run(shop(PLAIN, PLAIN, '<p>Sold out</p><p>Free delivery over €50</p>'), {
		method: 'auto',
	});
	expect(data.map(({ price }) => price)).toEqual([20, 20, undefined]);
});

test('a selector for the old price gets the old price', () => {
	const fields = [{ name: 'was', selector: '.price--old', type: 'price' }];
	expect(run(shop(MARKUPS[0][0]), { method: 'fields', fields }).data).toMatchObject([{ was: 30 }]);
});

test('a table’s headers tell which column has the tax', () => {
	const rows = [1, 2, 3].map(
		(n) => `<tr><td><a href="/${n}">Teapot number ${n}</a><td>€${n}0<td>€${n * 12}`,
	);
	const html = `<table><tr><th>Name<th>Price excl. VAT<th>Price incl. VAT${rows.join('')}</table>`;
	expect(run(html, { method: 'auto' }).data.map(({ price }) => price)).toEqual([12, 24, 36]);
});

test.each([
	['$250<sup>1</sup>', 'number', 250],
	['10<sup>4</sup>', 'number', 10_000],
	['1.5 × 10<sup>-3</sup>', 'number', 0.0015],
	['250<sup><a href="#n">1</a></sup>', 'number', 250],
	['25 m<sup>2</sup>', 'number', 25],
	['250<sup>1</sup>', 'number', null],
	['10<sup>4</sup>', 'text', '10⁴'],
	['1,5 млн ₽', 'price', 1_500_000],
	['2 Mio. €', 'price', 2_000_000],
	['Rp 2,5 juta', 'price', 2_500_000],
	[',89 €', 'price', 0.89],
	['Call 0800 123 456', 'price', null],
	['Only 3 left', 'price', null],
])('%s as a %s is %s', (html, type, value) => {
	const { data, warnings } = run(`<p>${html}</p>`, {
		method: 'fields',
		fields: [{ name: 'v', selector: 'p', type }],
	});
	expect(data[0].v).toBe(value);
	expect(warnings).toHaveLength(value === null ? 1 : 0);
});
