import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { PageError } from '../errors';
import type { Reply } from './door';
import { networkFault } from './faults';
import { headerOf } from './headers';

export const ACCEPT_ENCODING = 'gzip, br';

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

/** Reads up to `limit` decompressed bytes. A body that is cut short throws a PageError. */
export async function readBody(reply: Reply, url: URL, limit: number): Promise<Body> {
	const chunks: Buffer[] = [];
	let size = 0;
	try {
		for await (const chunk of decoded(reply) as AsyncIterable<Buffer>) {
			chunks.push(chunk);
			size += chunk.length;
			if (size > limit) break;
		}
	} catch (error) {
		throw networkFault(error, url);
	} finally {
		discardBody(reply);
	}
	return { bytes: Buffer.concat(chunks, Math.min(size, limit)), overflowed: size > limit };
}

export function discardBody(reply: Reply): void {
	reply.body.destroy();
}

function decoded({ status, headers, body }: Reply): Readable {
	if (status === 204 || status === 304 || headerOf(headers, 'content-length') === '0') return body;
	const codings = String(headers['content-encoding'] ?? '')
		.toLowerCase()
		.split(/\s*,\s*/);
	if (codings.length > 3 || codings.some((coding) => /^(zstd|compress)$/.test(coding))) {
		throw new PageError(
			'unsupported_type',
			'The site compressed the page in a way that was not asked for. Tell its owner.',
		);
	}
	// Browsers pass over names they do not know, such as "utf-8" or "none".
	return codings.reduceRight<Readable>((stream, coding) => {
		const decoder = DECODERS.get(coding);
		return decoder ? pipeline(stream, decoder(), () => {}) : stream;
	}, body);
}
