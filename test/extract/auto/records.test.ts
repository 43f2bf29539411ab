import { run } from '../run';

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
		price: 2.5,
		currency: 'USD',
		original_price: 99,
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
		price: 3,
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

const NAMES = ['Amber Lake', 'Birch Road', 'Cedar Mill', 'Dune House', 'Elm Yard', 'Fern Gate'];
const each = (write) => NAMES.map((name, at) => write(name, at + 1)).join('\n');
const alone = (list) =>
	`<html lang="en"><nav><ul>${MENU}</ul></nav><main><h1>All</h1>${list}</main>`;
const SECOND = { title: 'Birch Road', url: 'https://shop.test/2' };

describe('a record that is spread over siblings is joined', () => {
	test.each([
		[
			'a heading and a paragraph',
			each((name, n) => `<h2>${name}</h2><p>Sleeps ${n} people.</p>`),
			{ title: 'Birch Road', description: 'Sleeps 2 people.' },
		],
		[
			'a part that is missing is not taken from the next record',
			each(
				(name, n) =>
					`<h2><a href="/${n}">${name}</a></h2>${n === 2 ? '' : `<p class="day">May ${n}, 2024</p>`}<p>Sleeps ${n} people.</p><hr>`,
			),
			{ ...SECOND, description: 'Sleeps 2 people.' },
		],
		[
			'a term and its definition',
			`<dl>${each((name, n) => `<dt>${name}</dt><dd>Place number ${n}</dd>`)}</dl>`,
			{ title: 'Birch Road', description: 'Place number 2' },
		],
		[
			'two table rows with no classes',
			`<table>${each((name, n) => `<tr><td><a href="/${n}">${name}</a><tr><td><small>${n}0 points</small>`)}</table>`,
			{ ...SECOND, points: '20 points' },
		],
		[
			'boxes in a fixed order',
			each((name, n) => `<div class="name">${name}</div><div class="cost">$${n}</div>`),
			{ title: 'Birch Road', price: 2, currency: 'USD', original_price: null },
		],
		[
			'numbered headings among others, each in a box',
			`<div class="w"><h2>How we chose</h2></div><div class="w"><p>With care.</p></div>${each(
				(name, n) =>
					`<div class="w"><h2>${n}. ${name}</h2></div><div class="w"><p>It sleeps ${n} people.</p></div>`,
			)}`,
			{ title: '2. Birch Road', description: 'It sleeps 2 people.' },
		],
	])('%s', (_, list, second) => {
		const { data, schema } = auto(alone(list));
		expect(data).toHaveLength(6);
		expect(data[1]).toEqual(second);
		expect(run(alone(list), { method: 'schema', schema }).data).toEqual(data);
	});
});

describe('every part of a record gets a field', () => {
	test.each([
		[
			'a short description, and both prices',
			(name, n) => `<h2>${name}</h2><p>For ${n} beds.</p><p><s>€${n}9</s> <b>€${n}</b></p>`,
			{
				title: 'Birch Road',
				description: 'For 2 beds.',
				price: 2,
				currency: 'EUR',
				original_price: 29,
			},
		],
		[
			'values named by the words before them',
			(name, n) => `<h3>${name}</h3><p>Size: ${n} m</p><b>Floor:</b> <span>${n}a</span>`,
			{ title: 'Birch Road', size: '2 m', floor: '2a' },
		],
		[
			'text in no element of its own',
			(name, n) => `<a href="/${n}">${name}</a> – a house for ${n} <em>small</em> dogs`,
			{ ...SECOND, description: 'a house for 2 small dogs' },
		],
		[
			'a title that is cut short, tags, and a fact that all share',
			(name, n) => `<h3><a href="/${n}" title="${name}">${name.slice(0, 7)}...</a></h3>
				<p class="availability">In stock</p><a class="tag" href="/t${n}">t${n}</a> <a class="tag" href="/t">old</a>`,
			{ ...SECOND, availability: 'In stock', tags: ['t2', 'old'] },
		],
		[
			'parts that nothing names',
			(name, n) =>
				`<h3>${name}</h3><span class="text-sm">Team ${name[0]}</span><button>Pick ${n}</button>`,
			{ title: 'Birch Road', detail_1: 'Team B' },
		],
		[
			'a post has an author and a text',
			(name, n) => `<h4><a href="/u/${n}">${name}</a></h4><time>May ${n}, 2024</time>
				<div><p>I have tried this ${n} times, with the same result.</p><p>What else is there to try?</p></div>`,
			{
				author: 'Birch Road',
				date: '2024-05-02',
				text: 'I have tried this 2 times, with the same result. What else is there to try?',
			},
		],
	])('%s', (_, write, second) => {
		const list = each((name, n) => `<div class="entry">${write(name, n)}</div>`);
		expect(auto(alone(list)).data[1]).toEqual(second);
	});
});

test('a longer list under "You may also like" is not the main one', () => {
	const others = times(8, (n) => product(n + 10).replace('card ', 'tile '));
	const html = `<div>${times(3, product)}</div><section><h2>You may also like</h2>${others}</section>`;
	expect(auto(framed(html)).data).toHaveLength(3);
});

test('an article’s sections are no list', () => {
	const prose = '<p>Tea is picked by hand, and <b>dried</b> for some days in the shade.</p>';
	const sections = each((name, n) => `<h2>${name}</h2>${prose.repeat(1 + (n % 3) * 2)}`);
	expect(auto(alone(sections)).data).toEqual([]);
});

test('code samples, and the paragraphs that happen to open with a link, are no list', () => {
	const part = (name, n) => `<p><a href="/${n}">${name}</a> is set up in the way shown below.</p>
		${'<p>Nothing more is needed to begin.</p>'.repeat(n)}
		<pre>${times(9, (x) => `<div class="line"><b>let</b> <i>cost${x}</i> = <u>$${x}</u></div>`)}</pre>`;
	expect(auto(alone(each(part))).data).toEqual([]);
});

test('a sidebar’s longer list loses to a page’s comments', () => {
	const entry = (kind) => (n) =>
		`<div class="${kind}"><a href="/${kind}/${n}">A note on brewing green tea, ${n}</a> <time>May ${n}, 2024</time></div>`;
	const html = `<div class="comments">${times(5, entry('note'))}</div><div class="sidebar">${times(8, entry('news'))}</div>`;
	expect(auto(alone(html)).data).toHaveLength(5);
});

test('a page’s few sections are no list, and many come with a warning', () => {
	const section = (n) =>
		`<section class="part"><h2>Our promise ${n}</h2><p>We have kept promise ${n} since the day we opened.</p></section>`;
	expect(auto(alone(times(4, section))).problem.code).toBe('no_match');
	expect(auto(alone(times(8, section))).warnings).toEqual([expect.stringContaining('sections')]);
});

test('with a Record Selector and no fields, the fields of those records are found', () => {
	const html = framed(
		`<div>${times(6, product)}</div><div id="new">${times(2, (n) => product(n + 6))}</div>`,
	);
	const { data } = run(html, { method: 'fields', baseSelector: '#new .card' });
	expect(data.map(({ title }) => title)).toEqual(['Teapot 7', 'Teapot 8']);
});
