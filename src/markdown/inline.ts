import {
	CODE,
	EMPHASIS,
	INDENT,
	Line,
	STRONG,
	STRUCK,
	SUBSCRIPT,
	SUPERSCRIPT,
	totalsOf,
	Run,
} from '../page/blocks/runs';

import { settleEmphasis } from './emphasis';
import {
	escapeLineStart,
	escapeProse,
	escapeText,
	hazardsIn,
	needsEscapes,
	type Hazards,
} from './escape';
import { image, link, type Citations } from './links';
import { inlineMath } from './math';
import { writeStyled, type WrittenRun } from './turndown';

export interface InlineSettings {
	resolve(written: string): string | null;
	ignoreLinks: boolean;
	ignoreImages: boolean;
	citations: Citations | null;
}

const NO_HAZARDS: Hazards = { '*': false, _: false, '~': false, '`': false };
const ALL_HAZARDS: Hazards = { '*': true, _: true, '~': true, '`': true };
/** Raised text that reads the same on the line. */
const LEVEL_ANYWAY = /^(?:[^\p{L}\p{N}+−-]*|st|nd|rd|th|TM|SM|\[.*\])$/u;
const WORD_OVER = /^[.,:!?]*(?: |$)/;
/** Stands for a line break while turndown, which collapses white space, has the text. */
const BREAK = '\x01';

/** The lines of a paragraph. */
export function writeLines(runs: readonly Run[], settings: InlineSettings): string {
	const prepared = prepare(runs, settings, 0);
	const markdown = write(prepared, settings);
	if (markdown === '') return '';
	if (!markdown.includes(BREAK)) return finishLine(markdown, prepared[0]);
	const firsts = prepared.filter((_, place) => place === 0 || prepared[place - 1].kind === 'break');
	return markdown
		.split(BREAK)
		.map((line, place) => finishLine(line, firsts[place]))
		.join('  \n');
}

function finishLine(line: string, first: Run): string {
	return first.kind === 'text' && first.style === 0 && !first.link ? escapeLineStart(line) : line;
}

/** The content of a heading or a cell, without the styles that its place implies. */
export function writeOneLine(
	runs: readonly Run[],
	settings: InlineSettings,
	lineBreak: string,
	implied: number,
): string {
	return write(prepare(runs, settings, implied), settings)
		.replaceAll(BREAK, lineBreak)
		.replaceAll(INDENT, ' ');
}

/** Applies the settings, and removes what Markdown cannot or need not say. */
function prepare(runs: readonly Run[], settings: InlineSettings, implied: number): readonly Run[] {
	const keepsLinks = !settings.ignoreLinks && !settings.citations;
	let staysAsItIs = true;
	for (let place = 0; staysAsItIs && place < runs.length; place++) {
		const run = runs[place];
		staysAsItIs =
			run.kind !== 'image' &&
			!(run.style & (implied | SUPERSCRIPT | SUBSCRIPT)) &&
			(!run.link || (keepsLinks && hrefOf(run, settings) !== null));
	}
	if (staysAsItIs) return settleEmphasis(runs);
	const line = new Line();
	let linkStart = 0;
	runs.forEach((run, place) => {
		const href = hrefOf(run, settings);
		const link = href && keepsLinks ? run.link : null;
		let style = run.style & ~implied;
		if (style & (SUPERSCRIPT | SUBSCRIPT) && LEVEL_ANYWAY.test(run.text)) {
			if (!(style & (runs[place - 1]?.style | runs[place + 1]?.style)))
				style &= ~(SUPERSCRIPT | SUBSCRIPT);
		}
		if (run.kind === 'break') line.break();
		else if (run.text[0] === INDENT) line.add(run.restyled(style, link));
		else if (run.kind === 'text') line.text(run.text, style, link);
		else if (run.kind !== 'image') line.add(run.restyled(style, link));
		else if (!settings.ignoreImages) {
			const source = run.source === null ? null : settings.resolve(run.source);
			if (source !== null) line.add(new Run('image', run.text, style, link, source));
			else line.text(` ${run.text} `, style, link);
		}
		if (run.link !== runs[place - 1]?.link) linkStart = place;
		if (href && settings.citations && run.link !== runs[place + 1]?.link && line.runs.length > 0) {
			const { text } = totalsOf(runs.slice(linkStart, place + 1));
			const mark = settings.citations.cite(href, escapeText(text, ALL_HAZARDS, true));
			line.text(mark, style & (runs[place + 1]?.style ?? 0) & ~CODE, null);
		}
	});
	return settleEmphasis(line.runs);
}

