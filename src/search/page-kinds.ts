import type { Terms } from '../query/terms';
import { afterOrigin } from '../site/scope/normalize-url';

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

/** How likely a link with this text is to lead to a list of pages, from 0 to 1. */
export function listingByLabel(label: string): number {
	if (label.length >= 40) return 0;
	return FULL_INDEX.test(label) ? 1 : PART_INDEX.test(label) ? 0.4 : 0;
}

/** The same for the last part of an address. One letter's page of an index lists little. */
export function listingByName(name: string, isTopFolder: boolean): number {
	if (FULL_INDEX.test(name) && !/[-_].$/.test(name)) return 0.8;
	return isTopFolder ? 0.5 : PART_INDEX.test(name) ? 0.4 : 0;
}
