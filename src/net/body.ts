import { once } from 'node:events';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createInflateRaw, createUnzip } from 'node:zlib';
import { PageError } from '../errors';
import type { Reply } from './exchange';
import { errorCode, networkFault } from './faults';
import { gunzipBeforeJunk } from './gzip';
import { headerOf } from './headers';

export const ACCEPT_ENCODING = 'gzip, br';

const START_BYTES = 512;

const DECODERS = new Map<string, () => Transform>([
	['gzip', createUnzip],
	['x-gzip', createUnzip],
	['deflate', createUnzip],
	['br', createBrotliDecompress],
]);

export interface Body {
	/** Decompressed, and at most as long as the limit. */
	bytes: Buffer;
	/** Whether there was more than the limit. The rest was not downloaded. */
	overflowed: boolean;
}

/**
 * Reads up to `limit` decompressed bytes. A body that is cut short throws a PageError.
 * `isWanted` sees its first bytes, and can end the download there.
 */
export async function readBody(
	reply: Reply,
	url: URL,
	limit: number,
	isWanted?: (start: Buffer) => boolean,
): Promise<Body> {
	const chunks: Buffer[] = [];
	let size = 0;
	const compressed: Buffer[] = [];
	let room = limit;
	const keep = (chunk: Buffer): void => {
		if (room > 0) compressed.push(chunk);
		room -= chunk.length;
	};
	try {
		for await (const chunk of (await decoded(reply, keep)) as AsyncIterable<Buffer>) {
			chunks.push(chunk);
			size += chunk.length;
			const isStart = size >= START_BYTES && size - chunk.length < START_BYTES;
			if (size > limit || (isStart && isWanted?.(Buffer.concat(chunks)) === false)) break;
		}
	} catch (error) {
		const bytes =
			errorCode(error).startsWith('Z_') &&
			(await gunzipBeforeJunk(Buffer.concat(compressed), limit));
		if (bytes) return { bytes, overflowed: false };
		throw networkFault(error, url);
	} finally {
		discardBody(reply);
	}
	return { bytes: Buffer.concat(chunks, Math.min(size, limit)), overflowed: size > limit };
}

export function discardBody(reply: Reply): void {
	reply.body.destroy();
}

/** `onGzip` is shown the bytes of a body that is compressed with gzip alone. */
async function decoded(
	{ status, headers, body }: Reply,
	onGzip: (chunk: Buffer) => void,
): Promise<Readable> {
	if (status === 204 || status === 304 || headerOf(headers, 'content-length') === '0') return body;
	const codings = String(headers['content-encoding'] ?? '')
		.toLowerCase()
		.split(',')
		.map((coding) => coding.trim());
	if (codings.length > 3 || codings.some((coding) => /^(zstd|compress)$/.test(coding))) {
		throw new PageError(
			'unsupported_type',
			'The site compressed the page in a way that was not asked for. Tell its owner.',
		);
	}
	if (codings.join() === 'deflate' && (await isBareDeflate(body))) {
		return pipeline(body, createInflateRaw(), () => {});
	}
	if (/^(?:x-)?gzip$/.test(codings.join())) body.on('data', onGzip);
	// Browsers pass over names they do not know, such as "utf-8" or "none".
	return codings.reduceRight<Readable>((stream, coding) => {
		const decoder = DECODERS.get(coding);
		return decoder ? pipeline(stream, decoder(), () => {}) : stream;
	}, body);
}

/** RFC 9110, 8.4.1.2: some servers leave out the zlib wrapper, whose first byte names method 8. */
async function isBareDeflate(body: Readable): Promise<boolean> {
	if (!body.destroyed) await once(body, 'readable');
	const first = body.read(1) as Buffer | null;
	if (first) body.unshift(first);
	return first !== null && first[0] % 16 !== 8;
}
