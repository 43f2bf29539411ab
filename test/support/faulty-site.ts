import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { page, startSite } from './site';

const HTML = { 'content-type': 'text/html' };
const text = page('Whole', `<p>${'Every word arrives. '.repeat(500)}</p>`);
const zipped = gzipSync(text);
const bomb = Buffer.alloc(25 * 1024 * 1024, ' ');
const quick = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };
const encoded = (encoding, body) => ({ headers: { 'content-encoding': encoding }, body });

const cutAfter = (headers, part) => (_request, response) => {
	response.writeHead(200, { ...HTML, ...headers }).write(part, () => response.destroy());
};

const forEver =
	(headers, piece, everyMs = 0) =>
	(_request, response) => {
		response.writeHead(200, headers);
		const more = () => response.destroyed || response.write(piece, () => setTimeout(more, everyMs));
		more();
	};

/** Each path's fault, and the error code that it must give. */
export const FAULTS = {
	'/plain': [null, text],
	'/gzip': [null, encoded('gzip', zipped)],
	'/brotli': [null, encoded('br', brotliCompressSync(text))],
	'/deflate': [null, encoded('deflate', deflateSync(text))],
	'/bare-deflate': [null, encoded('deflate', deflateRawSync(text))],
	'/odd-encoding': [null, encoded('utf-8', text)],
	'/missing': ['not_found', 404],
	'/broken': ['http_error', 500],
	'/empty': ['content_missing', ''],
	'/reset': ['network', (request) => void request.socket.resetAndDestroy()],
	'/garbage': ['network', (request) => void request.socket.end('not http\r\n\r\n')],
	'/short': ['network', cutAfter({ 'content-length': text.length }, text.slice(0, 500))],
	'/short-chunks': ['network', cutAfter({}, text.slice(0, 500))],
	'/short-gzip': ['network', encoded('gzip', zipped.subarray(0, -20))],
	'/short-deflate': ['network', encoded('deflate', deflateRawSync(text).subarray(0, -5))],
	'/short-brotli': ['network', encoded('br', brotliCompressSync(text).subarray(0, -5))],
	'/silent': ['timeout', () => {}],
	'/trickle': ['timeout', forEver(HTML, 'a', 50)],
	'/endless': ['too_large', forEver(HTML, bomb.subarray(0, 1 << 20))],
	'/announced': ['too_large', forEver({ ...HTML, 'content-length': 1e9 }, 'a', 50)],
	'/gzip-bomb': ['too_large', encoded('gzip', gzipSync(bomb))],
	'/brotli-bomb': ['too_large', encoded('br', brotliCompressSync(bomb, quick))],
	'/video': ['unsupported_type', forEver({ 'content-type': 'video/mp4' }, 'a', 50)],
	'/loop': ['too_many_redirects', { status: 302, headers: { location: '/loop' } }],
	'/long-location': [
		'invalid_url',
		{ status: 302, headers: { location: `/${'a'.repeat(20_000)}` } },
	],
	'/no-location': ['http_error', 302],
	'/unasked-304': ['http_error', 304],
};

export const startFaultySite = () =>
	startSite(Object.fromEntries(Object.entries(FAULTS).map(([path, [, route]]) => [path, route])));
