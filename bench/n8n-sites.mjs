// The sites of the benchmarks in n8n, in a process of their own. It prints their origins.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { serveFolder } from '../scripts/file-server.mjs';
import { PYTHON_DOCS } from '../scripts/programs.mjs';

const docs = serveFolder(PYTHON_DOCS);

/** Without end: page n links to ten more, and has about 20 KB of text of its own. */
function endless({ url }, response) {
	const number = Number(url.slice(1));
	if (!Number.isInteger(number)) return response.writeHead(404).end();
	const links = Array.from(
		{ length: 10 },
		(_, index) => `<a href="/${number * 10 + index + 1}">Bed</a>`,
	);
	const text = `<h2>Bed ${number}</h2><p>${'Water it at dawn, and weed it on Fridays. '.repeat(24)}</p>`;
	response.writeHead(200, { 'content-type': 'text/html' });
	response.end(
		`<nav>${links.join(' ')}</nav><main><h1>Page ${number}</h1>${text.repeat(20)}</main>`,
	);
}

/** /15.html is a table of 15 MB, and /19.md a Markdown file of 19 MB. */
function large({ url }, response) {
	const [, mb, ending] = /^\/(\d+)\.(html|md)$/.exec(url) ?? [];
	if (!mb) return response.writeHead(404).end();
	const row = (at) => `<tr><td>${at}</td><td>Bed ${at}</td><td>${at % 97}.5</td><td>wet</td></tr>`;
	const section = (at) =>
		`## Bed ${at}\n\nWater it at **dawn**, and [weed it](/${at}) on Fridays. ${'Then rake it. '.repeat(8)}\n\n- beans\n- peas\n\n`;
	let body = ending === 'html' ? '<table>' : '';
	for (let at = 0; body.length < mb * 1e6; at++) body += (ending === 'html' ? row : section)(at);
	response.writeHead(200, { 'content-type': ending === 'html' ? 'text/html' : 'text/markdown' });
	response.end(body);
}

function shop(_, response) {
	const offers = { '@type': 'Offer', price: '24.90', priceCurrency: 'EUR' };
	const product = JSON.stringify({ '@type': 'Product', name: 'Watering can', offers });
	response.writeHead(200, { 'content-type': 'text/html' });
	response.end(`<title>Watering can</title><script type="application/ld+json">${product}</script>
		<nav>${'<a href="/tools">Tools</a> '.repeat(200)}</nav><h1>Watering can</h1><p class="price">€24.90</p>
		<button>Add to cart</button>${'<p>It holds ten litres, and its rose comes off for cleaning.</p>'.repeat(50)}`);
}

const handlers = {
	docs,
	slowDocs: (request, response) => setTimeout(docs, 50, request, response),
	untaggedDocs: ({ url }, response) => docs({ url, headers: {} }, response),
	endless,
	large,
	shop,
	files: serveFolder(join(import.meta.dirname, '../fixtures/documents')),
};
const origins = {};
for (const [name, handler] of Object.entries(handlers)) {
	const server = createServer(handler).listen(0, '127.0.0.1');
	await once(server, 'listening');
	origins[name] = `http://127.0.0.1:${server.address().port}`;
}
console.log(JSON.stringify(origins));
