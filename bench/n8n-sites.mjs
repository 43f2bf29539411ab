// The sites of bench/n8n.mjs, in a process of their own. It prints their origins.
import { once } from 'node:events';
import { createServer } from 'node:http';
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

const handlers = {
	docs,
	slowDocs: (request, response) => setTimeout(docs, 50, request, response),
	endless,
};
const origins = {};
for (const [name, handler] of Object.entries(handlers)) {
	const server = createServer(handler).listen(0, '127.0.0.1');
	await once(server, 'listening');
	origins[name] = `http://127.0.0.1:${server.address().port}`;
}
console.log(JSON.stringify(origins));
