import { escapeUTF8 } from 'entities';

/** What a reader of one format gives. */
export interface ReadDocument {
	/** HTML, in which all of the file's own text is escaped. */
	body: string;
	title?: string;
	author?: string;
	description?: string;
	language?: string;
	/** Whether the body says which page, slide or sheet each part is from. */
	paged?: boolean;
	warnings?: string[];
}

/** What programs put in when nobody gave a title: a placeholder, a template's name or a file's. */
const JUNK_TITLE =
	/^\(?(?:anonymous|untitled|unknown(?: title)?|unspecified|none|null|no title|title|unbenannt|ohne titel|sans titre|sin título|(?:word |new |untitled )?do[ck]ument[oe]?|(?:powerpoint[ -])?pr[eéä]sentation(?: powerpoint)?|slide|folie|diapositiv[ae]|book|sheet|layout|print|scan|about:blank)[ _-]*\d*\)?$|^microsoft (?:word|powerpoint|excel) - |\.(?:docx?|xlsx?|pptx?|od[tsp]|rtf|pdf|dvi|tex|e?ps|indd|qx[dp]|fm|wpd|cdr|ai|txt|html?|tmp)$|^[a-z]:\\|^\P{L}*$/iu;
const JUNK_FIELD = /^\(?(?:anonymous|unknown|unspecified)\)?$/i;

export function isJunkTitle(title: string): boolean {
	return JUNK_TITLE.test(title.trim());
}

export function documentHtml({
	body,
	title = '',
	author,
	description,
	language,
}: ReadDocument): string {
	const field = (value = ''): string => (JUNK_FIELD.test(value) ? '' : escapeUTF8(value));
	const meta = `<meta name="author" content="${field(author)}"><meta name="description" content="${field(description)}">`;
	return `<html lang="${field(language)}"><title>${isJunkTitle(title) ? '' : escapeUTF8(title)}</title>${meta}<body>${body}`;
}

export function codeBlock(language: string, code: string): string {
	const attribute = language && ` class="language-${escapeUTF8(language)}"`;
	return code && `<pre><code${attribute}>${escapeUTF8(code)}</code></pre>`;
}

/** Text that keeps its line breaks. */
export function linesHtml(text: string): string {
	return escapeUTF8(text.trim()).replace(/\r\n?|\n/g, '<br>');
}

/** A table of cells that are HTML already. */
export function simpleTable(names: string[], rows: string[][]): string {
	const body = rows.map((row) => `<tr><td>${row.join('<td>')}`).join('');
	return body && `<table><thead><tr><th>${names.join('<th>')}<tbody>${body}</table>`;
}
