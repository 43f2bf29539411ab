import { unescape } from 'node:querystring';
import { MIMEType } from 'node:util';
import { PageError } from '../errors';

/** What a body is. `unknown` leaves that to its bytes, and `other` cannot become Markdown. */
export type Format = keyof typeof FORMATS | 'unknown' | 'other';

export interface MediaType {
	format: Format;
	/** Such as `image/png`; empty when none was declared. */
	essence: string;
	charset?: string;
	/** The file's name, or the last part of its address. */
	name?: string;
}

const MB = 1024 * 1024;
/** Node's parser takes quadratic time. */
const MAX_TYPE_LENGTH = 1000;

/** Each format's media types and file endings, as patterns. The first that matches counts. */
const FORMATS = {
	html: ['text/html|application/xhtml\\+xml', 'x?html?'],
	pdf: ['application/(x-)?pdf', 'pdf'],
	office: [
		'application/(msword|epub\\+zip|vnd\\.(openxmlformats-officedocument\\..+|ms-(word|excel|powerpoint).*|oasis\\.opendocument\\.(text|spreadsheet|presentation).*))|(application|text)/rtf',
		'doc[xm]?|dotx|xls[xmb]?|pp[ts][xm]?|od[tsp]|rtf|epub',
	],
	csv: ['(text|application)/(x-)?(csv|(tab|comma)-separated-values|tsv)', '[ct]sv'],
	markdown: ['text/(x-)?markdown', 'mdx?|markdown'],
	text: ['text/plain', 'txt'],
	json: ['(application|text)/(.+\\+)?json', 'json'],
	yaml: ['(application|text)/(x-|.+\\+)?ya?ml|application/vnd\\.oai\\.openapi', 'ya?ml'],
	xml: ['(application|text)/(.+\\+)?xml', 'xml|rss|atom'],
} as const;

const PATTERNS = Object.entries(FORMATS).map(([format, [types, endings]]) => ({
	format: format as Format,
	type: new RegExp(`^(?:${types})$`),
	ending: new RegExp(`\\.(?:${endings})$`, 'i'),
}));

/** The endings of web pages, stored or made by a script. */
export const WEB_PAGE_ENDINGS =
	'html htm xhtml shtml shtm php php3 php4 php5 php7 php8 asp aspx jsp cfm cgi'.split(' ');
const WEB_PAGE_ENDING = new RegExp(`\\.(?:${WEB_PAGE_ENDINGS.join('|')})$`, 'i');

/** The endings of files that are known not to be readable. */
const OTHER_ENDING =
	/\.(a?png|jpe?g|gif|webp|avif|svgz?|ico|bmp|tiff?|heic|psd|eps|css|woff2?|[ot]tf|eot|mp[34]|m4[av]|mov|avi|mkv|webm|wav|og[gv]|flac|zip|t?gz|bz2|xz|zst|7z|rar|tar|dmg|exe|msi|apk|deb|rpm|iso|jar|whl|wasm|ics)$/i;
/** Types that say only "a file", as object stores and download scripts send them. */
const VAGUE_TYPE = /^(application|binary)\/(octet-stream|binary|unknown|(x-|force-)?download)$/;
/** Windows calls a CSV file an Excel sheet, and a server may see only the ZIP in an Office file. */
const LOOSE_TYPE = /^(text\/plain|application\/(vnd\.ms-excel|(x-)?zip(-compressed)?))$/;
/** A name with any other ending is that of a program's source, a key or the like. */
const SAYS_NOTHING = /^[^.]*$|\.(\d+|bin|dat|tmp|php|as[hp]x?|jsp|cgi|do)$/i;

