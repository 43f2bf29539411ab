import MarkdownIt from 'markdown-it';
import type { Hunk } from './align';
import type { TextBlock } from './blocks';
import { excerpt, markChangedWords, wordKey, wordsOf } from './marked-words';

const parser = new MarkdownIt();
/** How far ahead the new form of an edited block is looked for. */
const LOOK_AHEAD = 5;
/** A block of so few words, such as a price, needs the one before it to be understood. */
const FEW_WORDS = 4;
const PLACE_WORDS = 10;

type Edit = [before?: TextBlock, after?: TextBlock];

/** For each edited, added or removed block, a function that writes its line. Few are ever shown. */
export function describeHunks(hunks: readonly Hunk[]): (() => string)[] {
	const changed = new Set(hunks.flatMap(({ removed, added }) => [...removed, ...added]));
	return hunks.flatMap(editsOf).map((edit) => () => describe(edit, changed));
}

function editsOf({ removed, added }: Hunk): Edit[] {
	if (removed.length === 1 && added.length === 1) return [[removed[0], added[0]]];
	const words = new Map([...removed, ...added].map((block) => [block, wordSet(block)]));
	const edits: Edit[] = [];
	let next = 0;
	for (const block of removed) {
		const scores = added
			.slice(next, next + LOOK_AHEAD)
			.map((other) => likeness(words.get(block)!, words.get(other)!));
		const best = Math.max(...scores);
		if (best < 0.5) {
			edits.push([block]);
			continue;
		}
		for (let skipped = scores.indexOf(best); skipped > 0; skipped--)
			edits.push([undefined, added[next++]]);
		edits.push([block, added[next++]]);
	}
	return [...edits, ...added.slice(next).map((block): Edit => [undefined, block])];
}

/** All numbers count as one word, so that two prices are alike. */
function wordSet({ parts }: TextBlock): Set<string> {
	return new Set(wordsOf(parts.join(' ').replace(/\d+/g, '0')).map(wordKey));
}

function likeness(a: Set<string>, b: Set<string>): number {
	return (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size || 1);
}

function describe(edit: Edit, changed: ReadonlySet<TextBlock>): string {
	const sameWords = (texts: string[]): boolean =>
		String(wordsOf(texts[0]).map(wordKey)) === String(wordsOf(texts[1]).map(wordKey));
	let texts = edit.map((block) => textOf(block)).concat('');
	if (sameWords(texts)) texts = edit.map((block) => textOf(block, true)).concat('');
	// Only its markup is left to differ, such as a price that is now struck out.
	if (sameWords(texts)) texts = edit.map((block) => block?.markdown ?? '').concat('');
	const line = markChangedWords(texts[0], texts[1]);
	const place = placeOf(edit, changed);
	return place ? `${place}: ${line}` : line;
}

function placeOf([before, after]: Edit, changed: ReadonlySet<TextBlock>): string {
	const block = after ?? before!;
	const { heading, previous, table, markdown } = block;
	const isShort = (it: TextBlock, most: number): boolean => wordsOf(textOf(it)).length <= most;
	const needsLabel =
		before && after && !table && !/^(?:#|- |\d+\. )/.test(markdown) && isShort(block, FEW_WORDS);
	const label = needsLabel && previous && isShort(previous, PLACE_WORDS) ? previous : undefined;
	// The page's title is in the item already, and a heading that changed has a line of its own.
	const isSaid = heading && (heading.markdown.startsWith('# ') || changed.has(heading));
	const section = isSaid ? undefined : heading;
	return [...new Set([section, label])]
		.map((it) => excerpt(textOf(it), PLACE_WORDS))
		.filter(Boolean)
		.join(' › ');
}

/** What a reader sees of a block. A row's cells get the names of their columns. */
function textOf(block?: TextBlock, withAddresses = false): string {
	if (!block || block.isCode) return block?.parts[0] ?? '';
	const cells = block.parts.map((part, column) => {
		const text = visibleText(part, withAddresses);
		const label = column > 0 && visibleText(block.table?.labels[column] ?? '', false);
		return text && label ? `${label}: ${text}` : text;
	});
	return cells.filter(Boolean).join(' · ');
}

function visibleText(inline: string, withAddresses: boolean): string {
	const [{ children }] = parser.parseInline(inline.replaceAll('<br>', ' '), {});
	const parts = children!.map((token) => {
		const address = withAddresses && (token.attrGet('href') ?? token.attrGet('src'));
		if (address) return ` ${address} ${token.content}`;
		if (token.type === 'image') return '';
		return token.type.endsWith('break') ? ' ' : token.content;
	});
	return parts.join('').trim();
}
