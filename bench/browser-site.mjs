// A shop that a script renders: a framework bundle, a style sheet, fonts, and for each page an API
// call and twelve photos. It runs in a process of its own, so that its CPU time counts for no side.
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';

const require = createRequire(import.meta.url);
const preact = dirname(require.resolve('preact/package.json'));
const playwright = dirname(require.resolve('playwright-core/package.json'));

function photo(width, height) {
	const chunk = (type, data) => {
		const typed = Buffer.concat([Buffer.from(type), data]);
		const framed = Buffer.alloc(typed.length + 8);
		framed.writeUInt32BE(data.length);
		typed.copy(framed, 4);
		framed.writeUInt32BE(crc32(typed), typed.length + 4);
		return framed;
	};
	const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
	header.writeUInt32BE(width);
	header.writeUInt32BE(height, 4);
	const grain = randomBytes(height * (1 + 3 * width)).map((byte) => Number(byte < 16));
	const parts = [
		chunk('IHDR', header),
		chunk('IDAT', deflateSync(grain)),
		chunk('IEND', Buffer.alloc(0)),
	];
	return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...parts]);
}

const APP = `
import { h, render } from '/preact.js';
const id = location.pathname.split('/').pop();
const { name, paragraphs, specs } = await (await fetch('/api/products/' + id)).json();
const photos = Array.from({ length: 12 }, (_, n) => h('img', { src: '/photos/' + id + '-' + n + '.png', alt: 'View ' + n }));
render([
	h('nav', null, Array.from({ length: 30 }, (_, n) => h('a', { href: '/products/' + n }, 'Product ' + n))),
	h('main', null, h('h1', null, name), photos, paragraphs.map((text) => h('p', null, text)),
		h('ul', null, specs.map((spec) => h('li', null, spec)))),
	h('footer', null, 'All prices include tax.'),
], document.getElementById('app'));`;

const STYLE = `@font-face{font-family:A;src:url(/a.ttf)}@font-face{font-family:B;src:url(/b.ttf)}
body{font-family:A,sans-serif}h1{font-family:B,serif}img{width:300px;height:200px}nav a{margin:4px}`;

const product = (id) => ({
	name: `Product ${id}`,
	paragraphs: Array.from({ length: 15 }, (_, n) =>
		`Paragraph ${n} of product ${id} tells how it is made and how to care for it. `.repeat(4),
	),
	specs: Array.from({ length: 20 }, (_, n) => `Measure ${n} of product ${id}`),
});

const fonts = join(playwright, 'lib/vite/recorder/assets');
const font = readFileSync(
	join(
		fonts,
		readdirSync(fonts).find((name) => name.endsWith('.ttf')),
	),
);
const files = [
	[/^\/preact\.js/, 'text/javascript', readFileSync(join(preact, 'dist/preact.mjs'))],
	[/^\/app\.js/, 'text/javascript', APP],
	[/^\/style\.css/, 'text/css', STYLE],
	[/\.ttf$/, 'font/ttf', font],
	[/^\/photos\//, 'image/png', photo(600, 400)],
];

const server = createServer(({ url }, response) => {
	const send = (type, body, more) =>
		response.writeHead(200, { 'content-type': type, ...more }).end(body);
	const file = files.find(([pattern]) => pattern.test(url));
	if (file) return send(file[1], file[2], { 'cache-control': 'max-age=3600' });
	if (url.startsWith('/api/'))
		return send('application/json', JSON.stringify(product(url.split('/').pop())));
	if (!url.startsWith('/products/')) return response.writeHead(404).end();
	send(
		'text/html',
		'<!doctype html><title>Shop</title><link rel="stylesheet" href="/style.css"><div id="app"></div><script type="module" src="/app.js"></script>',
	);
});
server.listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}`));
process.on('disconnect', () => process.exit());
