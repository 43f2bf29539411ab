import { decodeBuffer } from 'encoding-sniffer';

/** Decodes by the HTML standard: byte order mark, then the header's charset, then `<meta>`. */
export function decodeHtml(bytes: Uint8Array, charset?: string): string {
	return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
		transportLayerEncodingLabel: charset,
		defaultEncoding: 'utf-8',
		// Browsers also honour a <meta> that comes after the standard's first 1,024 bytes.
		maxBytes: 16_384,
	});
}
