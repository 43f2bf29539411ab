import { run } from './run';

const auto = (html) => run(html, { method: 'auto' });
const times = (count, write) => Array.from({ length: count }, (_, n) => write(n + 1)).join('');
const MENU = times(30, (n) => `<li class="entry"><a href="/c/${n}">Department ${n}</a></li>`);
const framed = (main) =>
	`<html lang="en"><nav><ul>${MENU}</ul></nav><div><h1>Shop</h1>${main}</div><div><ul>${MENU}</ul></div>`;
const product = (n) => `<div class="card post-${n}00 ${n === 2 ? 'on-sale' : ''}">
	<a href="/brand"><span class="card__brand">Maker ${n % 2}</span></a>
	<a href="/p/${n}"><img src="/i/${n}.jpg" alt=""></a>
	<h3><a href="/p/${n}">Teapot ${n}</a></h3>
	<p class="price">${n === 2 ? '<del>$99.00</del>' : ''} $${n}.50</p><button>Add to cart</button></div>`;

test('products are found between longer menus, and their fields are named', () => {
	const { data } = auto(framed(`<div>${times(4, product)}</div>`));
	expect(data).toHaveLength(4);
	expect(data[1]).toEqual({
		title: 'Teapot 2',
		url: 'https://shop.test/p/2',
		price: { amount: 2.5, currency: 'USD' },
		image: 'https://shop.test/i/2.jpg',
		brand: 'Maker 0',
	});
});

test('the returned schema gives the same records, and works on the next page', () => {
	const html = framed(times(5, product));
	const { data, schema } = auto(html);
	expect(run(html, { method: 'schema', schema }).data).toEqual(data);
	expect(run(framed(product(9)), { method: 'schema', schema }).data).toMatchObject([
		{ title: 'Teapot 9' },
	]);
});

test('a grid’s rows are joined into one list', () => {
	const row = (y) => `<div class="row">${times(3, (x) => product(y * 10 + x))}</div>`;
	expect(auto(framed(times(3, row))).data).toHaveLength(9);
});

test('posts with no classes get a date and a description', () => {
	const post = (
		n,
	) => `<li><a href="/b/${n}">How we brew tea, part ${n}</a> <small>March ${n}, 2024</small>
		<p>Water that is too hot makes green tea bitter, as trial ${n} showed.</p></li>`;
	const { data } = auto(framed(`<ol>${times(3, post)}</ol>`));
	expect(data).toHaveLength(3);
	expect(data[0]).toEqual({
		title: 'How we brew tea, part 1',
		url: 'https://shop.test/b/1',
		date: '2024-03-01',
		description: 'Water that is too hot makes green tea bitter, as trial 1 showed.',
	});
});

test('a card that is itself a link gives its address', () => {
	const card = (n) =>
		`<a class="tile" href="/t/${n}"><img src="/${n}.png"><b>Blend ${n}</b> <i>€${n}</i></a>`;
	expect(auto(framed(times(3, card))).data[2]).toMatchObject({
		title: 'Blend 3',
		url: 'https://shop.test/t/3',
		price: { amount: 3 },
	});
});

test('records with no links are found too', () => {
	const dish = (n) =>
		`<div class="dish"><h2>Soup ${n}</h2><span class="cost">£${n}.20</span></div>`;
	expect(auto(framed(times(3, dish))).data).toHaveLength(3);
});

test('a table’s other cells are named by their headers', () => {
	const row = (n) =>
		`<tr><td><a href="/j/${n}">Tea taster, grade ${n}</a><td>Town ${n}<td>Full time`;
	const { data } = auto(
		framed(`<table><tr><th>Job<th>Place<th>Working hours${times(5, row)}</table>`),
	);
	expect(data).toHaveLength(5);
	expect(data[0]).toMatchObject({
		title: 'Tea taster, grade 1',
		place: 'Town 1',
		working_hours: 'Full time',
	});
});

test('an article between menus has no list', () => {
	const text = times(
		8,
		(n) => `<p>Paragraph ${n} tells of <a href="/x${n}">tea</a> at some length.</p>`,
	);
	expect(auto(framed(text))).toMatchObject({
		data: [],
		schema: null,
		problem: { code: 'no_match' },
	});
});
