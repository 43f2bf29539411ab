import { boxAround, overlapOf, shareOf, type Box, type Layer } from './geometry';
import { drawnLines, lineOf, phrasesOf, type Line } from './lines';
import { isMostlyRightToLeft } from './right-to-left';
import type { Table } from './tables/cells';
import { findTables } from './tables/find-tables';
import { isRunningText } from './tables/plausibility';

export type Part = Line | Table;

/** Lines that are drawn one under the other, or a table. */
interface Passage extends Box {
	parts: Part[];
}

/** Sorting takes the square of this. A page with more is read as it is drawn. */
const MAX_PASSAGES = 400;

export function isTable(part: Part): part is Table {
	return 'cells' in part;
}

/** A layer's lines and tables, in the order of reading. */
export function partsOf(layer: Layer): Part[] {
	const all = drawnLines(layer.words);
	const found = findTables(layer, all);
	const taken = new Set(found.flatMap(({ words }) => words));
	const lines =
		found.length === 0
			? all
			: drawnLines(all.flatMap(({ words }) => words).filter((word) => !taken.has(word)));
	const tables = found.map(({ table }) => table);
	const passages = passagesOf(splitColumns(lines), tables);
	for (const { table, words } of found) {
		const drawnAt = layer.words.indexOf(words[0]);
		const next = passages.findIndex(
			({ parts: [first] }) => !isTable(first) && layer.words.indexOf(first.words[0]) > drawnAt,
		);
		passages.splice(next < 0 ? passages.length : next, 0, {
			...boxAround([table]),
			parts: [table],
		});
	}
	return sortPassages(passages).flatMap(({ parts }) => parts);
}

/** Some programs draw columns of text line by line, across the page. */
function splitColumns(lines: Line[]): Line[] {
	const split: Line[] = [];
	for (let start = 0; start < lines.length; ) {
		const [end, gutter] = columnsFrom(lines, start);
		const sides = [(left: number) => left < gutter, (left: number) => left >= gutter].map(
			(isOnSide) =>
				lines.slice(start, end > start + 2 ? end : start).flatMap(({ words }) => {
					const own = words.filter(({ left }) => isOnSide(left));
					return own.length > 0 ? lineOf(own) : [];
				}),
		);
		if (sides.every(isRunningText)) split.push(...sides[0], ...splitColumns(sides[1]));
		else split.push(...lines.slice(start, end));
		start = end;
	}
	return split;
}

/** How far down the first gap of a line stays free, and where. */
function columnsFrom(lines: Line[], start: number): [end: number, gutter: number] {
	const [first, second] = phrasesOf(lines[start]);
	if (!second) return [start + 1, 0];
	const gutter = second.left - Math.min(second.size * 1.6, (second.left - first.right) * 0.8);
	let end = start + 1;
	const isFree = (line: Line): boolean =>
		phrasesOf(line).every(
			({ left, right }) => right < gutter + line.size / 2 || left > gutter - line.size / 2,
		);
	while (end < lines.length && lines[end].y > lines[end - 1].y && isFree(lines[end])) end++;
	return [end, gutter];
}

function passagesOf(lines: Line[], tables: Table[]): Passage[] {
	const groups: Line[][] = [];
	lines.forEach((line, at) => {
		const above = lines[at - 1];
		const follows =
			above &&
			line.y > above.y &&
			line.y - above.y < line.size * 2.5 &&
			overlapOf(line, above) > 0 &&
			!tables.some(({ top }) => top > above.y && top < line.y);
		if (follows) groups[groups.length - 1].push(line);
		else groups.push([line]);
	});
	return groups.map((parts) => ({ ...boxAround(parts), parts }));
}

/** As drawn, except that nothing comes before what stands above it, or before the column beside it. */
function sortPassages(passages: Passage[]): Passage[] {
	if (passages.length > MAX_PASSAGES) return passages;
	const isMirrored =
		shareOf(passages, ({ parts: [part] }) => !isTable(part) && isMostlyRightToLeft(part.text)) >
		0.5;
	const precedes = (a: Passage, b: Passage): boolean => {
		if (overlapOf(a, b) > 0) return a.bottom <= b.top;
		const areColumns =
			a.parts.length > 2 && b.parts.length > 2 && a.top < b.bottom && b.top < a.bottom;
		return areColumns && a.left < b.left !== isMirrored;
	};
	const seen = new Set<Passage>();
	const sorted: Passage[] = [];
	const visit = (passage: Passage): void => {
		if (seen.has(passage)) return;
		seen.add(passage);
		for (const other of passages) if (precedes(other, passage)) visit(other);
		sorted.push(passage);
	};
	passages.forEach(visit);
	return sorted;
}
