import type { Element } from 'domhandler';
import { collapseSpace } from '../space';

export const STRONG = 1;
export const EMPHASIS = 2;
export const STRUCK = 4;
export const SUPERSCRIPT = 8;
export const SUBSCRIPT = 16;
export const CODE = 32;

/**
 * A stretch of a line with one style and one link. However the page nests or repeats its inline
 * elements, equal text gives equal runs, and no style starts or ends with a space.
 */
export class Run {
	constructor(
		readonly kind: 'text' | 'image' | 'math' | 'note' | 'break',
		/** The words, an image's description, TeX, or a footnote's label. */
		public text: string,
		public style = 0,
		public link: Element | null = null,
		/** An image's address as written. */
		public source: string | null = null,
	) {}

	restyled(style: number, link = this.link): Run {
		return new Run(this.kind, this.text, style, link, this.source);
	}
}

export const LINE_BREAK = new Run('break', '');

/** Stands for a space of indentation, where white space would be collapsed. Texts never hold it otherwise. */
export const INDENT = '\x02';

const NO_GAP = 0;
const BOX_EDGE = 1;
const SPACE = 2;
const BREAK = 3;
/** Two texts, around a newline, that are parts of one word, price or sentence. */
const ONE_WORD = /^.\n.$|[\p{Sc}([]\n|\n[.,;:!?)\]%]|\d[.,]\n\d/u;
const INVISIBLE = /^[\u200b-\u200f\u202a-\u202e\u2060]+$/;
const WORD_END = /[\p{L}\p{N}]$/u;

/** Collects the runs of one block or table cell. */
export class Line {
	readonly runs: Run[] = [];
	private gap = NO_GAP;
	private lastText = '';
	/** The styles that the gap has in the page: the one in `<b>a</b> <b>b</b>` is not bold. */
	private gapStyle = ~0;
	/** A list marker to put before the next run. */
	marker = '';

	get endsInBreak(): boolean {
		return this.gap === BREAK;
	}

	space(style = ~0): void {
		this.gapStyle &= style;
		if (this.gap < SPACE) this.gap = SPACE;
	}

	/** The edge of an element with a box of its own. Pages also box single letters and parts of prices. */
	boxEdge({ name }: Element): void {
		if (name !== 'span' && name !== 'sup' && name !== 'svg') this.space();
		else if (this.gap === NO_GAP) this.gap = BOX_EDGE;
	}

	break(): void {
		this.gap = BREAK;
	}

	/** Adds text as the HTML has it. */
	text(data: string, style: number, link: Element | null): void {
		const text = collapseSpace(data);
		const trimmed = data.length !== text.length;
		if (trimmed && isSpaceAt(data, 0)) this.space(style);
		if (text === '' || (this.runs.length === 0 && INVISIBLE.test(text))) return;
		this.add(new Run('text', text, style, link));
		if (trimmed && isSpaceAt(data, data.length - 1)) this.space(style);
	}

	/** Adds a line of a listing that stands in a cell, with its indentation. */
	codeLine(line: string, link: Element | null): void {
		const indent = /^[ \t]*/.exec(line)![0].replaceAll('\t', '    ');
		const text = collapseSpace(line);
		if (text !== '') this.add(new Run('text', INDENT.repeat(indent.length) + text, CODE, link));
	}

	add(run: Run): void {
		const last = this.runs.length > 0 ? this.runs[this.runs.length - 1] : null;
		if (last) {
			// Links that touch are items of a menu or a tag list, which a style sheet sets apart.
			const touching = last.link && run.link && last.link.attribs.href !== run.link.attribs.href;
			if (touching && WORD_END.test(last.text.slice(-2))) this.space();
			if (this.gap === BOX_EDGE) {
				const edges = `${this.lastText.slice(-2)}\n${run.text.slice(0, 2)}`;
				this.gap = ONE_WORD.test(edges) ? NO_GAP : SPACE;
			}
			if (this.gap !== NO_GAP) {
				const link = last.link === run.link ? run.link : null;
				const style =
					this.gapStyle & last.style & run.style & (last.link === run.link ? ~0 : ~CODE);
				// A link goes on over a line break, as a space.
				if (this.gap === SPACE || link) this.push(new Run('text', ' ', style, link));
				else this.push(LINE_BREAK);
			}
		}
		this.gap = NO_GAP;
		this.gapStyle = ~0;
		if (this.marker) this.push(new Run('text', this.marker));
		this.marker = '';
		this.lastText = run.text;
		this.push(run);
	}

	take(): Run[] {
		this.gap = NO_GAP;
		return this.runs.splice(0);
	}

	private push(run: Run): void {
		appendRun(this.runs, run);
	}
}

function isSpaceAt(text: string, place: number): boolean {
	const code = text.charCodeAt(place);
	return code === 32 || code === 10 || /\s/.test(text[place]);
}

/** Adds a run, as part of the last one if nothing tells them apart. */
export function appendRun(runs: Run[], run: Run): void {
	const last = runs.length > 0 ? runs[runs.length - 1] : null;
	const alike = last?.style === run.style && last.link === run.link;
	if (alike && last.kind === 'text' && run.kind === 'text') last.text += run.text;
	else runs.push(run);
}

export interface RunTotals {
	text: string;
	linkChars: number;
	linkCount: number;
	imageCount: number;
}

export function totalsOf(runs: readonly Run[]): RunTotals {
	const totals = { text: '', linkChars: 0, linkCount: 0, imageCount: 0 };
	let link: Element | null = null;
	for (let at = 0; at < runs.length; at++) {
		const run = runs[at];
		if (run.link && run.link !== link) totals.linkCount++;
		link = run.link;
		if (run.kind === 'image') totals.imageCount++;
		else if (run.kind !== 'note') {
			totals.text += run.kind === 'break' ? ' ' : run.text;
			if (link) totals.linkChars += run.text.length;
		}
	}
	if (runs.length > 1 || totals.text[0] === INDENT) totals.text = collapseSpace(totals.text);
	totals.linkChars = Math.min(totals.linkChars, totals.text.length);
	return totals;
}
