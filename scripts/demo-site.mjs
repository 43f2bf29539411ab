import { join } from 'node:path';
import { serveFolder } from './file-server.mjs';
import { ROOT } from './shell.mjs';

/** The address that the workflows in examples/ hold. */
export const DEMO_ORIGIN = 'http://127.0.0.1:8765';

/** Requests for /busy that are refused before one succeeds: a node's first try and its two retries. */
const REFUSALS = 3;

/** Serves fixtures/demo-site, with a page that is rate limited and one that is forbidden. */
export function demoSite(folder = join(ROOT, 'fixtures/demo-site')) {
	const serve = serveFolder(folder);
	let busyRequests = 0;
	return (request, response) => {
		if (request.url === '/members') return response.writeHead(403).end();
		if (request.url !== '/busy') return serve(request, response);
		if (busyRequests++ % (REFUSALS + 1) < REFUSALS) {
			return response.writeHead(429, { 'retry-after': '2' }).end();
		}
		return serve(Object.assign(request, { url: '/docs/limits.html' }), response);
	};
}
