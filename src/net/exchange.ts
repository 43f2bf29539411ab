import { validateHeaderName, validateHeaderValue } from 'node:http';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { HTTPParser } from 'http-parser-js';
import type { Headers, ReplyHeaders } from './headers';

/** Chromium's limit. */
const MAX_HEADER_BYTES = 256 * 1024;
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

HTTPParser.encoding = 'latin1';

export interface HttpRequest {
	method: string;
	/** The path and query, or the whole URL for a proxy. */
	target: string;
	host: string;
	headers: Headers;
	body?: Uint8Array;
}

export interface Reply {
	status: number;
	headers: ReplyHeaders;
	/** Still compressed. Give it to `readBody` or `discardBody`. */
	body: Readable;
}

/** What the parser's types leave out. */
type Parser = InstanceType<typeof HTTPParser> & { body_bytes: number; offset: number; end: number };

/**
 * One HTTP/1.1 request and its response on an open socket. The parser is a lenient one, since
 * Node's and undici's refuse responses that browsers read. The socket is destroyed unless
 * `onReusable` is called, which is when the response has ended cleanly.
 */
export function exchange(
	socket: Socket,
	request: HttpRequest,
	onReusable: (headers: ReplyHeaders) => void,
): Promise<Reply> {
	return new Promise((resolve, reject) => {
		const parser = lenientParser();
		let reply: Reply | undefined;
		let keepAlive = false;
		let isDone = false;
		let bytesWithoutBody = 0;

		const finish = (): void => {
			isDone = true;
			socket.off('data', onData).off('end', onEnd).off('error', fail).off('close', onClose);
		};
		const fail = (error: Error): void => {
			if (isDone) return;
			finish();
			socket.destroy();
			if (reply) reply.body.destroy(error);
			else reject(error);
		};
		const onClose = (): void => fail(socket.errored ?? coded('ECONNRESET'));
		const onEnd = (): void => {
			// This completes a body that has no stated length.
			parser.finish();
			onClose();
		};
		const onData = (chunk: Buffer): void => {
			bytesWithoutBody += chunk.length;
			try {
				const result = parser.execute(chunk);
				if (result instanceof Error || bytesWithoutBody > 2 * MAX_HEADER_BYTES) throw result;
			} catch {
				fail(coded('ERR_HTTP_MALFORMED'));
			}
		};

		parser[HTTPParser.kOnHeadersComplete] = ({ statusCode: status, headers, shouldKeepAlive }) => {
			if (isDone || status < 200) return 1;
			const body = new Readable({
				read: () => void (isDone || socket.resume()),
				destroy(error, done) {
					const cause = error ?? (body.readableEnded ? null : coded('ABORT_ERR'));
					if (cause) fail(cause);
					done(cause);
				},
			});
			// A body that nobody reads yet may fail too; its reader still finds the error.
			body.on('error', () => {});
			keepAlive = shouldKeepAlive;
			resolve((reply = { status, headers: headersOf(headers), body }));
			// 1 tells the parser that no body follows, whatever the headers say.
			return request.method === 'HEAD' || status === 204 || status === 304 ? 1 : 0;
		};
		parser[HTTPParser.kOnBody] = (chunk, _start, length) => {
			// The parser takes a negative chunk size at its word, and would go round in circles.
			if (length < 0) throw new RangeError('chunk size');
			bytesWithoutBody = 0;
			if (!isDone && !reply!.body.push(chunk)) socket.pause();
		};
		parser[HTTPParser.kOnMessageComplete] = () => {
			if (isDone || !reply) return;
			// It also takes a chunk size that is no number for the end.
			if (Number.isNaN(parser.body_bytes)) throw new RangeError('chunk size');
			finish();
			if (keepAlive && parser.offset === parser.end) onReusable(reply.headers);
			else socket.destroy();
			reply.body.push(null);
		};

		socket.on('data', onData).on('end', onEnd).on('error', fail).on('close', onClose).resume();
		try {
			if (socket.destroyed) return onClose();
			socket.write(Buffer.concat([headOf(request), request.body ?? Buffer.alloc(0)]));
		} catch (error) {
			fail(error as Error);
		}
	});
}

function lenientParser(): Parser {
	const parser = new HTTPParser(HTTPParser.RESPONSE) as Parser;
	parser.maxHeaderSize = MAX_HEADER_BYTES;
	parser.parseHeader = (line, headers) =>
		HTTPParser.prototype.parseHeader.call(parser, respelled(line), headers);
	return parser;
}

/** A header line as Chromium understands it, where the parser would not. Trimmed, it also takes linear time. */
function respelled(line: string): string {
	const plain = line.replace(/[\0\r]/g, ' ').replace(/^([^:\s]+)[ \t]+:/, '$1:');
	if (/^transfer-encoding:.*\bchunked\b/i.test(plain)) return 'transfer-encoding: chunked';
	if (!/^content-length:/i.test(plain)) return plain.trim() && plain;
	const length = /^[^:]+:\s*(\d{1,15})\s*(?:,\s*\1\s*)*$/.exec(plain)?.[1];
	return length ? `content-length: ${length}` : '';
}

function headersOf(pairs: string[]): ReplyHeaders {
	const lists = new Map<string, string[]>();
	for (let place = 0; place < pairs.length; place += 2) {
		const name = pairs[place].toLowerCase();
		if (!lists.has(name) && TOKEN.test(name)) lists.set(name, []);
		lists.get(name)?.push(pairs[place + 1]);
	}
	// RFC 9112, 6.3: chunks override a stated length.
	if (lists.get('transfer-encoding')?.at(-1) === 'chunked') lists.delete('content-length');
	return Object.fromEntries([...lists].map(([name, all]) => [name, all.length > 1 ? all : all[0]]));
}

function headOf({ method, target, host, headers, body }: HttpRequest): Buffer {
	// A method has the grammar of a header's name.
	validateHeaderName(method);
	const all: Headers = { host, connection: 'keep-alive', ...headers };
	if (body || /^(?:POST|PUT|PATCH)$/.test(method))
		all['content-length'] = String(body?.length ?? 0);
	const lines = Object.entries(all).map(([name, value]) => {
		validateHeaderName(name);
		validateHeaderValue(name, value);
		return `${name}: ${value}\r\n`;
	});
	return Buffer.from(`${method} ${target} HTTP/1.1\r\n${lines.join('')}\r\n`, 'latin1');
}

function coded(code: string): Error {
	return Object.assign(new Error(code), { code });
}
