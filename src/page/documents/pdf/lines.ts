import { escapeUTF8 } from 'entities';
import type { Span, Word } from './geometry';
import { inReadingOrder, isRightToLeft } from './right-to-left';

/** Words on one baseline, from left to right. */
export interface Line extends Span {
	words: Word[];
	text: string;
	/** The text with its links, and its raised and lowered parts. */
	html: string;
	y: number;
	size: number;
	bold: boolean;
	monospaced: boolean;
}

interface Piece {
	text: string;
	href: string | null;
	tag: '' | 'sup' | 'sub';
}

/** With those of the Symbol and Wingdings fonts, which are private characters. */
export const BULLET = /^[•◦▪‣●■○□➢➤✓❖◆\uf06e\uf076\uf0a7\uf0b7\uf0d8\uf0fc]\s*|^[-–*·]\s+/;
/** The dots that lead to a page number in a table of contents. */
export const LEADER = /(?: ?\.){5,} ?/g;
/** The start of a table's or a figure's title, or of the notes under it. */
export const CAPTION =
	/^(?:table|tab\.|tabelle|tableau|tabla|exhibit|figure|fig\.|sources?|notes?)\b[\s:.]/i;
/** What stands before an item of a list or a note. */
export const MARKER =
	/^(?:[([]?(?:\d{1,3}(?:\.\d+)*|\p{L}|[ivx]{1,4})[.)\]]|\d+(?:\.\d+)+|[^\p{L}\d]{1,3}|\p{Ll}|\p{L}+:)$/u;
const NUMBER = /^[^\p{L}\d]{0,4}\d[^\p{L}]*$/u;

export function isNumber(text: string): boolean {
	return NUMBER.test(text);
}

function sharesBaseline(a: Word, b: Word): boolean {
	return (
		Math.abs(a.y - b.y) <
		(a.size === b.size
			? a.size * 0.45
			: Math.min(Math.max(a.size, b.size) * 0.55, Math.min(a.size, b.size)))
	);
}

/** Lines of words that are drawn one after the other. Columns of text stay apart that way. */
export function drawnLines(words: readonly Word[]): Line[] {
	const groups: Word[][] = [];
	let main: Word | undefined;
	for (const word of words) {
		if (main && sharesBaseline(main, word)) {
			groups[groups.length - 1].push(word);
			if (word.size > main.size) main = word;
		} else groups.push([(main = word)]);
	}
	return groups.map(lineOf);
}

/** Lines of words that stand side by side, from the top. */
export function placedLines(words: readonly Word[]): Line[] {
	return drawnLines(words.toSorted((a, b) => a.y - b.y));
}

export function lineOf(unsorted: Word[]): Line {
	const words = unsorted
		.sort((a, b) => a.left - b.left)
		.filter((word, at) => !isOverprint(word, unsorted[at - 1]));
	let main = words[0];
	let [right, bold, monospaced] = [-Infinity, true, true];
	for (const word of words) {
		if (word.text.length * word.size ** 2 > main.text.length * main.size ** 2) main = word;
		right = Math.max(right, word.right);
		bold &&= word.bold || !/[\p{L}]/u.test(word.text);
		monospaced &&= word.monospaced;
	}
	const { text, html } = write(words, main);
	return {
		words,
		text,
		html,
		left: words[0].left,
		right,
		y: main.y,
		size: main.size,
		bold: bold && main.bold,
		monospaced,
	};
}

/** Text is drawn twice, a hair apart, to look bold or to cast a shadow. */
function isOverprint(word: Word, before?: Word): boolean {
	return (
		word.text === before?.text &&
		word.left - before.left < Math.min(word.size / 6, (word.right - word.left) / 2)
	);
}

function write(words: Word[], main: Word): Pick<Line, 'text' | 'html'> {
	const isMixed = words.some(({ text }) => isRightToLeft(text));
	let pieces: Piece[] = [];
	let isApart = false;
	words.forEach((word, at) => {
		const before = words[at - 1];
		const gap = before ? (word.left - before.right) / word.size : -1;
		// Joined Arabic letters can be reported as further apart than they are.
		const isInWord =
			isMixed &&
			gap < 0.6 &&
			!word.spaced &&
			!before?.spaced &&
			isRightToLeft(word.text) &&
			isRightToLeft(before?.text ?? '');
		if ((gap > 0.15 && !isInWord) || (word.spaced && !isMixed && gap > -0.2)) {
			pieces.push({ text: ' ', href: before.href === word.href ? word.href : null, tag: '' });
		}
		// Smaller words far from the others are a text of their own, such as a head beside a title.
		isApart =
			word.size < main.size * 0.9 && (gap > 1 || isApart || (at === 0 && word.text.length > 4));
		const rise = word.size < main.size * 0.9 && !isApart ? (main.y - word.y) / main.size : 0;
		pieces.push({
			text: word.text,
			href: word.href,
			tag: rise > 0.15 ? 'sup' : rise < -0.08 ? 'sub' : '',
		});
	});
	if (isMixed) pieces = inReadingOrder(pieces);
	const text = pieces.map((piece) => piece.text).join('');
	if (!pieces.some(({ href, tag }) => href || tag)) return { text, html: escapeUTF8(text) };
	const html = pieces.map(({ text: own, href, tag }, at) => {
		const open = href && href !== pieces[at - 1]?.href ? `<a href="${escapeUTF8(href)}">` : '';
		const close = href && href !== pieces[at + 1]?.href ? '</a>' : '';
		return open + (tag ? `<${tag}>${escapeUTF8(own)}</${tag}>` : escapeUTF8(own)) + close;
	});
	return { text, html: html.join('').replace(/<\/(su[pb])><\1>/g, '') };
}

/** Cuts a line at gaps too wide for a space, and wherever `isWalled` says. */
export function phrasesOf(line: Line, isWalled?: (before: Word, after: Word) => boolean): Line[] {
	const { words, size } = line;
	const gapAt = (at: number): number =>
		at > 0 && at < words.length ? (words[at].left - words[at - 1].right) / size : NaN;
	const starts = [0];
	for (let at = 1; at < words.length; at++) {
		const [before, word, gap] = [words[at - 1], words[at], gapAt(at)];
		if (isWalled?.(before, word)) starts.push(at);
		else if (gap > 0.42) {
			const leads =
				starts.at(-1) === at - 1 &&
				(/^[$€£¥]$/.test(before.text) ||
					(gap < 3 &&
						BULLET.test(`${before.text} `) &&
						!isNumber(word.text) &&
						word.text !== before.text));
			// Justified text stretches all of a line's spaces alike.
			const isStretched =
				gap < 2 &&
				[at - 1, at + 1].some((other) => Math.abs(gapAt(other) - gap) < 0.06) &&
				/\p{Ll}/u.test(before.text + word.text);
			const least = isNumber(before.text) && isNumber(word.text) ? 0 : word.monospaced ? 1 : 0.75;
			if (gap > least && !leads && !isStretched) starts.push(at);
		}
	}
	return starts.length === 1
		? [line]
		: starts.map((start, at) => lineOf(words.slice(start, starts[at + 1])));
}

/** A monospaced line, with as many spaces as each gap holds. */
export function typedText(words: Word[]): string {
	const spaces = (word: Word, before?: Word): number =>
		before
			? Math.max(
					Number(word.spaced),
					Math.round(
						((word.left - before.right) * word.text.length) / (word.right - word.left || 1),
					),
				)
			: 0;
	return words
		.map((word, at) => ' '.repeat(Math.min(spaces(word, words[at - 1]), 80)) + word.text)
		.join('');
}
