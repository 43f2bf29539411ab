import { once } from 'node:events';
import { createServer } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readAll, readOne } from '../support/crawler';
import { closeLater, page, startSite } from '../support/site';

const HTML = page('Tides');
const OK = 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n';
const LENGTH = `Content-Length: ${HTML.length}\r\n`;
const CHUNKS = `${HTML.length.toString(16)}\r\n${HTML}\r\n0\r\n\r\n`;
const single = { respectRobots: false, maxRetries: 0, timeoutMs: 10_000 };

/** Answers each request with the pieces that `piecesFor` gives, and keeps the connection open. */
async function startRaw(piecesFor) {
	const sockets = [];
	const server = createServer({ noDelay: true }, (socket) => {
		sockets.push(socket.on('error', () => {}));
		socket.on('data', async () => {
			for (const piece of [piecesFor()].flat()) {
				if (piece === null) socket.end();
				else socket.write(piece, 'latin1');
				await nextTurn();
			}
		});
	});
	await once(server.listen(0, '127.0.0.1'), 'listening');
	closeLater(() => (sockets.forEach((socket) => socket.destroy()), server.close()));
	return { url: `http://127.0.0.1:${server.address().port}/`, sockets };
}

const READABLE = {
	'a folded header': `${OK}X-Note: one\r\n two\r\n${LENGTH}\r\n${HTML}`,
	'a control character in a cookie': `${OK}Set-Cookie: a=b\x01c\r\n${LENGTH}\r\n${HTML}`,
	'NUL and a bare CR in a value': `${OK}X-Note: a\0b\rc\r\n${LENGTH}\r\n${HTML}`,
	"a space in a header's name": `${OK}X Powered By: me\r\n${LENGTH}\r\n${HTML}`,
	'a space before the colon': `${OK}${LENGTH.replace(':', ' :')}\r\n${HTML}`,
	'a line that is no header': `${OK}oops\r\n${' '.repeat(200_000)}\r\n${LENGTH}\r\n${HTML}`,
	'bare LF': `${OK}${LENGTH}\r\n`.replaceAll('\r', '') + HTML,
	'an unasked 100 Continue': `HTTP/1.1 100 Continue\r\n\r\n${OK}${LENGTH}\r\n${HTML}`,
	'103 Early Hints': `HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n${OK}${LENGTH}\r\n${HTML}`,
	'Content-Length twice': `${OK}${LENGTH}${LENGTH}\r\n${HTML}`,
	'Content-Length as a list': `${OK}Content-Length: ${HTML.length}, ${HTML.length}\r\n\r\n${HTML}`,
	'Content-Length beside chunked': `${OK}Content-Length: 99999999999\r\nTransfer-Encoding: chunked\r\n\r\n${CHUNKS}`,
	'chunked twice': `${OK}Transfer-Encoding: chunked, chunked\r\n\r\n${CHUNKS}`,
	'bytes after the body': `${OK}${LENGTH}\r\n${HTML}\r\nserved in 3 ms`,
	'a length that is no number': [`${OK}Content-Length: -1\r\n\r\n${HTML}`, null],
	'no length, in HTTP/1.0': [`HTTP/1.0 200\r\n\r\n${HTML}`, null],
};

test.each(Object.keys(READABLE))('a response with %s is read, twice running', async (name) => {
	const { url } = await startRaw(() => READABLE[name]);
	const items = await readAll([url, url], { ...single, concurrency: 1 });
	expect(items).toMatchObject(Array(2).fill({ error_message: null, title: 'Tides' }));
});