const SIGNATURES: [RegExp, Format][] = [
	[/^(?:\xef\xbb\xbf)?\s*%PDF-/, 'pdf'],
	[/^(?:\xd0\xcf.\xe0\xa1\xb1|\{\\rtf)/, 'office'],
	[
		/^PK[^]{28}(?:mimetype|\[Content_Types\]|_rels\/|docProps\/|word\/|xl\/|ppt\/|customXml\/)/,
		'office',
	],
];

export function formatOfName(name: string): Format {
	if (/(^|\/)llms(-full)?\.txt$/i.test(name)) return 'markdown';
	return (
		PATTERNS.find(({ ending }) => ending.test(name))?.format ??
		(OTHER_ENDING.test(name) ? 'other' : 'unknown')
	);
}

export const namesWebPage = (name: string): boolean => WEB_PAGE_ENDING.test(name);

/** Whether it is a file of the kinds that pages offer for download, and that can be read. */
export const namesDocument = (name: string): boolean =>
	/^(?:pdf|office|csv)$/.test(formatOfName(name));

/** Judges a body by its declared type and, where that says little, by its file name. */
export function mediaTypeOf(contentType: string | undefined, path: string): MediaType {
	const { essence, charset } = parseType(contentType);
	const named = formatOfName(path);
	const isNamed = named !== 'unknown' && named !== 'other';
	let format = PATTERNS.find(({ type }) => type.test(essence))?.format ?? 'other';
	if (essence === '') format = isNamed ? named : 'html';
	else if (VAGUE_TYPE.test(essence)) format = named;
	else if (LOOSE_TYPE.test(essence) && isNamed && named !== 'html') format = named;
	return { format, essence, charset, name: path.split(/[/\\]/).pop() };
}

/** Corrects a type by a body's first bytes, which outrank what it is called. */
export function sniffed(type: MediaType, bytes: Uint8Array): MediaType {
	const start = Buffer.from(bytes.subarray(0, 512)).toString('latin1');
	const signed = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
	if (signed) return { ...type, format: signed };
	const isText = /^(?:\xff\xfe|\xfe\xff)/.test(start) || !start.includes('\0');
	const isHtml = /^\W*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|table)\b/i.test(start);
	// Many a "download as Excel" is a web page, and so is the login page in front of a document.
	if (
		isHtml &&
		/^(?:unknown|office|pdf|xml)$/.test(type.format) &&
		!/<\?xml[^>]*>\s*<(?:head|body|table)/.test(start)
	)
		return { ...type, format: 'html' };
	if (type.format !== 'unknown') return type;
	if (!isText || !SAYS_NOTHING.test(type.name ?? '')) return { ...type, format: 'other' };
	const format = /^\W*<[?\w]/.test(start)
		? 'xml'
		: /^\s*(?:\{\s*"|\[\s*[{"])/.test(start)
			? 'json'
			: 'text';
	return { ...type, format };
}

export function stemOf({ name = '' }: MediaType): string {
	return unescape(name).replace(/\.\w+$/, '');
}

function parseType(contentType = ''): Omit<MediaType, 'format'> {
	try {
		const type = new MIMEType(contentType.slice(0, MAX_TYPE_LENGTH));
		return { essence: type.essence, charset: type.params.get('charset') ?? undefined };
	} catch {
		return { essence: '' };
	}
}

/** The most bytes, after decompression, that a page of this format may have. */
export function sizeLimit(format: Format): number {
	return (/^(?:pdf|office|unknown)$/.test(format) ? 50 : 20) * MB;
}

export function tooLarge(limit: number): PageError {
	return new PageError(
		'too_large',
		`The page or file is larger than the limit of ${limit / MB} MB. Use a smaller one or a part of it.`,
	);
}

const KINDS: [RegExp, string][] = [
	[
		/^image\/|\.(png|jpe?g|gif|webp|tiff?|heic|bmp)$/,
		'an image (%s). Run it through text recognition (OCR) first',
	],
	[/^(audio|video)\/|\.(mp[34]|wav|mov)$/, 'a recording (%s). Have it transcribed first'],
	[
		/zip|compressed|x-tar|rar\b|\.(7z|t?gz|tar)$/,
		"an archive (%s). Unpack it first, for example with n8n's Compression node",
	],
];

export function unsupportedType({
	essence,
	name = '',
}: Pick<MediaType, 'essence' | 'name'>): PageError {
	const ending = /\.\w{1,8}$/.exec(name.toLowerCase())?.[0];
	const label =
		((VAGUE_TYPE.test(essence) || !essence) && ending) || essence.slice(0, 100) || 'binary';
	const kind =
		KINDS.find(([pattern]) => pattern.test(label))?.[1] ??
		'a kind of file that cannot be read (%s). Save it as PDF, Word, Excel, PowerPoint, HTML, CSV or text first';
	return new PageError('unsupported_type', `This is ${kind.replace('%s', () => label)}.`);
}
