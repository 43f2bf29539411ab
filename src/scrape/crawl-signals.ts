import { createHash } from 'node:crypto';
import { Text, type ParentNode } from 'domhandler';
import type { PageLink } from '../page/links';
import type { Metadata } from '../page/metadata/metadata';
import type { Block, Page } from '../page/page';
import { isElement } from '../page/tree';
import type { Job } from './job';
import { withoutPossibleSessions } from './session-ids';
import { isArchive } from './signals/archive';
import { readMentions, type Mention } from './signals/mentions';
import { readReferences, type References } from './signals/references';
import { regionFinder } from './signals/regions';
import { wordingOf } from './signals/wording';

/** What a site crawl needs to know of a page, beside its item. */
export interface CrawlSignals extends References {
	/** The `<meta>` tags that may speak to crawlers, as `name: content`. */
	directives: string[];
	/** Equal for copies of a page: of the whole and then, if it is long enough to tell, of its main content. */
	fingerprints: string[];
	/** Equal for pages that differ only in their own address and date. Empty for one that says more. */
	wording: string;
	mentions?: Mention[];
	isArchive: boolean;
	canonical: string | null;
	language: string | null;
	dates: { published: string | null; modified: string | null };
}

export interface MainContent {
	blocks: readonly Block[];
	title: string;
	metadata: Metadata;
}

/** Less main content than this may be all that two different pages have in common. */
const TELLING_LENGTH = 200;

const UNSEEN = new Set(['script', 'style', 'template', 'link']);

/** Eleven characters that stand for a text. Stored states hold these, so the recipe is fixed. */
export function digest(text: string): string {
	return createHash('sha256').update(text).digest().toString('base64url', 0, 8);
}

export function readSignals(
	page: Page,
	links: readonly PageLink[],
	main: MainContent,
	wanted: NonNullable<Job['signals']>,
): CrawlSignals {
	const { canonical, language, published, modified } = main.metadata;
	const regionOf = regionFinder(page, main.blocks);
	const { directives, fingerprint } = readWholePage(page);
	const text = main.blocks.map((block) => block.code?.source ?? block.text).join('\n');
	const wording = wordingOf(text, page.url ?? '', language);
	return {
		...readReferences(page, links, regionOf, wanted.images),
		...(wanted.mentions && { mentions: readMentions(page) }),
		directives,
		fingerprints: [fingerprint, mainFingerprint(main, text)].filter(Boolean),
		wording: wording === null ? '' : digest(wording),
		isArchive: isArchive(page, main.blocks, main.title, regionOf),
		canonical,
		language,
		dates: { published, modified },
	};
}

function mainFingerprint({ blocks, title, metadata }: MainContent, text: string): string {
	const vouched = text.length >= TELLING_LENGTH ? '' : metadata.canonical;
	if (vouched === null || !text) return '';
	const runs = blocks.flatMap((block) =>
		block.linkCount + block.imageCount > 0 ? block.runs : [],
	);
	const addresses = runs.map(({ link, source }) => `${link?.attribs.href ?? ''} ${source ?? ''} `);
	return digest(`${vouched} ${title} ${text} ${withoutPossibleSessions(addresses.join(''))}`);
}

function readWholePage(page: Page): { directives: string[]; fingerprint: string } {
	const directives: string[] = [];
	let text = '';
	let hrefs = '';
	let sources = '';
	const walk = (parent: ParentNode): void => {
		for (const node of parent.children) {
			if (node instanceof Text) text += node.data;
			if (!isElement(node) || UNSEEN.has(node.name)) continue;
			const { href, src, name, content } = node.attribs;
			// As written, since the relative links of a copy lead elsewhere than the original's.
			if (href) hrefs += `${href} `;
			if (src) sources += `${src} `;
			if (node.name !== 'meta') walk(node);
			else if (name && /no(ne|index|follow)/i.test(content)) directives.push(`${name}: ${content}`);
		}
	};
	walk(page.tree);
	return {
		directives,
		fingerprint: /\S/.test(text) ? digest(text + sources + withoutPossibleSessions(hrefs)) : '',
	};
}
