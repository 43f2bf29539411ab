import type { Line } from './lines';

/** A line as the whole document needs it, without its words. */
export interface PageLine extends Omit<Line, 'words'> {
	/** From 1. */
	page: number;
	/** Whether it has a gap too wide for any space. */
	gapped: boolean;
	/** A monospaced line with all its spaces, which line things up. */
	typed: string;
}

/** A page with fewer lines does not show which of them stand apart from its body. */
const FULL_PAGE_LINES = 8;
const PAGE_NUMBER = /^(?:page |- )?(\d+)(?: -| ?(?:\/|of) ?\d+)?$/i;
const MAX_RUNNING_ROWS = 3;
const MAX_RUNNING_LENGTH = 300;

/**
 * Page numbers and running heads and feet, which would land inside sentences and between the parts
 * of a table. `others` are the baselines of what else each page has.
 */
export function runningLines(
	pages: { lines: PageLine[]; others: number[] }[],
	bodySize: number,
): Set<PageLine> {
	const edges = pages.map(({ lines, others }) =>
		edgesOf(lines, others, bodySize).filter(
			({ line }) => line.size <= bodySize * 1.12 && line.text.length <= MAX_RUNNING_LENGTH,
		),
	);
	const counts = new Map<string, number>();
	for (const page of edges) {
		const marks = page.flatMap(({ line, apart }) => (apart ? marksOf(line) : []));
		for (const mark of new Set(marks)) counts.set(mark, (counts.get(mark) ?? 0) + 1);
	}
	const enough = pages.length > 4 ? 3 : 2;
	const isRunning = (line: PageLine): boolean =>
		Number(PAGE_NUMBER.exec(line.text)?.[1]) === line.page ||
		marksOf(line).some((mark) => (counts.get(mark) ?? 0) >= enough);
	return new Set(edges.flatMap((page) => page.map(({ line }) => line).filter(isRunning)));
}

/** The top and bottom rows of a page, and whether they stand apart from the rest. */
function edgesOf(
	lines: PageLine[],
	others: number[],
	bodySize: number,
): { line: PageLine; apart: boolean }[] {
	const rows = [...new Set([...lines.map(({ y }) => y), ...others].map(Math.round))].sort(
		(a, b) => a - b,
	);
	if (rows.length < 2) return [];
	const stepsOf = (ys: number[]): number[] =>
		ys.slice(1).map((y, index) => Math.abs(y - ys[index]));
	const usual = stepsOf(rows).sort((a, b) => a - b)[(rows.length - 1) >> 1];
	const isFull = rows.length >= FULL_PAGE_LINES;
	return [rows, rows.toReversed()].flatMap((inward) => {
		const steps = stepsOf(inward.slice(0, MAX_RUNNING_ROWS + 1));
		const rowOf = (line: PageLine): number =>
			inward.slice(0, MAX_RUNNING_ROWS).indexOf(Math.round(line.y));
		return lines.flatMap((line) => {
			const row = rowOf(line);
			if (row < 0) return [];
			// Several rows need a clearer gap than one does, or they could be a paragraph.
			const apart = steps.some(
				(step, at) =>
					at >= row && step > usual * (at === 0 ? 1.4 : line.size < bodySize ? 1.7 : 2.6),
			);
			return apart || row === 0
				? { line, apart: isFull && (apart || line.size < bodySize * 0.8) }
				: [];
		});
	});
}

/** What stays the same from page to page: the place, and the words but for the page's number. */
function marksOf({ text, page, y }: PageLine): string[] {
	const numbered = [...text.matchAll(/\d+/g)].map(
		({ 0: digits, index }) =>
			`${text.slice(0, index)}\n${Number(digits) - page}\n${text.slice(index + digits.length)}`,
	);
	// A head that names the chapter changes its words, but has the number at one end.
	const [atEnd] = /^\d+(?= )|(?<= )\d+$/.exec(text) ?? [];
	if (atEnd) numbered.push(`\n${Number(atEnd) - page}`);
	if (/^[ivxl]+$/.test(text)) numbered.push('\nroman');
	return [text, ...numbered].map((mark) => `${Math.round(y)} ${mark}`);
}

/** A running line may hold a notice found nowhere else, so each wording is kept once. */
export function withNewWording(running: Set<PageLine>, body: PageLine[]): PageLine[] {
	const wording = ({ text }: PageLine): string =>
		text.replace(/^[ivxl]+$|\bpage\b|\bof\b|\P{L}/giu, '');
	const unsaid = new Map([...running].reverse().map((line) => [wording(line), line]));
	unsaid.delete('');
	const longest = [...running].reduce((most, { text }) => Math.max(most, text.length), 0);
	for (const line of body) if (line.text.length <= longest) unsaid.delete(wording(line));
	return [...unsaid.values()].sort((a, b) => a.page - b.page || a.y - b.y);
}
