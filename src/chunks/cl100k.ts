// The build bundles this one encoding's tables, which spares users the package's 26 MB of others.
// The package's own counter takes several times as long to load and to count. A test holds the two equal.
import tokens from 'gpt-tokenizer/bpeRanks/cl100k_base';
import {
	UNICODE_16_LETTER_RANGES,
	UNICODE_16_NUMBER_RANGES,
} from 'gpt-tokenizer/encodingParams/unicode16Data';
import { Vocabulary } from './vocabulary';

const [LETTER, NUMBER, LINE_END, SPACE, SIGN, END] = [1, 2, 3, 4, 5, 6];
/** Of one version of Unicode, so that a count does not depend on Node's. */
const KINDS = [
	[LETTER, new RegExp(`[${UNICODE_16_LETTER_RANGES}]`, 'u')],
	[NUMBER, new RegExp(`[${UNICODE_16_NUMBER_RANGES}]`, 'u')],
	[LINE_END, /[\r\n]/],
	[SPACE, /\p{White_Space}/u],
] as const;
const CONTRACTION = /^'(?:[sdmt]|ll|ve|re)/iu;
const [APOSTROPHE, BLANK] = [0x27, 0x20];
const MOST_REMEMBERED = 50_000;
const LONGEST_REMEMBERED = 100;

const vocabulary = new Vocabulary(tokens);
/** By code point, and 0 until it is first met. */
const knownKinds = new Uint8Array(0x110000);
/** The counts of pieces that are no token. */
const merged = new Map<string, number>();
const roomFor = (size: number): { bytes: Buffer; kinds: Uint8Array } => ({
	bytes: Buffer.allocUnsafeSlow(size),
	kinds: new Uint8Array(size),
});
const usualRoom = roomFor(1 << 16);

/** A page may well quote `<|endoftext|>`, and there it is text like any other. */
export function countTokens(text: string): number {
	const most = 3 * text.length + 1;
	const { bytes, kinds } = most > usualRoom.bytes.length ? roomFor(most) : usualRoom;
	const length = bytes.write(text);
	markKinds(bytes, length, kinds);
	let count = 0;
	for (let start = 0, end; start < length; start = end) {
		end = pieceEnd(bytes, length, kinds, start);
		count += vocabulary.has(bytes, start, end) ? 1 : countMerged(bytes, start, end);
	}
	return count;
}

/** Gives each byte of UTF-8 the kind of its character. */
function markKinds(bytes: Buffer, length: number, kinds: Uint8Array): void {
	for (let at = 0; at < length; ) {
		let code = bytes[at];
		let end = at + 1;
		if (code >= 0x80) {
			end = characterEnd(bytes, at);
			code &= 0x7f >> (end - at);
			for (let more = at + 1; more < end; more++) code = (code << 6) | (bytes[more] & 0x3f);
		}
		const kind = (knownKinds[code] ||= kindOf(String.fromCodePoint(code)));
		while (at < end) kinds[at++] = kind;
	}
	kinds[length] = END;
}

function kindOf(character: string): number {
	return KINDS.find(([, pattern]) => pattern.test(character))?.[0] ?? SIGN;
}

function characterEnd(bytes: Buffer, start: number): number {
	const lead = bytes[start];
	return start + (lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);
}

/**
 * No token crosses the end of a piece. The encoding defines a piece as the first of these that matches:
 *
 *     '(?i:[sdmt]|ll|ve|re)   [^\r\n\p{L}\p{N}]?\p{L}+   \p{N}{1,3}   [ ]?[^\s\p{L}\p{N}]+[\r\n]*
 *     \s+$   \s*[\r\n]   \s+(?!\S)   \s
 */
function pieceEnd(bytes: Buffer, length: number, kinds: Uint8Array, start: number): number {
	const kind = kinds[start];
	let end = characterEnd(bytes, start);
	if (kind === NUMBER) {
		for (let more = 2; more > 0 && kinds[end] === NUMBER; more--) end = characterEnd(bytes, end);
	} else if (kind === LETTER || (kind !== LINE_END && kinds[end] === LETTER)) {
		if (bytes[start] === APOSTROPHE) {
			const contraction = CONTRACTION.exec(
				bytes.toString('utf8', start, Math.min(start + 3, length)),
			);
			if (contraction) return start + Buffer.byteLength(contraction[0]);
		}
		while (kinds[end] === LETTER) end++;
	} else if (kind === SIGN || (bytes[start] === BLANK && kinds[end] === SIGN)) {
		while (kinds[end] === SIGN) end++;
		while (kinds[end] === LINE_END) end++;
	} else return spaceEnd(bytes, kinds, start);
	return end;
}

function spaceEnd(bytes: Buffer, kinds: Uint8Array, start: number): number {
	let afterLine = 0;
	let last = start;
	let end = start;
	for (; kinds[end] === SPACE || kinds[end] === LINE_END; end = characterEnd(bytes, end)) {
		last = end;
		if (kinds[end] === LINE_END) afterLine = end + 1;
	}
	return kinds[end] === END ? end : afterLine || (last > start ? last : end);
}

function countMerged(bytes: Buffer, start: number, end: number): number {
	if (end - start > LONGEST_REMEMBERED) return vocabulary.countMerged(bytes, start, end);
	const piece = bytes.toString('latin1', start, end);
	let count = merged.get(piece);
	if (count === undefined) {
		if (merged.size === MOST_REMEMBERED) merged.clear();
		merged.set(piece, (count = vocabulary.countMerged(bytes, start, end)));
	}
	return count;
}
