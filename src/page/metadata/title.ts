import { metaValues, subjectValues, type Declared } from './declared';
import type { Block, Page } from '../page';

export interface Title {
	/** The page's own name, without the site's. */
	text: string;
	/** The heading or line that shows it, if there is one. */
	block: Block | null;
}

const SEPARATOR = /\s+(?:[|–—·•»«/>~-]|::)\s+|\s*[|｜]\s*/;
const LONGEST_TITLE = 300;
const OUTSIDE_CONTENT = new Set(['nav', 'footer', 'aside', 'dialog']);

/** Letters and digits alone, so that quotes, dashes and case do not tell two titles apart. */
function letters(text: string): string {
	return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

/** Letter triples compare titles in any script, with or without spaces. */
function triples(text: string): Set<string> {
	const plain = letters(text);
	const found = new Set<string>();
	for (let at = 0; at < Math.max(1, plain.length - 2); at++) found.add(plain.slice(at, at + 3));
	return found;
}

function likeness(one: Set<string>, other: Set<string>): number {
	let shared = 0;
	for (const triple of one) if (other.has(triple)) shared++;
	return (2 * shared) / (one.size + other.size);
}

/** The site's name in the forms that the page gives, as `letters`. */
export function siteNames(page: Page, declared: Declared): string[] {
	const host = URL.parse(page.url ?? '')?.hostname.replace(/^www\./, '') ?? '';
	const named = metaValues(declared, 'og:site_name', 'application-name');
	return [...named, host, ...host.split('.').slice(0, -1)].map(letters).filter(Boolean);
}

export function isSiteName(text: string, sites: string[]): boolean {
	return sites.includes(letters(text));
}

function withoutSite(title: string, sites: string[]): string {
	const parts = title.split(SEPARATOR).filter(Boolean);
	const [first, last] = [parts[0], parts[parts.length - 1]];
	if (parts.length < 2) return title;
	if (
		sites.some(
			(site) => letters(last) === site || (site.length > 5 && letters(last).includes(site)),
		)
	) {
		return title.slice(0, title.lastIndexOf(parts[parts.length - 2])) + parts[parts.length - 2];
	}
	return isSiteName(first, sites) ? title.slice(title.indexOf(parts[1], first.length)) : title;
}

function placeBonus(block: Block): number {
	let bonus = 0;
	// The nearest ancestors tell enough, and a page may be nested without end.
	for (let up = block.element, left = 30; up && left > 0; up = up.parent as typeof up, left--) {
		if (OUTSIDE_CONTENT.has(up.name)) return -0.4;
		if (up.name === 'main' || up.name === 'article') bonus = 0.15;
	}
	return bonus;
}

function showsName(block: Block, names: string[], sites: string[]): boolean {
	const { text, kind, linkChars, container } = block;
	if (
		text.length < 10 ||
		linkChars > 0 ||
		container ||
		(kind !== 'paragraph' && kind !== 'heading')
	)
		return false;
	const isMostOf = (name: string): boolean =>
		text.length > name.length * 0.4 && name.includes(text);
	return names.some(isMostOf) && !isSiteName(text, sites) && placeBonus(block) >= 0;
}

/** The heading most like what the page declares as its title, or else its best placed `<h1>`. */
export function findTitle(page: Page, declared: Declared, sites: string[]): Title {
	const names = [
		declared.title,
		...metaValues(declared, 'og:title', 'twitter:title'),
		...subjectValues(declared, 'headline').slice(0, 1),
	]
		.filter(Boolean)
		.map((name) => withoutSite(name.slice(0, LONGEST_TITLE), sites));
	const leads = names.map((name) => name.split(SEPARATOR)[0]);
	const forms = [...new Set([...names, ...leads])].map(triples);

	let best = { block: null as Block | null, score: 0.15, likeness: 0 };
	let others = 0;
	for (const block of page.blocks) {
		if (block.kind !== 'heading' || !block.text || block.text.length > LONGEST_TITLE) continue;
		// A lesser heading cannot beat a good <h1>, and a title comes early.
		if (block.level > 1 && (best.score > 0.6 || others++ > 40)) continue;
		const own = triples(block.text);
		const alike = Math.max(0, ...forms.map((form) => likeness(own, form)));
		const isLogo = isSiteName(block.text, sites);
		const score =
			(isLogo ? 0 : alike) +
			(block.level === 1 ? 0.6 : -0.55) +
			(block.linkChars > 0 ? -0.15 : 0) +
			(isLogo ? -0.2 : 0) +
			placeBonus(block);
		if (score > best.score) best = { block, score, likeness: alike };
	}
	if (best.likeness < 0.5) {
		// Older pages show their headline in a cell or a bold line.
		const line = page.blocks.find((block) => showsName(block, names, sites));
		if (line) best = { block: line, score: 1, likeness: 0 };
	}
	const named = names.find((name) => !isSiteName(name, sites));
	// A heading that has nothing in common with the declared title is a slogan or a greeting.
	const shown = best.likeness >= 0.2 || !named ? best.block?.text : undefined;
	return { text: shown ?? named ?? names[0] ?? '', block: best.block };
}
