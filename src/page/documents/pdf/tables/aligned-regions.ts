import {
	boxAround,
	intersects,
	overlapOf,
	shareOf,
	widthOf,
	type Box,
	type Span,
	type Word,
} from '../geometry';
import { CAPTION, MARKER, phrasesOf, placedLines, type Line } from '../lines';
import type { Rules } from './rules';

export interface Row extends Line {
	phrases: Line[];
}

/** In font sizes: the widest step between two lines of a table that has no frame. */
const MAX_STEP = 3.6;

/** Lines of paragraphs: wide, without gaps, and drawn one under the other. */
export function proseLines(lines: Line[]): Set<Line> {
	const prose = new Set<Line>();
	const phrases = lines.map((line) => phrasesOf(line));
	for (let start = 0, end = 1; start < lines.length; start = end++) {
		const follows = (at: number): boolean => {
			const [line, above] = [lines[at], lines[at - 1]];
			const step = (line.y - above.y) / line.size;
			return (
				phrases[at].length === 1 &&
				step > 0.8 &&
				step < 2.2 &&
				widthOf(above) > above.size * 11 &&
				Math.abs(line.left - above.left) < line.size * 3 &&
				line.size === above.size
			);
		};
		if (phrases[start].length > 1) continue;
		while (end < lines.length && follows(end)) end++;
		const before = phrases[start - 1] ?? [];
		const isInCell =
			before.length > 1 &&
			before.some((phrase, at) => at > 0 && Math.abs(phrase.left - lines[start].left) < 2) &&
			Math.abs(lines[start].y - lines[start - 1].y) < lines[start].size * 1.6;
		const least = widthOf(lines[start]) > lines[start].size * 28 ? 2 : 5;
		if (end - start >= least && !isInCell)
			for (const line of lines.slice(start, end)) prose.add(line);
	}
	return prose;
}

/** Runs of lines whose gaps line up. */
export function alignedRegions(words: Word[], barriers: Box[], rules: Rules): Row[][] {
	const rows = placedLines(words).map((line): Row => ({ ...line, phrases: phrasesOf(line) }));
	const regions: Row[][] = [];
	for (let start = 0, floor = 0; start < rows.length; start++) {
		if (rows[start].phrases.length < 2 || CAPTION.test(rows[start].text)) continue;
		const end = regionEnd(rows, start, barriers);
		if (end - start < 2) continue;
		const region = rows.slice(regionStart(rows, start, end, floor, rules), end);
		const box = boxAround(region);
		// Headings and short lines of a column of text beside the table are not its cells.
		const beside = barriers.filter((barrier) =>
			intersects(barrier, { ...box, top: box.top + 2, bottom: box.bottom - 2 }),
		);
		const all = region.flatMap((row) => row.words);
		const own = all.filter((word) => !beside.some((barrier) => overlapOf(barrier, word) > 0));
		regions.push(...(own.length < all.length ? alignedRegions(own, barriers, rules) : [region]));
		[floor, start] = [end, end - 1];
	}
	return regions;
}

const gapsOf = ({ phrases }: Row): Span[] =>
	phrases.slice(1).map(({ left }, at) => ({ left: phrases[at].right, right: left }));
const fills = (row: Row, gap: Span): boolean =>
	row.phrases.some(({ left, right }) => left <= gap.left + 1 && right >= gap.right - 1);

function regionEnd(rows: Row[], start: number, barriers: Box[]): number {
	let [end, model] = [start + 1, rows[start]];
	for (let at = end; at < rows.length; at++) {
		const [row, above] = [rows[at], rows[at - 1]];
		const step = (row.y - above.y) / Math.max(row.size, above.size);
		const isBarred = barriers.some(
			(barrier) =>
				barrier.bottom > above.y &&
				barrier.bottom < row.y &&
				overlapOf(barrier, model) > 0 &&
				overlapOf(barrier, row) > 0,
		);
		if (step > MAX_STEP || isBarred || CAPTION.test(row.text) || row.size > model.size * 1.25)
			break;
		const gaps = gapsOf(model);
		const filled = shareOf(gaps, (gap) => fills(row, gap));
		if (row.phrases.length > 1) {
			if (step > 1.4 && filled > 0.5 && shareOf(gapsOf(row), (gap) => fills(model, gap)) > 0.5)
				break;
			if (
				(filled > 0.7 && step > 1.4) ||
				(row.size < model.size * 0.9 && MARKER.test(row.phrases[0].text))
			)
				break;
			end = at + 1;
			if (row.phrases.length >= model.phrases.length - 1) model = row;
		} else if (filled > 0.6 || (at - end >= 3 && step > 1.5)) break;
		else if (
			end === at &&
			filled === 0 &&
			step < 1.4 &&
			row.size === above.size &&
			(step < 0.8 || row.left > model.left + 1 || /^[\p{Ll}\d]/u.test(row.text))
		)
			end++;
	}
	return end;
}

/** Headers over several columns stand alone on their lines, above the first line with gaps. */
function regionStart(
	rows: Row[],
	start: number,
	end: number,
	floor: number,
	{ across }: Rules,
): number {
	const box = boxAround(rows.slice(start, end));
	const labelsEnd = Math.min(...rows.slice(start, end).map(({ phrases }) => phrases[0].right));
	for (; start > floor; start--) {
		const [row, below] = [rows[start - 1], rows[start]];
		const isRuledOff = across.some(
			(rule) => rule.top > row.y && rule.top < below.y && overlapOf(rule, box) > widthOf(box) * 0.9,
		);
		const isHeader =
			row.left > labelsEnd &&
			row.right < box.right + row.size &&
			row.size <= below.size * 1.1 &&
			widthOf(row) < widthOf(box) * 0.6;
		if (isRuledOff || !isHeader || below.y - row.y > row.size * 2.2 || CAPTION.test(row.text))
			break;
	}
	return start;
}
