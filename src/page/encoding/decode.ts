import { isUtf8 } from 'node:buffer';
import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer';

/** Browsers also honour a `<meta>` that comes after the standard's first 1,024 bytes. */
const META_BYTES = 16_384;
const BYTE_ORDER_MARK_BYTES = 3;

/** What the detector may answer, by its own names: the encodings that undeclared text is found in. */
const DETECTABLE =
	'cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp874 iso8859-2 koi8-r cp932 euc-jp gb18030 big5 cp949';
/** Where those names are not the Encoding Standard's. */
const LABELS: Partial<Record<string, string>> = {
	CP874: 'windows-874',
	CP932: 'shift_jis',
	CP949: 'euc-kr',
};
/** Prose on either side of a word helps to tell its language. */
const CONTEXT = 80;
const NON_ASCII_PHRASE = new RegExp(`[\\x80-\\xff][\\d@-\\xff]*[a-z ,.]{0,${CONTEXT}}`, 'gi');
const SAMPLE_BYTES = 32_768;

/** By the HTML standard: byte order mark, then the header's charset, then `<meta>`, then detection. */
export function htmlEncoding(bytes: Uint8Array, charset?: string): string {
	return encodingOf(bytes, charset, META_BYTES);
}

/** The same for text that is not HTML, where an XML declaration counts and a `<meta>` is only words. */
export function textEncoding(bytes: Uint8Array, charset?: string): string {
	const declaration = /^<\?xml[^>]*>/.exec(String.fromCharCode(...bytes.subarray(0, 200)));
	return encodingOf(bytes, charset, declaration?.[0].length ?? BYTE_ORDER_MARK_BYTES);
}

export function decodeHtml(bytes: Uint8Array, charset?: string): string {
	return decode(bytes, htmlEncoding(bytes, charset));
}

export function decodeText(bytes: Uint8Array, charset?: string): string {
	return decode(bytes, textEncoding(bytes, charset));
}

export function decode(bytes: Uint8Array, encoding: string): string {
	// The standard's name for the encodings that it refuses to read.
	return encoding === 'replacement' ? '\ufffd' : new TextDecoder(encoding).decode(bytes);
}

export function isValidIn(bytes: Uint8Array, encoding: string): boolean {
	try {
		new TextDecoder(encoding, { fatal: true }).decode(bytes);
		return true;
	} catch {
		return false;
	}
}

/** Of the characters beyond ASCII, how many could not be decoded and how many could. */
export function countLosses(text: string): { lost: number; read: number } {
	let [lost, read] = [0, 0];
	for (let place = 0; place < text.length; place++) {
		const code = text.charCodeAt(place);
		if (code === 0xfffd) lost++;
		else if (code > 0x7f) read++;
	}
	return { lost, read };
}

function encodingOf(bytes: Uint8Array, charset: string | undefined, maxBytes: number): string {
	const sniff = (defaultEncoding: string): string =>
		getEncoding(bytes, {
			transportLayerEncodingLabel: charset,
			defaultEncoding,
			// Only a byte order mark overrules the header.
			maxBytes: charset && normalizeEncoding(charset) ? BYTE_ORDER_MARK_BYTES : maxBytes,
		}).toLowerCase();
	const encoding = sniff('utf-8');
	// The detector takes a tenth of a second to load, so it is asked only when its answer may count.
	if (encoding !== 'utf-8' || isUtf8(bytes)) return encoding;
	// It rules UTF-8 out for a single stray byte, which would garble all the rest.
	const { lost, read } = countLosses(decode(bytes, encoding));
	return lost < read ? encoding : sniff(detected(bytes));
}

/** The detector reads only the start of its input, which markup would fill. So it gets the phrases that matter. */
function detected(bytes: Uint8Array): string {
	const { chardet } = require('./detect-encoding.js') as typeof import('./detect-encoding.js');
	const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
	let [sample, end] = ['', 0];
	for (const { index, 0: phrase } of whole.matchAll(NON_ASCII_PHRASE)) {
		const [before] = /[a-z ,.]*$/i.exec(whole.slice(Math.max(end, index - CONTEXT), index))!;
		end = index + phrase.length;
		if ((sample += `${before}${phrase} `).length > SAMPLE_BYTES) break;
	}
	const options = {
		includeEncodings: DETECTABLE.split(' '),
		noMatchEncoding: 'cp1252',
		emptyInputEncoding: 'cp1252',
	};
	const name = chardet.detect(Buffer.from(sample, 'latin1'), options).encoding ?? 'utf-8';
	return LABELS[name] ?? name;
}
