import { boxAround, holds, intersects, type Box, type Layer, type Word } from '../geometry';
import { CAPTION, phrasesOf, placedLines, type Line } from '../lines';
import { alignedRegions, proseLines } from './aligned-regions';
import { buildTable, type Table } from './cells';
import { hasDrawing, isAlignedTable, isBarChart, isFilled, isTextColumns } from './plausibility';
import { gridOutlines, joinRules, rulesWithin } from './rules';

export interface FoundTable {
	table: Table;
	words: Word[];
}

/** The tables among a layer's words: first those in a drawn grid, then those made by alignment alone. */
export function findTables(layer: Layer, lines: Line[]): FoundTable[] {
	const rules = joinRules(layer.rules);
	const found: FoundTable[] = [];
	const taken = new Set<Word>();
	const take = (table: Table, from: Line[]): void => {
		const words = from.flatMap((line) => line.words);
		if (words.some((word) => taken.has(word))) return;
		found.push({ table, words });
		for (const word of words) taken.add(word);
	};
	const charts: Box[] = [];
	const singleRows: [Table, Line[]][] = [];
	for (const outline of gridOutlines(rules)) {
		const inside = withoutCaptions(
			placedLines(layer.words.filter((word) => !taken.has(word) && holds(outline, word))),
		);
		if (inside.length === 0) continue;
		const own = rulesWithin(rules, outline);
		const table = buildTable(tableLines(inside), own, true);
		if (hasDrawing(layer.drawings, outline) || isBarChart(table, own, outline))
			charts.push(outline);
		else if (!isFilled(table, 0.15) || isTextColumns(table)) continue;
		else if (table.rowCount > 1) take(table, inside);
		else singleRows.push([table, inside]);
	}
	const prose = proseLines(lines);
	const loose = lines
		.filter((line) => !prose.has(line))
		.flatMap(({ words }) => words)
		.filter((word) => !taken.has(word));
	const barriers = [
		...[...prose].map((line) => boxAround([line])),
		...found.map(({ table }) => table),
	];
	for (const region of alignedRegions(loose, barriers, rules)) {
		const box = boxAround(region);
		if (
			hasDrawing(layer.drawings, box) ||
			charts.some((chart) => intersects(chart, box, region[0].size))
		)
			continue;
		const table = buildTable(tableLines(region), rulesWithin(rules, box), false);
		if (isAlignedTable(table, region)) take(table, region);
	}
	// A single row in a grid heads a table without one, or else ends the table of the page before.
	for (const [table, inside] of singleRows) take(table, inside);
	return found;
}

/** Without the dots and dashes that only lead the eye. */
function tableLines(lines: Line[]): Line[] {
	const words = lines.flatMap((line) =>
		line.words.flatMap((word, at) => {
			const isDot = (other?: Word, x = word.left): boolean =>
				other?.text === '.' && Math.abs(other.left - x) < word.size * 1.3;
			if (
				/^[-_=.…]{4,}$/.test(word.text) ||
				(word.text === '.' && (isDot(line.words[at - 1]) || isDot(line.words[at + 1])))
			)
				return [];
			const text = word.text.replace(
				isDot(line.words[at + 1], word.right) ? /\.+$/ : /\.{4,}$/,
				'',
			);
			return text === word.text || !text
				? word
				: {
						...word,
						text,
						right: Math.max(
							word.left + 1,
							word.right -
								(word.text.length - text.length) * word.size * (word.monospaced ? 0.6 : 0.27),
						),
					};
		}),
	);
	return words.length > 0 ? placedLines(words) : lines;
}

/** A frame often holds the table's title and notes too. */
function withoutCaptions(lines: Line[]): Line[] {
	const isWhole = (line: Line): boolean => phrasesOf(line).length === 1 || CAPTION.test(line.text);
	const start =
		lines.length > 0 && CAPTION.test(lines[0].text) && /^\S+ \S*\d/.test(lines[0].text)
			? lines.findIndex(
					(line, at) => at > 0 && (!isWhole(line) || line.y - lines[at - 1].y > line.size * 1.5),
				)
			: 0;
	const lastRow = lines.findLastIndex((line) => !isWhole(line));
	const notes = lines.findIndex(
		(line, at) => at > lastRow && lastRow > 0 && CAPTION.test(line.text),
	);
	return lines.slice(Math.max(0, start), notes < 0 ? undefined : notes);
}
