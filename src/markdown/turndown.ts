import { parseHTML } from 'linkedom';
import TurndownService from 'turndown';
import {
	CODE,
	EMPHASIS,
	STRONG,
	STRUCK,
	SUBSCRIPT,
	SUPERSCRIPT,
	type Run,
} from '../page/blocks/runs';
import { link } from './links';

/** A run with its own Markdown written, before styles and links are put around it. */
export interface WrittenRun extends Pick<Run, 'style' | 'link'> {
	markdown: string;
	href: string;
}

/** A link counts as one more style while elements are nested. */
const LINK = 64;
/** Outermost first, where several start and end together. */
const elements: Array<[style: number, name: string]> = [
	[STRUCK, 'del'],
	[STRONG, 'strong'],
	[EMPHASIS, 'em'],
	[LINK, 'a'],
	[SUPERSCRIPT, 'sup'],
	[SUBSCRIPT, 'sub'],
	[CODE, 'code'],
];

const { document } = parseHTML('');
const service = new TurndownService({ emDelimiter: '*' });
// Text arrives escaped: that takes a view of the whole block, and turndown shows one node at a time.
service.escape = (text) => text;
service.addRule('struck', { filter: 'del', replacement: (content) => `~~${content}~~` });
service.addRule('raised or lowered', {
	filter: ['sup', 'sub'],
	replacement: (content, { localName }) => `<${localName}>${content}</${localName}>`,
});
service.addRule('link', {
	filter: 'a',
	replacement: (content, node) => link(content, node.getAttribute('href')!),
});

/** Has turndown write a line's styles and links, from a linkedom fragment of just that line. */
export function writeStyled(pieces: readonly WrittenRun[]): string {
	const fragment = take('p');
	fill(fragment, pieces, 0, pieces.length, 0);
	// turndown copies its input to protect it, and nobody else needs this fragment.
	fragment.cloneNode = () => fragment;
	const markdown = service.turndown(fragment);
	giveBack(fragment);
	return markdown;
}

/** linkedom enters each new node in a WeakMap, which is a tenth of a page's cost, so nodes are used again. */
const spare: Record<string, Node[]> = {};
const MAX_SPARE = 200;

function take(name: string): HTMLElement {
	return (spare[name]?.pop() as HTMLElement | undefined) ?? document.createElement(name);
}

function takeText(text: string): Node {
	const node = spare['#text']?.pop() ?? document.createTextNode('');
	node.nodeValue = text;
	return node;
}

function giveBack(node: Node): void {
	while (node.firstChild) giveBack(node.removeChild(node.firstChild));
	// A slice of a page's text would keep all of it alive.
	if (node.nodeType === node.TEXT_NODE) node.nodeValue = '';
	const nodes = (spare[(node as Element).localName] ??= []);
	if (nodes.length < MAX_SPARE) nodes.push(node);
}

function stylesOf(piece: WrittenRun): number {
	return piece.style | (piece.link ? LINK : 0);
}

/** Nests the pieces from `start` to `end`, with the style that lasts longest outermost. */
function fill(
	parent: Node,
	pieces: readonly WrittenRun[],
	start: number,
	end: number,
	open: number,
): void {
	while (start < end) {
		const piece = pieces[start];
		const starting = stylesOf(piece) & ~open;
		let chosen: (typeof elements)[number] | null = null;
		let reach = start;
		for (let at = 0; starting !== 0 && at < elements.length; at++) {
			const element = elements[at];
			const style = element[0];
			if (!(starting & style) || (style === CODE && chosen)) continue;
			let stop = start + 1;
			while (stop < end && continues(pieces[stop], piece, style)) stop++;
			if (stop <= reach) continue;
			chosen = element;
			reach = stop;
		}
		if (chosen) {
			const child = parent.appendChild(take(chosen[1]));
			if (chosen[0] === LINK) child.setAttribute('href', piece.href);
			fill(child, pieces, start, reach, open | chosen[0]);
			start = reach;
		} else {
			let text = '';
			while (start < end && !(stylesOf(pieces[start]) & ~open)) text += pieces[start++].markdown;
			parent.appendChild(takeText(text));
		}
	}
}

function continues(piece: WrittenRun, first: WrittenRun, style: number): boolean {
	if (style === LINK) return piece.link === first.link;
	return style !== CODE && (piece.style & style) !== 0;
}
