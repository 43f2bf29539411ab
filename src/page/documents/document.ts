import { PageError } from '../../errors';
import { reserveForText } from '../allowance';
import { decode, htmlEncoding, textEncoding } from '../encoding/decode';
import { formatOfName, sniffed, unsupportedType, type MediaType } from '../formats';
import { codeBlock, documentHtml, type ReadDocument } from './document-html';
import { plainTextHtml } from './plain-text';

export interface HtmlDocument extends Pick<ReadDocument, 'paged' | 'warnings'> {
	html: string;
	/** False for all other formats, which have no menus to remove and no scripts to run. */
	isWebPage: boolean;
	/** What the text was decoded from. */
	encoding?: string;
}

const FRONT_MATTER = /^--- *\r?\n((?:#.*\r?\n)*[\w-]+:[^]*?)\r?\n--- *(?:\r?\n|$)/;
/** A stray null character does not make text binary. */
const BINARY = /^[^<\0]*(?:\0[^\0]*){3}/;
const MENTIONS_OPENAPI = /(?:^|")(?:openapi|swagger)["']?\s*:\s*["']?\d/m;

/** Turns any readable format into HTML, so that one pipeline serves them all. Each reader is loaded on first use. */
export async function asHtml(
	body: Uint8Array | string,
	declared: MediaType,
): Promise<HtmlDocument> {
	if (typeof body === 'string')
		return { html: body, isWebPage: declared.format === 'html', encoding: declared.charset };
	const type = sniffed(declared, body);
	if (body.length === 0 && type.format !== 'html')
		throw new PageError(
			'content_missing',
			'The file is empty. Check where it came from, and get it again.',
		);
	if (type.format === 'other') throw unsupportedType(type);
	if (type.format === 'pdf') return htmlOf(await (await import('./pdf/pdf.js')).readPdf(body));
	if (type.format === 'office')
		return htmlOf(await (await import('./office/office.js')).readOffice(body, type));
	// HTML's rules also find the encoding that an XML declaration names.
	const encoding = (/^(?:ht|x)ml$/.test(type.format) ? htmlEncoding : textEncoding)(
		body,
		type.charset,
	);
	const text = decode(body, encoding);
	if (BINARY.test(text.slice(0, 512))) throw unsupportedType({ essence: 'binary data' });
	if (type.format === 'html') return { html: text, isWebPage: true, encoding };
	return { ...htmlOf(await readText(text, type)), encoding };
}

/** Null unless the text is an OpenAPI description. */
export async function apiAsHtml(text: string): Promise<HtmlDocument | null> {
	const api = await readApi(text);
	return api && htmlOf(api);
}

function htmlOf(read: ReadDocument): HtmlDocument {
	return { html: documentHtml(read), isWebPage: false, paged: read.paged, warnings: read.warnings };
}

async function readApi(text: string): Promise<ReadDocument | null> {
	return MENTIONS_OPENAPI.test(text)
		? (await import('./openapi/openapi.js')).readOpenApi(text)
		: null;
}

async function readText(text: string, type: MediaType): Promise<ReadDocument> {
	reserveForText(text);
	if (type.format === 'xml') return (await import('./xml.js')).readXml(text);
	if (type.format === 'markdown') return { body: await markdownHtml(text) };
	const api = await readApi(text);
	if (api) return api;
	if (
		type.format === 'csv' ||
		(type.format === 'text' && formatOfName(type.name ?? '') !== 'text')
	) {
		const { isTabular, readCsv } = await import('./csv.js');
		if (type.format === 'csv' || isTabular(text)) return readCsv(text);
	}
	// JSON and YAML stay as they came: parsing and printing would round long numbers and drop comments.
	return {
		body: type.format === 'text' ? plainTextHtml(text) : codeBlock(type.format, text.trim()),
	};
}

async function markdownHtml(text: string): Promise<string> {
	const { markdownToHtml } = await import('./markdown-file.js');
	const [frontMatter = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
	return codeBlock('yaml', yaml) + markdownToHtml(text.slice(frontMatter.length));
}
