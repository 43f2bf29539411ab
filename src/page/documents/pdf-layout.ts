import { escapeUTF8 } from 'entities';

/** A run of characters as a PDF places it. `y` grows upward. */
export interface TextRun {
	str: string;
	x: number;
	y: number;
	width: number;
	fontSize: number;
}

interface Line {
	text: string;
	page: number;
	left: number;
	right: number;
	y: number;
	size: number;
}

const BULLET = /^[•◦▪‣●■]\s*|^[-–*]\s+/;
const NUMBERED = /^\(?\d{1,3}[.)]\s/;
const SENTENCE_END = /[.!?:。！？]["”’)]?$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。]/u;
const MAX_HEADING_LENGTH = 200;

/** Finds the lines, paragraphs, headings and bullets that a PDF only draws, and writes them as HTML. */
export function layoutToHtml(pages: TextRun[][]): string {
	const lines = pages.flatMap((runs, page) => withoutPageNumber(linesOf(runs, page), page));
	const bodySize = commonest(lines.map((line) => [line.size, line.text.length]));
	const paragraphs = paragraphsOf(lines);
	const headingSizes = [...new Set(lines.map((line) => line.size))]
		.filter((size) => size > bodySize * 1.12)
		.sort((a, b) => b - a);
	const compounds = new Set(lines.flatMap((line) => line.text.toLowerCase().split(/[^\p{L}-]+/u)));
	const html = paragraphs.map((paragraph) => {
		const text = joinLines(paragraph, compounds);
		const level = Math.min(6, headingSizes.indexOf(paragraph[0].size) + 1);
		if (level > 0 && text.length <= MAX_HEADING_LENGTH) {
			return `<h${level}>${escapeUTF8(text)}</h${level}>`;
		}
		if (BULLET.test(text)) return `<ul><li>${escapeUTF8(text.replace(BULLET, ''))}</li></ul>`;
		return `<p>${escapeUTF8(text)}</p>`;
	});
	return html.join('').replaceAll('</ul><ul>', '');
}

function linesOf(runs: TextRun[], page: number): Line[] {
	const lines: Line[] = [];
	for (const { str, x, y, width, fontSize } of runs) {
		const line = lines.at(-1);
		const size = Math.round(fontSize * 2) / 2;
		if (line && Math.abs(line.y - y) < Math.max(line.size, size) * 0.6) {
			line.text += x - line.right > size / 5 ? ` ${str}` : str;
			line.right = x + width;
			if (str.trim().length > line.text.length / 2) line.size = size;
		} else if (str.trim()) {
			lines.push({ text: str, page, left: x, right: x + width, y, size });
		}
	}
	for (const line of lines) line.text = line.text.replace(/\s+/g, ' ').trim();
	return lines;
}

/** A page's own number, alone at its top or foot, would land inside a sentence. */
function withoutPageNumber(lines: Line[], page: number): Line[] {
	const atEdge = (index: number): boolean => index === 0 || index === lines.length - 1;
	return lines.filter(
		(line, index) => lines.length === 1 || !atEdge(index) || line.text !== String(page + 1),
	);
}

function paragraphsOf(lines: Line[]): Line[][] {
	// A line that goes on mid-sentence shows the spacing inside a paragraph.
	const steps = lines
		.slice(1)
		.flatMap((line, index) =>
			SENTENCE_END.test(lines[index].text) || lines[index].size !== line.size
				? []
				: stepBetween(lines[index], line),
		);
	const usualStep = commonest(
		steps.filter((step) => step > 0.8 && step < 2.5).map((step) => [step, 1]),
	);
	const paragraphs: Line[][] = [];
	for (const line of lines) {
		const paragraph = paragraphs.at(-1);
		if (paragraph && continues(paragraph, line, usualStep || 1.2)) paragraph.push(line);
		else paragraphs.push([line]);
	}
	return paragraphs;
}

function continues(paragraph: Line[], line: Line, usualStep: number): boolean {
	const last = paragraph[paragraph.length - 1];
	if (Math.abs(line.size - last.size) > 0.5 || BULLET.test(line.text)) return false;
	const step = stepBetween(last, line);
	const ended = SENTENCE_END.test(last.text);
	// At a new page or column only the words can tell.
	if (line.page !== last.page || step < 0) return !ended && /^\p{Ll}/u.test(line.text);
	if (step > usualStep * 1.2) return false;
	if (/^\p{Ll}/u.test(line.text) && !ended) return true;
	const margin = Math.max(paragraph[0].right, line.right);
	const firstWord = ((line.right - line.left) * (line.text.indexOf(' ') + 1)) / line.text.length;
	const brokeEarly = margin - last.right > firstWord + 2 * line.size;
	const indented = line.left - last.left > line.size && !BULLET.test(last.text);
	return !brokeEarly && !(ended && (indented || NUMBERED.test(line.text)));
}

/** How far down the second line is, in font sizes. */
function stepBetween(above: Line, below: Line): number {
	return Math.round(((above.y - below.y) / (below.size || 1)) * 10) / 10;
}

/** A hyphen at a line's end goes, unless the document spells that word with it elsewhere. */
function joinLines(lines: Line[], compounds: Set<string>): string {
	const pieces = lines.map(({ text }, index) => {
		const next = lines[index + 1]?.text;
		if (next === undefined || (UNSPACED.test(text.slice(-1)) && UNSPACED.test(next[0])))
			return text;
		const head = /\p{L}+-$/u.exec(text.slice(-60))?.[0];
		if (!head) return `${text} `;
		const tail = /^\p{Ll}+/u.exec(next)?.[0];
		return !tail || compounds.has((head + tail).toLowerCase()) ? text : text.slice(0, -1);
	});
	return pieces.join('');
}

function commonest(weighted: [value: number, weight: number][]): number {
	const totals = new Map<number, number>();
	for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
	return [...totals].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0] ?? 0;
}
