import type { BlockKind } from '../page/page';
import { partEnd } from './pack';
import { countTokens } from './tokens';

/**
 * Ways to divide text, from the least harmful on: lines, sentences, words with each link in one
 * piece, words, and characters. The parts of each add up to the text again. No part starts with a
 * mark that would make it a list item, a heading or a quote.
 */
const DIVIDERS: ReadonlyArray<(text: string, room: number) => string[]> = [
	(text) => text.split(/(?<=\n)/),
	(text) => text.split(/(?<=[.!?])(?= [\p{Lu}\p{Lo}"“¿¡[])|(?<=[。！？])(?![」』）])/u),
	(text) => text.split(/(?<=[^ ])(?= )(?! (?:[-+>]|#+|\d+[.)]) )(?![^[\]]{0,200}\]\()/),
	(text) => text.split(/(?<=[^ ])(?= )|(?<=[、，])/),
	// A character is at most four bytes, and so at most four tokens.
	(text, room) =>
		text.match(new RegExp(`.{1,${Math.max(1, Math.min(room >> 2, 32))}}`, 'gsu')) ?? [],
];
/** No token is longer, so text past this many characters a token need not be counted. */
const LONGEST_TOKEN = 128;

interface Counted {
	text: string;
	tokens: number;
}

/** Divides text no finer than it takes for every part to fit. */
function divide(text: string, room: number, divider = 0): Counted[] {
	const tokens = text.length > room * LONGEST_TOKEN ? Infinity : countTokens(text);
	if (tokens <= room || divider === DIVIDERS.length) return [{ text, tokens }];
	return DIVIDERS[divider](text, room).flatMap((part) => divide(part, room, divider + 1));
}

/** Fills each piece with as many parts as fit. Tokens do not quite add up, so each is counted again. */
function fill(parts: Counted[], budget: number, frame: (body: string) => string): string[] {
	const room = budget - countTokens(frame(''));
	const pieces: string[] = [];
	for (let start = 0, end = 0; start < parts.length; start = end) {
		end = partEnd(parts, start, room, 0);
		const write = (): string =>
			frame(
				parts
					.slice(start, end)
					.map(({ text }) => text)
					.join(''),
			);
		while (end > start + 1 && countTokens(write()) > budget) end--;
		pieces.push(write());
	}
	return pieces;
}

function splitProse(markdown: string, budget: number): string[] {
	// A word can take a token more once the space before it is gone.
	return fill(divide(markdown, budget - 2), budget, (body) => body.trim()).filter(Boolean);
}

/** A row that is too long alone becomes several, each with a piece of one cell in its column. */
function splitRow(row: string, room: number): string[] {
	if (countTokens(row) <= room) return [row];
	const cells = row
		.split(/(?<!\\)\|/)
		.slice(1, -1)
		.map((cell) => cell.trim());
	const key = countTokens(cells[0] ?? '') <= room / 4 ? cells[0] : '';
	const write = (column: number, text: string): string =>
		`| ${cells.map((_, at) => (at === column ? text : at === 0 ? key : '')).join(' | ')} |\n`;
	const cellRoom = Math.max(6, room - countTokens(write(-1, '')) - 2);
	return cells.flatMap((cell, column) =>
		column === 0 && key ? [] : splitProse(cell, cellRoom).map((text) => write(column, text)),
	);
}

/** Cuts one block's Markdown to a budget. Each piece of code has the fence, and of a table the header. */
export function splitBlock(markdown: string, kind: BlockKind, budget: number): string[] {
	const lines = markdown.split(/(?<=\n)/);
	const delimiter =
		kind === 'table'
			? lines.findIndex((line) => /^\|[-:| ]+\n/.test(line) && line.includes('-'))
			: -1;
	const fenced = kind !== 'table' && lines.length > 2 && /^(```|~~~|\$\$)/.test(markdown);
	const bodyStart = fenced ? 1 : delimiter + 1;
	const head = lines.slice(0, bodyStart).join('');
	const foot = fenced ? `\n${lines.pop()}` : '';
	const room = budget - countTokens(head + foot) - 1;
	if (!head || room < Math.max(4, budget / 5)) return splitProse(markdown, budget);

	const body = lines.slice(bodyStart);
	const parts = fenced
		? divide(body.join(''), room)
		: body
				.flatMap((row) => splitRow(row, room))
				.map((text) => ({ text, tokens: countTokens(text) }));
	return fill(parts, budget, (text) => head + text.replace(/\n$/, '') + foot).flatMap((piece) =>
		countTokens(piece) <= budget ? piece : splitProse(piece, budget),
	);
}

/** The end of a text within a budget: whole sentences if one fits, else words. */
export function tailOf(markdown: string, budget: number): string {
	const parts = divide(markdown, budget);
	let start = parts.length;
	for (let used = 0; start > 0 && (used += parts[start - 1].tokens) <= budget; ) start--;
	return parts
		.slice(start)
		.map(({ text }) => text)
		.join('')
		.trim();
}
