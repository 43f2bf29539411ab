import { escapeUTF8 } from 'entities';
import { PAGE_ATTRIBUTE } from '../../blocks/page-numbers';
import { commonest } from './geometry';
import { LineJoiner } from './hyphens';
import { BULLET, CAPTION } from './lines';
import { paragraphsOf, usualStepOf } from './paragraphs';
import { runningLines, withNewWording, type PageLine } from './running-lines';
import { continuesTable, tableHtml, type PageTable } from './tables/table-html';

export type PagePart = PageLine | PageTable;

const MAX_HEADING_LENGTH = 200;
const MAX_BOLD_HEADING_LENGTH = 100;

const isLine = (part: PagePart): part is PageLine => 'text' in part;
const commonestOf = (lines: PageLine[], value: (line: PageLine) => number | boolean): number =>
	commonest(lines.map((line) => [Number(value(line)), line.text.length]));

/** Finds the paragraphs, headings, lists and code that a PDF only draws, and writes them as HTML. */
export function pagesToHtml(pages: PagePart[][]): string {
	const all = pages.flat();
	const cellLines = all.flatMap((part) =>
		isLine(part) ? [] : part.cells.flatMap(({ lines }) => lines),
	);
	// In a document of tables, the few lines outside them are its headings.
	const bodySize = commonest([
		...all.filter(isLine).map(({ size, text }): [number, number] => [size, text.length]),
		...cellLines.map(({ size, text }): [number, number] => [size, text.length / 8]),
	]);
	const running = runningLines(
		pages.map((parts) => ({
			lines: parts.filter(isLine),
			others: parts.flatMap((part) =>
				isLine(part) ? [] : part.cells.map(({ lines }) => lines[0].y),
			),
		})),
		bodySize,
	);
	const parts = all.filter((part) => !running.has(part as PageLine));
	const lines = parts.filter(isLine);
	const joiner = new LineJoiner(() => [...lines, ...cellLines].map(({ text }) => text).join('\n'));
	const writer = new ParagraphWriter(lines, bodySize, joiner);
	const usualStep = usualStepOf(lines);
	const html = runsOf(parts).flatMap((run) =>
		isLine(run[0])
			? paragraphsOf(run as PageLine[], usualStep, bodySize).map((paragraph) =>
					writer.write(paragraph),
				)
			: tableHtml(run as PageTable[], joiner),
	);
	const notices = withNewWording(running, lines).map((line) => element('p', line, line.html));
	return html.join('').replace(/<\/ul><ul>|<\/ol><ol follows[^>]*>/g, '') + notices.join('');
}

/** Lines in a row, or the parts of one table. */
function runsOf(parts: PagePart[]): PagePart[][] {
	const runs: PagePart[][] = [];
	parts.forEach((part, at) => {
		const before = parts[at - 1];
		const goesOn =
			before &&
			(isLine(part)
				? isLine(before)
				: !isLine(before) && continuesTable(runs[runs.length - 1] as PageTable[], part));
		if (goesOn) runs[runs.length - 1].push(part);
		else runs.push([part]);
	});
	return runs;
}

function element(name: string, { page }: PageLine, html: string): string {
	return `<${name} ${PAGE_ATTRIBUTE}=${page}>${html}</${name}>`;
}

class ParagraphWriter {
	private readonly headingSizes: number[];
	private readonly isBodyBold: boolean;
	private nextNumber = 0;

	constructor(
		lines: PageLine[],
		private readonly bodySize: number,
		private readonly joiner: LineJoiner,
	) {
		// A document that is typed throughout is not code.
		if (commonestOf(lines, (line) => line.monospaced) === 1)
			for (const line of lines) line.monospaced = false;
		this.isBodyBold =
			commonestOf(
				lines.filter(({ size }) => size === bodySize),
				(line) => line.bold,
			) === 1;
		this.headingSizes = [...new Set(lines.map(({ size }) => size))]
			.filter((size) => size > bodySize * 1.12)
			.sort((a, b) => b - a);
	}

	write(lines: PageLine[]): string {
		const [first] = lines;
		const html = this.joiner.html(lines);
		const level = this.headingLevel(lines);
		if (level > 0) return element(`h${Math.min(6, level)}`, first, html);
		if (lines.every((line) => line.monospaced))
			return element('pre', first, `<code>${code(lines)}</code>`);
		const [marker, number] = BULLET.exec(first.text) ?? /^(\d{1,3})\. /.exec(first.text) ?? [];
		if (!marker) return element('p', first, html);
		const item = element(
			'li',
			first,
			html.replace(new RegExp(`(?<=^|>)${marker.trim().replace(/[.*]/, '\\$&')}`), ''),
		);
		if (!number) return `<ul>${item}</ul>`;
		const follows = Number(number) === this.nextNumber ? ' follows' : '';
		this.nextNumber = Number(number) + 1;
		return `<ol${follows} start="${number}">${item}</ol>`;
	}

	/** Larger type ranks by its size. A short bold paragraph in the body's size ranks below all those. */
	private headingLevel(lines: PageLine[]): number {
		const text = lines.map((line) => line.text).join(' ');
		const { size, gapped } = lines[0];
		if (text.length > MAX_HEADING_LENGTH || !/\p{L}/u.test(text)) return 0;
		if (this.headingSizes.includes(size)) return this.headingSizes.indexOf(size) + 1;
		const isBold =
			!this.isBodyBold && size >= this.bodySize * 0.95 && lines.every(({ bold }) => bold);
		const isLabel =
			text.length <= MAX_BOLD_HEADING_LENGTH &&
			!/[.,;]$| … /.test(text) &&
			!BULLET.test(text) &&
			!(CAPTION.test(text) && /\d/.test(text)) &&
			(!gapped || /^[\d.]+ .*\D$/.test(text));
		return isBold && isLabel ? Math.max(2, this.headingSizes.length + 1) : 0;
	}
}

function code(lines: PageLine[]): string {
	const margin = lines.reduce((least, { left }) => Math.min(least, left), Infinity);
	const indented = lines.map(({ typed, left, size }) => {
		const columns = Math.round((left - margin) / (0.6 * size));
		return ' '.repeat(Math.min(columns, 80)) + typed;
	});
	return escapeUTF8(indented.join('\n'));
}
