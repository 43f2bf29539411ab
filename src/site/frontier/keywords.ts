import { unescape } from 'node:querystring';
import { afterOrigin } from '../scope/normalize-url';

/** A page that is named for a keyword beats any number that merely mention it. */
const NAMED = 8;
const MENTIONED = 1;
const WORDS_IN_A_NAME = 2;
const SHORTEST_STEM = 4;

/** Scores a link by the keywords in its address and its text; 0 when it has none. */
export function keywordScorer(keywords: readonly string[]): (key: string, text: string) => number {
	const tests = [...new Set(keywords.flatMap(wordsOf))].map(wordTest);
	if (tests.length === 0) return () => 0;
	return (key, text) => {
		const address = unescape(afterOrigin(key));
		const path = address.split('?')[0].replace(/(\/index)?\.\w+$|\/$/, '');
		const labels = [wordsOf(path.slice(path.lastIndexOf('/'))), wordsOf(text.slice(0, 200))];
		const names = labels.filter((words) => words.length <= WORDS_IN_A_NAME).flat();
		const all = [...wordsOf(address), ...labels[1]];
		const worth = (test: WordTest): number =>
			names.some(test) ? NAMED : all.some(test) ? MENTIONED : 0;
		return tests.reduce((sum, test) => sum + worth(test), 0);
	};
}

type WordTest = (word: string) => boolean;

/** "pricing" also finds "prices". Scripts without spaces have their words inside longer runs. */
function wordTest(keyword: string): WordTest {
	if (/[^\p{Script=Latin}\d]/u.test(keyword)) return (word) => word.includes(keyword);
	const stem = keyword.replace(/(ing|ies|es|s|e|y)$/, '');
	if (stem.length >= SHORTEST_STEM) return (word) => word.startsWith(stem);
	return (word) => word === keyword || word === `${keyword}s` || `${word}s` === keyword;
}

function wordsOf(text: string): string[] {
	const plain = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
	return plain.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
