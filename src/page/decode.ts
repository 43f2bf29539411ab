import { decodeBuffer } from 'encoding-sniffer';

/** Browsers also honour a `<meta>` that comes after the standard's first 1,024 bytes. */
const META_BYTES = 16_384;
const BYTE_ORDER_MARK_BYTES = 3;

/** Decodes by the HTML standard: byte order mark, then the header's charset, then `<meta>`. */
export function decodeHtml(bytes: Uint8Array, charset?: string): string {
	return decode(bytes, charset, META_BYTES);
}

/** The same for text that is not HTML, where a `<meta>` is only words. */
export function decodeText(bytes: Uint8Array, charset?: string): string {
	return decode(bytes, charset, BYTE_ORDER_MARK_BYTES);
}

function decode(bytes: Uint8Array, charset: string | undefined, maxBytes: number): string {
	const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
	return decodeBuffer(buffer, {
		transportLayerEncodingLabel: charset,
		defaultEncoding: 'utf-8',
		maxBytes,
	});
}
