import { escapeUTF8 } from 'entities';
import { PAGE_ATTRIBUTE } from '../blocks/page-numbers';
import { linesOf, runningLines, type PdfLine, type TextRun } from './pdf-lines';

const BULLET = /^[•◦▪‣●■○\uf0a7\uf0b7]\s*|^[-–*]\s+/;
const NUMBERED = /^\(?(\d{1,3})[.)]\s/;
const SENTENCE_END = /[.!?:。！？]["”’)]?$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。]/u;
const MAX_HEADING_LENGTH = 200;

/** Finds the paragraphs, headings, lists and code that a PDF only draws, and writes them as HTML. */
export function layoutToHtml(runs: TextRun[][]): string {
	const pages = runs.map(linesOf);
	const all = pages.flat();
	const bodySize = commonest(all.map((line) => [line.size, line.text.length]));
	const running = runningLines(pages, bodySize);
	const lines = all.filter((line) => !running.has(line));
	// A document that is typed throughout is not code.
	if (commonest(lines.map((line) => [Number(line.monospaced), line.text.length])) === 1) {
		for (const line of lines) line.monospaced = false;
	}
	const headingSizes = [...new Set(lines.map((line) => line.size))]
		.filter((size) => size > bodySize * 1.12)
		.sort((a, b) => b - a);
	const compounds = new Set(lines.flatMap((line) => line.text.toLowerCase().split(/[^\p{L}-]+/u)));
	let nextNumber = 0;
	const paragraphs = paragraphsOf(lines, bodySize);
	const html = paragraphs.map((paragraph) => {
		const text = joinLines(paragraph, compounds);
		const level = Math.min(6, headingSizes.indexOf(paragraph[0].size) + 1);
		if (level > 0 && text.length <= MAX_HEADING_LENGTH) {
			return `<h${level}>${escapeUTF8(text)}</h${level}>`;
		}
		if (paragraph[0].monospaced && paragraph.every((line) => line.monospaced))
			return code(paragraph);
		if (BULLET.test(text)) return `<ul><li>${escapeUTF8(text.replace(BULLET, ''))}</li></ul>`;
		const [marker, number] = /^(\d{1,3})\. /.exec(text) ?? [];
		if (!marker) return `<p>${escapeUTF8(text)}</p>`;
		const follows = Number(number) === nextNumber ? ' follows' : '';
		nextNumber = Number(number) + 1;
		return `<ol${follows} start="${number}"><li>${escapeUTF8(text.slice(marker.length))}</li></ol>`;
	});
	const body = html
		.map((part, at) =>
			part.replace(/<(?:li|p|pre|h\d)\b/, `$& ${PAGE_ATTRIBUTE}=${paragraphs[at][0].page + 1}`),
		)
		.join('')
		.replace(/<\/ul><ul>|<\/ol><ol follows[^>]*>/g, '');
	return body + runningWords(running, lines);
}

/** A running line may hold a notice found nowhere else, so each is written once, at the end. */
function runningWords(running: Set<PdfLine>, body: PdfLine[]): string {
	const wording = ({ text }: PdfLine): string => text.replace(/\bpage\b|\bof\b|\P{L}/giu, '');
	const said = new Set(['', ...body.map(wording)]);
	return [...running]
		.filter((line) => !said.has(wording(line)) && said.add(wording(line)))
		.map(({ text }) => `<p>${escapeUTF8(text)}</p>`)
		.join('');
}

function code(lines: PdfLine[]): string {
	const margin = lines.reduce((least, { left }) => Math.min(least, left), Infinity);
	const indented = lines.map(({ text, left, size }) => {
		const columns = Math.round((left - margin) / (0.6 * size || 1));
		return ' '.repeat(Math.min(columns, 80)) + text;
	});
	return `<pre><code>${escapeUTF8(indented.join('\n'))}</code></pre>`;
}

function paragraphsOf(lines: PdfLine[], bodySize: number): PdfLine[][] {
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
	const paragraphs: PdfLine[][] = [];
	for (const line of lines) {
		const paragraph = paragraphs.at(-1);
		if (paragraph && continues(paragraph, line, usualStep || 1.2, bodySize)) paragraph.push(line);
		else paragraphs.push([line]);
	}
	return paragraphs;
}

function continues(
	paragraph: PdfLine[],
	line: PdfLine,
	usualStep: number,
	bodySize: number,
): boolean {
	const last = paragraph[paragraph.length - 1];
	if (Math.abs(line.size - last.size) > 0.5 || BULLET.test(line.text)) return false;
	const step = stepBetween(last, line);
	const ended = SENTENCE_END.test(last.text);
	const first = paragraph[0];
	if (first.monospaced && last.monospaced) {
		if (line.monospaced) return step > 0 && step < usualStep * 2.5;
		if (paragraph.length > 1) return false;
	}
	const [itemNumber, lineNumber] = [first, line].map(({ text }) => NUMBERED.exec(text)?.[1]);
	if (Number(lineNumber) === Number(itemNumber) + 1 || (last.gapped && line.gapped)) return false;
	if (/ … \S+$/.test(last.text)) return false;
	const goesOn = !ended && /^\p{Ll}/u.test(line.text);
	const firstWord = ((line.right - line.left) * (line.text.indexOf(' ') + 1)) / line.text.length;
	const brokeBefore = (margin: number): boolean => margin - last.right > firstWord + 2 * line.size;
	// At a new page or column, spacing tells nothing.
	if (line.page !== last.page || step < 0) {
		const above = paragraph.at(-2);
		return goesOn || (!ended && !lineNumber && above !== undefined && !brokeBefore(above.right));
	}
	if (step > usualStep * 1.2 || (line.monospaced && last.text.endsWith(':'))) return false;
	if (goesOn) return true;
	// Even a newspaper's column is wider than this.
	if (last.size <= bodySize && last.right - last.left < 8 * last.size) return false;
	const indented =
		line.left - last.left > line.size && !BULLET.test(last.text) && !NUMBERED.test(last.text);
	const margin = Math.max(line.right, first.left < last.right ? first.right : 0);
	return !brokeBefore(margin) && !(ended && (indented || lineNumber));
}

/** How far down the second line is, in font sizes. */
function stepBetween(above: PdfLine, below: PdfLine): number {
	return Math.round(((above.y - below.y) / (below.size || 1)) * 10) / 10;
}

/** A hyphen at a line's end goes, unless the document spells that word with it elsewhere. */
function joinLines(lines: PdfLine[], compounds: Set<string>): string {
	const pieces = lines.map(({ text }, index) => {
		const next = lines[index + 1]?.text;
		if (next === undefined || (UNSPACED.test(text.slice(-1)) && UNSPACED.test(next[0])))
			return text;
		const head = /\p{L}[\p{L}-]*-$/u.exec(text.slice(-60))?.[0];
		if (!head) return `${text} `;
		const tail = /^\p{Ll}+/u.exec(next)?.[0];
		const isCompound = head.slice(0, -1).includes('-');
		return !tail || isCompound || compounds.has((head + tail).toLowerCase())
			? text
			: text.slice(0, -1);
	});
	return pieces.join('');
}

function commonest(weighted: [value: number, weight: number][]): number {
	const totals = new Map<number, number>();
	for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
	return [...totals].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0] ?? 0;
}
