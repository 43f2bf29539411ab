import { crc32 } from 'node:zlib';

const BYTES_PER_LINK = 2;
const MAX_BYTES = 36;
const TAG_BYTES = 3;

/** The sketch of a page that may link to anything. */
export const ANY_LINK = Buffer.of(0xff).toString('base64url');

/** A few characters that stand for an address. Stored states hold these, so the recipe is fixed. */
export function tagOf(key: string): string {
	const tag = Buffer.alloc(TAG_BYTES);
	tag.writeUIntBE(hashOf(key), 0, TAG_BYTES);
	return tag.toString('base64url');
}

/** A Bloom filter of a page's links: it may claim a link that is not there, and never denies one. */
export function sketchOf(links: readonly string[]): string {
	const bytes = Buffer.alloc(Math.min(MAX_BYTES, BYTES_PER_LINK * new Set(links).size));
	for (const link of links) {
		for (const bit of bitsOf(hashOf(link), bytes)) bytes[bit >> 3] |= 1 << (bit & 7);
	}
	return bytes.toString('base64url');
}

/** `tags` are those of some addresses, joined. */
export function mayLinkTo(sketch: string, tags: string): boolean {
	if (!sketch || !tags) return false;
	const [bytes, hashes] = [sketch, tags].map((text) => Buffer.from(text, 'base64url'));
	for (let at = 0; at + TAG_BYTES <= hashes.length; at += TAG_BYTES) {
		const bits = bitsOf(hashes.readUIntBE(at, TAG_BYTES), bytes);
		if (bits.every((bit) => bytes[bit >> 3] & (1 << (bit & 7)))) return true;
	}
	return false;
}

const hashOf = (key: string): number => crc32(key) >>> 8;

const bitsOf = (hash: number, { length }: Buffer): number[] =>
	[hash >> 12, hash & 0xfff].map((half) => half % (8 * length));
