import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';

const open = new Set<() => Promise<void>>();

/** Has `close` called when the test file ends, and gives it back for closing earlier. */
export function closeLater(close) {
	const closeOnce = async () => void (open.delete(closeOnce) && (await close()));
	open.add(closeOnce);
	return closeOnce;
}

afterAll(() => Promise.all([...open].map((close) => close())));

export const page = (title, body = `<p>All about ${title}, in one sentence.</p>`) =>
	`<!doctype html><html lang="en"><head><title>${title}</title></head><body><main><h1>${title}</h1>${body}</main></body></html>`;

/** Answers with HTML, with a bare status, or with `{ status, headers, body }`. */
export function answer(response, reply) {
	const short = typeof reply === 'number' ? { status: reply } : { body: reply };
	const { status = 200, headers, body } = typeof reply === 'object' ? reply : short;
	response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);
}

/**
 * A site on loopback. `routes` maps a path to what `answer` takes, or to a function of
 * `(request, response, timesAsked)` that returns that or answers by itself. `*` takes all other
 * paths but robots.txt; the rest is 404. The test may change `routes` while the site runs.
 */
export async function startSite(routes = {}, { host = '127.0.0.1', tls = undefined } = {}) {
	const requests = [];
	const counts = new Map();
	const handle = async (request, response) => {
		const path = request.url;
		requests.push({ path, headers: request.headers, at: performance.now() });
		counts.set(path, (counts.get(path) ?? 0) + 1);
		const fallback = path === '/robots.txt' ? undefined : routes['*'];
		const route = routes[path] ?? routes[path.split('?')[0]] ?? fallback ?? 404;
		const reply =
			typeof route === 'function' ? await route(request, response, counts.get(path)) : route;
		if (reply !== undefined && reply !== response && !response.headersSent) answer(response, reply);
	};
	const server = tls ? createTlsServer(tls, handle) : createServer(handle);
	const sockets = new Set<Socket>();
	server.on('connection', (socket) =>
		sockets.add(socket.once('close', () => sockets.delete(socket))),
	);
	await once(server.listen(0, host), 'listening');
	const { port } = server.address() as AddressInfo;
	const origin = `${tls ? 'https' : 'http'}://${host}:${port}`;
	return {
		server,
		sockets,
		port,
		origin,
		routes,
		requests,
		url: (path = '/') => origin + path,
		/** The requests for anything but robots.txt and the usual places of a sitemap. */
		pageRequests: () =>
			requests.filter(({ path }) => !/^\/(robots\.txt|sitemap(_index)?\.xml)$/.test(path)),
		timesAsked: (path) => counts.get(path) ?? 0,
		close: closeLater(async () => {
			for (const socket of sockets) socket.destroy();
			await new Promise((closed) => server.close(closed));
		}),
	};
}