test('where a response is cut into packets makes no difference', async () => {
	let pieces;
	const { url } = await startRaw(() => pieces);
	const responses = Object.values(READABLE).filter((text) => text.length > 2 && text.length < 999);
	const cuts = fc.array(fc.nat(400), { maxLength: 6 });
	await fc.assert(
		fc.asyncProperty(fc.constantFrom(...responses), cuts, async (response, places) => {
			const starts = [0, ...places.sort((a, b) => a - b)];
			pieces = starts.map((start, index) => response.slice(start, starts[index + 1]));
			expect((await readOne(url, single)).fit_markdown).toMatch(/in one sentence\.$/);
		}),
		{ seed: 1, numRuns: 60 },
	);
});

const CHUNKED = `${OK}Transfer-Encoding: chunked\r\n\r\n`;

test.each([
	['another protocol', 'SSH-2.0-OpenSSH\r\n'],
	['two lengths that differ', `${OK}${LENGTH}Content-Length: 5\r\n\r\n${HTML}`],
	['a chunk size that is no number', `${CHUNKED}3\r\n<p>\r\nxyz\r\n\r\n`],
	['a negative chunk size', `${CHUNKED}3\r\n<p>\r\n-6\r\n\r\n`],
	['a chunk size without end', CHUNKED + '0'.repeat(1_000_000)],
	['headers without end', OK + 'X: y\r\n'.repeat(100_000)],
])('%s fails for good, and is not asked for again', async (_name, response) => {
	const { url, sockets } = await startRaw(() => response);
	const item = await readOne(url, { ...single, maxRetries: 2 });
	expect(item).toMatchObject({
		error_code: 'network',
		error_message: expect.stringMatching(/valid HTTP/),
	});
	expect(sockets).toHaveLength(1);
});

test.each([`${OK}${LENGTH}\r\n<p>Half`, `${CHUNKED}7\r\n<p>Half\r\n`, OK])(
	'a response that is cut short is no page: %j',
	async (response) => {
		const { url } = await startRaw(() => [response, null]);
		expect((await readOne(url, single)).error_message).toMatch(/before the page was complete/);
	},
);

test('one connection serves page after page, also after a 304 that names a length', async () => {
	const responses = [
		`HTTP/1.1 304 Not Modified\r\n${LENGTH}\r\n`,
		CHUNKED + CHUNKS,
		`${OK}${LENGTH}\r\n${HTML}`,
	];
	const { url, sockets } = await startRaw(() => responses.shift());
	const items = await readAll([url, url, url], { ...single, concurrency: 1 });
	expect(items.map(({ status }) => status)).toEqual([304, 200, 200]);
	expect(sockets).toHaveLength(1);
});

describe('bytes after the compressed stream', () => {
	const long = page(
		'Tides',
		Array.from({ length: 5000 }, (_, n) => `<p>Tide ${n * 7919}.</p>`).join(''),
	);
	const gzip = gzipSync(long);
	const named = Buffer.concat([
		gzip.subarray(0, 10).map((byte, at) => (at === 3 ? 8 : byte)),
		Buffer.from('a.html\0'),
		gzip.subarray(10),
	]);
	const read = async (coding, ...parts) => {
		const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
		const site = await startSite({ '/': { headers: { 'content-encoding': coding }, body } });
		return await readOne(site.url(), single);
	};

	test.each([
		['gzip', '<!-- cached -->', gzip],
		['gzip', '\n', gzip],
		['gzip', '\0\0', gzip],
		['gzip', 'after a stream with a file name', named],
		['deflate', '<!-- cached -->', deflateSync(long)],
		['br', '<!-- cached -->', brotliCompressSync(long, { params: { 1: 2 } })],
	])('of %s are passed over: %j', async (coding, junk, stream) => {
		expect((await read(coding, stream, junk)).raw_markdown).toMatch(/Tide 39587081\.$/);
	});

	test('excuse neither a wrong checksum nor a second stream that is cut short', async () => {
		const damaged = await read('gzip', gzip.subarray(0, -8), 'not the checksum');
		const cut = await read('gzip', gzip, gzip.subarray(0, 99));
		for (const item of [damaged, cut]) expect(item.error_message).toMatch(/damaged or incomplete/);
	});
});
