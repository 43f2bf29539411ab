import { unescape } from 'node:querystring';
import { rarity } from '../query/bm25';
import type { Terms } from '../query/terms';
import { splitWords } from '../query/words';
import type { ChunkItem } from '../scrape/item';
import type { Mention } from '../scrape/signals/mentions';
import { afterOrigin } from '../site/scope/normalize-url';
import { PARTIAL, type Ranked } from './ranking';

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

const whole = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words})(?!\\p{L})`, 'iu');
/** Names of pages that list a whole site, and of those that list a part. */
const FULL_INDEX = whole(
	'(?:gen|mod|book|the)?index(?!\\.)|contents|toc|site ?map|quick ?reference|all (?:pages|articles|topics)|a[-–]z|(?:inhalts|stichwort)verzeichnis|inhalt|sommaire|table des matières|plan du site|[ií]ndice|mapa del sitio|inhoud|содержание|указатель|目次|索引|目录',
);
const PART_INDEX = whole(
	'r[eé]f[eé]ren[czs]\\p{L}*|doc(?:s|umenta\\p{L}+)|dokumentation|api|modules?|guides?|manual|handbuch|help|hilfe|aide|support|faq|glossa\\p{L}+|overview|übersicht',
);
const RELEASE_NOTES =
	/(?:^|[/_.-])(?:change-?logs?|changes|whats-?new|release[-_]?notes|releases?|new[-_]features)(?:$|[/_.-])/i;

/** Release notes mention everything once, and seldom explain it. */
export function weightOf(url: string, { words }: Terms): number {
	const asksForNews = words.some((word) => /^(?:new$|chang|release|version|deprecat)/.test(word));
	return !asksForNews && RELEASE_NOTES.test(afterOrigin(url)) ? 0.6 : 1;
}

/** A page that links lead to. Each list has the strength of each term, from 0 to 1. */
interface Target {
	/** Those of its address. */
	words: string[];
	address: number[];
	/** The share of its own name that is terms. */
	named: number;
	mentions: Map<string, number[]>;
	together: number[];
	weight: number;
	/** How likely it is to list other pages, from 0 to 1. */
	listing: number;
}

export interface RankedLink {
	url: string;
	/** About the share of the query that its links have, with rare terms counting more. */
	score: number;
	listing: number;
}

/** Ranks pages, before they are read, by their address and by what the links to them say. */
export class LinkRanking {
	private readonly targets = new Map<string, Target>();
	private readonly addressesWith = new Map<string, number>();

	constructor(
		private readonly terms: Terms,
		/** The folder that all addresses share, and that says nothing. */
		private readonly folder: string,
	) {}

	add({ href, label, context }: Mention): void {
		const target = this.targets.get(href) ?? this.open(href);
		const strengths = this.strengthsIn(
			label,
			1,
			this.strengthsIn(context, NEARBY, [...target.address]),
		);
		if (strengths.some(Boolean)) target.mentions.set(strengths.join(), strengths);
		target.together = target.together.map((strength, term) => Math.max(strength, strengths[term]));
		if (label.length < 40 && target.listing < 1) {
			const listing = FULL_INDEX.test(label) ? 1 : PART_INDEX.test(label) ? 0.4 : 0;
			target.listing = Math.max(target.listing, listing);
		}
	}

	/** Those that match or may list others, best first. `inText` is each term's worth in the pages read, and `passages` are the best of those. */
	best(inText: readonly number[], passages: readonly Ranked<ChunkItem>[]): RankedLink[] {
		const { cited, topics } = this.feedback(passages);
		const holders = this.terms.stems.map(() => 0);
		for (const { together } of this.targets.values())
			together.forEach((strength, term) => (holders[term] += strength));
		const worths = holders.map(
			(count, term) => rarity(Math.max(1, count), this.targets.size + 1) * (1 + inText[term]),
		);
		const total = worths.reduce((sum, worth) => sum + worth, 0);
		const shareOf = (strengths: number[]): number =>
			strengths.reduce((sum, strength, term) => sum + strength * worths[term], 0) / total;
		const ranked: RankedLink[] = [];
		for (const [url, { words, address, named, mentions, together, weight, listing }] of this
			.targets) {
			const related = Math.max(0, ...words.map((word) => topics.get(word) ?? 0));
			if (mentions.size === 0 && listing + related === 0 && !cited.has(url)) continue;
			let best = 0;
			for (const strengths of mentions.values()) best = Math.max(best, shareOf(strengths));
			const score =
				(1 - TOGETHER) * best +
				TOGETHER * shareOf(together) +
				NAMED * named * shareOf(address) +
				CITED * (cited.get(url) ?? 0) +
				RELATED * related;
			ranked.push({ url, score: score * weight, listing: listing * weight });
		}
		return ranked.sort((one, other) => other.score - one.score);
	}

	/** The pages that the best passages link to, and the words of their addresses, each with a share of 1. */
	private feedback(
		passages: readonly Ranked<ChunkItem>[],
	): Record<'cited' | 'topics', Map<string, number>> {
		const [cited, topics] = [new Map<string, number>(), new Map<string, number>()];
		const raise = (shares: Map<string, number>, name: string, share: number): unknown =>
			shares.set(name, Math.max(shares.get(name) ?? 0, share));
		const { size } = this.targets;
		for (const { value, score } of passages.slice(0, POINTING)) {
			const share = score / passages[0].score;
			const { links } = value.ranking!;
			for (const url of links) raise(cited, url, share / Math.sqrt(links.length));
			for (const word of this.targets.get(value.url!)?.words ?? [])
				raise(
					topics,
					word,
					(share * rarity(this.addressesWith.get(word)!, size)) / rarity(1, size),
				);
		}
		return { cited, topics };
	}

	private open(url: string): Target {
		const path = unescape(afterOrigin(url).replace(this.folder, '/'));
		const bare = path.replace(/(?:(?<=\/)index)?\.[a-z]{2,5}$/, '');
		const name = /([^/]*)\/?$/.exec(bare.slice(-200))![1];
		const words = splitWords(name);
		const address = this.strengthsIn(
			bare,
			1,
			this.terms.stems.map(() => 0),
		);
		const isTopFolder = /^\/[^/]+\/$/.test(bare) && bare !== path;
		const target = {
			words: [...new Set(splitWords(bare.slice(-200)))],
			address,
			named:
				words.filter((word) => this.terms.hitsIn(word).length > 0).length / (words.length || 1),
			mentions: new Map(),
			together: address,
			weight: weightOf(url, this.terms),
			listing:
				FULL_INDEX.test(name) && !/[-_].$/.test(name)
					? 0.8
					: isTopFolder
						? 0.5
						: PART_INDEX.test(name)
							? 0.4
							: 0,
		};
		for (const word of target.words)
			this.addressesWith.set(word, (this.addressesWith.get(word) ?? 0) + 1);
		this.targets.set(url, target);
		return target;
	}

	private strengthsIn(text: string, full: number, strengths: number[]): number[] {
		for (const word of splitWords(text)) {
			const hits = this.terms.hitsIn(word);
			for (const { term, isWhole } of hits) {
				const strength = isWhole || hits.length > 1 ? full : full * PARTIAL;
				strengths[term] = Math.max(strengths[term], strength);
			}
		}
		return strengths;
	}
}
