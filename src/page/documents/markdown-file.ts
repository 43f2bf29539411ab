import { escapeUTF8 } from 'entities';
import MarkdownIt, { type Env } from 'markdown-it';

/**
 * The tags that people use as markup in Markdown. Any other is a word, as in `List<String>` or
 * "the <title> tag", which as HTML would vanish or swallow the rest of the file.
 */
const MARKUP =
	/^\s*<(?:!--|\/?(?:a|abbr|article|aside|audio|b|blockquote|br|caption|center|cite|code|col|colgroup|dd|del|details|div|dl|dt|em|figcaption|figure|font|footer|h[1-6]|header|hr|i|img|ins|kbd|li|mark|nav|ol|p|picture|pre|q|s|samp|section|small|source|span|strike|strong|sub|summary|sup|table|tbody|td|tfoot|th|thead|tr|tt|u|ul|var|video|wbr)[\s/>])/i;
const CLOSED_CODE = /<\/(?:script|style|iframe|svg)>\s*$/i;

/** Markdown would take the backslashes of a formula for its own escapes. */
const FORMULA = /\$\$[^$]+\$\$|\$(?!\s)(?=[^$\n]*\\)[^$\n]+(?<![\s\\])\$/y;
const TASK = /(<li>\s*(?:<p>)?)\[([ xX])\] /g;

const withoutHtmlBlocks = reader().disable('html_block');
const markdown = reader();
markdown.renderer.rules.html_block = (tokens, index, _options, env) => {
	const { content } = tokens[index];
	const isMarkup = MARKUP.test(content) || CLOSED_CODE.test(content);
	return isMarkup ? content : withoutHtmlBlocks.render(content, env);
};

/** Tokens take thirty times a text's size. Those of a part of about `partLength` are freed while that is cheap. */
export function markdownToHtml(text: string, partLength = 100_000): string {
	// markdown-it's own limit on the characters that links may take from their definitions.
	const env = { referenceBudget: Math.max(100_000, text.length) };
	const parts = text.length > partLength ? partsOf(text, partLength, env) : [text];
	return parts.map((part) => markdown.render(part, env).replace(TASK, checkbox)).join('');
}

function checkbox(_all: string, item: string, mark: string): string {
	return `${item}<input type="checkbox"${mark === ' ' ? '' : ' checked'}> `;
}

/** Cuts between outermost blocks. `env` is given the links' definitions, which any part may use. */
function partsOf(written: string, length: number, env: Env): string[] {
	const text = written.replace(/\r\n?/g, '\n').replaceAll('\0', '\ufffd');
	const starts = [0];
	const cutter = reader();
	// As the first rule, it is asked at the start of each block.
	cutter.block.ruler.before('table', 'cut', (state, line) => {
		if (state.level > 0) return false;
		state.tokens.length = 0;
		const start = state.bMarks[line];
		if (start - starts.at(-1)! >= length && state.isEmpty(line - 1)) starts.push(start);
		return false;
	});
	// This pass must not use up the limits that `env` keeps.
	cutter.block.parse(text, cutter, { references: (env.references = {}) }, []);
	return starts.map((start, at) => text.slice(start, starts[at + 1]));
}

function reader(): InstanceType<typeof MarkdownIt> {
	const made = new MarkdownIt({ html: true });
	made.renderer.rules.html_inline = (tokens, index) => {
		const { content } = tokens[index];
		return MARKUP.test(content) ? content : escapeUTF8(content);
	};
	// markdown-it's rule would also set the limit anew for each part, by the part's length.
	made.core.ruler.at('inline', ({ tokens, env }) => {
		for (const { type, content, children } of tokens)
			if (type === 'inline') made.inline.parse(content, made, env, children!);
	});
	made.inline.ruler.before('escape', 'formula', (state, silent) => {
		FORMULA.lastIndex = state.pos;
		const formula = FORMULA.exec(state.src)?.[0];
		if (!formula || state.pos + formula.length > state.posMax) return false;
		const html = `<span class="math">${escapeUTF8(formula)}</span>`;
		if (!silent) state.push('html_inline', '', 0).content = html;
		state.pos += formula.length;
		return true;
	});
	// A short footnote looks like a link's definition, and would not be shown.
	made.block.ruler.before('reference', 'footnote', (state, line) => {
		if (!state.src.startsWith('[^', state.bMarks[line] + state.tShift[line])) return false;
		state.push('paragraph_open', 'p', 1);
		const content = state.getLines(line, line + 1, state.blkIndent, false);
		Object.assign(state.push('inline', '', 0), { content, children: [] });
		state.push('paragraph_close', 'p', -1);
		state.line = line + 1;
		return true;
	});
	return made;
}
