import { CODE, EMPHASIS, STRONG } from '../page/blocks/runs';
import type { About } from '../page/metadata/metadata';
import type { Block, BlockKind, Page } from '../page/page';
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

/** All that the model and the rules know of a page, as plain numbers by block. */
export interface Layout {
	count: number;
	groups: Groups;
	texts: Texts;
	kind: Uint8Array;
	level: Uint8Array;
	nesting: Uint8Array;
	/** 1 for the first block of a list item. */
	opensItem: Uint8Array;
	/** 1 for a listing, and for text with code in it. */
	hasCode: Uint8Array;
	/** The share of the text that is inside links. */
	linked: Float32Array;
	/** For each group, the size of its text, and of the part that is inside links. */
	groupSize: Float32Array;
	groupLinked: Float32Array;
	links: Float32Array;
	/** The characters before the first link and after the last, as in "Read also: …". -1 without a link. */
	beforeLinks: Float32Array;
	afterLinks: Float32Array;
	images: Float32Array;
	target: Uint8Array;
	/** The styles that the whole block has. */
	emphasis: Uint8Array;
	cues: Uint8Array;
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

function targetOf(block: Block, origin: string, path: string): number {
	let href = block.runs.find((run) => run.link)?.link?.attribs.href;
	if (href === undefined) return Target.none;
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

function emphasisOf({ runs }: Block): number {
	return runs.reduce((common, run) => common & run.style, runs.length > 0 ? STRONG | EMPHASIS : 0);
}

export function layoutOf(
	{ blocks, url: address }: Page,
	{ title, titleBlock, metadata, price }: About,
): Layout {
	const url = URL.parse(address ?? '');
	const [origin, path] = [url?.origin ?? '', url?.pathname ?? ''];
	const bytes = (value: (block: Block) => number): Uint8Array => new Uint8Array(blocks.map(value));
	const floats = (value: (block: Block) => number): Float32Array =>
		new Float32Array(blocks.map(value));
	const texts = measureTexts(blocks.map((block) => block.text));
	const cues = bytes((block) => cuesOf(block, texts.digits[block.index] > 0));
	const groups = groupBlocks(blocks);
	const linked = floats(({ linkChars, text }) => Math.min(1, linkChars / (text.length || 1)));
	const at = titleBlock?.index ?? -1;
	const type = metadata['og:type'] ?? '';
	return {
		count: blocks.length,
		groups,
		texts,
		kind: bytes(({ kind }) => Kind[kind]),
		level: bytes(({ level }) => level),
		nesting: bytes(({ nesting }) => Math.min(nesting.length, 9)),
		opensItem: bytes(({ container, index }) =>
			Number(container?.kind === 'item' && container !== blocks[index - 1]?.container),
		),
		hasCode: bytes(({ kind, runs }) =>
			Number(kind === 'code' || runs.some((run) => run.style & CODE)),
		),
		linked,
		groupSize: sumByGroup(groups, (block) => texts.size[block]),
		groupLinked: sumByGroup(groups, (block) => texts.size[block] * linked[block]),
		links: floats(({ linkCount }) => linkCount),
		beforeLinks: floats((block) => unlinkedEnd(block, 1)),
		afterLinks: floats((block) => unlinkedEnd(block, -1)),
		images: floats(({ imageCount }) => imageCount),
		target: bytes((block) => targetOf(block, origin, path)),
		emphasis: bytes(emphasisOf),
		cues,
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
