import { escapeUTF8 } from 'entities';
import { decode, htmlEncoding, textEncoding } from '../decode';
import { unsupportedType, type MediaType } from '../formats';
import { pdfToHtml } from './pdf';

export interface HtmlDocument {
	html: string;
	/** False for PDF, text, Markdown and JSON, which have no menus to remove and no scripts to run. */
	isWebPage: boolean;
	/** Whether the HTML says which page, slide or sheet each part is from. */
	paged?: boolean;
	/** What the text was decoded from. */
	encoding?: string;
	warnings: string[];
}

const FRONT_MATTER = /^--- *\r?\n((?:#.*\r?\n)*[\w-]+:[^]*?)\r?\n--- *(?:\r?\n|$)/;
const LIST_ITEM = /^\s*(?:[-*•]|\d{1,3}[.)]) /;

/** Turns any readable format into HTML, so that one pipeline serves them all. */
export async function asHtml(body: Uint8Array | string, type: MediaType): Promise<HtmlDocument> {
	const isWebPage = type.format === 'html';
	if (typeof body === 'string')
		return { html: body, isWebPage, encoding: type.charset, warnings: [] };
	if (type.format === 'pdf' || String.fromCharCode(...body.subarray(0, 5)) === '%PDF-') {
		return { ...(await pdfToHtml(body)), isWebPage: false, paged: true };
	}
	const encoding = (isWebPage ? htmlEncoding : textEncoding)(body, type.charset);
	const text = decode(body, encoding);
	if (type.format === 'other') throw unsupportedType(type.essence);
	if (/^[^<]*\0/.test(text.slice(0, 512))) throw unsupportedType('binary');
	return { html: await textAsHtml(text, type), isWebPage, encoding, warnings: [] };
}

async function textAsHtml(text: string, { format }: MediaType): Promise<string> {
	switch (format) {
		case 'markdown':
			return await markdownAsHtml(text);
		case 'json':
			// As it came: parsing and printing would round long numbers.
			return codeBlock('json', text.trim());
		case 'text':
			return text
				.replace(/\r\n?/g, '\n')
				.split(/\n\s*\n/)
				.map(plainParagraph)
				.join('');
		default:
			return text;
	}
}

async function markdownAsHtml(text: string): Promise<string> {
	const { markdownToHtml } = await import('./markdown-file.js');
	const [frontMatter = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
	return codeBlock('yaml', yaml) + markdownToHtml(text.slice(frontMatter.length));
}

/** Where spaces line up columns or code, they are kept. */
function plainParagraph(text: string): string {
	const lines = text.split('\n').filter((line) => line.trim());
	const indents = new Set(lines.slice(1).map((line) => line.search(/\S/)));
	const laidOut =
		(indents.size > 1 && !LIST_ITEM.test(lines[0])) ||
		lines.filter((line) => /\S( {3,}|\t)\S/.test(line)).length > 1;
	return laidOut
		? codeBlock('', text)
		: `<p>${lines.map((line) => escapeUTF8(line)).join('<br>')}</p>`;
}

function codeBlock(language: string, code: string): string {
	const attribute = language && ` class="language-${language}"`;
	return code && `<pre><code${attribute}>${escapeUTF8(code)}</code></pre>`;
}
