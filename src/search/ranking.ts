import { unescape } from 'node:querystring';
import type { Chunk } from '../chunks/chunker';
import { frequency, rarity } from '../query/bm25';
import type { Terms } from '../query/terms';
import { splitWords } from '../query/words';

/** What a term inside a longer word, or a relative of it, counts for. */
export const PARTIAL = 0.4;
/** A term in the title, a heading or the anchor counts as this many in the text. */
const HEADING_REPEATS = 2;
/** Terms within this many words are likely to be in one sentence, and count again by this share. */
const WINDOW_WORDS = 14;
const WINDOW_SHARE = 0.6;
/** The worth of two words that follow each other as in the query. */
const PAIR_SHARE = 0.3;
/** The terms count again by this share in a passage that is named for them alone. */
const SUBJECT_SHARE = 0.6;
/** How much a passage loses for the terms that it lacks. */
const COVERAGE_POWER = 0.3;
/** A passage that has only this share of the best one's score is no answer. */
const LEAST_SHARE = 0.25;
const LINK_ADDRESS = /\]\([^()\s]*\)/g;

/** How one passage meets the query. */
interface Match<T> {
	value: T;
	weight: number;
	length: number;
	/** For each term, and after them for each pair of the query's words and each identifier. */
	counts: number[];
	/** The sets of terms that stand close together, as bits. */
	windows: number[];
	/** The terms in its own name, which is its anchor or last heading, and their share of that name. */
	subject: number;
	focus: number;
}

export interface Ranked<T> {
	value: T;
	score: number;
	/** How much of the query it has, from 0 to 1, with rare terms counting more. */
	coverage: number;
	/** The same for the terms that stand close together or in its name. */
	closeness: number;
}

/** Ranks chunks by BM25, with more for terms in a heading, close together or in the query's order. */
export class Ranking<T extends Pick<Chunk, 'text' | 'source_url' | 'ranking'>> {
	private readonly matches: Match<T>[] = [];
	private readonly holders: number[];
	private total = 0;
	private totalLength = 0;
	private readonly pairs: Array<[first: string | number, second: string | number]> = [];

	constructor(private readonly terms: Terms) {
		const names = terms.words.map((word) => this.nameOf(word));
		names.slice(1, 60).forEach((name, at) => {
			if (typeof name === 'number' || typeof names[at] === 'number')
				this.pairs.push([names[at], name]);
		});
		this.holders = Array<number>(
			terms.stems.length + this.pairs.length + terms.identifiers.length,
		).fill(0);
	}

	/** `weight` scales its score. */
	add(value: T, weight = 1): void {
		const { terms, pairs } = this;
		const counts = this.holders.map(() => 0);
		const text = value.text.replace(LINK_ADDRESS, ']');
		const words = splitWords(text);
		const lastSeen = terms.stems.map(() => -Infinity);
		const windows = new Set<number>();
		let before: string | number = '';
		words.forEach((word, at) => {
			const hits = terms.hitsIn(word);
			for (const { term, isWhole } of hits) {
				counts[term] += isWhole ? 1 : PARTIAL;
				if (isWhole || hits.length > 1) lastSeen[term] = at;
			}
			const name = hits.length > 0 ? this.nameOf(word) : word;
			if (hits.length > 0) {
				windows.add(
					lastSeen.reduce(
						(set, seen, term) => (at - seen < WINDOW_WORDS ? set | (1 << term) : set),
						0,
					),
				);
			}
			if (hits.length > 0 || typeof before === 'number') {
				const pair = pairs.findIndex(([first, second]) => first === before && second === name);
				if (pair >= 0) counts[terms.stems.length + pair]++;
			}
			before = name;
		});
		const plain = terms.identifiers.length > 0 ? text.replaceAll('\\', '').toLowerCase() : '';
		terms.identifiers.forEach((name, at) => {
			counts[terms.stems.length + pairs.length + at] = plain.split(name).length - 1;
		});
		const opening = text.slice(0, Math.max(0, text.indexOf('\n')));
		const anchor = unescape(value.source_url?.split('#')[1] ?? '');
		const named = terms.stems.map(() => 0);
		for (const word of splitWords(`${opening} ${anchor}`)) {
			for (const { term, isWhole } of terms.hitsIn(word))
				named[term] = Math.max(named[term], isWhole ? 1 : PARTIAL);
		}
		named.forEach((strength, term) => (counts[term] += strength * HEADING_REPEATS));

		const own = splitWords(anchor || opening.slice(opening.lastIndexOf(' > ') + 1));
		const subject = own
			.flatMap((word) => this.nameOf(word))
			.filter((name) => typeof name === 'number');

		this.total++;
		this.totalLength += words.length;
		if (!counts.some(Boolean)) return;
		counts.forEach((count, at) => (this.holders[at] += Math.min(1, count)));
		// A list of links leads to an answer, and is seldom one.
		const scale = weight * (1 - 0.8 * (value.ranking?.linkShare ?? 0) ** 2);
		this.matches.push({
			value,
			weight: scale,
			length: words.length,
			counts,
			windows: [...windows],
			subject: subject.reduce((set, term) => set | (1 << term), 0),
			focus: subject.length / (own.length || 1),
		});
	}

	/** How rare each term is, and after them each pair and each identifier. */
	get worths(): number[] {
		return this.holders.map((holders) => rarity(holders, this.total));
	}

	/** The passages that match, best first. */
	best(): Ranked<T>[] {
		const size = this.terms.stems.length;
		const { worths } = this;
		const sum = (share: (term: number) => number): number =>
			worths.reduce((total, worth, at) => (at < size ? total + worth * share(at) : total), 0);
		const whole = sum(() => 1);
		const meanLength = this.totalLength / this.total;
		const ranked = this.matches.map(
			({ value, weight, length, counts, windows, subject, focus }) => {
				let score = 0;
				counts.forEach((count, at) => {
					const relativeLength = (1 + length / meanLength) / 2;
					score +=
						worths[at] *
						frequency(count, relativeLength) *
						(at < size || at >= size + this.pairs.length ? 1 : PAIR_SHARE);
				});
				score +=
					WINDOW_SHARE * Math.max(0, ...windows.map((set) => sum((term) => (set >> term) & 1)));
				score += SUBJECT_SHARE * focus ** 2 * sum((term) => (subject >> term) & 1);
				const closeness =
					Math.max(0, ...windows.map((set) => sum((term) => ((set | subject) >> term) & 1))) /
					whole;
				const coverage = sum((term) => Math.min(1, counts[term])) / whole;
				return { value, score: score * weight * coverage ** COVERAGE_POWER, coverage, closeness };
			},
		);
		ranked.sort((one, other) => other.score - one.score);
		return ranked.filter(({ score }) => score >= ranked[0].score * LEAST_SHARE);
	}

	/** A word as pairs know it: the term that it is, or else itself. */
	private nameOf(word: string): string | number {
		return this.terms.hitsIn(word).find(({ isWhole }) => isWhole)?.term ?? word;
	}
}
