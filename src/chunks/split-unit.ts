import { partEnd } from './pack';
import { countTokens, countUpTo } from './tokens';
import { COST, marksOf, ranker, type Frame, type Unit } from './unit';

/**
 * Ways to divide text, from the least harmful on: paragraphs of code, lines, sentences, words with
 * each link in one piece, words, and characters. The parts of each add up to the text again. No
 * part starts with a mark that would make it a list item, a heading or a quote.
 */
const DIVIDERS: ReadonlyArray<(text: string, room: number) => string[]> = [
	(text) => text.split(/(?<=\n\n)(?!\n)/),
	(text) => text.split(/(?<=\n)(?!\n)/),
	(text) => text.split(/(?<=[.!?])(?= [\p{Lu}\p{Lo}"“¿¡[`])|(?<=[。！？])(?![」』）])/u),
	(text) => text.split(/(?<=[^ ])(?= )(?! (?:[-+>]|#+|\d+[.)]) )(?![^[\]]{0,200}\]\()/),
	(text) => text.split(/(?<=[^ ])(?= )|(?<=[、，])/),
	// A character is at most four bytes, and so at most four tokens.
	(text, room) =>
		text.match(new RegExp(`.{1,${Math.max(1, Math.min(room >> 2, 32))}}`, 'gsu')) ?? [],
];
const [LINES, WORDS] = [1, 3];

interface Counted {
	text: string;
	tokens: number;
}

/** Divides text no finer than it takes for every part to fit. */
function fittingParts(text: string, room: number, divider = 0): Counted[] {
	const tokens = countUpTo(text, room);
	if (tokens <= room || divider === DIVIDERS.length) return [{ text, tokens }];
	return DIVIDERS[divider](text, room).flatMap((part) => fittingParts(part, room, divider + 1));
}

const joined = (parts: Counted[]): string =>
	parts
		.map(({ text }) => text)
		.join('')
		.trim();

function splitCell(markdown: string, room: number): string[] {
	const parts = fittingParts(markdown, room);
	const pieces: string[] = [];
	for (let start = 0, end; start < parts.length; start = end) {
		end = partEnd(parts, start, room, 0);
		pieces.push(joined(parts.slice(start, end)));
	}
	return pieces.filter(Boolean);
}

/** A row that is too long alone becomes several, each with a piece of one cell in its column. */
function splitRow(row: string, room: number): string[] {
	const cells = row
		.split(/(?<!\\)\|/)
		.slice(1, -1)
		.map((cell) => cell.trim());
	const key = countUpTo(cells[0] ?? '', room) <= room / 4 ? cells[0] : '';
	const write = (column: number, text: string): string =>
		`| ${cells.map((_, at) => (at === column ? text : at === 0 ? key : '')).join(' | ')} |\n`;
	const cellRoom = Math.max(6, Math.floor(room / 2) - countTokens(write(-1, '')));
	return cells.flatMap((cell, column) =>
		column === 0 && key ? [] : splitCell(cell, cellRoom).map((text) => write(column, text)),
	);
}

/** Takes a listing apart into what every piece repeats and the rest, if that leaves room for any. */
function unframe(markdown: string, isTable: boolean, room: number): [Frame | null, string] {
	const lines = markdown.split(/(?<=\n)/);
	const fenced = !isTable && lines.length > 2 && /^(```|~~~|\$\$)/.test(markdown);
	const delimiter = isTable
		? lines.findIndex((line) => /^\|[-:| ]+\n/.test(line) && line.includes('-'))
		: -1;
	const head = lines.splice(0, fenced ? 1 : delimiter + 1).join('');
	const foot = fenced ? `\n${lines.pop()}` : '';
	const fits = room - countUpTo(head + foot, room) > Math.max(4, room / 5);
	return head && fits ? [{ head, foot }, lines.join('')] : [null, markdown];
}

/**
 * Divides a unit in the least harmful way that is left, or gives null. `alone` is a listing's
 * Markdown without the list or quote around it. Only with `inSentences` is a sentence or a line cut.
 */
export function splitUnit(
	unit: Unit,
	alone: string,
	room: number,
	inSentences: boolean,
): Unit[] | null {
	const isTable = unit.block.kind === 'table';
	const [frame, body] = unit.piece ? [unit.piece.frame, unit.text] : unframe(alone, isTable, room);
	const used = unit.piece?.dividers ?? 0;
	const last = inSentences ? DIVIDERS.length : frame ? LINES + 1 : WORDS;
	for (let divider = used; divider < last; divider++) {
		const isRow = isTable && frame !== null && divider > LINES;
		const parts = isRow
			? splitRow(body, room - countTokens(frame.head))
			: DIVIDERS[divider](body, room);
		if (isRow && (parts.length < 2 || divider > LINES + 1)) break;
		if (parts.length > 1) return piecesOf(unit, parts, { dividers: divider + 1, frame }, room);
	}
	if (!inSentences) return null;
	// What cannot be made to fit with its frame goes without.
	if (frame) {
		const text = unit.piece ? body : alone;
		return [{ ...unit, text, piece: { dividers: 0, frame: null } }];
	}
	const characters = [...body];
	const piece = { dividers: DIVIDERS.length, frame };
	return characters.length > 1 ? piecesOf(unit, characters, piece, room) : null;
}

function piecesOf(
	unit: Unit,
	parts: string[],
	piece: NonNullable<Unit['piece']>,
	room: number,
): Unit[] {
	const rank = ranker();
	return parts.map((text, at) => {
		const marks = marksOf(text);
		return {
			...unit,
			text,
			tokens: countUpTo(text, room),
			cost: at === 0 ? unit.cost : COST.insideBlock + piece.dividers,
			rank: at === 0 ? unit.rank : rank(piece.dividers > WORDS ? text : marks),
			weight: marks.length + 1,
			piece,
		};
	});
}

/** The end of a text within a budget: whole sentences if one fits, else words. */
export function tailOf(markdown: string, budget: number): string {
	const parts = fittingParts(markdown, budget);
	let start = parts.length;
	for (let used = 0; start > 0 && (used += parts[start - 1].tokens) <= budget; ) start--;
	return joined(parts.slice(start));
}
