import { frequency, rarity } from '../query/bm25';
import type { Terms } from '../query/terms';
import type { ChunkItem } from '../scrape/item';
import { PassageMatcher, type Match } from './passage-matcher';

/** Terms count again by these shares: close together, and in a passage that is named for them alone. */
const WINDOW_SHARE = 0.6;
const SUBJECT_SHARE = 0.6;
/** How much a passage loses for the terms that it lacks. */
const COVERAGE_POWER = 0.3;
/** What a mere list of links loses. It leads to an answer, and is seldom one. */
const LINK_LOSS = 0.8;
/** A passage that has only this share of the best one's score is no answer. */
const LEAST_SHARE = 0.25;

export interface Ranked {
	chunk: ChunkItem;
	score: number;
	/** How much of the query it has, from 0 to 1, with rare terms counting more. */
	coverage: number;
	/** The same for the terms that stand close together or in its name. */
	closeness: number;
}

interface Matched extends Match {
	chunk: ChunkItem;
	weight: number;
}

/** Ranks chunks by BM25, with more for terms in a heading, close together or in the query's order. */
export class Ranking {
	private readonly matcher: PassageMatcher;
	private readonly matches: Matched[] = [];
	private readonly holders: number[];
	private total = 0;
	private totalLength = 0;

	constructor(private readonly terms: Terms) {
		this.matcher = new PassageMatcher(terms);
		this.holders = this.matcher.shares.map(() => 0);
	}

	/** What each feature of the query is worth, its terms first. */
	get worths(): number[] {
		return this.holders.map((holders, at) => rarity(holders, this.total) * this.matcher.shares[at]);
	}

	/** `weight` scales its score. */
	add(chunk: ChunkItem, weight = 1): void {
		const match = this.matcher.match(chunk);
		this.total++;
		this.totalLength += match.length;
		if (!match.counts.some(Boolean)) return;
		match.counts.forEach((count, at) => (this.holders[at] += Math.min(1, count)));
		const prose = 1 - LINK_LOSS * chunk.ranking!.linkShare ** 2;
		this.matches.push({ ...match, chunk, weight: weight * prose });
	}

	/** The passages that match, best first. */
	best(): Ranked[] {
		const { worths } = this;
		const ranked = this.matches.map((match) => this.score(match, worths));
		ranked.sort((one, other) => other.score - one.score);
		return ranked.filter(({ score }) => score >= ranked[0].score * LEAST_SHARE);
	}

	private score(match: Matched, worths: number[]): Ranked {
		const { chunk, weight, counts, windows, subject, focus } = match;
		const sum = (share: (term: number) => number): number =>
			this.terms.stems.reduce((total, _, term) => total + worths[term] * share(term), 0);
		const worthOf = (set: number): number => sum((term) => (set >> term) & 1);
		const bestWindow = (also: number): number =>
			windows.reduce((most, set) => Math.max(most, worthOf(set | also)), 0);
		// Chunks are cut to size, so their length counts only half as much as usual.
		const length = (1 + (match.length * this.total) / this.totalLength) / 2;
		const bm25 = counts.reduce(
			(total, count, at) => total + worths[at] * frequency(count, length),
			0,
		);
		const score =
			bm25 + WINDOW_SHARE * bestWindow(0) + SUBJECT_SHARE * focus ** 2 * worthOf(subject);
		const whole = sum(() => 1);
		const coverage = sum((term) => Math.min(1, counts[term])) / whole;
		const closeness = bestWindow(subject) / whole;
		return { chunk, score: score * weight * coverage ** COVERAGE_POWER, coverage, closeness };
	}
}
