import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname, join, normalize } from 'node:path';

const TYPES = {
	'.html': 'text/html; charset=utf-8',
	'.txt': 'text/plain; charset=utf-8',
	'.css': 'text/css',
	'.xml': 'application/xml',
	'.pdf': 'application/pdf',
	'.svg': 'image/svg+xml',
};

/** A request handler that serves a folder as a static web server does, with ETags. */
export function serveFolder(folder) {
	return async (request, response) => {
		const { pathname } = new URL(request.url, 'http://localhost');
		try {
			const path = join(
				folder,
				normalize(decodeURIComponent(pathname)),
				pathname.endsWith('/') ? 'index.html' : '',
			);
			const body = await readFile(path);
			const etag = `"${createHash('sha1').update(body).digest('hex')}"`;
			if (request.headers['if-none-match'] === etag) response.writeHead(304, { etag }).end();
			else
				response
					.writeHead(200, {
						etag,
						'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
					})
					.end(body);
		} catch (error) {
			if (error.code === 'EISDIR') response.writeHead(301, { location: `${pathname}/` }).end();
			else response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
		}
	};
}
