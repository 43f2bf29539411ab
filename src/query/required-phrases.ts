import type { Block } from '../page/page';

/** Where the user's required phrases were found. */
export interface Acceptance {
	/** The version that holds them all: fit if it does, else raw, else null. */
	accepted: 'fit' | 'raw' | null;
	phrases: Array<{ phrase: string; in_raw: boolean; in_fit: boolean }>;
	/** Those that are nowhere on the page. */
	missing: string[];
}

const UNSPACED = '\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Thai}';
const SPACE_BY_UNSPACED = new RegExp(` (?=[${UNSPACED}])|(?<=[${UNSPACED}]) `, 'gu');
const WORD_CHARACTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`;
/** Each is tested on the characters on both sides of an end of a match, with a NUL at that end. */
const INSIDE_WORD = new RegExp(`${WORD_CHARACTER}\0${WORD_CHARACTER}`, 'u');
const INSIDE_NUMBER =
	/\d[.,']\0\d|\d\0[.,']\d|[^\p{L}\d][-.]\0\d|[〇一二三四五六七八九十百千万億]\0[〇一二三四五六七八九十百千万億]/u;
/** A space parts the thousands of "1 500". */
const INSIDE_THOUSANDS = /(?<![\d.,])\d{1,3}(?: \0|\0 )\d{3}(?!\d)/;
/** Stands for blocks that were left out, so that no phrase is found across them. */
const GAP = '\u{FFFC}';

function comparable(text: string): string {
	return text
		.normalize('NFKC')
		.toLowerCase()
		.replace(/\p{Cf}/gu, '')
		.replace(/[‘’‚]/g, "'")
		.replace(/[“”„]/g, '"')
		.replace(/[\p{Pd}−]/gu, '-')
		.replace(/\s+/g, ' ')
		.replace(SPACE_BY_UNSPACED, '')
		.trim();
}

function visibleText(blocks: readonly Block[]): string {
	const follows = (at: number): boolean => blocks[at - 1]?.index === blocks[at].index - 1;
	return comparable(blocks.map((block, at) => (follows(at) ? '' : GAP) + block.text).join(' '));
}

function containsWhole(text: string, phrase: string): boolean {
	const cuts = (at: number): boolean => {
		const around = (reach: number): string =>
			`${text.slice(Math.max(0, at - reach), at)}\0${text.slice(at, at + reach)}`;
		return (
			INSIDE_WORD.test(around(2)) ||
			INSIDE_NUMBER.test(around(2)) ||
			INSIDE_THOUSANDS.test(around(5))
		);
	};
	for (let at = text.indexOf(phrase); phrase && at >= 0; at = text.indexOf(phrase, at + 1)) {
		if (!cuts(at) && !cuts(at + phrase.length)) return true;
	}
	return false;
}

/** A phrase copied from a Markdown field brings its marks along. */
function withoutMarkup(phrase: string): string {
	return phrase
		.replace(/^(#{1,6}|[->]) /, '')
		.replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
		.replace(/\\(\p{P}|\p{S})|[*`]|~~|\b_+|_+\b/gu, '$1');
}

export function checkPhrases(
	required: readonly string[],
	raw: readonly Block[],
	fit: readonly Block[],
): Acceptance {
	const [rawText, fitText] = [raw, fit].map(visibleText);
	const phrases = required.map((phrase) => {
		const forms = [phrase, withoutMarkup(phrase)].map(comparable);
		const isIn = (text: string): boolean => forms.some((form) => containsWhole(text, form));
		return { phrase, in_raw: isIn(rawText), in_fit: isIn(fitText) };
	});
	const missing = phrases.filter((found) => !found.in_raw).map((found) => found.phrase);
	const fallback = missing.length === 0 ? 'raw' : null;
	return { accepted: phrases.every((found) => found.in_fit) ? 'fit' : fallback, phrases, missing };
}
