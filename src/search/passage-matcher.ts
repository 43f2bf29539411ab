import { unescape } from 'node:querystring';
import type { Chunk } from '../chunks/chunker';
import { PARTIAL, type Terms } from '../query/terms';
import { splitWords } from '../query/words';

/** A term in the title, a heading or the anchor counts as this many in the text. */
const HEADING_REPEATS = 2;
/** Terms within this many words are likely to be in one sentence. */
const WINDOW_WORDS = 14;
/** The worth of two words that follow each other as in the query, against that of a term. */
const PAIR_SHARE = 0.3;
const MOST_PAIRS = 60;
const LINK_ADDRESS = /\]\([^()\s]*\)/g;

/** How one passage meets the query. A set of terms is the bits of a number. */
export interface Match {
	length: number;
	/** For each feature. */
	counts: number[];
	/** The sets of terms that stand close together. */
	windows: number[];
	/** The terms in its own name, which is its anchor or last heading, and their share of that name. */
	subject: number;
	focus: number;
}

/** A word as pairs know it: the term that it is, or else itself. */
type Name = number | string;

const isTerm = (name: Name): name is number => typeof name === 'number';

/** Finds a query's features in passages: its terms, then the pairs of its words, then its identifiers. */
export class PassageMatcher {
	/** What each feature counts for. */
	readonly shares: number[];
	private readonly pairs: Array<[Name, Name]>;

	constructor(private readonly terms: Terms) {
		const names = terms.words.slice(0, MOST_PAIRS).map((word) => this.nameOf(word));
		this.pairs = names
			.slice(1)
			.map((name, at): [Name, Name] => [names[at], name])
			.filter((pair) => pair.some(isTerm));
		this.shares = [
			...terms.stems.map(() => 1),
			...this.pairs.map(() => PAIR_SHARE),
			...terms.identifiers.map(() => 1),
		];
	}

	match(chunk: Pick<Chunk, 'text' | 'source_url'>): Match {
		const text = chunk.text.replace(LINK_ADDRESS, ']');
		const words = splitWords(text);
		const opening = text.slice(0, Math.max(0, text.indexOf('\n')));
		const anchor = unescape(chunk.source_url?.split('#')[1] ?? '');
		const { counts, windows } = this.termsIn(words);
		const inHeadings = this.terms.strengthsIn(`${opening} ${anchor}`);
		const own = splitWords(anchor || opening.slice(opening.lastIndexOf(' > ') + 1));
		const subject = own.map((word) => this.nameOf(word)).filter(isTerm);
		return {
			length: words.length,
			counts: [
				...counts.map((count, term) => count + inHeadings[term] * HEADING_REPEATS),
				...this.pairsIn(words),
				...this.identifiersIn(text),
			],
			windows,
			subject: subject.reduce((set, term) => set | (1 << term), 0),
			focus: subject.length / (own.length || 1),
		};
	}

	private termsIn(words: string[]): Pick<Match, 'counts' | 'windows'> {
		const counts = this.terms.stems.map(() => 0);
		const lastSeen = counts.map(() => -Infinity);
		const windows = new Set<number>();
		words.forEach((word, at) => {
			const hits = this.terms.hitsIn(word);
			if (hits.length === 0) return;
			for (const { term, isWhole } of hits) {
				counts[term] += isWhole ? 1 : PARTIAL;
				if (isWhole || hits.length > 1) lastSeen[term] = at;
			}
			const add = (set: number, seen: number, term: number): number =>
				at - seen < WINDOW_WORDS ? set | (1 << term) : set;
			windows.add(lastSeen.reduce(add, 0));
		});
		return { counts, windows: [...windows] };
	}

	private pairsIn(words: string[]): number[] {
		const counts = this.pairs.map(() => 0);
		let before: Name = '';
		for (const word of words) {
			const name = this.nameOf(word);
			if (isTerm(before) || isTerm(name)) {
				const pair = this.pairs.findIndex(([first, second]) => first === before && second === name);
				if (pair >= 0) counts[pair]++;
			}
			before = name;
		}
		return counts;
	}

	private identifiersIn(markdown: string): number[] {
		const { identifiers } = this.terms;
		const text = identifiers.length > 0 ? markdown.replaceAll('\\', '').toLowerCase() : '';
		return identifiers.map((name) => text.split(name).length - 1);
	}

	private nameOf(word: string): Name {
		return this.terms.hitsIn(word).find(({ isWhole }) => isWhole)?.term ?? word;
	}
}
