import { grammarOf, languageOf, splitWords, withoutAccents, type Grammar } from './words';

/** A term of the query that a word stands for. */
export interface Hit {
	/** Its place in `Terms.stems`. */
	term: number;
	/** False where the word only holds it, as `copytree` does "tree", or begins like it. */
	isWhole: boolean;
}

/** What a term counts for in a word that is not the whole of it. */
export const PARTIAL = 0.4;

/** Enough to tell a text's language. */
const SAMPLE_WORDS = 500;
/** Sets of terms are bits of one integer. */
const MOST_TERMS = 30;
/** Japanese particles and endings, which the segmenter gives as words. */
const PARTICLE = /^\p{sc=Hiragana}{1,2}$/u;
/** What makes a question one, where the lists of stopwords lack it. Manuals seldom use these, so they would weigh much. */
const ASKING =
	/^(?:a|please|comment|combien|pourquoi|quand|où|quoi|peut|puis|faire|warum|wann|wer|wieviele?|cómo|cuál|cuáles|cuándo|cuántos?|dónde|puedo|como|qual|quais|posso|come|quale|hoe|waarom|как|какой|почему)$/;
/** A shorter stem turns up inside other words by chance. */
const SHORTEST_PART = 4;
const SHORTEST_COMPOUND_PART = 5;
/** Words that share this many first letters are taken for relatives. */
const SHARED_START = 6;
const NO_HITS: readonly Hit[] = [];

/** The words of a query or a question that say what it is about. */
export class Terms {
	readonly stems: string[];
	/** All the query's words, stopwords too. */
	readonly words: string[];
	/** Names with marks in them, such as `__slots__`, `os.path` or `--force`, in lower case. */
	readonly identifiers: string[];
	private readonly spellings: string[];
	private readonly grammar: Grammar;
	private readonly known = new Map<string, readonly Hit[]>();

	/** `sample` are words of the text to be searched, and `declared` is the language that it names. */
	constructor(query: string, sample: readonly string[], declared: string | null) {
		const grammar = (this.grammar = grammarOf(languageOf(sample.slice(0, SAMPLE_WORDS), declared)));
		this.words = splitWords(query);
		this.identifiers = [...new Set(query.toLowerCase().match(/[-.\w]{1,100}\w/g))]
			.filter((name) => /[_.]|^-/.test(name))
			.slice(0, MOST_TERMS);
		const isFiller = (word: string): boolean =>
			grammar.stopwords.has(word) ||
			PARTICLE.test(word) ||
			(this.words.length > 3 && ASKING.test(word));
		const telling = this.words.filter((word) => !isFiller(word));
		const asked = new Map(
			(telling.length > 0 ? telling : this.words).map((word) => [grammar.stem(word), word]),
		);
		this.stems = [...asked.keys()].slice(0, MOST_TERMS);
		this.spellings = [...asked.values()].map(withoutAccents);
	}

	hitsIn(word: string): readonly Hit[] {
		let hits = this.known.get(word);
		if (!hits) this.known.set(word, (hits = this.find(word)));
		return hits;
	}

	/** How fully a text has each term, from 0 to 1. A word that holds several, as `copytree` may, has them all. */
	strengthsIn(text: string): number[] {
		const strengths = this.stems.map(() => 0);
		for (const word of splitWords(text)) {
			const hits = this.hitsIn(word);
			if (hits === NO_HITS) continue;
			for (const { term, isWhole } of hits)
				strengths[term] = Math.max(strengths[term], isWhole || hits.length > 1 ? 1 : PARTIAL);
		}
		return strengths;
	}

	private find(word: string): readonly Hit[] {
		const plain = withoutAccents(word);
		// A stemmer changes the end of a word, and is slow.
		const mayBeForm = this.stems.some((stem) => stem[0] === plain[0]);
		const own = mayBeForm ? this.grammar.stem(word) : '';
		const hits = this.stems.flatMap((stem, term): Hit[] => {
			const spelling = this.spellings[term];
			// A stemmer may not know a word whose accents were left out.
			if (stem === own || spelling === plain) return [{ term, isWhole: true }];
			// It may also cut too much: "adding" becomes "ad", and "add" stays.
			const [short, long, longStem] =
				plain.length < spelling.length ? [plain, spelling, stem] : [spelling, plain, own];
			if (short.length > 2 && longStem && long.startsWith(short) && short.startsWith(longStem))
				return [{ term, isWhole: true }];
			const part = spelling.startsWith(stem) ? stem : spelling;
			if (part.length >= SHORTEST_PART && plain.includes(part)) {
				return [{ term, isWhole: this.grammar.compounds && part.length >= SHORTEST_COMPOUND_PART }];
			}
			const isRelative =
				plain.length >= SHARED_START &&
				(spelling.startsWith(plain.slice(0, SHARED_START)) || spelling.endsWith(plain));
			const isShortForm = plain.length >= SHORTEST_PART && spelling.startsWith(plain);
			return isRelative || isShortForm ? [{ term, isWhole: false }] : [];
		});
		return hits.length > 0 ? hits : NO_HITS;
	}
}
