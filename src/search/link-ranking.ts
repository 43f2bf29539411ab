import { unescape } from 'node:querystring';
import { rarity } from '../query/bm25';
import type { Terms } from '../query/terms';
import { splitWords } from '../query/words';
import type { Mention } from '../scrape/signals/mentions';
import { afterOrigin } from '../site/scope/normalize-url';
import { inSlices } from '../site/slices';
import { listingByLabel, listingByName, weightOf } from './page-kinds';
import type { Ranked } from './ranking';

/** What a term near a link counts for, against one in the link. */
const NEARBY = 0.6;
/** The share of a page's score that comes from all its mentions together, and not from its best. */
const TOGETHER = 0.3;
/** What a page gains when its address names nothing but terms. */
const NAMED = 0.5;
/** What a page gains as the only link of the best passage. */
const CITED = 0.5;
/** What it gains when its address shares a rare word with that of the best passage. */
const RELATED = 0.25;
/** So many of the best passages point to further pages. */
const POINTING = 6;
/** A word that most addresses have relates none. */
const LEAST_RELATED = 0.1;
const LONGEST_PATH = 300;

/** How likely a page is to list others, from 0 to 1, by its links' text and by its address. */
interface Listing {
	byLabel: number;
	byName: number;
}

/** A page that links lead to. Each list has the strength of each term, from 0 to 1. */
interface Target {
	/** Those of its address. */
	words: string[];
	address: number[];
	/** The share of its own name that is terms. */
	named: number;
	/** Those that have a term, once each. Most pages have none. */
	mentions?: Map<string, number[]>;
	together: number[];
	weight: number;
	listing: Listing;
}

export interface RankedLink {
	url: string;
	/** About the share of the query that its links have, with rare terms counting more. */
	score: number;
	listing: Listing;
}

/** Ranks pages, before they are read, by their address and by what the links to them say. */
export class LinkRanking {
	private readonly targets = new Map<string, Target>();
	private readonly addressesWith = new Map<string, number>();
	/** How many pages each term is said of. */
	private readonly holders: number[];
	private readonly none: number[];
	private last?: { context: string; near: number[] };

	constructor(
		private readonly terms: Terms,
		/** The folder that all addresses share, and that says nothing. */
		private readonly folder: string,
	) {
		this.none = terms.stems.map(() => 0);
		this.holders = [...this.none];
	}

	add({ href, label, context }: Mention): void {
		const target = this.targets.get(href) ?? this.open(href);
		target.listing.byLabel = Math.max(target.listing.byLabel, listingByLabel(label));
		// The links of a list share what stands around them.
		if (context !== this.last?.context)
			this.last = { context, near: this.terms.strengthsIn(context) };
		const { near } = this.last;
		const strengths = this.terms
			.strengthsIn(label)
			.map((own, term) => Math.max(own, NEARBY * near[term], target.address[term]));
		if (!strengths.some(Boolean)) return;
		(target.mentions ??= new Map()).set(strengths.join(), strengths);
		target.together = target.together.map((before, term) => {
			const strength = Math.max(before, strengths[term]);
			this.holders[term] += strength - before;
			return strength;
		});
	}

	/**
	 * Those that match or may list others, best first. `inText` is each term's worth in the pages
	 * read, and `passages` are the best of those.
	 */
	async best(inText: readonly number[], passages: readonly Ranked[]): Promise<RankedLink[]> {
		const { cited, topics } = this.feedback(passages);
		const worths = this.holders.map(
			(count, term) => rarity(Math.max(1, count), this.targets.size + 1) * (1 + inText[term]),
		);
		const total = worths.reduce((sum, worth) => sum + worth, 0);
		const shareOf = (strengths: number[]): number =>
			strengths.reduce((sum, strength, term) => sum + strength * worths[term], 0) / total;
		const ranked: RankedLink[] = [];
		await inSlices(this.targets, ([url, target]) => {
			const { words, address, named, mentions, together, weight, listing } = target;
			let [best, related] = [0, 0];
			for (const strengths of mentions?.values() ?? []) best = Math.max(best, shareOf(strengths));
			for (const word of words) related = Math.max(related, topics.get(word) ?? 0);
			const score =
				(1 - TOGETHER) * best +
				TOGETHER * shareOf(together) +
				NAMED * named * shareOf(address) +
				CITED * (cited.get(url) ?? 0) +
				RELATED * related;
			if (score + listing.byLabel + listing.byName > 0)
				ranked.push({ url, score: score * weight, listing });
		});
		return ranked.sort((one, other) => other.score - one.score);
	}

	/** The pages that the best passages link to, and the words of their addresses, each with a share of 1. */
	private feedback(passages: readonly Ranked[]): Record<'cited' | 'topics', Map<string, number>> {
		const [cited, topics] = [new Map<string, number>(), new Map<string, number>()];
		const raise = (shares: Map<string, number>, name: string, share: number): unknown =>
			shares.set(name, Math.max(shares.get(name) ?? 0, share));
		const { size } = this.targets;
		for (const { chunk, score } of passages.slice(0, POINTING)) {
			const share = score / passages[0].score;
			const { links } = chunk.ranking!;
			for (const url of links) raise(cited, url, share / Math.sqrt(links.length));
			for (const word of this.targets.get(chunk.url!)?.words ?? []) {
				const related = rarity(this.addressesWith.get(word)!, size) / rarity(1, size);
				if (related >= LEAST_RELATED) raise(topics, word, share * related);
			}
		}
		return { cited, topics };
	}

	private open(url: string): Target {
		const path = unescape(afterOrigin(url).replace(this.folder, '/')).slice(-LONGEST_PATH);
		const bare = path.replace(/(?:(?<=\/)index)?\.[a-z]{2,5}$/, '');
		const name = bare.replace(/\/$/, '').split('/').pop()!;
		const isTerm = splitWords(name).map((word) => this.terms.hitsIn(word).length > 0);
		const target = {
			words: [...new Set(splitWords(bare))],
			address: this.terms.strengthsIn(bare),
			named: isTerm.filter(Boolean).length / (isTerm.length || 1),
			together: this.none,
			weight: weightOf(url, this.terms),
			listing: {
				byLabel: 0,
				byName: listingByName(name, /^\/[^/]+\/$/.test(bare) && bare !== path),
			},
		};
		const { addressesWith } = this;
		for (const word of target.words) addressesWith.set(word, (addressesWith.get(word) ?? 0) + 1);
		this.targets.set(url, target);
		return target;
	}
}
