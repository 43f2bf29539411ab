import { createHash } from 'node:crypto';
import { markdownWriter, type MarkdownWriter } from '../markdown/writer';
import type { ChunkOptions } from '../options/chunks';
import type { MarkdownOptions } from '../options/markdown';
import { addressOfLink, withoutAnchor } from '../page/links/links';
import type { About } from '../page/metadata/metadata';
import type { Block, Page } from '../page/page';
import { breadcrumbs, NO_BREADCRUMB, type Breadcrumb } from './breadcrumb';
import { Cutter } from './cutter';
import { outline } from './outline';
import { sourceUrls } from './source-url';
import { countUpTo } from './tokens';
import type { Unit } from './unit';

export interface Chunk {
	/** A UUID that depends on the page and on this chunk's own content, and on nothing else. */
	id: string;
	text: string;
	/** The headings that the whole chunk stands under, outermost first. */
	headings: string[];
	tokens: number;
	/** The page's address with the anchor of the chunk's section. Null for a page without one. */
	source_url: string | null;
	/** The page, slide or sheet of a document that it starts on, from 1. Null where there are none. */
	page: number | null;
	/** Its place among its page's chunks, from 1. */
	position: number;
	/** Only with `forRanking`. */
	ranking?: {
		/** How much of its text is links, from 0 to 1. */
		linkShare: number;
		/** Where its first links lead. */
		links: string[];
		/** The opening line, for a chunk that was written without. */
		opening: Breadcrumb;
	};
}

export interface Chunking
	extends ChunkOptions,
		Pick<MarkdownOptions, 'ignoreLinks' | 'ignoreImages'> {
	/** Set for chunks that are to be joined again. They are plain cuts of the Markdown, with its links. */
	asParts?: boolean;
	/** Set for chunks that are to be ranked. */
	forRanking?: boolean;
}

/** Stores hold the ids made with this namespace, so it must never change. */
const ID_NAMESPACE = Buffer.from('8f1f6c0e5b7a4c39a2d4e6b1c7f03d52', 'hex');

/** A name-based UUID, version 5 of RFC 9562. */
function uuid(name: string): string {
	const bytes = createHash('sha1').update(ID_NAMESPACE).update(name).digest();
	bytes[6] = (bytes[6] & 0x0f) | 0x50;
	bytes[8] = (bytes[8] & 0x3f) | 0x80;
	return bytes.toString('hex', 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function pageNameOf({ url, file }: Page, { metadata, title }: About): string {
	const address = url === null ? undefined : withoutAnchor(url);
	return file.key ? JSON.stringify([address, file.key]) : (address ?? metadata.canonical ?? title);
}

const MOST_LINKS = 20;

function linksOf(units: readonly Unit[], page: Page): { linkShare: number; links: string[] } {
	const links = new Set<string>();
	let [linked, all] = [0, 1];
	for (const block of new Set(units.map((unit) => unit.block))) {
		linked += block.linkChars;
		all += block.text.length;
		if (block.linkCount === 0) continue;
		for (const { link } of block.runs) {
			if (links.size === MOST_LINKS) break;
			const href = link && addressOfLink(link.attribs.href, page);
			if (href) links.add(href);
		}
	}
	return { linkShare: linked / all, links: [...links] };
}

/** Writes a link as its text and an image as its description. `linked` has other blocks written already. */
function withoutAddresses(linked: MarkdownWriter, options: Chunking): MarkdownWriter {
	const plain = markdownWriter({ resolve: () => null }, options);
	const differs = ({ linkCount, imageCount }: Block): boolean =>
		imageCount > 0 || (linkCount > 0 && !options.ignoreLinks);
	return { write: (blocks) => (blocks.some(differs) ? plain : linked).write(blocks) };
}

/** Cuts blocks along headings, then between blocks, and only then inside one. `linked` writes the page's Markdown. */
export function chunkBlocks(
	page: Page,
	about: About,
	blocks: readonly Block[],
	linked: MarkdownWriter,
	options: Chunking,
): Chunk[] {
	const { chunkTokens: budget, chunkOverlap: overlap, asParts } = options;
	const keepsLinks = asParts || options.chunkLinks;
	const writer = keepsLinks ? linked : withoutAddresses(linked, options);
	const written = blocks.flatMap((block) => {
		const text = writer.write([block]);
		return text ? { block, text, tokens: countUpTo(text, budget) } : [];
	});
	const lineOf = breadcrumbs(about.title, budget);
	const breadcrumbOf = asParts ? () => NO_BREADCRUMB : lineOf;
	const cutter = new Cutter(writer, breadcrumbOf, { budget, overlap, keepsLinks });

	const pageName = pageNameOf(page, about);
	const sourceUrlOf = sourceUrls(page);
	const repeats = new Map<string, number>();
	return cutter.cut(outline(written)).map(({ text, tokens, path, first, units }, at) => {
		const headings = path.filter(({ level }) => level > 0).map((block) => block.text);
		const name = uuid(JSON.stringify([pageName, headings, text]));
		const earlier = repeats.get(name) ?? 0;
		repeats.set(name, earlier + 1);
		return {
			id: earlier === 0 ? name : uuid(`${name} ${earlier}`),
			text,
			headings,
			tokens,
			source_url: sourceUrlOf(first.targets, first.block.page),
			page: first.block.page,
			position: at + 1,
			...(options.forRanking && {
				ranking: { ...linksOf(units, page), opening: asParts ? lineOf(path) : NO_BREADCRUMB },
			}),
		};
	});
}
