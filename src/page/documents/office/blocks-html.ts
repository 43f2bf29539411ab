import type { Block, Cell, Document, Inline, List, Table } from '@firecrawl/anydoc-wasm';
import { escapeUTF8 } from 'entities';
import { codeBlock } from '../document-html';
import { guessHeaderRows, sheetHtml, tableHtml, type GridRow } from '../grid';

const STYLE_TAGS = [
	['code', 'code'],
	['strike', 'del'],
	['italic', 'em'],
	['bold', 'strong'],
] as const;
const ROMAN = [
	[1000, 'm'],
	[900, 'cm'],
	[500, 'd'],
	[400, 'cd'],
	[100, 'c'],
	[90, 'xc'],
	[50, 'l'],
	[40, 'xl'],
	[10, 'x'],
	[9, 'ix'],
	[5, 'v'],
	[4, 'iv'],
	[1, 'i'],
] as const;

export function plainText(inlines: Inline[] = []): string {
	return inlines
		.map(({ kind, text, content }) => (kind === 'lineBreak' ? ' ' : (text ?? plainText(content))))
		.join('');
}

/** Writes anydoc's blocks as HTML, so that they take the way of a web page from here on. */
export class BlockWriter {
	private readonly noteNumbers: Map<string, number>;

	constructor(
		private readonly notes: Document['notes'],
		private readonly family: 'text' | 'sheets' | 'slides',
	) {
		this.noteNumbers = new Map(notes.map(({ id }, at) => [id, at + 1]));
	}

	blocks(blocks: Block[] = []): string {
		return blocks.map((block) => this.block(block)).join('');
	}

	footnotes(): string {
		return this.notes
			.map(({ blocks }, at) => `<div id="fn${at + 1}">${this.blocks(blocks)}</div>`)
			.join('');
	}

	private block(block: Block): string {
		switch (block.kind) {
			case 'heading':
				return `<h${block.level}>${this.inlines(block.content)}</h${block.level}>`;
			case 'paragraph':
				return `<p>${this.inlines(block.content)}</p>`;
			case 'list':
				return this.list(block.list!);
			case 'table':
				return this.table(block.table!);
			case 'blockQuote':
				// On a slide, these are the speaker's notes.
				return `<blockquote>${this.family === 'slides' ? '<p>Notes:</p>' : ''}${this.blocks(block.blocks)}</blockquote>`;
			case 'codeBlock':
				return codeBlock(block.lang ?? '', block.text ?? '');
			case 'math':
				return formula(block.text, true);
			default:
				return '<hr>';
		}
	}

	/** Markdown counts only in digits. A contract's "(b)" or "2.1" is cited elsewhere, so it stays as text. */
	private list({ marker, start, items }: List): string {
		const labels = items.map(({ markerLabel }, at) => markerLabel ?? labelOf(marker, start + at));
		const isCounted =
			marker === 'decimal' &&
			labels.every((label, at) => label.replace(/[.)]$/, '') === String(start + at));
		const html = items.map(({ blocks }, at) => {
			const label = isCounted || marker === 'bullet' ? '' : `${escapeUTF8(labels[at])} `;
			return `<li>${this.blocks(blocks).replace(/^(?:<p>|<h\d>)?/, (tag) => tag + label)}</li>`;
		});
		return isCounted ? `<ol start="${start}">${html.join('')}</ol>` : `<ul>${html.join('')}</ul>`;
	}

	private table({ grid, headerRows }: Table): string {
		const cells = grid.flatMap((row) => row.flatMap(({ cell }) => cell ?? []));
		const isFrame = grid.length === 1 || grid.every((row) => row.length === 1);
		if (isFrame && this.family !== 'sheets')
			return cells.map(({ blocks }) => this.blocks(blocks)).join('');
		const rows = grid.map((row): GridRow => row.map(({ cell }) => (cell ? this.cell(cell) : null)));
		if (this.family === 'sheets') return sheetHtml(rows);
		// Two columns without figures or a bold first row are names and their values.
		const isPairs =
			rows[0].length === 2 &&
			!rows[0].every((cell) => cell?.html.includes('<strong>')) &&
			!/^\W?\d/.test(rows[1][1]?.text ?? '');
		return tableHtml(rows, headerRows || (isPairs ? 0 : guessHeaderRows(rows)));
	}

	private cell({ blocks, colSpan, rowSpan }: Cell): GridRow[number] {
		const isPlain = blocks.length === 1 && blocks[0].kind === 'paragraph';
		const html = isPlain
			? this.inlines(blocks[0].content)
			: this.blocks(blocks).replace(/(<\/?)h\d>/g, '$1p>');
		const text = blocks
			.map(({ content }) => plainText(content))
			.join(' ')
			.trim();
		return { html: html.trim(), text, columnSpan: colSpan, rowSpan };
	}

	private inlines(inlines: Inline[] = []): string {
		return inlines.map((inline) => this.inline(inline)).join('');
	}

	private inline({
		kind,
		text = '',
		style,
		content,
		target,
		alt = '',
		source,
		noteId,
		checked,
	}: Inline): string {
		switch (kind) {
			case 'text':
				return STYLE_TAGS.reduce(
					(html, [name, tag]) => (style?.[name] ? `<${tag}>${html}</${tag}>` : html),
					escapeUTF8(text),
				);
			case 'link':
				return target && target.kind !== 'anchor'
					? `<a href="${escapeUTF8(target.value)}">${this.inlines(content)}</a>`
					: this.inlines(content);
			case 'image':
				// A picture inside the file has no address, so only its description is left.
				return source?.url && /^https?:/i.test(source.url)
					? `<img src="${escapeUTF8(source.url)}" alt="${escapeUTF8(alt)}">`
					: alt &&
							` ${escapeUTF8(alt.replace(/\s*(?:AI-generated content may be incorrect|Description automatically generated).*/s, ''))} `;
			case 'noteRef': {
				const number = this.noteNumbers.get(noteId!);
				return number ? `<sup><a href="#fn${number}">${number}</a></sup>` : '';
			}
			case 'lineBreak':
				return '<br>';
			case 'math':
				return formula(text, false);
			case 'checkbox':
				return checked ? '☒ ' : '☐ ';
			default:
				return '';
		}
	}
}

function formula(tex = '', isDisplayed: boolean): string {
	return isDisplayed
		? `<div class="math">\\[${escapeUTF8(tex)}\\]</div>`
		: `<span class="math">\\(${escapeUTF8(tex)}\\)</span>`;
}

function labelOf(marker: List['marker'], number: number): string {
	let label = String(number);
	if (marker.endsWith('Alpha') && number > 0 && number < 1000)
		label = String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
	else if (marker.endsWith('Roman') && number > 0 && number < 4000) {
		let rest = number;
		label = '';
		for (const [value, letters] of ROMAN) for (; rest >= value; rest -= value) label += letters;
	}
	return `${marker.startsWith('upper') ? label.toUpperCase() : label}.`;
}
