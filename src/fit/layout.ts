import type { Element } from 'domhandler';
import { CODE, EMPHASIS, STRONG } from '../page/blocks/runs';
import type { About } from '../page/metadata/metadata';
import type { Block, BlockKind, Page } from '../page/page';
import { bytes, floats } from './arrays';
import { Cue, cuesOf } from './cues';
import { groupBlocks, sumByGroup, type Groups } from './groups';
import { measureTexts, type Texts } from './texts';

export const Kind: Record<BlockKind, number> = {
	paragraph: 0,
	heading: 1,
	rule: 2,
	table: 3,
	math: 4,
	code: 5,
};
/** Where a block's first link leads. */
export const Target = { none: 0, samePage: 1, below: 2, sameSite: 3, otherSite: 4 } as const;

/** What each block is, by itself. */
interface Shapes {
	kind: Uint8Array;
	level: Uint8Array;
	nesting: Uint8Array;
	/** 1 for the first block of a list item. */
	opensItem: Uint8Array;
	/** 1 for a listing, and for text with code in it. */
	hasCode: Uint8Array;
	/** The share of the text that is inside links. */
	linked: Float32Array;
	links: Float32Array;
	/** The characters before the first link and after the last, as in "Read also: …". -1 without a link. */
	beforeLinks: Float32Array;
	afterLinks: Float32Array;
	images: Float32Array;
	target: Uint8Array;
	/** The styles that the whole block has. */
	emphasis: Uint8Array;
	cues: Uint8Array;
}

/** All that the model and the rules know of a page, as plain numbers by block. */
export interface Layout extends Shapes {
	count: number;
	groups: Groups;
	texts: Texts;
	/** For each group, the size of its text, and of the part that is inside links. */
	groupSize: Float32Array;
	groupLinked: Float32Array;
	/** The block that shows the page's title, or -1. */
	title: number;
	/** The page's title and its description. */
	summary: Texts;
	/** Numbers on the URL's path: its segments, the words and digits of the last, and the kind that it names. */
	path: number[];
	/** Whether the address is that of a forum's thread. */
	isThread: boolean;
	/** Whether a date or a time stands by the title. */
	isDated: boolean;
	/** 1 for a page that says it is an article, 2 for a product, else 0. */
	declaredType: number;
	/** The price of the one product that the page declares: '' if it gives none, and null without a product. */
	declaredPrice: string | null;
}

const THREAD_ADDRESS =
	/\b(for[ou]ms?|foros?|bbs|community|discuss\w*|(view|show)?(threads?|topics?)|questions?|issues|comments)\b|\/t\/|\/item\?/i;

const PATH_KINDS = [
	/\/(collections?|categor\w+|c|shop|tags?|search)\/[^/]*\/?$/,
	/\/(products?|p|dp|itm|item)\//,
	/\/(services?|solutions?|features|pricing)\b/,
	/\/(blogs?|news|articles?|20\d\d)\/./,
];

const textOfBlock = ({ text }: Block): string => text;

function describePath(path: string): number[] {
	const segments = path.split('/').filter(Boolean);
	const last = segments.at(-1) ?? '';
	return [
		segments.length,
		last.split(/[-_]/).length,
		last.replace(/\D/g, '').length,
		PATH_KINDS.findIndex((kind) => kind.test(path)),
	];
}

function targetOf(href: string, origin: string, path: string): number {
	if (href.startsWith(origin)) href = href.slice(origin.length);
	if (path.length > 1 && href.startsWith(path)) href = href.slice(path.length).replace(/^\//, '');
	if (href === '' || href[0] === '#' || href[0] === '?') return Target.samePage;
	if (/^([a-z]+:|\/\/)/i.test(href)) return Target.otherSite;
	return href[0] === '/' || href[0] === '.' ? Target.sameSite : Target.below;
}

function unlinkedEnd({ runs, linkChars }: Block, step: 1 | -1): number {
	if (linkChars === 0) return -1;
	let length = 0;
	for (let at = step > 0 ? 0 : runs.length - 1; runs[at] && !runs[at].link; at += step)
		length += runs[at].text.length;
	return length;
}

function describeShapes(
	blocks: readonly Block[],
	texts: Texts,
	origin: string,
	path: string,
): Shapes {
	const count = blocks.length;
	const shapes = {
		kind: bytes(count),
		level: bytes(count),
		nesting: bytes(count),
		opensItem: bytes(count),
		hasCode: bytes(count),
		linked: floats(count),
		links: floats(count),
		beforeLinks: floats(count),
		afterLinks: floats(count),
		images: floats(count),
		target: bytes(count),
		emphasis: bytes(count),
		cues: bytes(count),
	};
	for (let at = 0; at < count; at++) {
		const block = blocks[at];
		const { runs, container } = block;
		let someStyles = 0;
		let commonStyles = runs.length > 0 ? STRONG | EMPHASIS : 0;
		let link: Element | null = null;
		for (let place = 0; place < runs.length; place++) {
			someStyles |= runs[place].style;
			commonStyles &= runs[place].style;
			link ??= runs[place].link;
		}
		shapes.kind[at] = Kind[block.kind];
		shapes.level[at] = block.level;
		shapes.nesting[at] = Math.min(block.nesting.length, 9);
		shapes.opensItem[at] = Number(
			container?.kind === 'item' && (at === 0 || container !== blocks[at - 1].container),
		);
		shapes.hasCode[at] = Number(block.kind === 'code' || (someStyles & CODE) > 0);
		shapes.linked[at] = Math.min(1, block.linkChars / (block.text.length || 1));
		shapes.links[at] = block.linkCount;
		shapes.beforeLinks[at] = unlinkedEnd(block, 1);
		shapes.afterLinks[at] = unlinkedEnd(block, -1);
		shapes.images[at] = block.imageCount;
		shapes.target[at] = link ? targetOf(link.attribs.href, origin, path) : Target.none;
		shapes.emphasis[at] = commonStyles;
		shapes.cues[at] = cuesOf(block, texts.digits[at] > 0);
	}
	return shapes;
}

export function layoutOf(
	{ blocks, url: address }: Page,
	{ title, titleBlock, metadata, price }: About,
): Layout {
	const url = URL.parse(address ?? '');
	const [origin, path] = [url?.origin ?? '', url?.pathname ?? ''];
	const count = blocks.length;
	const texts = measureTexts(blocks.map(textOfBlock));
	const groups = groupBlocks(blocks);
	const shapes = describeShapes(blocks, texts, origin, path);
	const { cues, linked } = shapes;
	const at = titleBlock?.index ?? -1;
	const type = metadata['og:type'] ?? '';
	return {
		count,
		groups,
		texts,
		...shapes,
		groupSize: sumByGroup(groups, (block) => texts.size[block]),
		groupLinked: sumByGroup(groups, (block) => texts.size[block] * linked[block]),
		title: at,
		isDated: cues.subarray(Math.max(0, at - 3), at + 8).some((cue) => cue & Cue.time),
		summary: measureTexts([title, metadata.description ?? '']),
		path: url ? describePath(path) : [-1, -1, -1, 0],
		// A headline in the address may have any of its words.
		isThread: THREAD_ADDRESS.test((address ?? '').slice(0, 300).replace(/(\w+-){2,}\w+/g, '')),
		declaredPrice: price,
		declaredType: type.includes('product') ? 2 : Number(type.includes('article')),
	};
}
