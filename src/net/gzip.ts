import { promisify } from 'node:util';
import { gunzip, inflateRaw, type InflateRaw } from 'node:zlib';

const MAGIC = Buffer.from([0x1f, 0x8b]);
const [HEADER_BYTES, TRAILER_BYTES] = [10, 8];
const [HEADER_CRC, EXTRA, NAME, COMMENT] = [2, 4, 8, 16];

/**
 * The content of a whole gzip stream that is followed by other bytes, such as a cache plugin's
 * comment, or else null. Browsers stop at the stream's end. Node's zlib takes the rest for a
 * second stream, and loses the last of the first with its error.
 */
export async function gunzipBeforeJunk(bytes: Buffer, limit: number): Promise<Buffer | null> {
	try {
		const end = await streamEnd(bytes, limit);
		// A second stream that is cut short is part of the page, and no junk.
		if (bytes.subarray(end, end + 2).equals(MAGIC)) return null;
		return await promisify(gunzip)(bytes.subarray(0, end), { maxOutputLength: limit });
	} catch {
		return null;
	}
}

/** RFC 1952, 2.3 */
async function streamEnd(bytes: Buffer, limit: number): Promise<number> {
	const flags = bytes[3];
	let data = HEADER_BYTES;
	if (flags & EXTRA) data += 2 + bytes.readUInt16LE(data);
	for (const text of [NAME, COMMENT])
		if (flags & text) data = Math.max(data, bytes.indexOf(0, data) + 1);
	if (flags & HEADER_CRC) data += 2;
	const options = { info: true, maxOutputLength: limit };
	const inflated: unknown = await promisify(inflateRaw)(bytes.subarray(data), options);
	return data + (inflated as { engine: InflateRaw }).engine.bytesWritten + TRAILER_BYTES;
}
