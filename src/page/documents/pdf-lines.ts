/** A run of characters as a PDF places it. `y` grows upward. */
export interface TextRun {
	str: string;
	x: number;
	y: number;
	width: number;
	fontSize: number;
	fontFamily: string;
}

export interface PdfLine {
	text: string;
	page: number;
	left: number;
	right: number;
	y: number;
	size: number;
	monospaced: boolean;
	/** Whether it has a gap too wide for a space, as a table's row has. */
	gapped: boolean;
}

/** A page with fewer lines does not show which of them stand apart from its body. */
const FULL_PAGE_LINES = 8;
/** The dots that lead to a page number in a table of contents. */
const LEADER = /(?: ?\.){5,} ?/g;
const MAX_RUNNING_LENGTH = 300;

export function linesOf(runs: TextRun[], page: number): PdfLine[] {
	const lines: PdfLine[] = [];
	for (const { str, x, y, width, fontSize, fontFamily } of runs) {
		const line = lines.at(-1);
		const size = Math.round(fontSize * 2) / 2;
		const monospaced = fontFamily === 'monospace';
		if (!str.trim()) {
			if (line) line.text += str;
		} else if (line && Math.abs(line.y - y) < Math.max(line.size, size) * 0.6) {
			line.text += x - line.right > size / 5 ? ` ${str}` : str;
			line.gapped ||= x - line.right > size * 3;
			line.monospaced &&= monospaced;
			line.right = x + width;
			if (str.trim().length > line.text.length / 2) line.size = size;
		} else {
			lines.push({
				text: str,
				page,
				left: x,
				right: x + width,
				y,
				size,
				monospaced,
				gapped: false,
			});
		}
	}
	for (const line of lines) {
		line.text = line.text.replace(/\s+/g, ' ').replace(LEADER, ' … ').trim();
	}
	return lines;
}

/** Page numbers and running heads and feet, which would land inside sentences. */
export function runningLines(pages: PdfLine[][], bodySize: number): Set<PdfLine> {
	const edges = pages.map((lines) =>
		edgesOf(lines, bodySize).filter(
			({ line }) => line.size <= bodySize * 1.12 && line.text.length <= MAX_RUNNING_LENGTH,
		),
	);
	const counts = new Map<string, number>();
	for (const page of edges) {
		const marks = page.flatMap(({ line, apart }) => (apart ? marksOf(line) : []));
		for (const mark of new Set(marks)) counts.set(mark, (counts.get(mark) ?? 0) + 1);
	}
	const enough = pages.length > 4 ? 3 : 2;
	const isRunning = (line: PdfLine): boolean =>
		line.text === String(line.page + 1) ||
		marksOf(line).some((mark) => (counts.get(mark) ?? 0) >= enough);
	return new Set(edges.flatMap((page) => page.map(({ line }) => line).filter(isRunning)));
}

/** The top and bottom rows of a page, and whether each stands apart from the rest. */
function edgesOf(lines: PdfLine[], bodySize: number): { line: PdfLine; apart: boolean }[] {
	const rows = [...new Set(lines.map(({ y }) => Math.round(y)))].sort((a, b) => a - b);
	if (rows.length < 2) return [];
	const steps = rows.slice(1).map((y, index) => y - rows[index]);
	const usual = steps.toSorted((a, b) => a - b)[steps.length >> 1];
	const stepAt = new Map([
		[rows[0], steps[0]],
		[rows[rows.length - 1], steps[steps.length - 1]],
	]);
	return lines.flatMap((line) => {
		const step = stepAt.get(Math.round(line.y));
		if (!step) return [];
		const apart = step > usual * 1.4 || line.size < bodySize * 0.8;
		return { line, apart: apart && rows.length >= FULL_PAGE_LINES };
	});
}

/** What stays the same from page to page: the place, and the words but for the page's number. */
function marksOf({ text, page, y }: PdfLine): string[] {
	const numbered = [...text.matchAll(/\d+/g)].map(
		({ 0: digits, index }) =>
			`${text.slice(0, index)}\n${Number(digits) - page}\n${text.slice(index + digits.length)}`,
	);
	// A head that names the chapter changes its words, but has the number at one end.
	const [atEnd] = /^\d+(?= )|(?<= )\d+$/.exec(text) ?? [];
	if (atEnd) numbered.push(`\n${Number(atEnd) - page}`);
	return [text, ...numbered].map((mark) => `${Math.round(y)} ${mark}`);
}
