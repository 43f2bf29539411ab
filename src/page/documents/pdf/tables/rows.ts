import { centreY, overlapOf, shareOf, widthOf, type Box } from '../geometry';
import { BULLET, isNumber } from '../lines';
import type { Entry, TableLine } from './columns';

/** A figure, or a mark that stands for none. Text wraps onto further lines; these do not. */
export function isValue({ text }: Entry): boolean {
	return isNumber(text) || /^(?:[-–—†‡#*xX✓.]{1,3}|n\.?\/?a\.?)$/i.test(text);
}

/** The drawn line between two things, if one runs through their columns. */
export function ruleBetween(
	above: { y: number; size: number },
	below: { y: number; size: number },
	across: Box[],
): Box[] {
	return across.filter(({ top }) => top > centreY(above) && top < centreY(below));
}

/** Cuts lines wherever a drawn line runs between them. An underlined word does not count. */
export function bandsOf(lines: TableLine[], across: Box[]): TableLine[][] {
	const bands: TableLine[][] = [];
	lines.forEach((line, at) => {
		const above = lines[at - 1];
		if (above && ruleBetween(above, line, across).length === 0) bands[bands.length - 1].push(line);
		else bands.push([line]);
	});
	return bands;
}

export function isUnderline(rule: Box, lines: TableLine[]): boolean {
	return lines.some(
		({ y, size, entries }) =>
			Math.abs(rule.top - y - size / 8) < size / 5 &&
			entries.some((entry) => rule.left > entry.left - 1.5 && rule.right < entry.right + size / 2),
	);
}

/** Groups the lines of a table's body into its rows. */
export function findRows(lines: TableLine[], across: Box[]): TableLine[][] {
	const bands = bandsOf(lines, across);
	const margins = new Map<number, number>();
	for (const { first, last, right } of lines.flatMap(({ entries }) => entries)) {
		if (first === last) margins.set(first, Math.max(margins.get(first) ?? right, right));
	}
	return bands.flatMap((band) => {
		const labelled = band.filter(
			({ entries }) => entries.length > 1 && entries[0].first === band[0].entries[0].first,
		);
		const records = labelled.filter(
			({ entries }) =>
				shareOf(entries.slice(1), isValue) >= 0.5 && !/^[\p{Ll}(]/u.test(entries[0].text),
		);
		const isOneRow =
			records.length < 2 &&
			(bands.length > 2 || (bands.length === 2 && band.length < lines.length * 0.7));
		return isOneRow ? [band] : unruledRows(band, margins);
	});
}

/** Without drawn lines, spacing and wording tell a new row from the next line of a cell. */
function unruledRows(lines: TableLine[], margins: Map<number, number>): TableLine[][] {
	const steps = lines.slice(1).map((line, at) => (line.y - lines[at].y) / line.size);
	const full = steps
		.filter((_, at) => lines[at + 1].entries[0].first === 0 && lines[at + 1].entries.length > 1)
		.sort((a, b) => a - b);
	// In a table with padding, rows are further apart than the lines of a cell.
	const wide = steps.toSorted((a, b) => a - b)[Math.floor(steps.length * 0.8)];
	const rowStep =
		full.length > 0 && full[full.length >> 1] > 1.5
			? full[full.length >> 1]
			: shareOf(steps, (step) => step < 0.8) > 0.1
				? wide
				: 0;
	const rows: TableLine[][] = [];
	lines.forEach((line, at) => {
		const row = rows.at(-1);
		if (row && continuesRow(row, line, steps[at - 1], rowStep, margins)) row.push(line);
		else rows.push([line]);
	});
	return rows;
}

function continuesRow(
	row: TableLine[],
	line: TableLine,
	step: number,
	rowStep: number,
	margins: Map<number, number>,
): boolean {
	const earlier = row.flatMap(({ entries }) => entries);
	const pairs = line.entries.flatMap((entry) => {
		const above = earlier.findLast(
			(other) => other.first <= entry.last && other.last >= entry.first,
		);
		return above ? { entry, above } : [];
	});
	const isLabelled = line.entries[0].first === 0;
	if (
		pairs.some(
			({ entry, above }) =>
				isValue(entry) && isValue(above) && (isLabelled || !entry.text.startsWith('(')),
		)
	)
		return false;
	if (step < 0.8) return true;
	if (step > 1.75 || pairs.some(({ entry, above }) => entry.bold !== above.bold)) return false;
	if (step < rowStep * 0.85) return true;
	if (rowStep > 0) return false;
	if (!isLabelled)
		return pairs.length === 0
			? true
			: pairs.every(({ entry, above }) => !isValue(above) || entry.text.startsWith('('));
	// A label goes on in lower case, or because its next word had no room.
	const label = pairs.find(({ entry }) => entry.first === 0);
	if (!label) return false;
	const { entry, above } = label;
	const [isFirstAlone, isAlone] = [
		earlier.every(({ first }) => first === 0),
		line.entries.length === 1,
	];
	if (above.text.endsWith(':') || BULLET.test(entry.text)) return false;
	const startsLow = ({ text }: Entry): boolean => /^[\p{Ll}(]/u.test(text);
	if (startsLow(entry) && !startsLow(earlier[0]))
		return isFirstAlone || line.entries.every((one) => !isValue(one));
	const others = line.entries.slice(1);
	if (
		others.length > 0 &&
		others.every(startsLow) &&
		!others.some(isValue) &&
		earlier.slice(1).some(isValue)
	)
		return true;
	const isFull =
		above.right + widthOf(entry.words[0]) > margins.get(0)! &&
		(above.words.length > 1 || isValue(entry));
	const isIndented = entry.left > above.left + 1;
	return (
		isFull &&
		overlapOf(entry, above) > 0 &&
		((isFirstAlone && !isAlone) || (isAlone && (isIndented || isValue(entry))))
	);
}
