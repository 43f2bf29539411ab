import { bytes, floats, integers } from './arrays';
import { finish, HASH_START, mix } from './hash';

/** Measures of a list of texts that mean the same in every script. */
export interface Texts {
	/** Length in Latin letters' worth: a Chinese, Japanese or Korean character counts for more. */
	size: Float32Array;
	/** Spaces, hyphens and the like. Machine-made strings have few. */
	gaps: Float32Array;
	stops: Float32Array;
	commas: Float32Array;
	digits: Float32Array;
	capitals: Float32Array;
	/** Bars, bullets and arrows, which separate the entries of a menu or a byline. */
	separators: Float32Array;
	ending: Uint8Array;
	/** Equal for texts with the same words. */
	digest: Int32Array;
	/** The hashes of each text's first words. Those of text `i` start at `wordStart[i]`. */
	words: Int32Array;
	wordStart: Int32Array;
}

export const Ending = {
	none: 0,
	ellipsis: 1,
	colon: 2,
	question: 3,
	exclamation: 4,
	stop: 5,
} as const;

const WIDE_SIZE = 2.5;
const WORDS_KEPT = 40;
/** A longer text is measured on this much of it, and the counts are scaled up. */
const SAMPLE = 240;

const [OTHER, LETTER, CAPITAL, DIGIT, WIDE, STOP, COMMA, SEPARATOR, SYMBOL] = Array(9).keys();
const CLASS_PATTERNS: ReadonlyArray<[number, RegExp]> = [
	[STOP, /\p{Sentence_Terminal}/u],
	[COMMA, /[,;、，；،]/],
	[WIDE, /(?=\p{L})[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}]/u],
	[CAPITAL, /\p{Lu}/u],
	[LETTER, /[\p{L}\p{M}]/u],
	[DIGIT, /\p{Nd}/u],
	[SEPARATOR, /[|•·»›→>/｜]/],
	[SYMBOL, /[©@:%#\p{Sc}]/u],
];
/** Each character's class plus one, and its lower case, filled in when it is first met. */
const classes = new Uint8Array(0x10000);
const lowerCase = new Uint16Array(0x10000);

function learn(code: number): number {
	const character = String.fromCharCode(code);
	const found = CLASS_PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? OTHER;
	// All numbers of one length are the same word.
	lowerCase[code] = found === DIGIT ? 48 : character.toLowerCase().charCodeAt(0);
	return (classes[code] = found + 1);
}

function classOf(code: number): number {
	return (classes[code] || learn(code)) - 1;
}

function endingOf(text: string): number {
	let end = text.length - 1;
	while (end > 0 && end > text.length - 4 && '"”“’»)]」』）'.includes(text[end])) end--;
	const last = text[end];
	if (last === undefined) return Ending.none;
	if (last === '…' || (last === '.' && text[end - 1] === '.')) return Ending.ellipsis;
	if (last === ':' || last === '：') return Ending.colon;
	if (last === '?' || last === '？') return Ending.question;
	if (last === '!' || last === '！') return Ending.exclamation;
	return classOf(text.charCodeAt(end)) === STOP ? Ending.stop : Ending.none;
}

export function measureTexts(texts: readonly string[]): Texts {
	const count = texts.length;
	const [size, gaps, stops, commas] = [0, 0, 0, 0].map(() => floats(count));
	const [digits, capitals, separators] = [0, 0, 0].map(() => floats(count));
	const ending = bytes(count);
	const digest = integers(count);
	const wordStart = integers(count + 1);
	const words = integers(texts.reduce((sum, text) => sum + Math.min(text.length, WORDS_KEPT), 0));
	const tally = integers(SYMBOL + 1);
	let written = 0;
	for (let index = 0; index < count; index++) {
		const text = texts[index];
		const limit = written + WORDS_KEPT;
		let word = HASH_START;
		let whole = HASH_START;
		const end = Math.min(text.length, SAMPLE);
		for (let kind = 0; kind <= SYMBOL; kind++) tally[kind] = 0;
		for (let at = 0; at <= end; at++) {
			const code = at < end ? text.charCodeAt(at) : 32;
			const kind = classOf(code);
			tally[kind]++;
			if (written === limit) continue;
			whole = mix(whole, code);
			if (kind >= LETTER && kind <= DIGIT) {
				word = mix(word, lowerCase[code]);
				continue;
			}
			if (word !== HASH_START) words[written++] = finish(word);
			word = HASH_START;
			if ((kind === WIDE || kind === SYMBOL) && written < limit)
				words[written++] = finish(mix(word, code));
		}
		const scale = text.length / (end || 1);
		size[index] = text.length + scale * tally[WIDE] * (WIDE_SIZE - 1);
		gaps[index] = scale * (tally[OTHER] + tally[WIDE] / 2);
		stops[index] = scale * tally[STOP];
		commas[index] = scale * tally[COMMA];
		digits[index] = scale * tally[DIGIT];
		capitals[index] = scale * tally[CAPITAL];
		separators[index] = scale * tally[SEPARATOR];
		ending[index] = endingOf(text);
		digest[index] = mix(whole, text.length) >> 2;
		wordStart[index + 1] = written;
	}
	const counts = { size, gaps, stops, commas, digits, capitals, separators };
	return { ...counts, ending, digest, words, wordStart };
}
