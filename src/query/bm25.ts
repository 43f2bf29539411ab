import type { Block } from '../page/page';
import { grammarOf, languageOf, splitWords, withoutAccents, type Grammar } from './words';

/** BM25's usual constants: how fast repeats of a word saturate, and how much length counts. */
const K1 = 1.2;
const B = 0.75;
/**
 * On a short page, or for a word that is all over it, even the best passage scores below the
 * default threshold of 1. Scores are then scaled so that the best one has this.
 */
const LEAST_BEST_SCORE = 2;
/** Enough to tell a page's language. */
const SAMPLE_WORDS = 500;
/** Japanese particles and endings, which the segmenter gives as words. */
const PARTICLE = /^\p{sc=Hiragana}{1,2}$/u;

/** A shorter stem turns up inside other words by chance. */
const SHORTEST_PART = 5;

/** Gives the query's term that a word is a form of, or null. */
function termFinder(query: string, grammar: Grammar): (word: string) => string | null {
	const words = splitWords(query);
	const telling = words.filter((word) => !grammar.stopwords.has(word) && !PARTICLE.test(word));
	const asked = telling.length > 0 ? telling : words;
	const terms = new Set(asked.map(grammar.stem));
	// A stemmer may not know a word whose accents were left out.
	const spelled = new Map(asked.map((word) => [withoutAccents(word), grammar.stem(word)]));
	const parts = [...terms].filter((term) => grammar.compounds && term.length >= SHORTEST_PART);
	const find = (word: string): string | null => {
		const [stem, plain] = [grammar.stem(word), withoutAccents(word)];
		if (terms.has(stem)) return stem;
		return spelled.get(plain) ?? parts.find((part) => plain.includes(part)) ?? null;
	};
	const known = new Map<string, string | null>();
	return (word) => {
		let term = known.get(word);
		if (term === undefined) known.set(word, (term = find(word)));
		return term;
	};
}

function bm25(texts: string[][], termOf: (word: string) => string | null): number[] {
	const blocksWith = new Map<string, number>();
	const passages = texts.map((words) => {
		const counts = new Map<string, number>();
		for (const term of words.map(termOf)) {
			if (term !== null) counts.set(term, (counts.get(term) ?? 0) + 1);
		}
		for (const term of counts.keys()) blocksWith.set(term, (blocksWith.get(term) ?? 0) + 1);
		return { length: words.length, counts };
	});
	const meanLength = passages.reduce((sum, { length }) => sum + length, 0) / passages.length;
	const scores = passages.map(({ length, counts }) => {
		let score = 0;
		for (const [term, count] of counts) {
			const holders = blocksWith.get(term) ?? 0;
			const rarity = Math.log(1 + (passages.length - holders + 0.5) / (holders + 0.5));
			// A code block or a table is long by nature, and no worse an answer for that.
			const relativeLength = Math.min(length / meanLength, 2);
			score += (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));
		}
		return score;
	});
	const best = scores.reduce((most, score) => Math.max(most, score), 0);
	return best > 0 && best < LEAST_BEST_SCORE
		? scores.map((score) => (score / best) * LEAST_BEST_SCORE)
		: scores;
}

/**
 * The blocks that match a query, in page order. A match brings the heading above it, a matching
 * heading brings its text, and a sentence that introduces code, a table or a list brings that.
 */
export function matchQuery(
	blocks: readonly Block[],
	query: { text: string; threshold: number; language: string | null },
): Block[] {
	const texts = blocks.map((block) => splitWords(block.text));
	const grammar = grammarOf(languageOf(texts.flat().slice(0, SAMPLE_WORDS), query.language));
	const scores = bm25(texts, termFinder(query.text, grammar));
	const matches = scores.map((score) => score > 0 && score >= query.threshold);
	// A page's title is about all of it, so it brings its text only when nothing else matches.
	const titleLeads = !blocks.some((block, at) => matches[at] && block.level !== 1);
	const kept = [...matches];
	let heading = -1;
	let matchedLevel = Infinity;
	let introduced = false;
	blocks.forEach((block, at) => {
		if (block.kind === 'heading') {
			heading = at;
			if (block.level <= matchedLevel) {
				matchedLevel = matches[at] && (block.level > 1 || titleLeads) ? block.level : Infinity;
			}
		}
		introduced &&=
			block.kind !== 'heading' && (block.kind !== 'paragraph' || block.nesting.length > 0);
		kept[at] ||= introduced || matchedLevel < Infinity;
		introduced ||= matches[at] && /[:：]$/.test(block.text);
		if (kept[at] && heading >= 0) kept[heading] = true;
	});
	return blocks.filter((_, at) => kept[at]);
}
