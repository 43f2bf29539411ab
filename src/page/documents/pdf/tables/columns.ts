import { centreY, middleOf, overlapOf, shareOf, type Span, type Word } from '../geometry';
import { BULLET, isNumber, lineOf, phrasesOf, type Line } from '../lines';
import { TOUCH, type Rules } from './rules';

/** The part of a line that stands in one cell, which covers the columns `first` to `last`. */
export interface Entry extends Line {
	first: number;
	last: number;
}

export interface TableLine {
	y: number;
	size: number;
	entries: Entry[];
}

export interface Columns {
	/** Where one column ends and the next begins. */
	cuts: number[];
	lines: TableLine[];
}

/** So many of a column's lines may run on into the next, as headers over several columns do. */
const CROSSING_SHARE = 0.34;

/** Columns are parted by drawn lines, and by white space that runs down the table. */
export function findColumns(lines: Line[], { down }: Rules, isRuled: boolean): Columns {
	const isWalled = (before: Word, after: Word): boolean =>
		down.some(
			({ left, top, bottom }) =>
				left > middleOf(before) &&
				left < middleOf(after) &&
				after.left - before.right > 0.5 &&
				top < centreY(after) &&
				bottom > centreY(after),
		);
	const rows = lines.map((line) => phrasesOf(line, isWalled));
	const walls = isRuled ? [...new Set(down.map(({ left }) => left))] : [];
	const gaps = whiteGaps(rows).filter(
		(gap) => !walls.some((x) => x > gap.left - TOUCH && x < gap.right + TOUCH),
	);
	const white = gaps.map(middleOf).filter((x) => !isRuled || partsRuledColumn(x, rows, walls));
	const cuts = withoutIdleCuts(
		[...walls, ...white].sort((a, b) => a - b),
		walls,
		rows,
	);
	return {
		cuts,
		lines: lines.map(({ y, size }, at) => ({ y, size, entries: entriesOf(rows[at], cuts) })),
	};
}

/** The valleys in the count of phrases that cover each place. */
function whiteGaps(rows: Line[][]): Span[] {
	const edges = rows
		.filter((row) => row.length > 1)
		.flat()
		.flatMap(({ left, right }) => [
			[left, 1],
			[right, -1],
		])
		.sort((a, b) => a[0] - b[0]);
	const gaps: Span[] = [];
	let [covered, peak] = [0, 0];
	let valley: (Span & { covered: number }) | null = null;
	edges.forEach(([x, change], at) => {
		covered += change;
		const next = edges[at + 1]?.[0] ?? x;
		if (next - x < 0.01) return;
		if (
			valley &&
			valley.covered <= CROSSING_SHARE * Math.min(peak, covered) &&
			covered > valley.covered
		) {
			gaps.push(valley);
			[valley, peak] = [null, covered];
		} else if (covered > peak) [valley, peak] = [null, covered];
		else if (covered < (valley?.covered ?? peak)) valley = { left: x, right: next, covered };
	});
	return gaps;
}

/** Between drawn lines, white space parts columns only if most lines have something on both sides. */
function partsRuledColumn(x: number, rows: Line[][], walls: number[]): boolean {
	const from = walls.findLast((wall) => wall < x) ?? -Infinity;
	const to = walls.find((wall) => wall > x) ?? Infinity;
	const inside = rows
		.map((row) => row.filter((phrase) => middleOf(phrase) > from && middleOf(phrase) < to))
		.filter((row) => row.length > 0);
	const parted = inside.filter(
		(row) =>
			row[0].right < x &&
			row[row.length - 1].left > x &&
			!/^\(?\w{1,2}[.)]$/.test(row[0].text) &&
			!BULLET.test(row[0].text),
	);
	return parted.length >= 3 && parted.length >= inside.length * 0.55;
}

/**
 * Drops the cuts that make an empty column, and those in white space that no line has text on both
 * sides of, as between a header on the left of its column and the numbers on the right.
 */
function withoutIdleCuts(cuts: number[], walls: number[], rows: Line[][]): number[] {
	const filled = rows.map((row) => new Set(row.map((phrase) => columnAt(middleOf(phrase), cuts))));
	const kept: number[] = [];
	let start = 0;
	cuts.forEach((x, at) => {
		const hasLeft = (columns: Set<number>): boolean =>
			[...columns].some((column) => column >= start && column <= at);
		const right = filled.filter((columns) => columns.has(at + 1));
		if (right.length === 0 || !(walls.includes(x) ? filled : right).some(hasLeft)) return;
		kept.push(x);
		start = at + 1;
	});
	return kept;
}

export function columnAt(x: number, cuts: number[]): number {
	const next = cuts.findIndex((cut) => cut > x);
	return next < 0 ? cuts.length : next;
}

function entriesOf(phrases: Line[], cuts: number[]): Entry[] {
	const entries: Entry[] = [];
	for (const phrase of phrases.flatMap((whole) => splitAtCuts(whole, cuts))) {
		const margin = Math.min(phrase.size / 2, (phrase.right - phrase.left) / 3);
		const [first, last] = [
			columnAt(phrase.left + margin, cuts),
			columnAt(phrase.right - margin, cuts),
		];
		const before = entries.at(-1);
		if (before && before.last >= last)
			Object.assign(before, lineOf([...before.words, ...phrase.words]));
		else entries.push({ ...phrase, first: Math.max(first, (before?.last ?? -1) + 1), last });
	}
	return entries;
}

/** In a tight table, two cells may be little more than a space apart. */
function splitAtCuts(phrase: Line, cuts: number[]): Line[] {
	if (!cuts.some((x) => x > phrase.left && x < phrase.right)) return [phrase];
	const isFigures = shareOf(phrase.words, ({ text }) => isNumber(text)) > 0.7;
	return phrasesOf(phrase, (before, after) => {
		const isWide = -overlapOf(before, after) > phrase.size * (after.monospaced ? 0.7 : 0.36);
		return (
			(isWide || isFigures) && cuts.some((x) => x > before.right - TOUCH && x < after.left + TOUCH)
		);
	});
}
