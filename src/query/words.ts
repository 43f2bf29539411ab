import { createRequire } from 'node:module';

/** Made on first use, as the first of Intl's objects takes several milliseconds. */
let segmenter: Intl.Segmenter | undefined;
/** The segmenter takes quadratic time on a long string, so it is given one short run at a time. */
const RUN = /[\p{L}\p{N}\p{M}]{1,200}(?:(?<=[a-z])(?:\+\+|#)(?![\p{L}+#/]))?/gu;
const POSSESSIVE = /(?<=\p{L})['’]s\b/gu;
/** Needs no segmenter. The signs that make C++ and C# other names than C belong to the word. */
const SPACED = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d+#]+$/u;
const PLAIN = /^[a-z0-9]+$/;
/** Unicode's classes are slow, and most English needs none: it is ASCII with dashes and quotation marks. */
const ASCII_WORDS_ONLY = /^[\t\n -~¶‐-‖‘-‣]*$/;
const ASCII_RUN = /[a-z\d]{1,200}(?:(?<=[a-z])(?:\+\+|#)(?![a-z+#/]))?/g;
const ASCII_POSSESSIVE = /(?<=[a-z])['’]s\b/g;

/** The words of a text in lower case, also in scripts that are written without spaces. */
export function splitWords(text: string): string[] {
	if (ASCII_WORDS_ONLY.test(text))
		return text.toLowerCase().replace(ASCII_POSSESSIVE, '').match(ASCII_RUN) ?? [];
	const words: string[] = [];
	for (const run of text.normalize('NFKC').toLowerCase().replace(POSSESSIVE, '').match(RUN) ?? []) {
		if (PLAIN.test(run) || SPACED.test(run)) words.push(run);
		else {
			segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
			for (const { segment } of segmenter.segment(run)) words.push(segment);
		}
	}
	return words;
}

export interface Grammar {
	/** Gives the forms of a word one spelling. */
	stem(word: string): string;
	/** Words that say nothing about a subject. */
	stopwords: ReadonlySet<string>;
	/** Whether the language joins nouns into one word. */
	compounds: boolean;
}

const load = createRequire(__filename);
let languageNames: Intl.DisplayNames | undefined;

function forLanguage<Module>(library: string, language: string | null): Module {
	const code = /^[a-z]{2,3}\b/i.exec(language ?? '')?.[0] ?? 'en';
	languageNames ??= new Intl.DisplayNames('en', { type: 'language' });
	try {
		return load(`${library}/${languageNames.of(code)?.toLowerCase().split(' ')[0]}`) as Module;
	} catch {
		// The English rules leave the words of most other languages alone.
		return load(`${library}/english`) as Module;
	}
}

/** Those that a page without a declared language is tested for. */
const LIKELY_LANGUAGES = ['en', 'es', 'de', 'fr', 'pt', 'it', 'nl', 'ru'];

function stopwordsOf(language: string | null): Set<string> {
	return new Set(forLanguage<{ stopwords: string[] }>('@orama/stopwords', language).stopwords);
}

/** The language whose commonest words a text has most of. Templates declare English for any page. */
export function languageOf(words: readonly string[], declared: string | null): string {
	if (declared && !/^en\b/i.test(declared)) return declared;
	if (words.filter((word) => /\p{sc=Cyrillic}/u.test(word)).length > words.length / 2) return 'ru';
	const counts = LIKELY_LANGUAGES.map(stopwordsOf).map(
		(common) => new Set(words.filter((word) => common.has(word))).size,
	);
	const most = Math.max(...counts);
	return most > 1.5 * counts[0] ? LIKELY_LANGUAGES[counts.indexOf(most)] : 'en';
}

/** People type queries without accents. The marks of other scripts make other letters, and stay. */
export function withoutAccents(word: string): string {
	if (PLAIN.test(word)) return word;
	return word
		.normalize('NFD')
		.replace(/(?<=[a-zе])\p{M}+/gu, '')
		.normalize('NFC')
		.replaceAll('ß', 'ss');
}

/** The rules for a language tag such as `de-AT`. */
export function grammarOf(language: string | null): Grammar {
	const { stemmer } = forLanguage<{ stemmer(word: string): string }>('@orama/stemmers', language);
	return {
		stopwords: stopwordsOf(language),
		stem: (word) => withoutAccents(stemmer(word)),
		compounds: /^(de|nl|sv|da|n[bno]|fi)\b/i.test(language ?? ''),
	};
}
