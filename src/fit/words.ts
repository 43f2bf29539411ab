import { createRequire } from 'node:module';

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
/** The segmenter takes quadratic time on a long string, so it is given one short run at a time. */
const RUN = /[\p{L}\p{N}\p{M}]{1,200}/gu;
const PLAIN = /^[a-z0-9]+$/;

/** The words of a text in lower case, also in scripts that are written without spaces. */
export function splitWords(text: string): string[] {
	const words: string[] = [];
	for (const run of text.normalize('NFKC').toLowerCase().match(RUN) ?? []) {
		if (PLAIN.test(run)) words.push(run);
		else for (const { segment } of segmenter.segment(run)) words.push(segment);
	}
	return words;
}

export interface Grammar {
	/** Gives the forms of a word one spelling. */
	stem(word: string): string;
	/** Words that say nothing about a subject. */
	stopwords: ReadonlySet<string>;
}

const load = createRequire(__filename);
const languageNames = new Intl.DisplayNames('en', { type: 'language' });

function forLanguage<Module>(library: string, language: string | null): Module {
	const code = /^[a-z]{2,3}\b/i.exec(language ?? '')?.[0] ?? 'en';
	try {
		return load(`${library}/${languageNames.of(code)?.toLowerCase().split(' ')[0]}`) as Module;
	} catch {
		// The English rules leave the words of most other languages alone.
		return load(`${library}/english`) as Module;
	}
}

/** The rules for a language tag such as `de-AT`. */
export function grammarOf(language: string | null): Grammar {
	const { stemmer } = forLanguage<{ stemmer(word: string): string }>('@orama/stemmers', language);
	const { stopwords } = forLanguage<{ stopwords: string[] }>('@orama/stopwords', language);
	const stems = new Map<string, string>();
	return {
		stopwords: new Set(stopwords),
		stem(word) {
			let stem = stems.get(word);
			if (stem === undefined) stems.set(word, (stem = stemmer(word)));
			return stem;
		},
	};
}