function hrefOf({ link }: Run, settings: InlineSettings): string | null {
	const written = link?.attribs.href;
	// "#" alone is how pages write a button.
	return written === undefined || written === '#' ? null : settings.resolve(written);
}

const hasMarkup = ({ text }: Run): boolean => needsEscapes(text);

function write(runs: readonly Run[], settings: InlineSettings): string {
	const hazards = runs.some(hasMarkup) ? hazardsOf(runs) : NO_HAZARDS;
	if (runs.length === 1 && runs[0].style === 0) {
		const run = runs[0];
		const markdown = guardEdges(writeRun(run, hazards), run);
		return run.link ? link(markdown, hrefOf(run, settings)!) : markdown;
	}
	const pieces = runs.map(
		(run, place): WrittenRun => ({
			markdown: guardEdges(
				writeRun(run, hazards, runs[place - 1], runs[place + 1]),
				run,
				runs[place - 1],
				runs[place + 1],
			),
			style: run.style,
			link: run.link,
			href: hrefOf(run, settings) ?? '',
		}),
	);
	if (runs.some(({ style }) => style !== 0)) return writeStyled(pieces);
	// Most blocks are words and links, with nothing to nest.
	let markdown = '';
	for (let place = 0; place < pieces.length; ) {
		const first = pieces[place];
		let content = '';
		while (place < pieces.length && pieces[place].link === first.link)
			content += pieces[place++].markdown;
		markdown += first.link ? link(content, first.href) : content;
	}
	return markdown;
}

function writeRun(run: Run, hazards: Hazards, previous?: Run, next?: Run): string {
	switch (run.kind) {
		case 'text':
			if (run.style & CODE) return run.text;
			if (run.link) return escapeText(run.text, hazards, true);
			return escapeProse(run.text, hazards, touches(previous, / $/), touches(next, WORD_OVER));
		case 'image':
			return image(escapeText(run.text, hazards, true), run.source!);
		case 'math':
			return inlineMath(run.text);
		case 'note':
			return `[^${run.text}]`;
		case 'break':
			return BREAK;
	}
}

function touches(neighbour: Run | undefined, gap: RegExp): boolean {
	if (!neighbour || neighbour.kind === 'break') return false;
	return (
		neighbour.kind !== 'text' ||
		neighbour.link !== null ||
		(neighbour.style & (SUPERSCRIPT | SUBSCRIPT | CODE)) !== 0 ||
		!gap.test(neighbour.text)
	);
}

/** Keeps text from joining the brackets next to it into an image, a link or a definition. */
function guardEdges(markdown: string, run: Run, previous?: Run, next?: Run): string {
	if (run.kind !== 'text' || run.style & CODE) return markdown;
	if (previous?.kind === 'note' && /^[(:]/.test(markdown)) markdown = `\\${markdown}`;
	if (run.link && run.link !== previous?.link && markdown[0] === '^') markdown = `\\${markdown}`;
	const bracketFollows = next && (next.kind === 'note' || (next.link && next.link !== run.link));
	return bracketFollows && markdown.endsWith('!') ? `${markdown.slice(0, -1)}\\!` : markdown;
}

function hazardsOf(runs: readonly Run[]): Hazards {
	let outline = '';
	for (const { text, style } of runs) {
		const marks = `.${style & (STRONG | EMPHASIS) ? '*.*.' : ''}${style & STRUCK ? '~.~.' : ''}`;
		outline += style & CODE ? `${marks}\`.\`.` : `${marks}${text}.`;
	}
	return hazardsIn(outline);
}
