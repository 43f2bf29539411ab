import { addAbortListener } from 'node:events';
import type { WebSocketRoute } from 'playwright-core';
import { PageError } from '../../errors';
import type { Headers } from '../../net/headers';
import type { Relay } from './relay';

/** The address that a WebSocket's handshake goes to. */
export function handshakeUrl(page: WebSocketRoute): URL {
	return new URL(page.url().replace(/^ws/, 'http'));
}

/**
 * Connects a page's WebSocket to its server through the HTTP client, until the page is done.
 * Resolves once it is open, with the promise of its end. Throws a PageError if it cannot be opened.
 */
export async function bridgeSocket(
	page: WebSocketRoute,
	headers: Headers,
	{ client, context, signal }: Relay,
): Promise<{ ended: Promise<void> }> {
	const { Agent, WebSocket } = require('undici') as typeof import('undici');
	const socket = await client.connect(handshakeUrl(page), context.route);
	const stopping = addAbortListener(signal, () => socket.destroy());
	// undici never writes to a connection that it is handed at once.
	const dispatcher = new Agent({ connect: (_, done) => void setImmediate(done, null, socket) });
	const server = new WebSocket(page.url(), { protocols: page.protocols(), headers, dispatcher });
	server.binaryType = 'arraybuffer';
	const early: (string | Buffer)[] = [];
	let deliver = (message: string | Buffer): void => void early.push(message);
	server.onmessage = ({ data }) => deliver(typeof data === 'string' ? data : Buffer.from(data));
	page.onMessage((message) => server.readyState === WebSocket.OPEN && server.send(message));
	page.onClose(() => server.close());
	const ended = new Promise<void>((end) => {
		server.onclose = ({ code, reason }) => {
			stopping[Symbol.dispose]();
			socket.destroy();
			page.close({ code, reason }).catch(() => {});
			end();
		};
	});
	const opened = new Promise<boolean>((open) => (server.onopen = () => open(true)));
	if (!(await Promise.race([opened, ended]))) {
		throw new PageError('network', 'The server did not accept the WebSocket.');
	}
	deliver = (message) => page.send(message);
	early.forEach(deliver);
	return { ended };
}
